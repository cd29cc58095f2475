#include "input/text/prefix.h"

enum { LONGEST_BAR = 1024 };

static bool is_space(char c)
{
	return c == ' ';
}

static bool is_host_character(char c)
{
	return (is_alnum(c) && !is_upper(c)) || c == '-' || c == '.';
}

static bool is_clock_character(char c)
{
	return is_digit(c) || is_one_of(c, "-/:.,+TZ");
}

/* A colon, then the blank that the launcher adds, which an empty line may have lost. */
static bool skip_colon(struct span *rest)
{
	return span_skip(rest, ":") && (span_skip(rest, " ") || !rest->len);
}

/* "  3: " */
static bool take_srun(struct span *rest, struct prefix *found)
{
	span_take_while(rest, is_space);
	found->rank = span_take_while(rest, is_digit);
	return found->rank.len && found->rank.len <= 6 && skip_colon(rest);
}

/* "[rank3]: ", "[default3]:", "[1,3]<stdout>:" and "[3] " */
static bool take_bracketed(struct span *rest, struct prefix *found)
{
	if (!span_skip(rest, "["))
		return false;
	struct span word = span_take_while(rest, is_letter);
	const char *start = rest->data;
	found->rank = span_take_while(rest, is_digit);
	if (span_skip(rest, ","))
		found->rank = span_take_while(rest, is_digit);
	if (!found->rank.len || !span_skip(rest, "]"))
		return false;
	if (span_skip(rest, "<stdout>:") || span_skip(rest, "<stderr>:") ||
	    (word.len && span_skip(rest, ":"))) {
		found->blank_optional = true;
		found->took_blank = span_skip(rest, " ");
		return true;
	}
	/* ncu's own "[1234] program@host" is no prefix. */
	return start == found->rank.data && found->rank.len <= 3 && !span_contains(*rest, "@") &&
	       span_skip(rest, " ");
}

/* "node12: " */
static bool take_host(struct span *rest, struct prefix *found)
{
	struct span host = span_take_while(rest, is_host_character);
	bool numbered = false;
	for (size_t i = 0; i < host.len; i++)
		numbered |= is_digit(host.data[i]);
	found->host = host;
	return numbered && (is_letter(*host.data) || span_count(host, '.') == 3) && skip_colon(rest);
}

/* "2026-03-26 14:43:37.001 ", "14:43:37 " and either in brackets */
static bool take_timestamp(struct span *rest, struct prefix *found)
{
	(void)found;
	bool bracketed = span_skip(rest, "[");
	struct span clock = span_take_while(rest, is_clock_character);
	bool is_date = span_count(clock, '-') == 2 || span_count(clock, '/') == 2;
	if (is_date && !span_contains(clock, ":") && span_skip(rest, " "))
		clock = span_take_while(rest, is_clock_character);
	if (!is_digit(span_first(clock)) || span_count(clock, ':') < 2 ||
	    (bracketed && !span_skip(rest, "]")))
		return false;
	span_skip(rest, ":");
	return span_skip(rest, " ") || bracketed || !rest->len;
}

/* Every prefix has a colon, bracket or blank early on, and most lines can be dismissed by that. */
static bool could_start_prefix(struct span text)
{
	if (span_skip(&text, "[")) {
		span_take_while(&text, is_letter);
		return is_digit(span_first(text));
	}
	span_take_while(&text, is_space);
	span_take_while(&text, is_host_character);
	return is_one_of(span_first(text), ":/T") || span_first(span_after(text, 3)) == ':';
}

struct prefix prefix_of(struct span line)
{
	static bool (*const kinds[])(struct span *, struct prefix *) = {take_srun, take_bracketed,
	                                                                take_host, take_timestamp};
	struct prefix prefix = {0};
	for (bool more = true; more && could_start_prefix(span_after(line, prefix.len));) {
		more = false;
		for (size_t i = 0; i < ARRAY_LEN(kinds) && !more; i++) {
			struct span rest = span_after(line, prefix.len);
			struct prefix found = {0};
			more = kinds[i](&rest, &found);
			if (!more)
				continue;
			prefix.len = line.len - rest.len;
			prefix.blank_optional = found.blank_optional;
			prefix.took_blank = found.took_blank;
			/* The outer number may be a node's, and the inner a rank on it. */
			if (found.rank.len && prefix.rank.len && !prefix.host.len &&
			    !span_equal(found.rank, prefix.rank))
				prefix.host = prefix.rank;
			prefix.rank = found.rank.len ? found.rank : prefix.rank;
			prefix.host = prefix.host.len ? prefix.host : found.host;
		}
	}
	return prefix;
}

struct span prefix_rank(const struct prefix *prefix, struct rank_text *room)
{
	if (!prefix->host.len || !prefix->rank.len)
		return prefix->rank.len ? prefix->rank : prefix->host;
	struct span host = span_head(prefix->host, sizeof room->text - 16),
				rank = span_head(prefix->rank, 15);
	memcpy(room->text, host.data, host.len);
	room->text[host.len] = '/';
	memcpy(room->text + host.len + 1, rank.data, rank.len);
	return span_at(room->text, host.len + 1 + rank.len);
}

/* " 45%|###  | 45/100 [00:01<00:01, 40.0it/s]", or without a total, "45it [00:01, 40.0it/s]" */
struct span without_progress_bar(struct span line)
{
	size_t open = span_find(span_head(line, LONGEST_BAR), "[");
	while (open != NOT_FOUND) {
		struct span bar = span_head(line, open), rest = span_after(line, open + 1);
		bool has_time = span_take_while(&rest, is_digit).len && span_skip(&rest, ":");
		if (has_time && span_contains(rest, "]") &&
		    (span_contains(bar, "%|") || span_ends(bar, "it "))) {
			span_take_until(&rest, "]");
			return rest;
		}

		size_t next = span_find(span_after(span_head(line, LONGEST_BAR), open + 1), "[");
		open = next == NOT_FOUND ? NOT_FOUND : open + 1 + next;
	}
	return line;
}

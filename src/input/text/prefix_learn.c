#include "input/text/prefix_learn.h"

enum { NEAREST_LINES = 8 };

static bool has_shape(struct span example, bool any_words, struct span line)
{
	struct prefix_fit fit;
	return prefix_fit(example, any_words, line, &fit);
}

static bool ends_in_separator(struct span example)
{
	return is_one_of(span_last(example), PREFIX_SEPARATORS);
}

/* Whether text has several columns, or is the ruler above them. Prose has a blank after a comma. */
static bool is_tabular(struct span text)
{
	size_t gaps = 0;
	text = span_trim(span_head(text, 2 * LONGEST_PREFIX));
	for (size_t i = 1; i + 1 < text.len; i++) {
		char c = text.data[i], next = text.data[i + 1];
		gaps += (is_one_of(c, ",;\t") || (c == ' ' && text.data[i - 1] == ' ')) && next != ' ';
	}
	return gaps >= 2 || span_contains(text, "- -") || span_contains(text, "-|-");
}

/* What the lines nearest to an opener say about one start of it. */
struct votes {
	size_t lines, alike;
	size_t rows, alike_rows;
	bool next_is_alike;
};

static void add_vote(struct votes *votes, struct span start, struct span text)
{
	struct prefix_fit fit;
	bool alike = prefix_fit(start, ends_in_separator(start), text, &fit);
	bool is_row = is_tabular(alike ? span_after(text, fit.len) : text);

	votes->next_is_alike |= alike && !votes->lines;
	votes->lines++;
	votes->alike += alike;
	votes->rows += is_row;
	votes->alike_rows += alike && is_row;
}

/* One of the opener's own lines has this start, and the lines nearest to it have its shape. */
static bool is_shared(const struct sample_lines *lines, size_t opener, struct span start)
{
	struct votes votes = {0};
	bool witnessed = false;

	for (size_t i = opener + 1, seen = 0; i < lines->count && seen < PREFIX_WITNESSES; i++) {
		struct span text = lines->items[i].text;
		if (lines->items[i].opens || !span_trim(text).len)
			continue;

		witnessed |= has_shape(start, false, text);

		/* Other ranks' titles may come before the first row. */
		if (votes.lines < NEAREST_LINES || (!votes.rows && 2 * votes.alike < votes.lines))
			add_vote(&votes, start, text);
		if (++seen >= NEAREST_LINES && votes.rows && (witnessed || !votes.alike))
			break;
	}

	/* A logger labels only the first line of a message, and then its next message. */
	if (!witnessed || (votes.rows && !votes.alike_rows && !votes.next_is_alike))
		return false;
	return votes.next_is_alike || 2 * votes.alike >= votes.lines ||
	       (ends_in_separator(start) && votes.rows && votes.alike_rows == votes.rows);
}

static bool may_end_prefix(const struct sample_lines *lines, size_t opener, size_t len)
{
	struct span text = lines->items[opener].text;
	struct span start = span_head(text, len), after = span_trim(span_after(text, len));
	if (!after.len || (!ends_in_separator(start) && !is_blank(text.data[len])))
		return false;

	/* Each line of a barred table starts with a bar of its own. */
	if (span_last(after) == '|' && *after.data != '|')
		return false;
	if (span_last(after) == '|')
		start = span_between(text.data, after.data + 1);
	return is_shared(lines, opener, start) && lines->opens(span_after(text, len));
}

size_t prefix_shared(const struct sample_lines *lines, size_t opener)
{
	/* NVIDIA's tools start their own messages with "==". */
	struct span text = span_head(lines->items[opener].text, LONGEST_PREFIX);
	struct span rest = span_head(text, span_find(text, "=="));
	size_t longest = 0;

	for (size_t tokens = 0; tokens < 2 * PREFIX_WORDS && prefix_take_token(&rest).len; tokens++)
		if (may_end_prefix(lines, opener, (size_t)(rest.data - text.data)))
			longest = (size_t)(rest.data - text.data);
	return longest;
}

enum line_role { LINE_OPENS, LINE_IS_ROW, LINE_IS_OTHER };

/* How one word of the prefix behaves from line to line. */
struct word_history {
	struct span rival; /* the first other value after the opener */
	size_t own_lines;  /* with the opener's value */
	bool left;         /* another value came after one of those */
	bool returns;      /* and then the opener's again */
	bool rival_opens;
	bool letters_differ;
	struct span last;
	bool cuts_table; /* a new value began at a row */
};

static void follow_word(struct word_history *history, struct span own, struct span word,
                        enum line_role role, bool after_opener)
{
	bool opens = role == LINE_OPENS;
	history->cuts_table |=
		role == LINE_IS_ROW && history->last.len && !span_equal(word, history->last);
	history->last = word;

	if (span_equal(word, own)) {
		history->returns |= history->left;
		history->own_lines++;
		return;
	}

	if (after_opener && !history->rival.len)
		history->rival = word;
	history->left |= history->own_lines > 0;
	history->rival_opens |= opens && span_equal(word, history->rival);
	history->letters_differ |= !prefix_words_are_alike(word, own);
}

/* Its values take turns, or each has a table. */
static bool names_rank(const struct word_history *history)
{
	/* A counter never returns either, but it pays no heed to where tables begin. */
	return history->returns ||
	       (history->rival_opens && history->own_lines > 1 && !history->cuts_table);
}

static void study(struct prefix_shape *shape, const struct sample_lines *lines, size_t opener)
{
	struct span example = span_of(shape->example);
	struct word_history histories[PREFIX_WORDS] = {0};
	struct prefix_fit own, fit;
	prefix_fit(example, true, lines->items[opener].text, &own);

	for (size_t i = 0; i < lines->count; i++) {
		const struct sample_line *line = &lines->items[i];
		if (!prefix_fit(example, ends_in_separator(example), line->text, &fit))
			continue;

		bool is_bare = fit.len < line->text.len && !is_blank(line->text.data[fit.len]);
		shape->adds_no_blank |= is_bare && has_shape(example, false, line->text);

		enum line_role role =
			is_tabular(span_after(line->text, fit.len)) ? LINE_IS_ROW : LINE_IS_OTHER;
		if (line->opens)
			role = LINE_OPENS;
		for (size_t word = 0; word < fit.word_count; word++)
			follow_word(&histories[word], own.words[word], fit.words[word], role, i > opener);
	}

	for (size_t word = 0; word < own.word_count; word++) {
		if (!prefix_word_is_clock(own.words[word]) && names_rank(&histories[word])) {
			shape->rank_words |= UINT32_C(1) << word;
			shape->any_words |= histories[word].letters_differ;
		}
	}
}

bool prefix_learn(struct prefix_shapes *shapes, const struct sample_lines *lines, size_t opener)
{
	struct span example = span_head(lines->items[opener].text, prefix_shared(lines, opener));
	if (!example.len)
		return false;

	struct prefix_shape found = {.example = span_dup(example),
	                             .any_words = prefix_is_marked(example)};
	study(&found, lines, opener);
	return prefix_shapes_add(shapes, found);
}

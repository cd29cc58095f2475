#include "miner/slice.h"

#include "input/text/clean.h"
#include "input/text/prefix.h"

/* After this many lines without a match, looking for the literal is cheaper than trying on. */
enum { SLICE_BYTES = 128 * 1024, PATIENCE = 1, LINES_AT_ONCE = 256 };

struct span slice_cut(struct span *block)
{
	struct span beyond = span_after(*block, SLICE_BYTES);
	const char *end = beyond.len ? memchr(beyond.data, '\n', beyond.len) : NULL;
	struct span text = end ? span_between(block->data, end + 1) : *block;
	*block = span_after(*block, text.len);
	return text;
}

void slice_start(struct slice *slice, struct span text)
{
	haystack_init_unread(&slice->haystack, text);
	slice->indexed = false;
	slice->lines.count = slice->claimed.count = slice->newlines = 0;
}

void slice_free(struct slice *slice)
{
	vec_free(&slice->lines);
	vec_free(&slice->claimed);
}

void slice_release_claims(struct slice *slice)
{
	if (slice->claimed.count)
		memset(slice->claimed.items, 0, slice->claimed.count * sizeof(bool));
}

/* Output that has landed behind a progress bar is a line of its own, with the same number. */
static void part_from_bar(struct slice *slice)
{
	struct line *bar = vec_last(&slice->lines), output = *bar;
	output.text = without_progress_bar(bar->text);
	if (output.text.len == bar->text.len || !span_trim(output.text).len)
		return;

	bar->text.len -= output.text.len;
	bar->terminated = true;
	vec_add(&slice->lines, output);
}

void slice_index(struct slice *slice)
{
	if (slice->indexed)
		return;
	struct span rest = slice->haystack.text;
	bool has_cr = rest.len && memchr(rest.data, '\r', rest.len);
	while (rest.len) {
		struct line *line = vec_push(&slice->lines, (struct line){.number = slice->newlines});
		slice->newlines += line_take(&rest, has_cr, line);
		if (has_cr)
			part_from_bar(slice);
	}
	vec_reserve(&slice->claimed, slice->lines.count);
	slice->claimed.count = slice->lines.count;
	slice_release_claims(slice);
	slice->indexed = true;
}

size_t slice_newlines(const struct slice *slice)
{
	return slice->indexed ? slice->newlines : count_newlines(slice->haystack.text);
}

/* A single byte rules out few lines, however rare it is in the sample. */
static bool is_better(const struct needle *a, const struct needle *b)
{
	return b->text.len < 2 || (a->text.len > 1 && (a->rarest_count + 1) * b->text.len <
	                                                  (b->rarest_count + 1) * a->text.len);
}

bool search_start(struct search *search, struct slice *slice, const struct regex *regex)
{
	*search = (struct search){.slice = slice, .regex = regex, .misses = PATIENCE};
	vec_each(literal, regex_literals(regex)) {
		struct needle needle = haystack_needle(&slice->haystack, span_of(*literal));
		if (needle.hopeless)
			return false;
		if (is_better(&needle, &search->needle))
			search->needle = needle;
	}
	if (!slice->indexed && search->needle.text.len &&
	    !needle_find(&search->needle, slice->haystack.text))
		return false;
	slice_index(slice);
	return true;
}

/* The first line in a range that is claimed, or is not. Otherwise the range's end. */
static size_t first_with_claim(const struct slice *slice, size_t from, size_t end, bool claimed)
{
	const bool *claims = slice->claimed.items;
	if (from == end || claims[from] == claimed)
		return from;
	const bool *found = memchr(claims + from, claimed ? 1 : 0, end - from);
	return found ? (size_t)(found - claims) : end;
}

/* Moves on to the next unclaimed line that is worth trying. */
static bool advance(struct search *search)
{
	const struct slice *slice = search->slice;
	const struct line *lines = slice->lines.items;
	size_t count = slice->lines.count;
	while ((search->next = first_with_claim(slice, search->next, count, false)) < count) {
		if (search->misses < PATIENCE || !search->needle.text.len)
			return true;
		size_t end =
			first_with_claim(slice, search->next, MIN(count, search->next + LINES_AT_ONCE), true);
		const char *found =
			needle_find(&search->needle,
		                span_between(lines[search->next].text.data, span_end(lines[end - 1].text)));
		if (!found)
			search->next = end;
		while (search->next < end && span_end(lines[search->next].text) <= found)
			search->next++;
		if (search->next < end)
			return true;
	}
	return false;
}

enum match search_next(struct search *search, struct matcher *matcher)
{
	while (advance(search)) {
		search->line = search->next++;
		enum match match =
			matcher_run(matcher, search->regex, search->slice->lines.items[search->line].text);
		if (match != MATCH_NO) {
			search->slice->claimed.items[search->line] = true;
			search->misses = 0;
			return match;
		}
		search->misses++;
	}
	return MATCH_NO;
}

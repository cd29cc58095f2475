#include "miner/hits.h"

#include "input/text/prefix.h"

static void find_rule(const struct sought_file *sought, size_t index, struct slice *slice,
                      struct matcher *matcher, struct hits *hits)
{
	const struct rule *rule = &sought->file->rules.items[index];
	struct search search;
	if (sought->skipped[index] || !search_start(&search, slice, rule->regex))
		return;
	for (enum match match; (match = search_next(&search, matcher)) != MATCH_NO;) {
		struct span text = slice->lines.items[search.line].text;
		vec_reserve(hits, hits->count + 1);
		struct hit *hit = &hits->items[hits->count++];
		hit->line = (uint32_t)search.line;
		hit->rule = (uint32_t)index;
		hit->gave_up = match == MATCH_GAVE_UP;
		if (hit->gave_up)
			return;
		hit->prefixed = prefix_of(text).len;
		fields_read(&hit->fields, sought->file, rule, matcher, text);
	}
}

static void order_hits(struct hits *hits, size_t line_count)
{
	vec_reserve(&hits->by_line, line_count);
	memset(hits->by_line.items, 0, line_count * sizeof *hits->by_line.items);
	for (size_t i = 0; i < hits->count; i++)
		hits->by_line.items[hits->items[i].line] = (uint32_t)i + 1;
}

static void find_file(const struct sought_file *sought, struct slice *slice,
                      struct matcher *matcher, struct hits *hits)
{
	for (size_t rule = 0; rule < sought->file->rules.count; rule++)
		find_rule(sought, rule, slice, matcher, hits);
	if (hits->count) {
		order_hits(hits, slice->lines.count);
		slice_release_claims(slice);
	}
}

/* The lines that these hits leave, or false if they leave too many to be worth copying. */
static bool gather_leftovers(struct slice_hits *found, const struct hits *hits)
{
	if (hits->count * 2 <= found->slice.lines.count)
		return false;
	text_truncate(&found->leftovers, 0);
	for (size_t i = 0; i < found->slice.lines.count; i++) {
		if (!hits->by_line.items[i]) {
			text_add_span(&found->leftovers, found->slice.lines.items[i].text);
			text_add_char(&found->leftovers, '\n');
		}
	}
	return true;
}

static bool has_literals(const struct haystack *haystack, const struct rule *rule)
{
	vec_each(literal, regex_literals(rule->regex)) {
		struct needle needle = haystack_needle(haystack, span_of(*literal));
		if (!needle_find(&needle, haystack->text))
			return false;
	}
	return true;
}

static bool could_wake(const struct sought_file *sought, const struct haystack *haystack)
{
	vec_each(rule, &sought->file->rules)
		if (has_literals(haystack, rule))
			return true;
	return false;
}

/* Most lines of a log are one tuner's, so signs of another are looked for only in the rest. */
void slice_hits_find(struct slice_hits *found, struct hit_search *search, struct matcher *matcher)
{
	const struct sought_file *files = search->files.items;
	struct haystack leftovers;
	bool narrowed = false;

	slice_start(&found->slice, found->text);
	for (size_t i = 0; i < search->files.count; i++) {
		found->hits[i].count = 0;
		if (!files[i].dormant)
			find_file(&files[i], &found->slice, matcher, &found->hits[i]);
		narrowed = narrowed || (!files[i].file->path && gather_leftovers(found, &found->hits[i]));
	}
	if (narrowed)
		haystack_init(&leftovers, text_span(&found->leftovers));

	for (size_t i = 0; i < search->files.count; i++)
		if (files[i].dormant && (!narrowed || could_wake(&files[i], &leftovers)))
			find_file(&files[i], &found->slice, matcher, &found->hits[i]);
	for (const char *const *word = search->watched; word && *word && !search->saw_watched; word++)
		if (haystack_has_caseless(narrowed ? &leftovers : &found->slice.haystack, *word))
			search->saw_watched = true;
	found->newlines = slice_newlines(&found->slice);
}

void slice_hits_free(struct slice_hits *found, const struct hit_search *search)
{
	for (size_t i = 0; i < search->files.count; i++) {
		vec_free(&found->hits[i].by_line);
		vec_free(&found->hits[i]);
	}
	free(found->hits);
	slice_free(&found->slice);
	text_free(&found->leftovers);
}

#include "miner/hits.h"

#include "input/text/prefix.h"

static void find_rule(const struct sought_file *sought, size_t index, struct slice *slice,
                      struct matcher *matcher, struct hits *hits)
{
	const struct rule *rule = &sought->file->rules.items[index];
	struct search search;
	if (sought->skipped[index] || !search_start(&search, slice, rule->regex))
		return;

	/* Built-in rules match from a word of their tool's, unless they are anchored. */
	bool may_swallow_prefix = sought->file->path || *rule->written == '^';
	for (enum match match; (match = search_next(&search, matcher)) != MATCH_NO;) {
		const struct line *line = &slice->lines.items[search.line];

		vec_reserve(hits, hits->count + 1);
		struct hit *hit = &hits->items[hits->count++];
		hit->line = (uint32_t)search.line;
		hit->rule = (uint32_t)index;
		hit->gave_up = match == MATCH_GAVE_UP;
		if (hit->gave_up)
			return;
		hit->lead = (uint32_t)(matcher_group(matcher, 0).data - line->text.data);
		hit->prefixed = (hit->lead || may_swallow_prefix) && prefix_of(line->text).len;
		fields_read(&hit->fields, sought->file, rule, matcher, line);
	}
}

static void order_hits(struct hits *hits, size_t line_count)
{
	vec_reserve(&hits->by_line, line_count);
	memset(hits->by_line.items, 0, line_count * sizeof *hits->by_line.items);
	for (size_t i = 0; i < hits->count; i++)
		hits->by_line.items[hits->items[i].line] = (uint32_t)i + 1;
}

static void gather_leftovers(struct slice_hits *found)
{
	const struct slice *slice = &found->slice;

	text_truncate(&found->leftovers, 0);
	for (size_t i = 0; i < slice->lines.count; i++) {
		if (!slice->claimed.items[i]) {
			text_add_span(&found->leftovers, slice->lines.items[i].text);
			text_add_char(&found->leftovers, '\n');
		}
	}
	found->has_leftovers = true;
}

static const struct haystack *whole_haystack(struct slice_hits *found)
{
	if (!found->knows_whole)
		haystack_read(&found->slice.haystack, found->text);
	found->knows_whole = true;
	return &found->slice.haystack;
}

/* The leader's rules will take most lines, so only the rest are worth the haystack's pass. */
static void find_file(struct slice_hits *found, const struct hit_search *search, size_t file,
                      struct matcher *matcher)
{
	const struct sought_file *sought = &search->files.items[file];
	struct slice *slice = &found->slice;
	struct hits *hits = &found->hits[file];
	bool may_narrow = !sought->dormant && !sought->file->path;

	if (file != search->leader)
		whole_haystack(found);

	hits->searched = true;
	for (size_t rule = 0; rule < sought->file->rules.count; rule++) {
		find_rule(sought, rule, slice, matcher, hits);
		if (!may_narrow || found->has_leftovers || hits->count * 2 <= slice->lines.count)
			continue;

		gather_leftovers(found);
		if (!found->knows_whole)
			haystack_read(&slice->haystack, text_span(&found->leftovers));
	}

	if (hits->count) {
		order_hits(hits, slice->lines.count);
		slice_release_claims(slice);
	}
}

static bool has_literals(const struct haystack *haystack, const struct rule *rule)
{
	vec_each(literal, &rule->literals)
		if (haystack_lacks(haystack, *literal))
			return false;

	vec_each(literal, &rule->literals) {
		struct needle needle = haystack_needle(haystack, *literal);
		if (!needle_find(&needle, haystack->text))
			return false;
	}
	return true;
}

static bool could_wake(const struct sought_file *sought, const struct haystack *haystack)
{
	vec_each(rule, &sought->file->rules)
		if (rule_can_come_first(rule, sought->asleep) && has_literals(haystack, rule))
			return true;
	return false;
}

/* Most lines of a log are one tuner's, so signs of another are looked for only in the rest. */
void slice_hits_find(struct slice_hits *found, struct hit_search *search, struct matcher *matcher)
{
	const struct sought_file *files = search->files.items;

	slice_start(&found->slice, found->text);
	found->has_leftovers = found->knows_whole = false;
	for (size_t i = 0; i < search->files.count; i++) {
		found->hits[i].count = 0;
		found->hits[i].searched = false;
		if (!files[i].dormant && (!files[i].asleep || could_wake(&files[i], whole_haystack(found))))
			find_file(found, search, i, matcher);
	}

	struct haystack leftovers;
	if (found->has_leftovers)
		haystack_init(&leftovers, text_span(&found->leftovers));
	const struct haystack *rest = found->has_leftovers ? &leftovers : whole_haystack(found);

	for (size_t i = 0; i < search->files.count; i++)
		if (files[i].dormant && could_wake(&files[i], rest))
			find_file(found, search, i, matcher);
	for (const char *const *word = search->watched; word && *word && !search->saw_watched; word++)
		if (haystack_has_caseless(rest, *word))
			search->saw_watched = true;

	found->newlines = slice_newlines(&found->slice);
}

void slice_hits_catch_up(struct slice_hits *found, const struct hit_search *search, size_t file,
                         struct matcher *matcher)
{
	if (!found->hits[file].searched)
		find_file(found, search, file, matcher);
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

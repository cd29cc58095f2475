#include "miner/miner.h"

#include "input/prefix.h"
#include "miner/machine.h"
#include "miner/slice.h"

struct hit {
	uint32_t line; /* index in its slice */
	uint32_t rule;
	bool gave_up, prefixed;
	struct fields fields;
};

/* One rule file's hits in one slice. */
struct hits {
	VEC_FIELDS(struct hit);
	VEC(uint32_t) by_line; /* index of each line's hit, plus 1 */
};

struct task {
	struct span text;
	struct slice slice;
	struct hits *hits; /* by rule file */
	struct text leftovers;
	size_t newlines;
};

struct rule_state {
	size_t hits;
	bool switched_off;
	bool skipped; /* the same as of the block's start, so that it does not depend on timing */
};

struct format {
	const struct rule_file *file;
	struct machine *machine; /* made at its first hit */
	struct rule_state *rules;
	bool dormant; /* built in, and without a hit before this block */
};

struct miner {
	struct report *report;
	bool keep_candidates;
	const char *const *watched;
	atomic_bool saw_watched;
	VEC(struct format) formats;
	struct lines *lines; /* while feeding */
	VEC(struct task) tasks;
	struct matcher *matchers[JOBS_LIMIT];
	size_t settled_candidates; /* the rest belong to open blocks; NOT_FOUND while feeding */
};

struct miner *miner_new(const struct ruleset *rules, struct report *report, bool keep_candidates)
{
	struct miner *miner = xcalloc(1, sizeof *miner);
	miner->report = report;
	miner->keep_candidates = keep_candidates;
	miner->settled_candidates = NOT_FOUND;
	vec_each(file, rules)
		vec_add(&miner->formats,
		        (struct format){.file = *file,
		                        .rules = xcalloc((*file)->rules.count, sizeof(struct rule_state))});
	return miner;
}

void miner_watch(struct miner *miner, const char *const *words)
{
	miner->watched = words;
}

bool miner_saw_watched(const struct miner *miner)
{
	return miner->saw_watched;
}

static void free_scratch(struct miner *miner)
{
	vec_each(task, &miner->tasks) {
		for (size_t i = 0; i < miner->formats.count; i++) {
			vec_free(&task->hits[i].by_line);
			vec_free(&task->hits[i]);
		}
		free(task->hits);
		slice_free(&task->slice);
		text_free(&task->leftovers);
	}
	vec_free(&miner->tasks);
	for (size_t i = 0; i < JOBS_LIMIT; i++) {
		matcher_free(miner->matchers[i]);
		miner->matchers[i] = NULL;
	}
}

void miner_free(struct miner *miner)
{
	if (!miner)
		return;
	free_scratch(miner);
	vec_each(format, &miner->formats) {
		if (format->machine)
			machine_free(format->machine);
		free(format->machine);
		free(format->rules);
	}
	vec_free(&miner->formats);
	free(miner);
}

static void find_rule(const struct format *format, size_t index, struct slice *slice,
                      struct matcher *matcher, struct hits *hits)
{
	const struct rule *rule = &format->file->rules.items[index];
	struct search search;
	if (format->rules[index].skipped || !search_start(&search, slice, rule->regex))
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
		fields_read(&hit->fields, format->file, rule, matcher, text);
	}
}

static void order_hits(struct hits *hits, size_t line_count)
{
	vec_reserve(&hits->by_line, line_count);
	memset(hits->by_line.items, 0, line_count * sizeof *hits->by_line.items);
	for (size_t i = 0; i < hits->count; i++)
		hits->by_line.items[hits->items[i].line] = (uint32_t)i + 1;
}

static void find_format(const struct format *format, struct slice *slice, struct matcher *matcher,
                        struct hits *hits)
{
	for (size_t rule = 0; rule < format->file->rules.count; rule++)
		find_rule(format, rule, slice, matcher, hits);
	if (hits->count) {
		order_hits(hits, slice->lines.count);
		slice_release_claims(slice);
	}
}

/* The lines that these hits leave, or false if they leave too many to be worth copying. */
static bool gather_leftovers(struct task *task, const struct hits *hits)
{
	if (hits->count * 2 <= task->slice.lines.count)
		return false;
	text_truncate(&task->leftovers, 0);
	for (size_t i = 0; i < task->slice.lines.count; i++) {
		if (!hits->by_line.items[i]) {
			text_add_span(&task->leftovers, task->slice.lines.items[i].text);
			text_add_char(&task->leftovers, '\n');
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

static bool could_wake(const struct format *format, const struct haystack *haystack)
{
	vec_each(rule, &format->file->rules)
		if (has_literals(haystack, rule))
			return true;
	return false;
}

/* Most lines of a log are one tuner's, and signs of another tool are looked for only in the rest.
 */
static void find_hits(void *context, size_t index, int worker)
{
	struct miner *miner = context;
	struct task *task = &miner->tasks.items[index];
	const struct format *formats = miner->formats.items;
	struct haystack leftovers;
	bool narrowed = false;
	if (!miner->matchers[worker])
		miner->matchers[worker] = matcher_new();
	slice_start(&task->slice, task->text);
	for (size_t i = 0; i < miner->formats.count; i++) {
		task->hits[i].count = 0;
		if (!formats[i].dormant)
			find_format(&formats[i], &task->slice, miner->matchers[worker], &task->hits[i]);
		narrowed = narrowed || (!formats[i].file->path && gather_leftovers(task, &task->hits[i]));
	}
	if (narrowed)
		haystack_init(&leftovers, text_span(&task->leftovers));
	for (size_t i = 0; i < miner->formats.count; i++)
		if (formats[i].dormant && (!narrowed || could_wake(&formats[i], &leftovers)))
			find_format(&formats[i], &task->slice, miner->matchers[worker], &task->hits[i]);
	for (const char *const *word = miner->watched; word && *word && !miner->saw_watched; word++)
		if (haystack_has_caseless(narrowed ? &leftovers : &task->slice.haystack, *word))
			miner->saw_watched = true;
	task->newlines = slice_newlines(&task->slice);
}

static void take_hit(struct miner *miner, struct format *format, const struct hit *hit,
                     const struct line *line)
{
	const struct rule *rule = &format->file->rules.items[hit->rule];
	struct rule_state *state = &format->rules[hit->rule];
	if (state->switched_off)
		return;
	if (hit->gave_up) {
		state->switched_off = true;
		report_warn(
			miner->report, line->number,
			"the rule at %s:%zu reached PCRE2's match limit here, and is switched off for the rest of this file",
			format->file->path ? format->file->path : format->file->name, rule->line);
		return;
	}
	state->hits++;
	machine_take_match(format->machine, rule, &hit->fields, line, hit->prefixed);
}

static void interpret(struct miner *miner, struct format *format, struct task *task,
                      const struct hits *hits, size_t first_line)
{
	bool ends_in_fragment = !is_one_of(span_last(task->text), "\r\n");
	if (!hits->count &&
	    (!format->machine || (!format->machine->headers_active && !ends_in_fragment)))
		return;
	if (!format->machine) {
		format->machine = xmalloc(sizeof *format->machine);
		machine_init(format->machine, format->file, miner->report, miner->keep_candidates);
	}
	slice_index(&task->slice);
	for (size_t i = 0; i < task->slice.lines.count; i++) {
		struct line line = task->slice.lines.items[i];
		line.number += first_line;
		if (hits->count && hits->by_line.items[i]) {
			take_hit(miner, format, &hits->items[hits->by_line.items[i] - 1], &line);
			continue;
		}
		if (format->machine->headers_active)
			machine_take_other(format->machine, &line);
		if (!line.terminated)
			machine_take_fragment(format->machine, line.number);
	}
}

static void take_hits(void *context, size_t index)
{
	struct miner *miner = context;
	struct task *task = &miner->tasks.items[index];
	for (size_t i = 0; i < miner->formats.count; i++)
		interpret(miner, &miner->formats.items[i], task, &task->hits[i],
		          lines_number(miner->lines));
	lines_skip(miner->lines, task->text.len, task->newlines);
}

static void read_ahead(void *context)
{
	lines_read_ahead(((struct miner *)context)->lines);
}

void miner_feed(struct miner *miner, struct lines *lines, int jobs)
{
	static const struct stages stages = {
		.task = find_hits, .finish = take_hits, .aside = read_ahead};
	if (miner->settled_candidates != NOT_FOUND)
		miner->report->candidates.count = miner->settled_candidates;
	miner->settled_candidates = NOT_FOUND;
	size_t count = 0;
	for (struct span block = lines_block(lines); block.len; count++) {
		if (count == miner->tasks.count)
			vec_add(&miner->tasks,
			        (struct task){.hits = xcalloc(miner->formats.count, sizeof(struct hits))});
		miner->tasks.items[count].text = slice_cut(&block);
	}
	vec_each(format, &miner->formats) {
		format->dormant = !format->machine && !format->file->path;
		for (size_t i = 0; i < format->file->rules.count; i++)
			format->rules[i].skipped = format->rules[i].switched_off;
	}
	miner->lines = lines;
	workers_run_staged(count, jobs, &stages, miner);
}

static void withdraw_repeats(struct report *report, const char *tool, const char *yields_to)
{
	bool told_already = false;
	vec_each(problem, &report->problems)
		told_already |= strcmp(problem->tool, yields_to) == 0;
	vec_each(problem, &report->problems)
		problem->withdrawn |= told_already && problem->tool == tool;
}

void miner_settle(struct miner *miner, bool finished)
{
	if (miner->settled_candidates != NOT_FOUND)
		miner->report->candidates.count = miner->settled_candidates;
	miner->settled_candidates = miner->report->candidates.count;
	vec_each(format, &miner->formats)
		if (format->machine)
			machine_settle(format->machine, finished);
	vec_each(format, &miner->formats)
		if (format->machine && format->file->yields_to)
			withdraw_repeats(miner->report, format->machine->tool, format->file->yields_to);
	free_scratch(miner);
}

size_t miner_hits(const struct miner *miner, size_t file, size_t rule)
{
	return miner->formats.items[file].rules[rule].hits;
}

#include "miner/miner.h"

#include "miner/engine/machine.h"
#include "miner/hits.h"

/* Prefixes are looked for in so many lines, and from then on ever more rarely. */
enum { STUDIED_LINES = 8192 };

struct rule_state {
	size_t hits;
	bool switched_off;
};

struct format {
	const struct rule_file *file;
	struct machine *machine; /* made at its first hit */
	struct rule_state *rules;
	size_t lines, lines_when_studied; /* of the slices in which it had hits */
	bool asleep;                      /* none of its rules with the flag `wakes` has matched */
};

/* One thread's scratch space, which serves slice after slice and so stays in its cache. */
struct worker {
	struct slice_hits found;
	struct matcher *matcher;
};

struct miner {
	struct report *report;
	bool keep_candidates;
	VEC(struct format) formats;
	struct hit_search search; /* its files are those of the formats */
	size_t next_leader;       /* that of the last slice */
	struct lines *lines;      /* while feeding */
	VEC(struct span) slices;  /* of the block */
	struct turns turns;
	struct worker *workers[JOBS_LIMIT];
	size_t settled_candidates; /* the rest belong to open blocks; NOT_FOUND while feeding */
};

struct miner *miner_new(const struct ruleset *rules, struct report *report, bool keep_candidates)
{
	struct miner *miner = xcalloc(1, sizeof *miner);
	miner->report = report;
	miner->keep_candidates = keep_candidates;
	miner->settled_candidates = miner->next_leader = NOT_FOUND;

	vec_each(file, rules) {
		size_t count = (*file)->rules.count;
		vec_add(&miner->formats, (struct format){.file = *file,
		                                         .rules = xcalloc(count, sizeof(struct rule_state)),
		                                         .asleep = (*file)->has_waking_rules});
		vec_add(&miner->search.files,
		        (struct sought_file){.file = *file, .skipped = xcalloc(count, sizeof(bool))});
	}
	return miner;
}

void miner_watch(struct miner *miner, const char *const *words)
{
	miner->search.watched = words;
}

bool miner_saw_watched(const struct miner *miner)
{
	return miner->search.saw_watched;
}

static void free_scratch(struct miner *miner)
{
	vec_free(&miner->slices);
	for (size_t i = 0; i < JOBS_LIMIT; i++) {
		struct worker *worker = miner->workers[i];
		if (!worker)
			continue;

		slice_hits_free(&worker->found, &miner->search);
		matcher_free(worker->matcher);
		free(worker);
		miner->workers[i] = NULL;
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
	vec_each(sought, &miner->search.files)
		free(sought->skipped);
	vec_free(&miner->search.files);
	vec_free(&miner->formats);
	free(miner);
}

static struct worker *worker_of(struct miner *miner, int number)
{
	if (!miner->workers[number]) {
		struct worker *worker = xcalloc(1, sizeof *worker);
		worker->found.hits = xcalloc(miner->formats.count, sizeof(struct hits));
		worker->matcher = matcher_new();
		miner->workers[number] = worker;
	}
	return miner->workers[number];
}

static void take_hit(struct miner *miner, struct format *format, const struct hit *hit,
                     const struct line *line)
{
	const struct rule *rule = &format->file->rules.items[hit->rule];
	struct rule_state *state = &format->rules[hit->rule];

	if (rule->flags & FLAG_WAKES)
		format->asleep = false;
	if (state->switched_off || format->asleep)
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
	machine_take_match(format->machine, rule, &hit->fields, line, hit->lead, hit->prefixed);
}

static const struct hit *hit_on_line(const struct hits *hits, size_t line)
{
	size_t place = hits->count ? hits->by_line.items[line] : 0;
	return place ? &hits->items[place - 1] : NULL;
}

static void study_writers(struct format *format, const struct slice *slice, const struct hits *hits)
{
	if (!hits->count)
		return;

	bool is_due = format->lines < STUDIED_LINES || format->lines >= 2 * format->lines_when_studied;
	format->lines += slice->lines.count;
	if (!is_due)
		return;

	struct sightings sightings = {.lists_once = !format->file->path};
	for (size_t i = 0; i < slice->lines.count; i++) {
		const struct hit *hit = hit_on_line(hits, i);
		struct sighting *sighting =
			vec_push(&sightings, (struct sighting){.line = slice->lines.items[i].text});
		if (hit && !hit->gave_up) {
			sighting->rule = &format->file->rules.items[hit->rule];
			sighting->fields = &hit->fields;
			sighting->lead = hit->lead;
		}
	}

	writers_learn(&format->machine->writers, &sightings);
	format->lines_when_studied = format->lines;
	vec_free(&sightings);
}

static void interpret(struct miner *miner, struct format *format, struct slice_hits *task,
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
	study_writers(format, &task->slice, hits);

	const struct line *lines = task->slice.lines.items;
	for (size_t i = 0, start = 0; i < task->slice.lines.count; i++) {
		struct line line = lines[i];
		if (line.number != lines[start].number)
			start = i;
		format->machine->carrier = start == i ? span_at("", 0) : lines[start].text;
		line.number += first_line;

		const struct hit *hit = hit_on_line(hits, i);
		if (hit) {
			take_hit(miner, format, hit, &line);
			continue;
		}
		if (format->machine->headers_active)
			machine_take_other(format->machine, &line);
		if (!line.terminated)
			machine_take_fragment(format->machine, line.number);
	}
}

static void take_hits(struct miner *miner, struct worker *worker)
{
	struct slice_hits *task = &worker->found;

	miner->next_leader = NOT_FOUND;
	for (size_t i = 0; i < miner->formats.count; i++) {
		struct format *format = &miner->formats.items[i];

		if (task->hits[i].count * 2 > task->slice.lines.count)
			miner->next_leader = i;
		if (format->machine && !format->asleep)
			slice_hits_catch_up(task, &miner->search, i, worker->matcher);
		interpret(miner, format, task, &task->hits[i], lines_number(miner->lines));
	}
	lines_skip(miner->lines, task->text.len, task->newlines);
}

/* The first task reads the next block, and each of the others mines a slice of this one. */
static void run_task(void *context, size_t task, int worker_number)
{
	struct miner *miner = context;
	if (task == 0) {
		lines_read_ahead(miner->lines);
		return;
	}

	struct worker *worker = worker_of(miner, worker_number);
	size_t slice = task - 1;
	worker->found.text = miner->slices.items[slice];
	slice_hits_find(&worker->found, &miner->search, worker->matcher);

	turns_wait(&miner->turns, slice);
	take_hits(miner, worker);
	turns_pass(&miner->turns);
}

static struct expense read_expense(const void *context)
{
	const struct miner *miner = context;
	struct expense expense = {.kept_bytes = report_size(miner->report),
	                          .bad_lines = miner->report->unlisted_warnings};
	vec_each(format, &miner->formats)
		expense.kept_bytes += format->machine ? machine_size(format->machine) : 0;
	return expense;
}

static void update_search(struct miner *miner)
{
	miner->search.leader = miner->next_leader;
	for (size_t i = 0; i < miner->formats.count; i++) {
		const struct format *format = &miner->formats.items[i];
		struct sought_file *sought = &miner->search.files.items[i];

		sought->asleep = format->asleep;
		sought->dormant = (!format->machine || format->asleep) && !format->file->path;
		for (size_t rule = 0; rule < format->file->rules.count; rule++)
			sought->skipped[rule] = format->rules[rule].switched_off;
	}
}

void miner_feed(struct miner *miner, struct lines *lines, int jobs)
{
	if (miner->settled_candidates != NOT_FOUND)
		miner->report->candidates.count = miner->settled_candidates;
	miner->settled_candidates = NOT_FOUND;

	miner->slices.count = 0;
	for (struct span block = lines_block(lines); block.len;)
		vec_add(&miner->slices, slice_cut(&block));
	update_search(miner);
	miner->lines = lines;
	lines_set_gauge(lines, (struct gauge){.read = read_expense, .context = miner});

	turns_init(&miner->turns);
	workers_run(miner->slices.count + 1, miner->slices.count > 1 ? jobs : 1, run_task, miner);
	turns_free(&miner->turns);
}

static void withdraw_repeats(struct report *report, const char *tool, const char *yields_to)
{
	bool told_already = false;

	vec_each(problem, &report->problems)
		told_already |= strcmp(problem->tool, yields_to) == 0;
	vec_each(result, &report->results)
		told_already |= strcmp(result->tool, yields_to) == 0;

	vec_each(problem, &report->problems)
		problem->withdrawn |= told_already && problem->tool == tool;
	vec_each(result, &report->results)
		result->withdrawn |= told_already && result->tool == tool;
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
			withdraw_repeats(miner->report, format->machine->writer.tool, format->file->yields_to);
	free_scratch(miner);
}

size_t miner_hits(const struct miner *miner, size_t file, size_t rule)
{
	return miner->formats.items[file].rules[rule].hits;
}

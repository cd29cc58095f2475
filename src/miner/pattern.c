#include "miner/pattern.h"

#include "miner/slice.h"

struct task {
	struct span text;
	struct indexes lines;
	VEC(struct span) captures;
	size_t count, newlines;
	size_t gave_up_at; /* a line, or NOT_FOUND */
};

struct round {
	const struct pattern_search *search;
	const struct progress *progress;
	VEC(struct task) tasks;
};

size_t pattern_width(const struct regex *regex)
{
	return MAX(regex_group_count(regex), 1);
}

static void find_matches(void *context, size_t index, int worker)
{
	(void)worker;
	struct round *round = context;
	struct task *task = &round->tasks.items[index];
	const struct regex *regex = round->search->regex;
	size_t groups = regex_group_count(regex);
	struct matcher *matcher = matcher_new();
	struct slice slice = {0};
	struct search search;
	slice_start(&slice, task->text);
	enum match match = search_start(&search, &slice, regex) ? MATCH_YES : MATCH_NO;
	while (match == MATCH_YES && !progress_cancelled(round->progress) &&
	       (match = search_next(&search, matcher)) == MATCH_YES) {
		const struct line *line = &slice.lines.items[search.line];
		if (round->search->count + task->count++ >= round->search->keep_limit)
			continue;
		vec_add(&task->lines, line->number);
		for (size_t group = 1; group <= MAX(groups, 1); group++)
			vec_add(&task->captures, groups ? matcher_group(matcher, group) : line->text);
	}
	task->gave_up_at = match == MATCH_GAVE_UP ? slice.lines.items[search.line].number : NOT_FOUND;
	task->newlines = slice_newlines(&slice);
	slice_free(&slice);
	matcher_free(matcher);
}

static void keep_matches(struct pattern_search *search, const struct task *task, size_t first_line)
{
	struct report *report = search->report;
	size_t width = pattern_width(search->regex);
	for (size_t i = 0; i < task->lines.count && search->count + i < search->keep_limit; i++) {
		vec_add(&report->matches, (struct match_line){.line = first_line + task->lines.items[i],
		                                              .pattern = search->regex,
		                                              .first_capture = report->captures.count});
		for (size_t capture = 0; capture < width; capture++)
			vec_add(&report->captures,
			        report_string(report, task->captures.items[i * width + capture]));
	}
	search->count += task->count;
	search->switched_off = task->gave_up_at != NOT_FOUND;
	if (search->switched_off)
		report_warn(
			report, first_line + task->gave_up_at,
			"the pattern reached PCRE2's match limit here, and is switched off for the rest of this file");
}

void pattern_feed(struct pattern_search *search, struct lines *lines, int jobs,
                  const struct progress *progress)
{
	struct round round = {.search = search, .progress = progress};
	for (struct span block = lines_block(lines); block.len && !search->switched_off;) {
		struct task task = {.text = slice_cut(&block)};
		vec_add(&round.tasks, task);
	}
	workers_run(round.tasks.count, jobs, find_matches, &round);
	size_t first_line = lines_number(lines);
	vec_each(task, &round.tasks) {
		if (!search->switched_off)
			keep_matches(search, task, first_line);
		first_line += task->newlines;
		vec_free(&task->lines);
		vec_free(&task->captures);
	}
	vec_free(&round.tasks);
}

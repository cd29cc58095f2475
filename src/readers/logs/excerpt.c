/*
 * The log's first block is mined for its headers, and then the lines from the problem's start. What
 * was passed over could have changed their meaning, so the result counts only if it tells the same
 * of the problem as the whole log did.
 */
#include "readers/logs/excerpt.h"

#include "miner/miner.h"

enum { BLOCK_LIMIT = 64 };

static bool same_number(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static bool same_outcome(const struct outcome *a, const struct outcome *b)
{
	return same_string(a->name, b->name) && same_number(a->time_ns, b->time_ns) &&
	       same_number(a->tflops, b->tflops);
}

static bool same_problem(const struct problem *a, const struct problem *b)
{
	return a->line == b->line && same_string(a->tool, b->tool) && same_string(a->label, b->label) &&
	       a->candidates == b->candidates && a->status == b->status &&
	       same_outcome(&a->fastest, &b->fastest) && same_outcome(&a->selected, &b->selected);
}

static size_t find_same(const struct report *report, const struct problem *wanted)
{
	vec_each(problem, &report->problems)
		if (same_problem(problem, wanted))
			return (size_t)(problem - report->problems.items);
	return NOT_FOUND;
}

static bool agrees(const struct report *whole, const struct report *excerpt)
{
	vec_each(problem, &whole->problems)
		if (problem->line == excerpt->candidates_of && find_same(excerpt, problem) == NOT_FOUND)
			return false;
	return true;
}

/* NULL if the file has lost that line. */
static struct lines *open_at_line(const struct source *source, size_t number)
{
	struct lines_options options = {.block_size = SMALL_BLOCK, .progress = source->progress};
	vec_each(mark, &source->report->marks)
		if (mark->lines_before < number)
			options.start =
				(struct bookmark){.offset = mark->offset, .lines_before = mark->lines_before};

	struct error ignored = {0};
	struct lines *lines = lines_open(source->path, &options, &ignored);
	error_clear(&ignored);

	for (struct line line; lines && lines_number(lines) < number;) {
		if (!lines_next(lines, &line)) {
			lines_close(lines);
			return NULL;
		}
	}
	return lines;
}

/* Returns the number of the first line that it left. */
static size_t mine_head(struct miner *miner, struct lines *head, int jobs)
{
	if (lines_block(head).len)
		miner_feed(miner, head, jobs);
	return lines_number(head);
}

static bool has_header_between(const struct report *report, size_t first, size_t end)
{
	vec_each(line, &report->preamble)
		if (*line >= first && *line < end)
			return true;
	return false;
}

static bool mine_excerpt(const struct source *source, struct miner *miner,
                         const struct report *excerpt)
{
	struct lines *lines = open_at_line(source, 1);
	if (!lines)
		return false;

	size_t reached = mine_head(miner, lines, source->jobs), wanted = excerpt->candidates_of;
	if (reached < wanted) {
		lines_close(lines);
		lines = NULL;
		if (!has_header_between(source->report, reached, wanted))
			lines = open_at_line(source, wanted);
	}

	bool agreed = false;
	for (size_t blocks = 0; lines && !agreed && blocks < BLOCK_LIMIT; blocks++) {
		bool is_over = !lines_block(lines).len;
		if (!is_over)
			miner_feed(miner, lines, source->jobs);
		miner_settle(miner, is_over);
		agreed = agrees(source->report, excerpt);
		if (is_over)
			break;
	}
	lines_close(lines);
	return agreed;
}

static void adopt(struct report *report, struct report *excerpt)
{
	size_t from = NOT_FOUND, to = NOT_FOUND;
	report->candidates.count = 0;
	vec_each(candidate, &excerpt->candidates) {
		if (candidate->problem != from) {
			from = candidate->problem;
			to = find_same(report, &excerpt->problems.items[from]);
		}
		if (to != NOT_FOUND)
			vec_push(&report->candidates, *candidate)->problem = to;
	}

	report->candidates_of = excerpt->candidates_of;
	report_free(report->excerpt);
	report->excerpt = excerpt;
}

bool read_log_excerpt(const struct source *source, const struct ruleset *rules, size_t line)
{
	struct report *report = source->report;
	struct report *excerpt = report_new(report->path, report->folder);
	excerpt->candidates_of = line;

	/* Where no problem starts on that line, an empty excerpt agrees already. */
	struct miner *miner = miner_new(rules, excerpt, true);
	bool agreed = agrees(report, excerpt) || mine_excerpt(source, miner, excerpt);
	miner_free(miner);

	if (!agreed || progress_cancelled(source->progress)) {
		report_free(excerpt);
		return false;
	}
	adopt(report, excerpt);
	return true;
}

#include "readers/textfile.h"

#include "readers/joblog.h"

enum { LARGE_FILE = 4 * 1024 * 1024, HEADER_BYTES = 256, FINGERPRINT_BYTES = 256 };

struct tail {
	struct miner *miner;
	VEC(struct pattern_search) searches;
	struct bookmark end, previous_end;
	uint64_t fingerprint; /* of bytes already read, to notice a file that was written anew */
};

static struct lines *open_at(const struct source *source, bool follow, struct bookmark start,
                             struct error *err)
{
	struct lines_options options = {
		.block_size = source->size > LARGE_FILE ? LARGE_BLOCK : SMALL_BLOCK,
		.start = start,
		.hold_back = follow,
		.progress = source->progress,
	};
	return lines_open(source->path, &options, err);
}

struct lines *textfile_open(const struct source *source, bool follow, struct error *err)
{
	return open_at(source, follow, (struct bookmark){0}, err);
}

static struct lines *reopen(const struct source *source, bool follow, struct bookmark start)
{
	struct error err = {0};
	struct lines *lines = open_at(source, follow, start, &err);
	if (!lines)
		report_warn(source->report, 0, "%s", err.message);
	error_clear(&err);
	return lines;
}

/* False if the file was a bomb, whose rows are now gone. */
static bool close_pass(const struct source *source, struct lines *lines, bool is_first)
{
	bool overflowed = lines_overflowed(lines);
	if (is_first || overflowed)
		source_note_losses(source, lines);
	if (overflowed)
		report_drop_data(source->report);
	lines_close(lines);
	return !overflowed;
}

static uint64_t fingerprint(const char *path, uint64_t end)
{
	char bytes[2 * FINGERPRINT_BYTES];
	struct error ignored = {0};
	struct stream *stream = stream_open(path, NULL, &ignored);
	size_t got = stream ? stream_read(stream, bytes, MIN(end, FINGERPRINT_BYTES)) : 0;
	size_t last = MIN(end - got, FINGERPRINT_BYTES);
	if (stream && stream_skip(stream, end - got - last))
		got += stream_read(stream, bytes + got, last);
	stream_close(stream);
	error_clear(&ignored);
	return span_hash(span_at(bytes, got));
}

/* Returns whether the place where it stopped can be resumed from. */
static bool mine(struct tail *tail, const struct source *source, struct lines *lines, bool follow)
{
	while (lines_block(lines).len) {
		vec_each(search, &tail->searches)
			pattern_feed(search, lines, source->jobs, source->progress);
		miner_feed(tail->miner, lines, source->jobs);

		struct bookmark mark;
		if (lines_bookmark(lines, &mark) && source->report->problems.count)
			vec_add(&source->report->marks,
			        (struct log_mark){.offset = mark.offset, .lines_before = mark.lines_before});
	}

	miner_settle(tail->miner, !follow);
	struct report *report = source->report;
	if (!report->format &&
	    (report->problems.count || report->results.count || report->iterations.count))
		report->format = "log";
	if (!follow || !lines_bookmark(lines, &tail->end))
		return false;
	tail->fingerprint = fingerprint(source->path, tail->end.offset);
	return true;
}

static struct tail *tail_new(const struct source *source, const struct text_options *options)
{
	struct tail *tail = xcalloc(1, sizeof *tail);
	tail->miner =
		miner_new(options->rules, source->report, source->request->needs & NEED_CANDIDATES);
	miner_watch(tail->miner, table_words);

	const struct regex *regex;
	while ((regex = ruleset_expand(options->rules, options->pattern, tail->searches.count)))
		vec_add(&tail->searches, (struct pattern_search){.regex = regex,
		                                                 .report = source->report,
		                                                 .keep_limit = SIZE_MAX});
	return tail;
}

/* Whichever the start of the file suggests goes first, and the other pass is often not needed. */
struct tail *textfile_read(const struct source *source, struct lines *lines,
                           const struct text_options *options)
{
	struct span start = span_head(lines_block(lines), SMALL_BLOCK);
	/* Most tables start their file, and then only its first bytes need to be searched. */
	bool tables_first = is_digit(span_first(start)) ||
	                    joblog_may_have_tables(span_head(start, HEADER_BYTES)) ||
	                    joblog_may_have_tables(start);
	source->report->is_text = true;
	if (tables_first) {
		bool has_other_lines = joblog_read(source, lines);
		if (!close_pass(source, lines, true) ||
		    (!has_other_lines && !options->pattern && !ruleset_is_customised(options->rules)))
			return NULL;
		if (!(lines = reopen(source, options->follow, (struct bookmark){0})))
			return NULL;
	}
	struct tail *tail = tail_new(source, options);
	bool resumable = mine(tail, source, lines, options->follow);
	if (close_pass(source, lines, !tables_first) && !tables_first &&
	    miner_saw_watched(tail->miner) &&
	    (lines = reopen(source, options->follow, (struct bookmark){0}))) {
		joblog_read(source, lines);
		close_pass(source, lines, false);
	}
	if (resumable && tail->end.offset && !source->report->parts.count &&
	    !source->report->history.count)
		return tail;
	tail_free(tail);
	return NULL;
}

/* Tries the new lines for tables, in a report that is thrown away. */
static bool gained_tables(const struct source *source, struct bookmark start)
{
	struct source trial = *source;
	trial.report = report_new(source->report->path, source->report->folder);
	struct lines *lines = reopen(&trial, true, start);
	if (lines)
		joblog_read(&trial, lines);
	bool gained = trial.report->format;
	lines_close(lines);
	report_free(trial.report);
	return gained;
}

bool tail_resume(struct tail *tail, const struct source *source)
{
	/* A header is known by the line below it, which may be the first of the new ones. */
	struct bookmark start = tail->end, earlier = tail->previous_end;
	if (source->size < start.offset || fingerprint(source->path, start.offset) != tail->fingerprint)
		return false;
	struct lines *lines = reopen(source, true, start);
	bool resumed = lines && mine(tail, source, lines, true);
	if (lines)
		source_note_losses(source, lines);
	lines_close(lines);
	if (tail->end.offset > start.offset)
		tail->previous_end = start;
	return resumed && !(miner_saw_watched(tail->miner) && gained_tables(source, earlier));
}

void tail_free(struct tail *tail)
{
	if (!tail)
		return;

	miner_free(tail->miner);
	vec_free(&tail->searches);
	free(tail);
}

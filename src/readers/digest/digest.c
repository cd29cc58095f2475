#include "readers/digest/digest.h"

#include "base/text/number.h"
#include "input/grid/cells.h"
#include "readers/digest/records.h"
#include "readers/formats.h"

/* Runs are told apart by a key that has 32 bits for the ordinal and the tool. */
enum { ORDINAL_LIMIT = 1 << 28 };

/* Far deeper than any tree that is written, and shallow enough to recurse through. */
enum { DEPTH_LIMIT = 1000 };

static const char format_name[] = "digest";

union record {
	struct stored_source source;
	struct stored_note note;
	struct part part;
	struct timing timing;
	struct op_times op_times;
	struct kernel_metrics profile;
	struct stored_reading reading;
	struct advice advice;
	struct outline outline;
	struct outline_step step;
	struct stored_extent extent;
	struct outline_device device;
	struct outline_gaps gaps;
	struct outline_node node;
	struct problem problem;
	struct case_result result;
	struct iteration iteration;
	struct io_run io;
	struct history_entry history;
	struct stored_end end;
};

/* What a record belongs to: the latest of that kind before it. */
enum owner {
	OF_DIGEST,
	OF_SOURCE,
	OF_TIMING_TABLE,
	OF_METRIC_TABLE,
	OF_PROFILE,
	OF_OUTLINE,
	OF_EXTENT
};

struct reader {
	const char *path;
	struct digest_decoder decoder; /* whose report is the latest source */
	struct part *part;             /* the latest of that source */
	size_t extents;                /* so far, of that part's outline */
	struct reports reports;
	int64_t version, fingerprint;
	size_t line, records, kept_bytes;
	bool ended;
};

/* Each of these keeps a record, or returns false if it contradicts itself or those before it. */

static bool close_part(struct reader *reader)
{
	struct part *part = reader->part;
	reader->part = NULL;
	if (!part)
		return true;
	if (part->outline && reader->extents != EXTENTS)
		return false;

	vec_shrink(&part->timings);
	return part->op_times.count == (part->kind == PART_OPS ? part->timings.count : 0);
}

static bool keep_source(struct reader *reader, const union record *record)
{
	struct report *report = report_new(record->source.path, record->source.folder);
	report->digest = xstrdup(reader->path);
	report->source_size = (uint64_t)record->source.size;
	report->source_modified_ns = record->source.modified_ns;
	report->format = format_name;
	vec_add(&reader->reports, report);
	reader->decoder.report = report;
	return close_part(reader);
}

static bool keep_note(struct reader *reader, const union record *record)
{
	struct report *report = reader->decoder.report;
	notes_add(&report->notes, report->path, record->note.line, record->note.level,
	          xstrdup(record->note.message));
	return true;
}

static bool keep_part(struct reader *reader, const union record *record)
{
	const struct part *stored = &record->part;
	if (!close_part(reader) || stored->origin.ordinal > ORDINAL_LIMIT)
		return false;
	reader->part = report_add_part(reader->decoder.report, stored->kind, &stored->origin);
	*reader->part = *stored;
	reader->part->report = reader->decoder.report;
	reader->decoder.name_class = part_name_class(stored->kind);
	return true;
}

static bool keep_timing(struct reader *reader, const union record *record)
{
	struct timing *timing = vec_push(&reader->part->timings, record->timing);
	if (!timing->samples)
		return true;
	int64_t calls = 0;
	timing->samples = xcalloc(1, sizeof *timing->samples);
	vec_each(bucket, &record->timing.samples->buckets) {
		vec_add(&timing->samples->buckets, *bucket);
		calls += bucket->calls;
	}
	vec_shrink(&timing->samples->buckets);
	return calls == timing->timed_calls && calls <= timing->calls && !isnan(timing->total) &&
	       timing->min <= timing->max;
}

static bool keep_op_times(struct reader *reader, const union record *record)
{
	vec_add(&reader->part->op_times, record->op_times);
	return reader->part->op_times.count == reader->part->timings.count;
}

static bool keep_profile(struct reader *reader, const union record *record)
{
	vec_add(&reader->part->kernel_metrics, record->profile);
	return true;
}

static bool keep_reading(struct reader *reader, const union record *record)
{
	const struct metric *metric = &record->reading.metric;
	struct metric_sum reading = record->reading.reading;
	reading.metric =
		names_metric(reader->decoder.names, span_of(metric->name), span_of(metric->label),
	                 span_of(metric->section), span_of(metric->unit));
	vec_add(&vec_last(&reader->part->kernel_metrics)->sums, reading);
	return true;
}

static bool keep_advice(struct reader *reader, const union record *record)
{
	vec_add(&vec_last(&reader->part->kernel_metrics)->advice, record->advice);
	return true;
}

static bool keep_outline(struct reader *reader, const union record *record)
{
	if (reader->part->outline || !reader->part->origin.traced)
		return false;

	reader->part->outline = xmalloc(sizeof record->outline);
	*reader->part->outline = record->outline;
	reader->extents = 0;
	return true;
}

static bool is_period(struct period period)
{
	return -TIME_LIMIT <= period.start && period.start <= period.end && period.end <= TIME_LIMIT;
}

static bool keep_step(struct reader *reader, const union record *record)
{
	vec_add(&reader->part->outline->steps, record->step);
	return is_period(record->step.time) && is_period(record->step.marker) &&
	       record->step.process < NO_INDEX && reader->part->outline->step_rule;
}

static bool keep_extent(struct reader *reader, const union record *record)
{
	if (record->extent.kind != reader->extents)
		return false;
	reader->part->outline->extents[reader->extents++] = record->extent.extent;
	return true;
}

static struct extent *latest_extent(const struct reader *reader)
{
	return &reader->part->outline->extents[reader->extents - 1];
}

static bool keep_device(struct reader *reader, const union record *record)
{
	vec_add(&latest_extent(reader)->devices, record->device);
	return !isnan(latest_extent(reader)->span);
}

static bool keep_gaps(struct reader *reader, const union record *record)
{
	vec_add(&latest_extent(reader)->gaps, record->gaps);
	return record->gaps.longest <= record->gaps.time;
}

static bool keep_node(struct reader *reader, const union record *record)
{
	struct extent *extent = latest_extent(reader);
	struct outline_node node = record->node;
	if (node.parent >= (int64_t)extent->nodes.count)
		return false;

	if (node.parent != UNKNOWN)
		node.depth = extent->nodes.items[node.parent].depth + 1;
	vec_add(&extent->nodes, node);
	return node.depth < DEPTH_LIMIT;
}

static bool keep_problem(struct reader *reader, const union record *record)
{
	struct problem *problem = vec_push(&reader->decoder.report->problems, record->problem);

	if (reader->version < 2)
		problem->fastest.value = problem->selected.value = NAN;
	return true;
}

static bool keep_result(struct reader *reader, const union record *record)
{
	vec_add(&reader->decoder.report->results, record->result);
	return true;
}

static bool keep_iteration(struct reader *reader, const union record *record)
{
	vec_add(&reader->decoder.report->iterations, record->iteration);
	return true;
}

static bool keep_io_run(struct reader *reader, const union record *record)
{
	struct io_run *io = &reader->decoder.report->io;
	bool first = !io->present;
	*io = record->io;
	io->present = true;
	return first;
}

static bool keep_history(struct reader *reader, const union record *record)
{
	vec_add(&reader->decoder.report->history, record->history);
	return true;
}

static bool keep_end(struct reader *reader, const union record *record)
{
	reader->ended = true;
	return close_part(reader) && record->end.records == reader->records;
}

static const struct {
	enum owner owner;
	bool (*keep)(struct reader *reader, const union record *record);
} handlers[RECORD_KINDS] = {
	[RECORD_SOURCE] = {.owner = OF_DIGEST, .keep = keep_source},
	[RECORD_NOTE] = {.owner = OF_SOURCE, .keep = keep_note},
	[RECORD_PART] = {.owner = OF_SOURCE, .keep = keep_part},
	[RECORD_TIMING] = {.owner = OF_TIMING_TABLE, .keep = keep_timing},
	[RECORD_OP_TIMES] = {.owner = OF_TIMING_TABLE, .keep = keep_op_times},
	[RECORD_PROFILE] = {.owner = OF_METRIC_TABLE, .keep = keep_profile},
	[RECORD_READING] = {.owner = OF_PROFILE, .keep = keep_reading},
	[RECORD_ADVICE] = {.owner = OF_PROFILE, .keep = keep_advice},
	[RECORD_OUTLINE] = {.owner = OF_TIMING_TABLE, .keep = keep_outline},
	[RECORD_STEP] = {.owner = OF_OUTLINE, .keep = keep_step},
	[RECORD_EXTENT] = {.owner = OF_OUTLINE, .keep = keep_extent},
	[RECORD_DEVICE] = {.owner = OF_EXTENT, .keep = keep_device},
	[RECORD_GAPS] = {.owner = OF_EXTENT, .keep = keep_gaps},
	[RECORD_NODE] = {.owner = OF_EXTENT, .keep = keep_node},
	[RECORD_PROBLEM] = {.owner = OF_SOURCE, .keep = keep_problem},
	[RECORD_RESULT] = {.owner = OF_SOURCE, .keep = keep_result},
	[RECORD_ITERATION] = {.owner = OF_SOURCE, .keep = keep_iteration},
	[RECORD_IO_RUN] = {.owner = OF_SOURCE, .keep = keep_io_run},
	[RECORD_HISTORY] = {.owner = OF_SOURCE, .keep = keep_history},
	[RECORD_END] = {.owner = OF_DIGEST, .keep = keep_end},
};

static bool has_owner(const struct reader *reader, enum owner owner)
{
	const struct part *part = reader->part;
	bool metrics = part && (part->kind == PART_METRICS || part->kind == PART_COUNTERS);
	const bool present[] = {
		[OF_DIGEST] = true,
		[OF_SOURCE] = reader->decoder.report != NULL,
		[OF_TIMING_TABLE] = part && !metrics,
		[OF_METRIC_TABLE] = metrics,
		[OF_PROFILE] = metrics && part->kernel_metrics.count,
		[OF_OUTLINE] = part && part->outline,
		[OF_EXTENT] = part && part->outline && reader->extents,
	};
	return !reader->ended && present[owner];
}

static bool read_record(struct reader *reader, const struct cells *cells, struct error *err)
{
	size_t kind = 0, at = 1;
	while (kind < RECORD_KINDS && !span_is(cell_at(cells, 0), digest_records[kind].name))
		kind++;
	if (kind == RECORD_KINDS)
		return fail(err, "an unknown record");
	const char *name = digest_records[kind].name;
	if (!has_owner(reader, handlers[kind].owner))
		return fail(err, "this %s record is out of place", name);
	union record record;
	memset(&record, 0, sizeof record);
	for (const struct digest_cell *cell = digest_records[kind].cells; cell->member; cell++)
		if (cell->since <= reader->version &&
		    !digest_cell_decode(&reader->decoder, cell, cell_at(cells, at++), &record))
			return fail(err, "this %s record has a bad value for %s", name, cell->member);
	if (at != cells->count)
		return fail(err, "this %s record has %zu cells, not %zu", name, cells->count, at);
	if (!handlers[kind].keep(reader, &record))
		return fail(err, "this %s record contradicts itself or those before it", name);
	reader->records++;
	reader->kept_bytes += sizeof record + (kind == RECORD_SOURCE ? sizeof(struct report) : 0);
	return true;
}

static bool read_heading(struct reader *reader, const struct cells *cells, struct error *err)
{
	int64_t version = 0;
	bool versioned =
		span_is(cell_at(cells, 0), DIGEST_MAGIC) && number_parse_int(cell_at(cells, 1), &version);

	reader->version = version;
	if (versioned && version > DIGEST_VERSION)
		return fail(err, "it is of version %lld, and this profsift reads up to %d; use a newer one",
		            (long long)version, DIGEST_VERSION);
	return (versioned && version > 0 && cells->count == 3 &&
	        number_parse_int(cell_at(cells, 2), &reader->fingerprint)) ||
	       fail(err, "its first line is damaged");
}

static struct expense read_expense(const void *context)
{
	return (struct expense){.kept_bytes = ((const struct reader *)context)->kept_bytes};
}

static bool read_records(struct reader *reader, struct lines *lines, struct error *err)
{
	struct splitter splitter;
	struct cells cells = {0};
	bool valid = true;
	splitter_init(&splitter, ',');
	lines_set_gauge(lines, (struct gauge){.read = read_expense, .context = reader});
	for (struct line line; valid && lines_next(lines, &line);) {
		if (!span_trim(line.text).len)
			continue;

		bool first = !reader->line;
		reader->line = line.number;
		valid = splitter_split(&splitter, line.text, &cells) == SPLIT_OK
		            ? (first ? read_heading : read_record)(reader, &cells, err)
		            : fail(err, "a quote is out of place");
	}
	splitter_free(&splitter);
	vec_free(&cells);
	const struct losses *losses = lines_losses(lines);
	if (losses->count)
		return fail(err, "%s", losses->items[0].cause);
	return valid && (reader->ended || fail(err, "it is cut off"));
}

/* Hands over the reports, if all is well, and releases the reader. */
static bool read_whole(struct reader *reader, struct lines *lines, struct reports *reports,
                       struct error *err)
{
	bool whole = read_records(reader, lines, err);
	for (size_t i = 0; whole && i < reader->reports.count; i++) {
		vec_add(reports, reader->reports.items[i]);
		reader->reports.items[i] = NULL;
	}
	reports_free(&reader->reports);
	digest_decoder_free(&reader->decoder);
	return whole;
}

static bool is_digest(const char *path, struct span head)
{
	(void)path;
	return span_starts(head, DIGEST_MAGIC ",");
}

/* Gives a report for each file that the digest stands in for. The source's own gets any trouble. */
static void read_digest(const struct source *source, struct lines *lines)
{
	struct reader reader = {.path = source->report->path, .decoder.names = source->names};
	struct error err = {0};
	if (!read_whole(&reader, lines, &source->extras->reports, &err))
		report_warn(source->report, reader.line, "the digest is not read: %s", err.message);
	error_clear(&err);
}

bool digest_load(const char *path, struct names *names, struct reports *reports,
                 int64_t *fingerprint, struct error *err)
{
	struct reader reader = {.path = path, .decoder.names = names};
	struct lines *lines = lines_open(path, &(struct lines_options){.block_size = SMALL_BLOCK}, err);
	bool loaded = lines && read_whole(&reader, lines, reports, err);
	lines_close(lines);
	*fingerprint = reader.fingerprint;
	return loaded;
}

const struct file_format digest_format = {
	.name = format_name, .probe = is_digest, .read = read_digest};

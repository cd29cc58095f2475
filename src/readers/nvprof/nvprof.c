#include "readers/nvprof/nvprof.h"

enum { RANKS_SEARCHED = 4096 };

static size_t find_run(const struct joblog *log, int64_t pid)
{
	size_t run = log->nvprof_runs.count;
	while (run > 0 && log->nvprof_runs.items[run - 1].pid != pid)
		run--;
	return run;
}

static size_t open_run(struct joblog *log, int64_t pid, struct span command)
{
	/* Runs are counted under a kind that no table has. */
	struct origin origin = joblog_origin(log, TOOL_NVPROF, FORM_TEXT, 0);
	vec_add(&log->nvprof_runs,
	        (struct nvprof_run){.pid = pid,
	                            .rank = origin.rank,
	                            .ordinal =
	                                report_next_ordinal(log->source->report, PART_KINDS, &origin),
	                            .command = source_command(log->source, command)});
	return log->nvprof_runs.count;
}

static bool is_equals_sign(char c)
{
	return c == '=';
}

static bool find_section(struct span title, enum nvprof_section *section)
{
	static const struct {
		const char *start, *end;
		enum nvprof_section section;
	} titles[] = {
		{.start = "API calls", .end = ":", .section = NVPROF_API},
		{.start = "NVTX", .end = " result:", .section = NVPROF_NVTX},
		{.start = "Unified Memory", .end = " result:", .section = NVPROF_UNIFIED},
		{.start = "Open", .end = "cl):", .section = NVPROF_OTHER}, /* "OpenACC (excl):" */
		{.start = "", .end = " result:", .section = NVPROF_GPU},
	};
	for (size_t i = 0; i < ARRAY_LEN(titles); i++) {
		if (span_starts(title, titles[i].start) && span_ends(title, titles[i].end)) {
			*section = titles[i].section;
			return true;
		}
	}
	return false;
}

static struct nvprof_run *current_run(struct joblog *log)
{
	size_t run = joblog_preamble(log)->nvprof_run;
	return run ? &log->nvprof_runs.items[run - 1] : NULL;
}

void nvprof_notice(struct joblog *log, const struct line *line)
{
	struct span text = span_trim(line->text);
	int64_t pid = UNKNOWN;
	if (span_starts(text, "No kernels were profiled") && current_run(log))
		current_run(log)->answered = true;
	if (span_take_while(&text, is_equals_sign).len < 2)
		return;
	if (number_parse_int(span_take_while(&text, is_digit), &pid) ? !span_skip(&text, "== ")
	                                                             : !span_skip(&text, " "))
		return;
	/* A spreadsheet pads every line with empty cells. */
	while (is_one_of(span_last(text), ",;\t\" "))
		text.len--;
	struct preamble *preamble = joblog_preamble(log);
	size_t run = pid == UNKNOWN ? 0 : find_run(log, pid);
	if (span_skip(&text, "NVPROF is profiling process")) {
		span_take_until(&text, "command: ");
		open_run(log, pid, text);
	} else if (span_skip(&text, "Profiling application: ")) {
		preamble->nvprof_run = run || pid == UNKNOWN ? run : open_run(log, pid, text);
	} else if (find_section(text, &preamble->nvprof_section)) {
		preamble->nvprof_run = run;
		preamble->nvprof_ordinal = 0;
		if (run && span_is(text, "Profiling result:"))
			current_run(log)->announced = true;
	} else if (span_starts(span_trim(text), "Domain \"")) {
		span_take_until(&text, "\"");
		preamble->nvtx_domain =
			span_is(text, "<unnamed>") ? NULL : names_string(log->source->names, text);
	} else if (span_starts(text, "Warning:") && span_contains(text, "overflow")) {
		report_warn(log->source->report, line->number,
		            "nvprof says that some counters overflowed, so their values may be wrong");
	} else if (span_starts(text, "Error:")) {
		report_info(log->source->report, line->number, "nvprof says: %.*s", SPAN_ARG(text));
	}
}

/* Ranks that end together can all announce their results before the first table comes. */
static void answer_run(struct joblog *log)
{
	const struct nvprof_run *named = current_run(log);
	size_t count = log->nvprof_runs.count;
	for (size_t i = count - MIN(count, RANKS_SEARCHED); named && named->answered && i < count;
	     i++) {
		const struct nvprof_run *other = &log->nvprof_runs.items[i];
		if (other->announced && !other->answered && other->rank == named->rank) {
			joblog_preamble(log)->nvprof_run = i + 1;
			break;
		}
	}
	if (named)
		current_run(log)->answered = true;
}

struct origin nvprof_origin(struct joblog *log, const struct grid *grid, enum part_kind kind,
                            bool traced)
{
	struct origin origin = joblog_origin(log, TOOL_NVPROF, grid_form(grid), grid->header_line);
	struct preamble *preamble = joblog_preamble(log);
	origin.traced = traced;
	if (kind == PART_KERNELS)
		answer_run(log);
	else if (current_run(log))
		current_run(log)->answered = true;

	const struct nvprof_run *run = current_run(log);
	if (run) {
		origin.ordinal = run->ordinal;
		origin.command = run->command;
		return origin;
	}

	/* These two sections have a table for each device or range. */
	enum nvprof_section section = preamble->nvprof_section;
	bool continues = (section == NVPROF_NVTX && kind == PART_NVTX) ||
	                 (section == NVPROF_UNIFIED && kind == PART_COPY_SIZE);
	if (!continues || !preamble->nvprof_ordinal)
		preamble->nvprof_ordinal = report_next_ordinal(log->source->report, kind, &origin) + 1;
	origin.ordinal = preamble->nvprof_ordinal - 1;
	return origin;
}

static void apply_unit(struct field *field, struct span spelling)
{
	struct unit unit;
	if (spelling.len && unit_parse(spelling, SIZES_BINARY, &unit) &&
	    (unit.quantity == field->unit.quantity || field->unit.quantity == QUANTITY_NUMBER)) {
		field->unit = unit;
		field->unit_stated = true;
	}
}

/* In text, an empty cell leaves no trace, so each unit goes to the next column of its quantity. */
static void apply_units_in_order(const struct grid *grid, struct field *fields, size_t count)
{
	size_t column = 0;
	vec_each(cell, &grid->row.cells) {
		struct unit unit;
		if (!unit_parse(*cell, SIZES_BINARY, &unit))
			continue;
		struct field *next = NULL;
		for (struct field *field = fields; field < fields + count; field++)
			if (field_present(field) && field->column >= column &&
			    field->unit.quantity == unit.quantity && (!next || field->column < next->column))
				next = field;
		if (next) {
			apply_unit(next, *cell);
			column = next->column + 1;
		}
	}
}

bool nvprof_read_units(struct grid *grid, struct field *fields, size_t count,
                       const struct field *numeric)
{
	grid->row.sizes = SIZES_BINARY;
	if (!grid_next_if_units(grid, numeric->column))
		return false;
	if (grid->dialect != DIALECT_DELIMITED)
		apply_units_in_order(grid, fields, count);
	else
		for (struct field *field = fields; field < fields + count; field++)
			apply_unit(field, row_text(&grid->row, field));
	return true;
}

void nvprof_require_unit(struct row *row, const struct field *field)
{
	if (!field->unit_stated && is_digit(span_last(row_text(row, field))))
		row_fault(row, field, "has no unit");
}

struct span without_launch_id(struct span name)
{
	struct span kept = name;
	if (!span_chop(&kept, "]"))
		return name;
	size_t digits_end = kept.len;
	while (is_digit(span_last(kept)))
		kept.len--;
	return kept.len < digits_end && span_chop(&kept, " [") ? kept : name;
}

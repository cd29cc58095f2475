/* nvprof's default output: GPU activities, API calls and unified memory, as CSV or text. */
#include "names/copies.h"
#include "readers/formats.h"
#include "readers/nvprof/nvprof.h"

enum { PARTS_SEARCHED = 4096 };

enum role {
	PERCENT,
	TIME,
	CALLS,
	AVERAGE,
	MINIMUM,
	MAXIMUM,
	TYPE,
	NAME,
	UNIFIED_TIME,
	UNIFIED_SIZE,
	ROLES
};

static const struct heading headings[] = {
	{"Time(%)", PERCENT, QUANTITY_PERCENT},
	{"Time", TIME, QUANTITY_TIME},
	{"Calls", CALLS, QUANTITY_NUMBER},
	{"Count", CALLS, QUANTITY_NUMBER},
	{"Avg", AVERAGE, QUANTITY_TIME},
	{"Min", MINIMUM, QUANTITY_TIME},
	{"Max", MAXIMUM, QUANTITY_TIME},
	{"Type", TYPE, QUANTITY_TEXT},
	{"Name", NAME, QUANTITY_TEXT},
	{"Total Time", UNIFIED_TIME, QUANTITY_TIME},
	{"Total Size", UNIFIED_SIZE, QUANTITY_BYTES},
};

/* A run may have a table for each device, and those add up. */
static struct part *part_of_run(struct report *report, enum part_kind kind,
                                const struct origin *origin)
{
	size_t first = report->parts.count - MIN(report->parts.count, PARTS_SEARCHED);
	for (size_t i = report->parts.count; i-- > first;) {
		const struct origin *other = &report->parts.items[i]->origin;
		if (other->rank != origin->rank)
			continue;
		if (other->tool != TOOL_NVPROF || other->ordinal != origin->ordinal)
			break;
		if (report->parts.items[i]->kind == kind && !other->traced && !other->second_best)
			return report->parts.items[i];
	}
	return report_add_part(report, kind, origin);
}

static void add_row(const struct source *source, const struct origin *origin, enum part_kind kind,
                    struct span name, struct timing row)
{
	struct part *part = part_of_run(source->report, kind, origin);
	row.name = cached_name(source->name_cache, part_name_class(kind), name);
	row.median = row.sd = NAN;
	for (size_t i = 0; part->origin.line != origin->line && i < part->timings.count; i++) {
		if (part->timings.items[i].name == row.name) {
			timing_merge(&part->timings.items[i], &row);
			return;
		}
	}
	part_add_summary(part, row);
}

static long double read_time(struct row *row, const struct field *field)
{
	nvprof_require_unit(row, field);
	return row_amount(row, field);
}

/* Other groups, such as OpenACC's, are not shown. Other output can run into the start of a row. */
static enum part_kind group_of(struct span type)
{
	if (span_find_caseless(type, "GPU activities") != NOT_FOUND)
		return PART_KERNELS;
	return span_find_caseless(type, "API calls") != NOT_FOUND ? PART_API : PART_NOT_SHOWN;
}

static struct timing read_timing(struct row *row, const struct field *fields)
{
	struct timing timing = {.calls = row_count(row, &fields[CALLS])};
	timing.total = read_time(row, &fields[TIME]);
	timing.min = (double)read_time(row, &fields[MINIMUM]);
	timing.max = (double)read_time(row, &fields[MAXIMUM]);

	/* A spreadsheet can write 1000 as "1.000", and leave the points of the times as they are. */
	bool is_too_few = timing.max > 0 && isgreater(timing.total, 2.0L * timing.max * timing.calls);
	if (is_too_few && span_ends(row_text(row, &fields[CALLS]), ".000"))
		row_fault(row, &fields[CALLS], number_fault(NUMBER_AMBIGUOUS));
	return timing;
}

/* In text, only the first row of a group names it. */
struct group {
	enum part_kind kind;
	long double last_time;
	bool is_lost; /* the row that began it was */
};

static void follow_group(struct group *group, struct grid *grid, const struct field *fields,
                         const struct timing *timing)
{
	struct row *row = &grid->row;
	struct span type = row_text(row, &fields[TYPE]);
	bool is_text = grid->dialect == DIALECT_SPACED;

	if (is_text && type.len && span_last(type) != ':') {
		row_fault(row, &fields[TYPE], "names no group");
	} else if (type.len && (!row->fault || group_of(type) != PART_NOT_SHOWN)) {
		*group = (struct group){.kind = group_of(type), .last_time = NAN};
	} else if (!type.len && grid->row_follows_loss && grid->first_cell_optional) {
		/* A group's times only fall. */
		group->is_lost |= isgreater(timing->total, group->last_time);
	}

	if (group->is_lost)
		row_fault(row, NULL, "the row that names its group was lost");
	if (!row->fault)
		group->last_time = timing->total;
}

static void read_activities(struct joblog *log, struct grid *grid, struct field *fields)
{
	bool is_api = joblog_preamble(log)->nvprof_section == NVPROF_API;
	struct group group = {.kind = is_api ? PART_API : PART_KERNELS, .last_time = NAN};
	struct origin origin = nvprof_origin(log, grid, group.kind, false);
	struct row *row = &grid->row;
	bool noted = false;

	grid->first_cell_optional = field_present(&fields[TYPE]) && grid->dialect == DIALECT_SPACED;
	nvprof_read_units(grid, fields, TYPE, &fields[TIME]);
	grid_settle_fields(grid, fields, TYPE);

	while (grid_next(grid)) {
		struct span name = row_name(row, &fields[NAME]);
		struct timing timing = read_timing(row, fields);
		follow_group(&group, grid, fields, &timing);
		if (!grid_row_is_valid(grid))
			continue;

		if (group.kind != PART_NOT_SHOWN) {
			bool is_copy = group.kind == PART_KERNELS && is_copy_name(name);
			add_row(log->source, &origin, is_copy ? PART_COPY_TIME : group.kind, name, timing);
		} else if (!noted) {
			report_info(log->source->report, grid->line.number,
			            "rows not counted: they are neither GPU activities nor API calls");
			noted = true;
		}
	}
}

/* Only the first row is the range's own. The others repeat the work that was inside it. */
static void read_range(struct joblog *log, struct grid *grid, struct field *fields)
{
	struct origin origin = nvprof_origin(log, grid, PART_NVTX, false);
	const char *domain = joblog_preamble(log)->nvtx_domain;
	struct row *row = &grid->row;
	grid->first_cell_optional = grid->dialect == DIALECT_SPACED;
	nvprof_read_units(grid, fields, TYPE, &fields[TIME]);

	if (grid_next(grid) && span_starts_caseless(row_text(row, &fields[TYPE]), "Range")) {
		struct span text = row_name(row, &fields[NAME]);
		struct timing timing = read_timing(row, fields);
		char *name = xasprintf("%s%s%.*s", domain ? domain : "", domain ? ":" : "", SPAN_ARG(text));
		if (grid_row_is_valid(grid))
			add_row(log->source, &origin, PART_NVTX, span_of(name), timing);
		free(name);
	}
	grid_skip(grid);
}

static void read_unified_memory(struct joblog *log, struct grid *grid, struct field *fields)
{
	struct origin origin = nvprof_origin(log, grid, PART_COPY_SIZE, false);
	struct row *row = &grid->row;
	row->sizes = SIZES_BINARY;
	/* In CSV, the column of names has no heading. */
	if (!field_present(&fields[NAME])) {
		fields[NAME].column = grid->header.count;
		strings_add(&grid->header, "Name");
	}
	while (grid_next(grid)) {
		struct span direction = row_text(row, &fields[NAME]);
		/* Page faults and "Remote mapping to device" move no data. */
		if (span_find_caseless(direction, " to ") == NOT_FOUND ||
		    span_contains(direction, "mapping"))
			continue;
		/* CSV prints a time of 0, with no unit, whatever it was. */
		bool timed = is_letter(span_last(row_text(row, &fields[UNIFIED_TIME])));
		struct timing time = {.calls = row_count(row, &fields[CALLS]),
		                      .total = timed ? row_amount(row, &fields[UNIFIED_TIME]) : NAN,
		                      .min = NAN,
		                      .max = NAN};
		struct timing size = time;
		size.total = read_time(row, &fields[UNIFIED_SIZE]);
		char *name = xasprintf("[Unified Memory %.*s]", SPAN_ARG(direction));
		if (grid_row_is_valid(grid)) {
			add_row(log->source, &origin, PART_COPY_TIME, span_of(name), time);
			add_row(log->source, &origin, PART_COPY_SIZE, span_of(name), size);
		}
		free(name);
	}
}

static bool read_summary(struct joblog *log, struct grid *grid)
{
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	bool activities = field_present(&fields[PERCENT]) && field_present(&fields[TIME]) &&
	                  field_present(&fields[NAME]);
	bool unified = field_present(&fields[UNIFIED_TIME]) && field_present(&fields[UNIFIED_SIZE]) &&
	               grid_column(grid, "Avg Size") != NOT_FOUND;
	if (!field_present(&fields[CALLS]) || (!activities && !unified))
		return false;
	enum nvprof_section section = joblog_preamble(log)->nvprof_section;
	if (!activities) {
		read_unified_memory(log, grid, fields);
	} else if (section == NVPROF_NVTX && field_present(&fields[TYPE])) {
		read_range(log, grid, fields);
	} else if (section == NVPROF_NVTX || section == NVPROF_OTHER) {
		grid_next_if_units(grid, fields[TIME].column);
		joblog_pass_over(log, grid, "it repeats the work inside a range or a directive");
	} else {
		read_activities(log, grid, fields);
	}
	return true;
}

const struct table_format nvprof_summary_format = {
	.name = "nvprof summary",
	.key_columns = "Time(%),Time,Calls,Name,Avg",
	.notice = nvprof_notice,
	.read_grid = read_summary,
};

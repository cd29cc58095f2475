/* Nsight Systems' summary tables, of every header generation and in every dialect. */
#include "readers/formats.h"
#include "readers/nsys/nsys.h"

enum role {
	PERCENT,
	TOTAL_TIME,
	TOTAL_SIZE,
	INSTANCES,
	CALLS,
	OPERATIONS,
	AVERAGE,
	MEDIAN,
	MINIMUM,
	MAXIMUM,
	DEVIATION,
	NAME,
	STYLE,
	RANGE,
	FOREIGN,
	ROLES,
};

static const struct heading headings[] = {
	{"Time", PERCENT, QUANTITY_PERCENT},
	{"Total Time", TOTAL_TIME, QUANTITY_TIME},
	{"Total", TOTAL_SIZE, QUANTITY_BYTES},
	{"Instances", INSTANCES, QUANTITY_NUMBER},
	{"Num Calls", CALLS, QUANTITY_NUMBER},
	{"Calls", CALLS, QUANTITY_NUMBER},
	{"Count", OPERATIONS, QUANTITY_NUMBER},
	{"Operations", OPERATIONS, QUANTITY_NUMBER},
	{"Avg", AVERAGE, QUANTITY_TIME},
	{"Average", AVERAGE, QUANTITY_TIME},
	{"Med", MEDIAN, QUANTITY_TIME},
	{"Median", MEDIAN, QUANTITY_TIME},
	{"Min", MINIMUM, QUANTITY_TIME},
	{"Minimum", MINIMUM, QUANTITY_TIME},
	{"Max", MAXIMUM, QUANTITY_TIME},
	{"Maximum", MAXIMUM, QUANTITY_TIME},
	{"StdDev", DEVIATION, QUANTITY_TIME},
	{"Name", NAME, QUANTITY_TEXT},
	{"Range/Name", NAME, QUANTITY_TEXT},
	{"Operation", NAME, QUANTITY_TEXT},
	{"Style", STYLE, QUANTITY_TEXT},
	{"Range", RANGE, QUANTITY_TEXT},
	/* Only reports that repeat the events of the others, or hold other events, have these. */
	{"Category", FOREIGN, QUANTITY_TEXT},
	{"NVTX Range", FOREIGN, QUANTITY_TEXT},
	{"Total Proj Time", FOREIGN, QUANTITY_TIME},
	{"PID", FOREIGN, QUANTITY_TEXT},
	{"Source", FOREIGN, QUANTITY_TEXT},
};

/* The header decides, as ranks that print at once can put a table under another's title. */
static enum part_kind kind_of(const struct field *fields, const struct nsys_report *hint)
{
	if (field_present(&fields[RANGE]) && !field_present(&fields[STYLE]))
		return hint && hint->kind == PART_STARTEND ? PART_STARTEND : PART_PUSHPOP;
	if (field_present(&fields[RANGE]))
		return PART_NVTX;
	if (!field_present(&fields[TOTAL_TIME]))
		return PART_COPY_SIZE;
	if (field_present(&fields[INSTANCES]))
		return PART_KERNELS;
	return field_present(&fields[CALLS]) ? PART_API : PART_COPY_TIME;
}

static bool is_cuda_call(struct span name)
{
	return span_skip(&name, "cu") && (is_upper(span_first(name)) || span_starts(name, "da") ||
	                                  span_starts(name, "blas") || span_starts(name, "dnn"));
}

/* CUDA's calls and the operating system's have the same header. */
static enum part_kind api_or_osrt(const struct part *part, const struct nsys_report *titled,
                                  const struct nsys_report *named)
{
	size_t cuda_calls = 0, lower_case = 0;
	vec_each(timing, &part->timings) {
		bool has_capital = false;
		for (const char *c = timing->name->text; *c; c++)
			has_capital |= is_upper(*c);
		cuda_calls += is_cuda_call(span_of(timing->name->text));
		lower_case += !has_capital;
	}
	if (!titled && named && (named->kind == PART_API || named->kind == PART_OSRT))
		return named->kind;
	if (cuda_calls || (lower_case && lower_case == part->timings.count))
		return cuda_calls ? PART_API : PART_OSRT;
	return titled && titled->kind == PART_API ? PART_API : PART_OSRT;
}

static const char *implied_style(const struct source *source, enum part_kind kind)
{
	if (kind != PART_PUSHPOP && kind != PART_STARTEND)
		return NULL;
	return names_string(source->names, span_of(kind == PART_PUSHPOP ? "PushPop" : "StartEnd"));
}

void nsys_read_statistics(struct row *row, const struct field *first, struct timing *timing)
{
	timing->median = (double)row_amount(row, &first[0]);
	timing->min = (double)row_amount(row, &first[1]);
	timing->max = (double)row_amount(row, &first[2]);
	timing->sd = (double)row_amount(row, &first[3]);
}

static const struct field *count_field(const struct field *fields)
{
	if (field_present(&fields[INSTANCES]))
		return &fields[INSTANCES];
	return &fields[field_present(&fields[CALLS]) ? CALLS : OPERATIONS];
}

/* Where the ruler does not vouch for a row, its arithmetic must. */
static void check_average(struct row *row, const struct field *fields, const struct timing *timing)
{
	long double product = row_amount(row, &fields[AVERAGE]) * timing->calls;
	long double rounding =
		fields[AVERAGE].unit.scale * timing->calls + fields[TOTAL_TIME].unit.scale;
	if (timing->calls > 0 && isgreater(fabsl(product - timing->total), rounding))
		row_fault(row, &fields[AVERAGE], "is not the total over the count");
}

static void read_rows(const struct source *source, struct grid *grid, const struct field *fields,
                      struct part *part)
{
	bool sizes = part->kind == PART_COPY_SIZE;
	const struct field *name_field = &fields[field_present(&fields[RANGE]) ? RANGE : NAME];
	const char *style = implied_style(source, part->kind);
	struct row *row = &grid->row;

	while (grid_next(grid)) {
		struct timing timing = {.median = NAN, .sd = NAN, .min = NAN, .max = NAN};
		timing.calls = row_count(row, count_field(fields));
		struct span name = row_name(row, name_field);
		timing.total = row_amount(row, &fields[sizes ? TOTAL_SIZE : TOTAL_TIME]);
		if (!sizes)
			nsys_read_statistics(row, &fields[MEDIAN], &timing);
		if (!sizes && grid->row_is_unaligned)
			check_average(row, fields, &timing);
		if (!grid_row_is_valid(grid))
			continue;

		timing.name = cached_name(source->name_cache, part_name_class(part->kind), name);
		timing.variant = field_present(&fields[STYLE])
		                     ? names_string(source->names, row_text(row, &fields[STYLE]))
		                     : style;
		part_add_summary(part, timing);
	}
	vec_shrink(&part->timings);
}

static bool is_summary(const struct field *fields)
{
	bool counted = field_present(&fields[INSTANCES]) || field_present(&fields[CALLS]) ||
	               field_present(&fields[OPERATIONS]);
	bool timed = fields[TOTAL_TIME].unit.quantity == QUANTITY_TIME;
	bool sized = fields[TOTAL_SIZE].unit.quantity == QUANTITY_BYTES &&
	             field_present(&fields[OPERATIONS]) && field_present(&fields[AVERAGE]);
	return counted && (timed || sized) &&
	       (field_present(&fields[NAME]) || field_present(&fields[RANGE]));
}

/* A title can be that of another rank's table, so it never overrules a clear header. */
static bool is_other_report(const struct grid *grid, enum part_kind kind,
                            const struct nsys_report *hint)
{
	if (part_name_class(kind) != NAME_COPY)
		return hint && hint->kind == PART_NOT_SHOWN;
	return grid_column(grid, "Operation") == NOT_FOUND &&
	       grid_column(grid, "Operations") == NOT_FOUND && !(hint && hint->kind == kind);
}

/* Bytes are whole, so their mark groups them unless all sizes are printed with three decimals. */
static enum number_style style_of_bytes(struct span text, enum number_style otherwise)
{
	size_t decimals = text.len;
	while (decimals && is_digit(text.data[decimals - 1]))
		decimals--;
	enum number_style proven = number_style_of(text, otherwise);
	bool no_fraction = !decimals || span_is(span_after(text, decimals), "000");
	return proven != otherwise || no_fraction ? proven : STYLE_GROUPED;
}

static void settle_sizes(struct grid *grid, struct field *fields)
{
	if (!fields[TOTAL_SIZE].unit_stated)
		fields[TOTAL_SIZE].unit.scale = 1024;
	if (fields[TOTAL_SIZE].unit.scale > 1)
		return;
	struct indexes columns = {0};
	vec_add(&columns, fields[TOTAL_SIZE].column);
	grid_settle_style(grid, &columns, style_of_bytes);
	vec_free(&columns);
}

static bool read_summary(struct joblog *log, struct grid *grid)
{
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	bool foreign = field_present(&fields[FOREIGN]) &&
	               (field_present(&fields[TOTAL_TIME]) || field_present(&fields[RANGE]));
	/* nvprof's table of unified memory has sizes beside its times. */
	if ((!foreign && !is_summary(fields)) || grid_column(grid, "Total Size") != NOT_FOUND)
		return false;
	struct report *report = log->source->report;
	const struct nsys_report *titled = nsys_announced_report(log),
							 *named = nsys_report_of_file(report->path);
	const struct nsys_report *hint = titled ? titled : named;
	struct origin origin = nsys_origin(log, grid);
	enum part_kind kind = kind_of(fields, hint);
	if (foreign || is_other_report(grid, kind, hint))
		return joblog_pass_over(
			log, grid,
			"it repeats other tables' events, or holds a kind that profsift does not show");
	if (kind == PART_COPY_SIZE)
		settle_sizes(grid, fields);
	else
		grid_settle_fields(grid, fields, NAME);
	struct part *part = report_add_part(report, kind, &origin);
	part->size_unit = (double)fields[TOTAL_SIZE].unit.scale;
	read_rows(log->source, grid, fields, part);
	if (kind == PART_API)
		part->kind = api_or_osrt(part, titled, named);
	part->origin.ordinal = report_next_ordinal(report, part->kind, &origin);
	log->has_nsys_text |= origin.form == FORM_TEXT;
	return true;
}

/* With "csv:nohdr", only the file's name or the line above says what the columns are. */
static bool read_headless(struct joblog *log, const struct line *first)
{
	if (!is_digit(span_first(first->text)) || span_count(first->text, ',') < 7)
		return false;
	const struct nsys_report *report = first->number == 1
	                                       ? nsys_report_of_file(log->source->report->path)
	                                       : nsys_announced_report(log);
	if (!report || !report->csv_header)
		return false;
	struct grid grid;
	bool read =
		grid_open_headless(&grid, &log->scan, report->csv_header) && read_summary(log, &grid);
	if (read)
		report_info(log->source->report, grid.header_line,
		            "the table has no header, so its units are taken to be ns and MB");
	grid_close(&grid);
	return read;
}

const struct table_format nsys_summary_format = {
	.name = "Nsight Systems summary",
	.key_columns =
		"Total Time|Total,Instances|Num Calls|Count|Operations,Name|Operation|Range,Time|Avg",
	.notice = nsys_notice,
	.finish = nsys_settle_stems,
	.read_lines = read_headless,
	.read_grid = read_summary,
};

/* nvprof's metrics and events: added up by kernel or for each launch, as CSV or text. */
#include "model/metrics_recorder.h"
#include "readers/event_table.h"
#include "readers/events.h"
#include "readers/formats.h"
#include "readers/nvprof/nvprof.h"

enum { EXCERPT_LINES = 16 }; /* from a kernel's name to its first row */

enum role {
	DEVICE,
	KERNEL,
	INVOCATIONS,
	METRIC,
	EVENT,
	DESCRIPTION,
	MINIMUM,
	MAXIMUM,
	AVERAGE,
	TOTAL,
	CONTEXT,
	STREAM,
	CORRELATION,
	ROLES
};

static const struct heading headings[] = {
	{.text = "Device", .role = DEVICE},
	{.text = "Kernel", .role = KERNEL},
	{.text = "Invocations", .role = INVOCATIONS},
	{.text = "Metric Name", .role = METRIC},
	{.text = "Event Name", .role = EVENT},
	{.text = "Metric Description", .role = DESCRIPTION},
	{.text = "Min", .role = MINIMUM},
	{.text = "Max", .role = MAXIMUM},
	{.text = "Avg", .role = AVERAGE},
	{.text = "Total", .role = TOTAL},
	{.text = "Context", .role = CONTEXT},
	{.text = "Stream", .role = STREAM},
	{.text = "Correlation_ID", .role = CORRELATION},
};

struct metric_table {
	const struct source *source;
	struct grid *grid;
	struct field fields[ROLES];
	struct recorder recorder;
	struct metrics_recorder launches;
	struct idmap seen; /* each kernel on each device, alone and with each of its metrics */
};

/* Reads "78.25%", "12.398MB/s", "Mid (5)" or a plain number. A row of units may give the unit. */
static enum number_status parse_value(struct span text, enum number_style style, struct unit unit,
                                      long double *value, enum quantity *quantity)
{
	text = span_trim(text);
	*quantity = unit.quantity;
	if (is_letter(span_first(text)) && span_chop(&text, ")"))
		span_take_until(&text, "(");
	enum number_status status = number_parse(text, style, unit.scale, value);
	return status == NUMBER_INVALID
	           ? quantity_parse(text, STYLE_UNGROUPED, SIZES_BINARY, value, quantity)
	           : status;
}

/* Takes a value, or a minimum, a maximum and an average. */
static void add_metric(struct metric_table *table, struct span name, struct span label,
                       const struct span *texts, size_t count, struct unit unit, size_t line)
{
	static const char *const units[] = {[QUANTITY_TIME] = "ns",
	                                    [QUANTITY_BYTES] = "byte",
	                                    [QUANTITY_BYTE_RATE] = "byte/s",
	                                    [QUANTITY_FREQUENCY] = "hz",
	                                    [QUANTITY_PERCENT] = "%"};
	long double values[3] = {NAN, NAN, NAN};
	enum quantity quantity = QUANTITY_NUMBER;
	for (size_t i = 0; i < count; i++) {
		enum number_status status =
			parse_value(texts[i], table->grid->row.style, unit, &values[i], &quantity);
		if (number_fault(status)) {
			report_warn(table->source->report, line, "%.*s skipped: '%.*s' %s", SPAN_ARG(name),
			            SPAN_ARG(span_head(texts[i], 40)), number_fault(status));
			return;
		}
	}
	if (span_first(span_trim(texts[count - 1])) == '<')
		report_info(table->source->report, line, "%.*s has no value here: %.*s", SPAN_ARG(name),
		            SPAN_ARG(texts[count - 1]));
	metrics_recorder_add(
		&table->launches,
		names_metric(table->source->names, name, label, span_of(""), span_of(units[quantity])),
		(struct measurement){
			.mean = values[count - 1], .min = (double)values[0], .max = (double)values[count / 2]});
}

static void follow_kernel(struct metric_table *table, struct span kernel, struct span device,
                          int64_t calls, size_t line)
{
	struct metrics_recorder *launches = &table->launches;
	const struct name *name = cached_name(table->source->name_cache, NAME_KERNEL, kernel);
	const char *device_name = cached_string(table->source->name_cache, device);
	if (calls == UNKNOWN || !launches->open || launches->launch.event.label.name != name ||
	    launches->launch.event.device != device_name)
		metrics_recorder_begin(launches, name, calls, line);
	launches->launch.event.device = device_name;
}

/* A spreadsheet can sort a kernel's rows apart. Its calls count again only if a metric repeats. */
static void count_once(struct metric_table *table, struct span metric)
{
	struct metrics_recorder *launches = &table->launches;
	const struct event *launch = &launches->launch.event;
	size_t known = table->seen.keys.count;
	bool kernel_seen = idmap_add(&table->seen, KEY(launch->label.name, launch->device, 0)) < known;
	bool metric_seen =
		idmap_add(&table->seen, KEY(launch->label.name, launch->device,
	                                cached_name(table->source->name_cache, NAME_PLAIN, metric))) <
		known;
	if (!launches->launch.values.count)
		launches->launch.counted = kernel_seen && !metric_seen;
}

static const struct unit no_unit = {.quantity = QUANTITY_NUMBER, .scale = 1};

static bool is_cut_average(const struct span values[3])
{
	char end = span_last(values[0]);
	return values[2].len < MIN(values[0].len, values[1].len) ||
	       (!is_digit(end) && span_last(values[2]) != end);
}

static void settle_values(struct grid *grid, size_t first_column)
{
	struct indexes columns = {0};
	for (size_t column = first_column; column < grid->header.count; column++)
		vec_add(&columns, column);
	grid_settle_counters(grid, &columns);
	vec_free(&columns);
}

static void read_csv_rows(struct metric_table *table)
{
	struct grid *grid = table->grid;
	struct row *row = &grid->row;
	const struct field *fields = table->fields;
	settle_values(grid, 0);
	while (grid_next(grid)) {
		struct span kernel = row_name(row, &fields[KERNEL]),
					name = row_name(row, &fields[field_present(&fields[METRIC]) ? METRIC : EVENT]);
		struct span values[] = {row_text(row, &fields[MINIMUM]), row_text(row, &fields[MAXIMUM]),
		                        row_text(row, &fields[AVERAGE])};
		int64_t calls = row_count(row, &fields[INVOCATIONS]);
		if (calls == UNKNOWN)
			row_fault(row, &fields[INVOCATIONS], "is empty");
		/* The last cell of a file that was cut off may have lost digits or its unit. */
		if (!grid->line.terminated && !field_present(&fields[TOTAL]) && is_cut_average(values))
			row_fault(row, &fields[AVERAGE], "is cut off");
		if (!grid_row_is_valid(grid))
			continue;
		follow_kernel(table, kernel, row_text(row, &fields[DEVICE]), calls, grid->line.number);
		count_once(table, name);
		add_metric(table, name, row_text(row, &fields[DESCRIPTION]), values, 3, no_unit,
		           grid->line.number);
	}
}

/* A level has a blank inside it, as in "Mid (5)". */
static struct span take_last_value(struct span *text)
{
	struct span value = span_take_last_word(text);
	return span_first(value) == '(' ? span_between(span_take_last_word(text).data, span_end(value))
	                                : value;
}

/* A row of the text form. Its kernel and device are on lines above it. */
struct text_row {
	int64_t calls;
	struct span name, label, values[3];
};

static bool parse_text_row(struct span text, bool has_total, struct text_row *row)
{
	if (!number_parse_int(span_take_word(&text), &row->calls) || row->calls < 0 ||
	    row->calls > INT32_MAX || !span_contains(span_trim(text), "  "))
		return false;

	row->name = span_take_word(&text);
	if (has_total)
		take_last_value(&text);
	for (size_t i = ARRAY_LEN(row->values); i-- > 0;)
		row->values[i] = take_last_value(&text);
	row->label = span_trim(text);

	long double value;
	enum quantity quantity;
	size_t numbers = 0;
	for (size_t i = 0; i < ARRAY_LEN(row->values); i++)
		numbers += row->values[i].len && parse_value(row->values[i], STYLE_POINT, no_unit, &value,
		                                             &quantity) != NUMBER_INVALID;

	/* With one bad value it is still a row, and gets its warning as one. */
	struct span rest = row->name;
	return is_letter(span_first(span_take_while(&rest, is_word))) && !rest.len && numbers >= 2;
}

static bool is_heading_line(struct span text)
{
	return span_starts(span_trim(text), "Kernel: ") || span_starts(span_trim(text), "Device \"");
}

/* The number of the table's next line, past other output, or 0 if it has ended. */
static size_t find_next_line(struct scan *scan, bool has_total)
{
	struct text_row row;
	struct line line;
	for (size_t ahead = 0; ahead < GAP_LIMIT && scan_peek(scan, ahead, &line); ahead++) {
		if (span_starts(span_trim(line.text), "Kernel: ") ||
		    parse_text_row(line.text, has_total, &row))
			return line.number;
		if (scan->is_boundary(line.text) || span_ends(line.text, " result:"))
			break;
	}
	return 0;
}

/* Where the text form has got to. */
struct text_page {
	struct text device, kernel;
	size_t width;      /* of a whole row, as values end where the header does */
	size_t goes_on_at; /* the line after the other output at hand */
	bool has_total, is_indented;
};

/* Other output can run into a kernel's line, or start with the same word. */
static bool read_heading(struct text_page *page, struct span line)
{
	struct span text = span_trim(line);
	if (span_skip(&text, "Device \"")) {
		text_set(&page->device, span_take_until(&text, "\""));
		return true;
	}

	const char *label = page->is_indented ? " Kernel: " : "Kernel: ";
	bool has_label = span_starts(text, "Kernel: ") || span_contains(line, "    Kernel: ");
	if (!has_label || !span_contains(line, label))
		return false;

	page->is_indented |= span_contains(line, " Kernel: ");
	span_take_until(&text, "Kernel: ");
	text_set(&page->kernel, text);
	return true;
}

/* Notes a line that is no row. Returns false if the table has ended before it. */
static bool skip_other_line(struct scan *scan, struct text_page *page, const struct line *line)
{
	struct span text = span_trim(line->text);
	bool is_message = span_starts(text, "==");
	bool is_damaged = line->text.len == page->width && is_digit(span_first(text));

	if (line->number >= page->goes_on_at)
		page->goes_on_at = find_next_line(scan, page->has_total);
	if (!page->goes_on_at && !is_damaged)
		return false;

	/* Looking ahead has moved the line. */
	struct line held;
	scan->saw_other_lines = true;
	if (!is_message && scan_peek(scan, 0, &held))
		scan_note_skipped(scan, &held, "it is no metric with its values");
	return true;
}

static void read_text_rows(struct metric_table *table, size_t width, bool has_total)
{
	struct scan *scan = table->grid->scan;
	struct text_page page = {.width = width, .has_total = has_total};

	for (struct line line; scan_peek(scan, 0, &line); scan_take(scan)) {
		struct span text = span_trim(line.text);
		struct text_row row;
		if (!text.len || read_heading(&page, line.text))
			continue;

		if (!line.terminated && line.text.len < page.width && is_digit(span_first(text))) {
			report_warn(scan->report, line.number, "row skipped: the file is cut off inside it");
		} else if (page.kernel.len && parse_text_row(text, has_total, &row)) {
			follow_kernel(table, text_span(&page.kernel), text_span(&page.device), row.calls,
			              line.number);
			add_metric(table, row.name, row.label, row.values, 3, no_unit, line.number);
			page.width = line.text.len;
		} else if (!skip_other_line(scan, &page, &line)) {
			break;
		}
	}

	text_free(&page.device);
	text_free(&page.kernel);
}

static void read_text_table(struct metric_table *table)
{
	struct line header;
	size_t width = scan_peek(table->grid->scan, 0, &header) ? header.text.len : 0;
	grid_pass_header(table->grid);
	read_text_rows(table, width, field_present(&table->fields[TOTAL]));
}

static void read_launch_rows(struct metric_table *table)
{
	struct grid *grid = table->grid;
	struct row *row = &grid->row;
	const struct field *fields = table->fields;
	VEC(struct field) counters = {0};
	for (size_t column = fields[KERNEL].column + 1; column < grid->header.count; column++)
		if (column != fields[CORRELATION].column)
			vec_add(&counters, (struct field){.column = column, .unit = no_unit});
	if (grid->dialect == DIALECT_DELIMITED)
		nvprof_read_units(grid, counters.items, counters.count, &fields[CONTEXT]);
	settle_values(grid, fields[KERNEL].column + 1);
	while (grid_next(grid)) {
		struct span kernel = without_launch_id(row_name(row, &fields[KERNEL]));
		if (!grid_row_is_valid(grid))
			continue;
		follow_kernel(table, kernel, row_text(row, &fields[DEVICE]), UNKNOWN, grid->line.number);
		table->launches.launch.event.stream = row_detail(row, &fields[STREAM]);
		vec_each(counter, &counters) {
			struct span value = row_text(row, counter);
			add_metric(table, span_of(grid->header.items[counter->column]), span_of(""), &value, 1,
			           counter->unit, grid->line.number);
		}
	}
	vec_free(&counters);
}

static void start_table(struct metric_table *table, struct joblog *log, enum part_kind kind,
                        bool by_launch)
{
	struct origin origin = nvprof_origin(log, table->grid, kind, by_launch);
	origin.abilities = by_launch ? CAN_LAUNCH : 0;
	source_start_recorder(log->source, &table->recorder, &origin);
	metrics_recorder_start(&table->launches, &table->recorder, kind);
}

static void finish_table(struct metric_table *table)
{
	metrics_recorder_finish(&table->launches);
	recorder_finish(&table->recorder);
	if (table->recorder.parts[PART_KERNELS])
		table->recorder.parts[PART_KERNELS]->origin.second_best = true;

	idmap_free(&table->seen);
}

static bool read_metrics(struct joblog *log, struct grid *grid)
{
	struct metric_table table = {.source = log->source, .grid = grid};
	const struct field *fields = table.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), table.fields, ROLES);

	bool by_kernel = field_present(&fields[INVOCATIONS]) && field_present(&fields[AVERAGE]) &&
	                 (field_present(&fields[METRIC]) || field_present(&fields[EVENT]));
	bool by_launch = field_present(&fields[KERNEL]) && field_present(&fields[DEVICE]) &&
	                 field_present(&fields[CONTEXT]) && field_present(&fields[STREAM]);
	if (!by_kernel && !by_launch)
		return false;

	start_table(&table, log, field_present(&fields[EVENT]) ? PART_COUNTERS : PART_METRICS,
	            by_launch);
	if (by_launch)
		read_launch_rows(&table);
	else if (field_present(&fields[KERNEL]))
		read_csv_rows(&table);
	else
		read_text_table(&table);
	finish_table(&table);
	return true;
}

/* People cut one kernel's rows out of the text, and leave the header behind. */
static bool read_excerpt(struct joblog *log, const struct line *first)
{
	struct line line = *first;
	struct text_row row;
	if (!is_heading_line(line.text))
		return false;

	bool found = false;
	for (size_t ahead = 1; !found && ahead < EXCERPT_LINES && scan_peek(&log->scan, ahead, &line) &&
	                       (is_heading_line(line.text) || !log->scan.is_boundary(line.text));
	     ahead++)
		found = line.terminated && parse_text_row(line.text, false, &row);
	if (!found)
		return false;

	/* Events have no description, but may have a total. */
	bool has_total = span_all_digits(row.label);
	struct grid grid = {
		.scan = &log->scan, .dialect = DIALECT_SPACED, .header_line = first->number};
	struct metric_table table = {.source = log->source, .grid = &grid};

	start_table(&table, log, has_total || !row.label.len ? PART_COUNTERS : PART_METRICS, false);
	read_text_rows(&table, line.text.len, has_total);
	finish_table(&table);
	return true;
}

const struct table_format nvprof_metrics_format = {
	.name = "nvprof metrics",
	.key_columns = "Invocations,Metric Name|Event Name,Min,Avg",
	.read_lines = read_excerpt,
	.read_grid = read_metrics,
};

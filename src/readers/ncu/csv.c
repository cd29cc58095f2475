/* Nsight Compute's CSV: the details, raw and summary pages. */
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/ncu/ncu.h"

enum role {
	ID,
	PROCESS,
	KERNEL,
	STREAM,
	BLOCK,
	GRID,
	DEVICE,
	INVOCATIONS,
	SECTION,
	ITEM,
	METRIC,
	UNIT,
	VALUE,
	MINIMUM,
	MAXIMUM,
	AVERAGE,
	RULE_TYPE,
	RULE_TEXT,
	SPEEDUP_TYPE,
	SPEEDUP,
	ROLES,
};

static const struct heading headings[] = {
	{.text = "ID", .role = ID},
	{.text = "Process ID", .role = PROCESS},
	{.text = "Kernel Name", .role = KERNEL},
	{.text = "Stream", .role = STREAM},
	{.text = "Block Size", .role = BLOCK},
	{.text = "Grid Size", .role = GRID},
	{.text = "Device", .role = DEVICE},
	{.text = "Invocations", .role = INVOCATIONS},
	{.text = "Section Name", .role = SECTION},
	{.text = "Body Item Label", .role = ITEM},
	{.text = "Metric Name", .role = METRIC},
	{.text = "Metric Unit", .role = UNIT},
	{.text = "Metric Value", .role = VALUE},
	{.text = "Minimum", .role = MINIMUM},
	{.text = "Maximum", .role = MAXIMUM},
	{.text = "Average", .role = AVERAGE},
	{.text = "Rule Type", .role = RULE_TYPE},
	{.text = "Rule Description", .role = RULE_TEXT},
	{.text = "Estimated Speedup Type", .role = SPEEDUP_TYPE},
	{.text = "Estimated Speedup", .role = SPEEDUP},
};

struct page {
	struct ncu_reader reader;
	struct grid *grid;
	struct field fields[ROLES];
	struct text launch_key, row_key, section;
	struct strpool launches_seen;
	bool scattered; /* the current launch's rows came earlier, with others between */
};

static void begin_launch(struct page *page, int64_t calls)
{
	struct row *row = &page->grid->row;
	struct event *launch = &page->reader.launches.launch.event;
	ncu_begin(&page->reader, row_text(row, &page->fields[KERNEL]), calls, page->grid->line.number);
	parse_axes(row_text(row, &page->fields[GRID]), launch->label.shape.grid);
	parse_axes(row_text(row, &page->fields[BLOCK]), launch->label.shape.block);
	launch->stream = row_detail(row, &page->fields[STREAM]);
	launch->device =
		cached_string(page->reader.source->name_cache, row_text(row, &page->fields[DEVICE]));
}

/* Opens a new launch where the row's differs from the last row's. False if the row is lost. */
static bool follow_launch(struct page *page)
{
	static const enum role identity[] = {ID, PROCESS, KERNEL, GRID, BLOCK, DEVICE};
	struct row *row = &page->grid->row;
	int64_t calls = row_count(row, &page->fields[INVOCATIONS]);
	row_name(row, &page->fields[KERNEL]);
	if (field_present(&page->fields[INVOCATIONS]) && calls == UNKNOWN)
		row_fault(row, &page->fields[INVOCATIONS], "is empty");
	if (field_present(&page->fields[ID]) && !is_digit(span_first(row_text(row, &page->fields[ID]))))
		row_fault(row, &page->fields[ID], "is not a number");
	if (row->fault)
		return false;

	text_truncate(&page->row_key, 0);
	for (size_t i = 0; i < ARRAY_LEN(identity); i++) {
		text_add_span(&page->row_key, row_text(row, &page->fields[identity[i]]));
		text_add_char(&page->row_key, '\n');
	}
	if (!span_equal(text_span(&page->row_key), text_span(&page->launch_key))) {
		text_set(&page->launch_key, text_span(&page->row_key));
		uint64_t hash = span_hash(text_span(&page->row_key));
		size_t known = strpool_count(&page->launches_seen);
		page->scattered =
			calls == UNKNOWN &&
			strpool_add(&page->launches_seen, span_at((const char *)&hash, sizeof hash)) < known;
		if (!page->scattered)
			begin_launch(page, calls);
	}
	if (page->scattered)
		row_fault(row, &page->fields[ID],
		          "came before, with other launches between; sort the file by ID");
	return !page->scattered;
}

static void read_long_row(struct page *page)
{
	struct row *row = &page->grid->row;
	const struct field *fields = page->fields;
	struct span name = row_text(row, &fields[METRIC]), item = row_text(row, &fields[ITEM]);
	if (!name.len) {
		ncu_add_advice(&page->reader, row_text(row, &fields[SECTION]),
		               row_text(row, &fields[RULE_TYPE]), row_text(row, &fields[RULE_TEXT]),
		               (double)row_number(row, &fields[SPEEDUP]),
		               span_is_caseless(row_text(row, &fields[SPEEDUP_TYPE]), "local"));
		return;
	}
	text_set(&page->section, row_text(row, &fields[SECTION]));
	if (item.len)
		text_addf(&page->section, ": %.*s", SPAN_ARG(item));
	bool summary = !field_present(&fields[VALUE]);
	struct span values[] = {row_text(row, &fields[summary ? MINIMUM : VALUE]),
	                        row_text(row, &fields[MAXIMUM]), row_text(row, &fields[AVERAGE])};
	struct printed_metric metric =
		ncu_metric(&page->reader, text_span(&page->section), name, row_text(row, &fields[UNIT]));
	const char *fault = ncu_add_printed(&page->reader, metric, values, summary ? 3 : 1);
	if (fault)
		row_fault(row, &fields[summary ? AVERAGE : VALUE], fault);
}

static void settle_ncu_style(struct page *page, const struct indexes *columns)
{
	page->grid->row.style = page->reader.style;
	grid_settle_style(page->grid, columns, ncu_style_of);
	page->reader.style = page->grid->row.style;
}

static void read_long_page(struct page *page)
{
	struct indexes values = {0};
	vec_add(&values, page->fields[field_present(&page->fields[VALUE]) ? VALUE : AVERAGE].column);
	/* Under a header with rule columns, a metric's row stops after its value. */
	page->grid->fewest_cells = values.items[0] + 1;
	settle_ncu_style(page, &values);
	vec_free(&values);
	while (grid_next(page->grid)) {
		if (follow_launch(page))
			read_long_row(page);
		grid_row_is_valid(page->grid);
	}
}

static void read_raw_page(struct page *page)
{
	struct grid *grid = page->grid;
	struct indexes columns = {0};
	VEC(struct printed_metric) metrics = {0};
	bool has_units = grid_next_if_units(grid, page->fields[ID].column);
	/* Whoever changed the case of the headings changed that of the metrics' names too. */
	bool recased = strcmp(grid->header.items[page->fields[KERNEL].column], "Kernel Name") != 0;
	for (size_t column = 0; column < grid->header.count; column++) {
		for (char *c = grid->header.items[column]; recased && *c; c++)
			*c = to_lower(*c);
		struct span name = span_of(grid->header.items[column]);
		if (!span_contains(name, "__") &&
		    (span_contains(name, " ") || !is_one_of('_', name.data) || span_contains(name, ":")))
			continue;
		vec_add(&columns, column);
		vec_add(&metrics, ncu_metric(&page->reader, span_of(""), name,
		                             has_units ? cell_at(&grid->row.cells, column) : span_of("")));
	}
	if (!has_units)
		report_warn(page->reader.source->report, grid->header_line,
		            "table skipped: the raw page has lost its row of units");
	settle_ncu_style(page, &columns);
	while (grid_next(grid)) {
		bool followed = has_units && follow_launch(page);
		for (size_t i = 0; followed && i < columns.count; i++) {
			struct span value = cell_at(&grid->row.cells, columns.items[i]);
			const char *fault = span_trim(value).len
			                        ? ncu_add_printed(&page->reader, metrics.items[i], &value, 1)
			                        : NULL;
			if (fault)
				report_warn(page->reader.source->report, grid->line.number, "%s '%.*s' %s",
				            metrics.items[i].metric->name, SPAN_ARG(span_head(value, 40)), fault);
		}
		grid_row_is_valid(grid);
	}
	vec_free(&columns);
	vec_free(&metrics);
}

static bool read_page(struct joblog *log, struct grid *grid)
{
	struct page page = {.grid = grid};
	const struct field *fields = page.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), page.fields, ROLES);
	bool long_form = field_present(&fields[METRIC]) &&
	                 (field_present(&fields[VALUE]) || field_present(&fields[AVERAGE]));
	bool identified =
		field_present(&fields[ID]) || (long_form && field_present(&fields[INVOCATIONS]));
	if (!field_present(&fields[KERNEL]) || !identified ||
	    (!long_form && !field_present(&fields[PROCESS])))
		return false;
	ncu_start(&page.reader, log->source, joblog_origin(log, TOOL_NCU, FORM_CSV, grid->header_line),
	          long_form ? PART_METRICS : PART_COUNTERS);
	if (long_form)
		read_long_page(&page);
	else
		read_raw_page(&page);
	ncu_finish(&page.reader);
	text_free(&page.launch_key);
	text_free(&page.row_key);
	text_free(&page.section);
	strpool_free(&page.launches_seen);
	return true;
}

const struct table_format ncu_csv_format = {
	.name = "Nsight Compute CSV",
	.key_columns = "ID|Invocations,Kernel Name,Process ID",
	.read_grid = read_page,
};

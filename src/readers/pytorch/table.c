/* The table that PyTorch's profiler prints. */
#include "base/text/utf8.h"
#include "readers/formats.h"

enum { FOOTER_LINES = 32 }; /* in which to look for it */

enum role { CPU_SELF, CPU_TOTAL, GPU_SELF, GPU_TOTAL, CALLS, SHAPES, ROLES };

static const struct heading headings[] = {
	{"Self CPU", CPU_SELF, QUANTITY_TIME},       {"Self CPU total", CPU_SELF, QUANTITY_TIME},
	{"CPU total", CPU_TOTAL, QUANTITY_TIME},     {"# of Calls", CALLS, QUANTITY_NUMBER},
	{"Number of Calls", CALLS, QUANTITY_NUMBER}, {"Input Shapes", SHAPES, QUANTITY_TEXT},
};

/* The other times are headed by their device, as in "Self CUDA" and "XPU total". */
static void map_device_times(const struct grid *grid, struct field *fields)
{
	for (size_t column = 0; column < grid->header.count; column++) {
		struct span rest = span_of(grid->header.items[column]);
		struct span first = span_take_word(&rest), second = span_take_word(&rest);
		bool is_self = span_is_caseless(first, "Self");
		struct field *field = &fields[is_self ? GPU_SELF : GPU_TOTAL];
		if (!rest.len && (is_self || span_is_caseless(second, "total")) &&
		    !span_is_caseless(is_self ? second : first, "CPU") && !field_present(field))
			*field = (struct field){.column = column, .unit = {QUANTITY_TIME, 1}};
	}
}

/* Only the name lines up with the rule. Wide cells push the others along. */
static void split_row(struct span text, size_t name_width, size_t calls_column, struct cells *cells)
{
	struct span rest = text;
	for (size_t taken = 0; taken < name_width && rest.len; taken++)
		utf8_take(&rest);
	split_spaced(rest, SIZE_MAX, cells);
	cells_insert(cells, 0, span_trim(span_between(text.data, rest.data)));
	/* A table that was pasted may have lost the blanks in front of its names. */
	bool shifted =
		span_contains(cells->items[0], "  ") && !span_all_digits(cell_at(cells, calls_column));
	if (cells->items[0].len && (shifted || !is_blank(span_first(rest))))
		split_spaced(text, SIZE_MAX, cells);
}

static bool is_share(struct span cell)
{
	return span_last(cell) == '%' || span_is(cell, "0");
}

/* PyTorch subtracts children that may overlap, and the rest of such a row is valid. */
static double read_self_time(struct grid *grid, const struct field *field)
{
	if (!isless(row_number(&grid->row, field), 0))
		return (double)row_amount(&grid->row, field);
	report_warn(grid->scan->report, grid->line.number, "%s is negative, so it is unknown",
	            grid->header.items[field->column]);
	return NAN;
}

/* A label has a row for the CPU's side and one for the GPU's; an operator, one for each shape. */
static const char *variant_of(const struct source *source, bool gpu_side, struct span shapes)
{
	char *variant = xasprintf("%s%.*s", gpu_side ? OP_GPU_SIDE : "",
	                          SPAN_ARG(span_first(shapes) == '[' ? shapes : span_of("")));
	const char *interned = names_string(source->names, span_of(variant));
	free(variant);
	return interned;
}

static void read_row(const struct source *source, struct grid *grid, const struct field *fields,
                     struct part *part)
{
	struct row *row = &grid->row;
	struct op_times times = {.cpu_self = read_self_time(grid, &fields[CPU_SELF]),
	                         .cpu_total = (double)row_amount(row, &fields[CPU_TOTAL])};
	bool on_gpu = field_present(&fields[GPU_TOTAL]);
	long double total = on_gpu ? row_amount(row, &fields[GPU_TOTAL]) : times.cpu_total;
	int64_t calls = row_count(row, &fields[CALLS]);
	times.self = on_gpu ? read_self_time(grid, &fields[GPU_SELF]) : times.cpu_self;
	/* Every cell is followed by blanks, so a last row that ends in a digit has lost some. */
	if (row->cells.count <= fields[CALLS].column ||
	    (!grid->line.terminated && is_digit(span_last(grid->line.text))))
		row_fault(row, NULL,
		          grid->line.terminated ? "it has too few cells" : "the file is cut off inside it");
	if (!grid_row_is_valid(grid))
		return;
	const char *variant =
		variant_of(source, on_gpu && times.cpu_total == 0, row_text(row, &fields[SHAPES]));
	struct timing *timing = part_add_timing(
		part, names_intern(source->names, NAME_PLAIN, row->cells.items[0]), variant);
	timing->total = total;
	timing->calls = calls;
	timing->timed_calls = MAX(calls, 0);
	vec_add(&part->op_times, times);
}

static void read_rows(const struct source *source, struct grid *grid, const struct field *fields,
                      struct part *part)
{
	struct scan *scan = grid->scan;
	struct cells *cells = &grid->row.cells;
	bool has_overloads = grid_column(grid, "Overload Name") == 1;

	for (grid_pass_header(grid); scan_peek(scan, 0, &grid->line); scan_take(scan)) {
		if (is_table_ruler(grid->line.text)) {
			scan_take(scan);
			return;
		}

		row_reset(&grid->row);
		split_row(grid->line.text, grid->ruler.items[0], fields[CALLS].column, cells);
		/* Most rows have no overload, and so no cell for it. */
		if (has_overloads && is_share(cell_at(cells, 1)))
			cells_insert(cells, 1, span_of(""));

		bool fits = is_share(cell_at(cells, has_overloads ? 2 : 1));
		if (!fits && scan->is_boundary(grid->line.text))
			return;
		scan->saw_other_lines |= !fits;

		/* A row's source locations go on over lines with no name. */
		if (!cells->items[0].len)
			continue;
		if (!fits && grid->line.terminated)
			row_fault(&grid->row, NULL, "it has no share of the time after its name");
		read_row(source, grid, fields, part);
	}
}

/* Rows overlap, so only the footer knows the whole. */
static void read_footer(struct scan *scan, struct part *part, bool on_gpu)
{
	struct line line;
	for (size_t ahead = 0;
	     ahead < FOOTER_LINES && scan_peek(scan, ahead, &line) && !scan->is_boundary(line.text);
	     ahead++) {
		if (!span_contains(line.text, " time total: "))
			continue;

		struct span value = line.text;
		long double total;
		enum quantity quantity;
		bool of_gpu = !span_contains(span_take_until(&value, " time total: "), "CPU");
		if (of_gpu == on_gpu && isnan(part->stated_total) &&
		    quantity_parse(value, STYLE_POINT, SIZES_BINARY, &total, &quantity) == NUMBER_OK &&
		    quantity == QUANTITY_TIME)
			part->stated_total = (double)total;
	}
}

static bool read_table(struct joblog *log, struct grid *grid)
{
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);

	if (grid->dialect != DIALECT_RULED || !field_present(&fields[CPU_TOTAL]) ||
	    !field_present(&fields[CALLS]) || grid_column(grid, "Name") != 0)
		return false;
	map_device_times(grid, fields);
	struct origin origin = joblog_origin(log, TOOL_PYTORCH, FORM_TEXT, grid->header_line);
	origin.ordinal = report_next_ordinal(log->source->report, PART_OPS, &origin);
	struct part *part = report_add_part(log->source->report, PART_OPS, &origin);
	part->timed = true;

	/* Python prints it, so it has no locale. */
	grid->row.style = STYLE_POINT;
	read_rows(log->source, grid, fields, part);
	read_footer(grid->scan, part, field_present(&fields[GPU_TOTAL]));
	return true;
}

const struct table_format pytorch_format = {.name = "PyTorch profiler table",
                                            .read_grid = read_table};

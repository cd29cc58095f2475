/*
 * Nsight Systems' summaries that repeat the events of others: kernels by launch shape, and kernels,
 * copies and calls in one list. They count only where a run has no better source.
 */
#include "names/signature.h"
#include "readers/formats.h"
#include "readers/nsys/nsys.h"

enum role { TOTAL, CALLS, MEDIAN, MINIMUM, MAXIMUM, DEVIATION, NAME, CATEGORY, GRID, ROLES };

/* A run may have all three, and each is counted by itself. */
enum { TABLE_BY_SHAPE = PART_KINDS, TABLE_OF_GPU, TABLE_WITH_API };

static const struct heading headings[] = {
	{"Total Time", TOTAL, QUANTITY_TIME}, {"Instances", CALLS, QUANTITY_NUMBER},
	{"Med", MEDIAN, QUANTITY_TIME},       {"Median", MEDIAN, QUANTITY_TIME},
	{"Min", MINIMUM, QUANTITY_TIME},      {"Minimum", MINIMUM, QUANTITY_TIME},
	{"Max", MAXIMUM, QUANTITY_TIME},      {"Maximum", MAXIMUM, QUANTITY_TIME},
	{"StdDev", DEVIATION, QUANTITY_TIME}, {"Name", NAME, QUANTITY_TEXT},
	{"Operation", NAME, QUANTITY_TEXT},   {"Category", CATEGORY, QUANTITY_TEXT},
	{"GridXYZ", GRID, QUANTITY_TEXT},
};

static const struct {
	const char *name;
	enum part_kind kind;
} categories[] = {
	{.name = "CUDA_KERNEL", .kind = PART_KERNELS},
	{.name = "MEMORY_OPER", .kind = PART_COPY_TIME},
	{.name = "CUDA_API", .kind = PART_API},
};

struct stand_in {
	const struct source *source;
	struct origin origin;
	struct field fields[ROLES];
	struct part *parts[PART_KINDS];
	struct idmap kernel_ids;
	struct indexes kernel_rows;
};

static enum part_kind kind_of_row(struct row *row, const struct field *category)
{
	if (!field_present(category))
		return PART_KERNELS;
	for (size_t i = 0; i < ARRAY_LEN(categories); i++)
		if (span_is_caseless(row_text(row, category), categories[i].name))
			return categories[i].kind;
	row_fault(row, category, "is none that profsift shows");
	return PART_NOT_SHOWN;
}

/* A kernel's shapes make one row, unless its name is cut and may be another kernel's too. */
static void add_shape(struct stand_in *table, struct part *part, const struct timing *timing)
{
	size_t id = idmap_add(&table->kernel_ids, KEY(timing->name, 0, 0));
	if (id < table->kernel_rows.count && !signature_is_cut(span_of(timing->name->text))) {
		timing_merge(&part->timings.items[table->kernel_rows.items[id]], timing);
		return;
	}
	if (id == table->kernel_rows.count)
		vec_add(&table->kernel_rows, part->timings.count);
	part_add_summary(part, *timing);
}

/* In a row that does not line up, the blanks inside a shape push its last sizes into the name. */
static struct span without_sizes(struct span name)
{
	for (struct span rest = name; span_all_digits(span_take_word(&rest)) && rest.len;)
		name = span_trim(rest);
	return name;
}

static void read_row(struct stand_in *table, struct grid *grid)
{
	const struct field *fields = table->fields;
	struct row *row = &grid->row;
	enum part_kind kind = kind_of_row(row, &fields[CATEGORY]);
	struct span name = without_sizes(row_name(row, &fields[NAME]));
	struct timing timing = {.calls = row_count(row, &fields[CALLS])};
	timing.total = row_amount(row, &fields[TOTAL]);
	nsys_read_statistics(row, &fields[MEDIAN], &timing);
	if (!grid_row_is_valid(grid) || kind == PART_NOT_SHOWN)
		return;

	if (!table->parts[kind])
		table->parts[kind] = report_add_part(table->source->report, kind, &table->origin);
	timing.name = names_intern(table->source->names, part_name_class(kind), name);
	if (field_present(&fields[GRID]))
		add_shape(table, table->parts[kind], &timing);
	else
		part_add_summary(table->parts[kind], timing);
}

static bool read_stand_in(struct joblog *log, struct grid *grid)
{
	struct stand_in table = {.source = log->source};
	const struct field *fields = table.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), table.fields, ROLES);
	if (!field_present(&fields[TOTAL]) || !field_present(&fields[CALLS]) ||
	    !field_present(&fields[NAME]) ||
	    field_present(&fields[GRID]) == field_present(&fields[CATEGORY]))
		return false;

	table.origin = nsys_origin(log, grid);
	table.origin.second_best = true;
	grid->cells_have_gaps = field_present(&fields[GRID]);
	grid_settle_fields(grid, fields, NAME);
	while (grid_next(grid))
		read_row(&table, grid);

	unsigned which = field_present(&fields[GRID]) ? TABLE_BY_SHAPE
	                 : table.parts[PART_API]      ? TABLE_WITH_API
	                                              : TABLE_OF_GPU;
	size_t ordinal = report_next_ordinal(log->source->report, which, &table.origin);
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if (table.parts[kind])
			table.parts[kind]->origin.ordinal = ordinal;
	log->has_nsys_text |= table.origin.form == FORM_TEXT;
	idmap_free(&table.kernel_ids);
	vec_free(&table.kernel_rows);
	return true;
}

const struct table_format nsys_stand_in_format = {.name = "Nsight Systems summary",
                                                  .read_grid = read_stand_in};

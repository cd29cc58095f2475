/* A kernel's instructions, in the order of their addresses. */
#include "views/source/source.h"

enum { SET, NAME, FUNCTION, OFFSET, TEXT, FILE_NAME, LINE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[NAME] = LISTED_KERNEL_COLUMN,
	[FUNCTION] = {.name = "function",
                  .title = "Function",
                  .flags = COLUMN_LABEL | COLUMN_CONTEXT,
                  .priority = 9,
                  .role = ROLE_IDENTITY,
                  .same_as = "name"},
	[OFFSET] = {.name = "offset",
                .title = "Offset",
                .quantity = QUANTITY_ID,
                .priority = 1,
                .role = ROLE_IDENTITY},
	[TEXT] = {.name = "text", .title = "Instruction", .flags = COLUMN_KEY, .priority = 1},
	[FILE_NAME] = {.name = "file",
                   .title = "File",
                   .flags = COLUMN_PATH | COLUMN_CONTEXT,
                   .priority = 9},
	[LINE] = {.name = "line",
              .title = "Line",
              .quantity = QUANTITY_ID,
              .flags = COLUMN_CONTEXT,
              .priority = 4,
              .combine = COMBINE_SAME},
};

static const struct column_spec access_column = {
	.name = "access", .title = "Memory op", .flags = COLUMN_UNCUT, .priority = 6};

/* An instruction, with all that is looked up for its row. */
struct entry {
	const struct instruction *instruction;
	size_t function_place;
	const struct source_line *line;
	const char *text, *advice;
};

static int compare_entries(const void *a, const void *b)
{
	const struct entry *x = a, *y = b;
	if (x->function_place != y->function_place)
		return COMPARE(x->function_place, y->function_place);
	return COMPARE(x->instruction->offset, y->instruction->offset);
}

/* The kernel itself comes before the functions that it calls. */
static size_t function_place(const struct listing *listing, size_t function)
{
	const struct name *name = listing->functions.items[function].name;
	return name && name->key == listing->name->key ? function : listing->functions.count + function;
}

static bool is_wanted(const struct scope *scope, const struct source_line *line)
{
	const char *path = option_text(scope->options, &listed_file_option);
	return !path || (line && strcmp(line->path, path) == 0 &&
	                 line->number == option_number(scope->options, &listed_line_option, -1));
}

/* The caller frees them. They are in the listing's order. */
static struct entry *make_entries(const struct code_table *code)
{
	const struct listing *listing = code->kernel->listing;
	const char **texts = instruction_texts(listing, code->scope->model);
	struct entry *entries = xcalloc(listing->instructions.count, sizeof *entries);
	for (size_t id = 0; id < listing->instructions.count; id++) {
		const struct instruction *instruction = &listing->instructions.items[id];
		entries[id] =
			(struct entry){.instruction = instruction,
		                   .function_place = function_place(listing, instruction->function),
		                   .text = texts[id]};
	}
	free(texts);

	vec_each(placement, &listing->placements) {
		struct entry *entry = &entries[placement->instruction];
		const struct source_line *line = &listing->lines.items[placement->line];
		if (entry->line)
			code_table_remark(code, "an export gives inlined code several lines; one is shown");
		else if (is_wanted(code->scope, line))
			entry->line = line;
	}
	vec_each(marker, &listing->markers)
		if (marker->instruction != NOT_FOUND && !entries[marker->instruction].advice)
			entries[marker->instruction].advice = marker->text;
	return entries;
}

static void add_row(const struct code_table *code, const struct entry *entry)
{
	struct table *table = code->table;
	const struct instruction *instruction = entry->instruction;
	const struct name *function =
		code->kernel->listing->functions.items[instruction->function].name;
	code_table_add_row(code);
	if (function) {
		table_put_text(table, FUNCTION, function->text);
		table_put_number(table, OFFSET, instruction->offset);
	}
	table_put_text(table, TEXT, entry->text);
	if (entry->line) {
		table_put_text(table, FILE_NAME, entry->line->path);
		table_put_integer(table, LINE, entry->line->number);
	}

	code_table_put_counts(code, &instruction->counts);
	table_put_text(table, code->counts[COUNT_ADVICE], entry->advice);

	struct text access = {0};
	write_access(&access, instruction->access);
	if (access.len)
		table_put_span(table, code->counts[COUNT_EXECUTIONS] + 1, text_span(&access));
	text_free(&access);
}

static void add_instructions(struct code_table *code)
{
	size_t count = code->kernel->listing->instructions.count;
	struct entry *entries = make_entries(code);
	qsort(entries, count, sizeof *entries, compare_entries);

	bool has_text = false;
	for (size_t i = 0; i < count; i++) {
		has_text |= entries[i].text != NULL;
		if (is_wanted(code->scope, entries[i].line))
			add_row(code, &entries[i]);
	}
	free(entries);

	if (!has_text && code->kernel->part->origin.form != FORM_CSV)
		code_table_remark(code, "for the instructions' text, put nvdisasm on the path, or open "
		                        "the output of ncu --import REPORT --page source --csv as well");
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct code_table code = {.scope = scope, .table = table};
	code_table_add_columns(&code, COUNT_SAMPLES, COUNT_EXECUTIONS);
	table_add_column(table, &access_column);
	code_table_add_columns(&code, COUNT_EXCESS_SECTORS, COUNT_ADVICE);

	table->reading_order = "offset,set,name,function,share_pct,top_stall,text,access,problem,line";
	table->chart.categories = "name,function,offset";
	code_table_fill(&code, add_instructions);
	return table;
}

/* Of the first kernel, which is the longest running. */
static size_t hottest_row(const struct table *table)
{
	size_t samples = table_column_named(table, "samples"), hottest = 0;
	for (size_t row = 1; row < table->row_count; row++) {
		if (table_text(table, NAME, row) != table_text(table, NAME, 0))
			break;
		if (table_number(table, samples, row) > table_number(table, samples, hottest))
			hottest = row;
	}
	return hottest;
}

const struct view sass_view = {
	.name = "sass",
	.title = "Instructions",
	.summary = "each kernel's machine instructions, with their samples",
	.flags = VIEW_OF_SETS,
	.needs = NEED_LISTINGS | NEED_DISASSEMBLY,
	.kind = PART_LISTINGS,
	.options = OPTION_LIST(&listed_kernel_option, &listed_file_option, &listed_line_option),
	.build = build,
	.why_empty = why_no_listings,
	.opening_row = hottest_row,
	.explain = explain_code,
};

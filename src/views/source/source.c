/* A kernel's source lines: `source` has the hottest first, and `annotate` whole files. */
#include "base/os/path.h"
#include "views/source/texts.h"

enum { SET, NAME, FILE_NAME, LINE, TEXT, COLUMNS };
enum { TAB_WIDTH = 4 };

/* The file is not one of the inputs, and may not be opened, so it has no ROLE_FILE. */
static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[NAME] = LISTED_KERNEL_COLUMN,
	[FILE_NAME] = {.name = "file",
                   .title = "File",
                   .flags = COLUMN_PATH | COLUMN_CONTEXT,
                   .priority = 4,
                   .role = ROLE_IDENTITY},
	[LINE] = {.name = "line",
              .title = "Line",
              .quantity = QUANTITY_ID,
              .priority = 1,
              .role = ROLE_IDENTITY},
	[TEXT] = {.name = "text", .title = "Text", .flags = COLUMN_KEY, .priority = 1},
};

/* These only say where the page opens. */
static const struct view_option start_file_option = {
	.name = "start-file", .type = OPTION_TEXT, .flags = OPTION_INTERNAL};
static const struct view_option start_line_option = {
	.name = "start-line", .type = OPTION_INDEX, .flags = OPTION_INTERNAL};

struct builder {
	struct source_texts texts;
	size_t rank_column, start_column;
};

/* Returns the line's text, which is left to the caller. */
static struct span add_line(struct code_table *code, const struct source_line *line)
{
	struct builder *builder = code->context;
	code_table_add_row(code);
	if (!line->path)
		return span_of("");

	table_put_text(code->table, FILE_NAME, line->path);
	table_put_integer(code->table, LINE, line->number);
	return source_line_text(&builder->texts, code, line);
}

static void put_heat(const struct code_table *code, const struct hot_lines *lines, size_t rank)
{
	const struct builder *builder = code->context;
	const struct hot_line *line = &lines->items[rank];
	code_table_put_counts(code, &line->counts);
	table_put_integer(code->table, builder->rank_column, (int64_t)rank + 1);

	/* Advice on some of the instructions that have no line would seem to be on them all. */
	if (!line->line.path)
		return;

	struct text advice = {0};
	vec_each(text, &line->advice) {
		text_separate(&advice, " ");
		text_add(&advice, *text);
	}
	if (advice.len)
		table_put_span(code->table, code->counts[COUNT_ADVICE], text_span(&advice));
	text_free(&advice);
}

static void remark_on_lines(const struct code_table *code)
{
	const struct listing *listing = code->kernel->listing;
	bool is_export = code->kernel->part->origin.form == FORM_CSV;
	if (!listing->placements.count && is_export)
		code_table_remark(code, "no lines: export with --print-source cuda,sass, or show sass");
	else if (!listing->placements.count)
		code_table_remark(code, "where lines are missing, build with -lineinfo, or show sass");
	else if (listing->placements.count > listing->instructions.count)
		code_table_remark(code, "an export counts inlined code under its callers too, so lines "
		                        "can add up to over 100%%");
}

static void add_hot_lines(struct code_table *code)
{
	struct hot_lines lines = hot_lines_of(code->kernel->listing);
	for (size_t rank = 0; rank < lines.count; rank++) {
		struct span text = span_trim(add_line(code, &lines.items[rank].line));
		if (text.len)
			table_put_span(code->table, TEXT, text);
		put_heat(code, &lines, rank);
	}

	remark_on_lines(code);
	hot_lines_free(&lines);
}

static void put_indented(struct table *table, struct span line)
{
	struct text text = {0};
	for (size_t tab; (tab = span_find(line, "\t")) != NOT_FOUND; line = span_after(line, tab + 1)) {
		text_add_span(&text, span_head(line, tab));
		text_repeat(&text, " ", TAB_WIDTH - (int)(text.len % TAB_WIDTH));
	}
	text_add_span(&text, line);

	if (span_trim(text_span(&text)).len)
		table_put_span(table, TEXT, text_span(&text));
	text_free(&text);
}

/* Adds the lines without instructions from *next up to `end`, as far as the file's text goes. */
static void add_plain_lines(struct code_table *code, const char *path, size_t *next, size_t end)
{
	struct builder *builder = code->context;
	size_t count = path ? source_text_of(&builder->texts, code, path)->lines.count : 0;
	for (; *next < end && *next <= count; ++*next) {
		struct source_line line = {.path = path, .number = (uint32_t)*next};
		put_indented(code->table, add_line(code, &line));
	}
}

static void add_file(struct code_table *code, const struct hot_lines *lines, const char *path)
{
	const struct builder *builder = code->context;
	const struct option_values *options = code->scope->options;
	bool starts_here = path && same_string(path, option_text(options, &start_file_option));

	struct ranking order = {0};
	for (size_t rank = 0; rank < lines->count; rank++)
		if (lines->items[rank].line.path == path)
			vec_add(&order, (struct weighted){.index = rank,
			                                  .weight = -(double)lines->items[rank].line.number});
	ranking_sort(&order);

	size_t next = 1;
	vec_each(place, &order) {
		const struct source_line *line = &lines->items[place->index].line;
		add_plain_lines(code, path, &next, line->number);
		next = (size_t)line->number + 1;

		put_indented(code->table, add_line(code, line));
		put_heat(code, lines, place->index);
		if (starts_here && line->number == option_number(options, &start_line_option, -1))
			table_put_integer(code->table, builder->start_column, 1);
	}
	add_plain_lines(code, path, &next, SIZE_MAX);
	vec_free(&order);
}

/* The file with the hottest line comes first. */
static void add_files(struct code_table *code)
{
	struct hot_lines lines = hot_lines_of(code->kernel->listing);
	struct idmap paths = {0};
	vec_each(hot, &lines) {
		size_t known = paths.keys.count;
		if (idmap_add(&paths, KEY(hot->line.path, 0, 0)) == known)
			add_file(code, &lines, hot->line.path);
	}

	remark_on_lines(code);
	idmap_free(&paths);
	hot_lines_free(&lines);
}

static struct table *build_with(const struct scope *scope, void (*add_rows)(struct code_table *))
{
	struct builder builder = {0};
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct code_table code = {.scope = scope, .table = table, .context = &builder};
	code_table_add_columns(&code, COUNT_SAMPLES, COUNT_ADVICE);

	struct column_spec extra = {.quantity = QUANTITY_ID, .flags = COLUMN_EXTRA};
	extra.name = "rank";
	extra.title = "Rank";
	builder.rank_column = table_add_column(table, &extra);
	if (option_given(scope->options, &start_file_option)) {
		extra.name = extra.title = "start";
		builder.start_column = table_add_column(table, &extra);
	}

	table->reading_order = "set,name,file,line,share_pct,top_stall,problem,text";
	table->chart.categories = "name,file,line";
	code_table_fill(&code, add_rows);
	source_texts_free(&builder.texts);
	return table;
}

static struct table *build_hot_lines(const struct scope *scope, struct error *err)
{
	(void)err;
	return build_with(scope, add_hot_lines);
}

static struct table *build_files(const struct scope *scope, struct error *err)
{
	(void)err;
	return build_with(scope, add_files);
}

void link_to_source(const char *set, const char *kernel, struct link *link)
{
	link->view = &annotate_view;
	string_replace(&link->set, set);
	option_set(&link->options, &listed_kernel_option, kernel);
}

static bool is_of_program(const struct set *set, const char *name)
{
	return same_string(set->name, name) ||
	       (set->traced_set && same_string(set->traced_set->name, name));
}

static bool link_to_listing(const struct model *model, const char *set, bool of_its_program,
                            const struct name *kernel, struct link *link)
{
	vec_each(each, &model->sets) {
		const struct listing *listing = NULL;
		if (is_of_program(*each, set) == of_its_program)
			listing = runs_find_listing(&(*each)->runs, kernel);
		if (listing) {
			link_to_source((*each)->name, listing->name->text, link);
			return true;
		}
	}
	return false;
}

/* Another Nsight Compute set is another version of the kernel, so it stands in only for a trace. */
bool link_to_kernel_source(const struct model *model, const char *set, const struct name *kernel,
                           struct link *link)
{
	bool is_replayed = false;
	vec_each(each, &model->sets)
		is_replayed |= same_string((*each)->name, set) && (*each)->tool == TOOL_NCU;

	return link_to_listing(model, set, true, kernel, link) ||
	       (!is_replayed && link_to_listing(model, set, false, kernel, link));
}

/* A line that has no instructions of its own leads to all of the kernel's. */
static bool open_instructions(const struct table *table, size_t row, struct link *link)
{
	link_to_source(table_text(table, SET, row), table_text(table, NAME, row), link);
	link->view = &sass_view;

	const char *path = table_text(table, FILE_NAME, row);
	if (!path || isnan(table_number(table, table_column_named(table, "rank"), row))) {
		link->caption = xstrdup("all");
		return true;
	}

	int64_t line = (int64_t)table_number(table, LINE, row);
	option_set(&link->options, &listed_file_option, path);
	option_set_number(&link->options, &listed_line_option, line);
	link->caption = xasprintf("%s:%lld", path_base(path), (long long)line);
	return true;
}

static bool open_file(const struct table *table, size_t row, struct link *link)
{
	if (!table_text(table, FILE_NAME, row))
		return open_instructions(table, row, link);

	link_to_source(table_text(table, SET, row), table_text(table, NAME, row), link);
	option_set(&link->options, &start_file_option, table_text(table, FILE_NAME, row));
	option_set_number(&link->options, &start_line_option, (int64_t)table_number(table, LINE, row));
	return true;
}

const struct view source_view = {
	.name = "source",
	.title = "Hot lines",
	.summary = "each kernel's source lines, the hottest first",
	.flags = VIEW_OF_SETS,
	.needs = NEED_LISTINGS,
	.kind = PART_LISTINGS,
	.options = OPTION_LIST(&listed_kernel_option),
	.hints = "Enter file",
	.build = build_hot_lines,
	.why_empty = why_no_listings,
	.explain = explain_code,
	.open = open_file,
};

const struct view annotate_view = {
	.name = "annotate",
	.title = "Source",
	.summary = "each kernel's source files, with the counts in the margin",
	.flags = VIEW_OF_SETS,
	.needs = NEED_LISTINGS,
	.kind = PART_LISTINGS,
	.options = OPTION_LIST(&listed_kernel_option, &start_file_option, &start_line_option),
	.widget = "source",
	.build = build_files,
	.why_empty = why_no_listings,
	.explain = explain_code,
	.open = open_instructions,
};

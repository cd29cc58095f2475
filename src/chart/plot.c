#include "chart/plot.h"

#include "base/idmap.h"
#include "base/os/path.h"
#include "base/text/fuzzy.h"
#include "chart/plotter.h"
#include "names/shorten.h"
#include "table/pivot.h"

static const char *const kind_names[] = {[CHART_BARS] = "bars",
                                         [CHART_COLUMNS] = "columns",
                                         [CHART_PIE] = "pie",
                                         [CHART_LINES] = "lines",
                                         [CHART_POINTS] = "points"};

size_t plotter_label(struct plotter *plotter, struct strpool *pool, const struct indexes *columns,
                     size_t row)
{
	int width = plotter->options->label_width ? plotter->options->label_width : SHORT_NAME_WIDTH;
	if (plotter->chart->kind == CHART_POINTS)
		width = width * 2 / 3;

	struct text label = {0};
	vec_each(column, columns) {
		const struct column_spec *spec = table_spec(plotter->table, *column);
		if (table_type(plotter->table, *column, row) == CELL_MISSING)
			continue;

		/* A bare number needs its column's name, unless an axis gives that. */
		bool is_bare = spec->quantity == QUANTITY_COUNT || spec->quantity == QUANTITY_ID ||
		               spec->quantity == QUANTITY_NUMBER;
		text_separate(&label, " · ");
		if (is_bare && (columns->count > 1 || columns == &plotter->series_columns))
			text_addf(&label, "%s ", spec->title);
		if (spec->role == ROLE_FILE && plotter->has_distinct_file_names)
			text_add(&label, path_base(table_text(plotter->table, *column, row)));
		else
			readable_cell(&plotter->readable, *column, row, width, &label);
	}

	if (!label.len && columns->count && columns == &plotter->series_columns)
		text_addf(&label, "%s not given", table_spec(plotter->table, columns->items[0])->name);

	size_t id = strpool_add(pool, text_span(&label));
	text_free(&label);
	return id;
}

size_t plotter_distinct(const struct plotter *plotter, size_t column, size_t other)
{
	struct idmap pairs = {0};
	vec_each(row, plotter->rows)
		idmap_add(&pairs, KEY(table_hash_cell(0, plotter->table, column, *row),
		                      table_hash_cell(0, plotter->table, other, *row), 0));

	size_t count = pairs.keys.count;
	idmap_free(&pairs);
	return count;
}

double plotter_value(struct plotter *plotter, size_t column, size_t row, bool is_log)
{
	double value = (double)table_number(plotter->table, column, row);
	if (!is_log || !islessequal(value, 0))
		return value;

	plotter->unloggable++;
	return NAN;
}

static size_t find_companion(const struct plotter *plotter)
{
	const struct plot_options *options = plotter->options;
	const char *name = plotter->table->chart.companion;
	size_t column = name ? table_column_named(plotter->table, name) : NOT_FOUND;
	bool wanted = column != NOT_FOUND && !options->column && !options->x && !options->series &&
	              plotter->chart->kind != CHART_PIE &&
	              table_spec(plotter->table, plotter->value)->flags & COLUMN_MEASURE;
	return wanted && !table_column_is_empty(plotter->table, column) ? column : NOT_FOUND;
}

static bool choose_value(struct plotter *plotter, const char *name, struct error *err)
{
	const struct table *table = plotter->table;
	if (name && !table_find_column(table, name, &plotter->value, err))
		return false;
	if (!name)
		plotter->value = table_column_flagged(table, COLUMN_MEASURE);
	for (size_t column = 0; !name && column < table->columns.count; column++) {
		enum quantity quantity = table_spec(table, column)->quantity;
		bool usable = plotter->value != NOT_FOUND && !table_column_is_empty(table, plotter->value);
		if (!usable && quantity != QUANTITY_TEXT && quantity != QUANTITY_ID &&
		    quantity != QUANTITY_COUNT)
			plotter->value = column;
	}

	if (plotter->value == NOT_FOUND)
		return fail(err, "this view has no numbers to chart");
	const struct column_spec *spec = table_spec(table, plotter->value);
	if (!is_numeric(spec) || table_column_is_empty(table, plotter->value))
		return fail(err, "%s has no numbers to chart; choose another with --column", spec->name);

	plotter->spread = table_spread_column(table, plotter->value);
	if (plotter->spread != NOT_FOUND && table_column_is_empty(table, plotter->spread))
		plotter->spread = NOT_FOUND;
	return true;
}

static bool choose_kind(struct plotter *plotter, struct error *err)
{
	const struct plot_options *options = plotter->options;
	const struct chart_layout *layout = &plotter->table->chart;
	const char *x_name = options->x ? options->x : layout->x;
	if (x_name && !table_find_column(plotter->table, x_name, &plotter->x, err))
		return false;

	const struct column_spec *x = x_name ? table_spec(plotter->table, plotter->x) : NULL;
	if (x && table_column_is_empty(plotter->table, plotter->x)) {
		if (!options->x && layout->why_no_x)
			return fail(err, "%s", layout->why_no_x);
		return fail(err, "%s is empty; choose another column with --x", x->name);
	}

	size_t kind = layout->kind;
	if (options->x && is_numeric(x))
		kind = column_is_setting(x) ? CHART_LINES : CHART_POINTS;
	else if (options->x && kind == CHART_POINTS)
		kind = CHART_BARS;
	if (options->kind && !find_word("kind of chart", span_of(options->kind), kind_names,
	                                ARRAY_LEN(kind_names), &kind, err))
		return false;

	struct chart *chart = plotter->chart;
	chart->kind = (enum chart_kind)kind;
	chart->has_x = x && is_numeric(x) && (kind == CHART_LINES || kind == CHART_POINTS);
	if (!chart->has_x && !options->x)
		plotter->x = NOT_FOUND;
	return chart->has_x || kind != CHART_POINTS ||
	       fail(err, "points need a column of numbers as --x");
}

static bool is_over_parameter(const struct plotter *plotter)
{
	return plotter->chart->has_x &&
	       table_spec(plotter->table, plotter->x)->flags & COLUMN_PARAMETER;
}

static bool choose_scales(const struct plotter *plotter, struct error *err)
{
	const struct plot_options *options = plotter->options;
	const struct chart_layout *layout = &plotter->table->chart;
	struct chart *chart = plotter->chart;
	if (options->log_x && !chart->has_x)
		return fail(err, "--log-x needs lines or points over a column of numbers; give --x");
	if (options->log_y && chart->kind == CHART_PIE)
		return fail(err, "a pie has no axis for --log-y");

	bool suits_log = layout->log_x && chart->has_x && !options->x;
	if (is_over_parameter(plotter))
		suits_log = grows_geometrically(plotter, plotter->x);

	chart->log_x = options->log_x || (suits_log && !options->linear_x);
	chart->log_y = options->log_y || (layout->log_y && chart->has_x && !options->column);
	return true;
}

static bool is_among(const struct indexes *columns, size_t column)
{
	vec_each(each, columns)
		if (*each == column)
			return true;
	return false;
}

static bool find_columns(const struct table *table, const char *list, struct indexes *columns,
                         struct error *err)
{
	struct strings names = {0};
	bool found = true;
	strings_split(&names, list, ",");
	vec_each(name, &names)
		found = found && table_find_column(table, *name, vec_push(columns, 0), err);
	strings_free(&names);
	return found;
}

/* A column makes series if it varies at one x, and for lines, if one of its values has several. */
static bool makes_series(const struct plotter *plotter, size_t column)
{
	size_t pairs = plotter_distinct(plotter, column, plotter->x);
	return pairs > plotter_distinct(plotter, plotter->x, plotter->x) &&
	       (!plotter->chart->has_x || pairs > plotter_distinct(plotter, column, column));
}

/* Points on curves need no labels: the axis and the legend say which each is. */
static bool choose_curves(struct plotter *plotter)
{
	struct indexes series = {0};
	if (!find_curves(plotter, plotter->x, &series)) {
		vec_free(&series);
		return false;
	}

	vec_free(&plotter->series_columns);
	plotter->series_columns = series;
	plotter->category_columns.count = 0;
	return true;
}

/* Shares out the columns that tell rows apart between the series and the labels. */
static bool choose_columns(struct plotter *plotter, struct error *err)
{
	const struct plot_options *options = plotter->options;
	struct indexes *series = &plotter->series_columns, *labels = &plotter->category_columns;
	table_chart_columns(plotter->table, labels, series);
	if (!options->series && is_over_parameter(plotter) && choose_curves(plotter))
		return true;
	if (!options->series && (!options->x || plotter->chart->kind == CHART_POINTS))
		return true;

	struct indexes all = *labels;
	vec_each(column, series)
		vec_add(&all, *column);
	*labels = (struct indexes){0};
	series->count = 0;

	bool found = !options->series || find_columns(plotter->table, options->series, series, err);
	bool x_names_rows = options->x && !plotter->chart->has_x;
	if (x_names_rows)
		vec_add(labels, plotter->x);

	vec_each(column, &all) {
		if (!found || *column == plotter->x || is_among(series, *column))
			continue;
		if (plotter_distinct(plotter, *column, *column) == 1)
			vec_add(&plotter->constant_columns, *column);
		else if (!options->series && makes_series(plotter, *column))
			vec_add(series, *column);
		else if (!x_names_rows)
			vec_add(labels, *column);
	}
	vec_free(&all);

	/* A label's letter would hide the mark of the series that was asked for. */
	if (options->series && is_over_parameter(plotter))
		labels->count = 0;
	return found;
}

/* A bare count says nothing on a chart, and its fonts have no sparkline. */
static void add_summary(struct text *subtitle, struct span summary)
{
	while (summary.len) {
		struct span piece = span_take_until(&summary, " · ");
		if (!span_all_digits(piece) && (unsigned char)span_first(piece) < 0x80) {
			text_separate(subtitle, " · ");
			text_add_span(subtitle, piece);
		}
	}
}

static char *write_subtitle(struct plotter *plotter)
{
	const struct chart *chart = plotter->chart;
	size_t others = strpool_count(&plotter->series) - 1;
	struct text subtitle = {0};
	size_t common = plotter_label(plotter, &plotter->categories, &plotter->constant_columns,
	                              plotter->rows->items[0]);
	text_add_span(&subtitle, strpool_get(&plotter->categories, common));
	if (plotter->table->chart.summarised)
		add_summary(&subtitle, text_span(&plotter->table->summary));

	if (chart->kind == CHART_PIE && *chart->series.items[0].name) {
		text_separate(&subtitle, " · ");
		text_add(&subtitle, chart->series.items[0].name);
	} else if (chart->kind != CHART_PIE && plotter->spread != NOT_FOUND) {
		text_separate(&subtitle, " · ");
		text_add(&subtitle, ERROR_BARS_CLAUSE);
	}

	if (plotter->unloggable) {
		text_separate(&subtitle, " · ");
		text_addf(&subtitle, "%zu at or below zero not drawn", plotter->unloggable);
	}
	if (plotter->chart->omitted_rows)
		text_separate(&subtitle, " · ");
	if (chart->kind == CHART_PIE && others)
		text_addf(&subtitle, "the first of %zu", others + 1);
	else if (plotter->chart->omitted_rows)
		text_addf(&subtitle, "%zu later row%s not drawn", plotter->chart->omitted_rows,
		          plural(plotter->chart->omitted_rows));

	if (subtitle.len)
		return text_take(&subtitle);
	text_free(&subtitle);
	return NULL;
}

/* The caller frees it. */
static char *axis_label(const struct column_spec *spec)
{
	if (spec->quantity == QUANTITY_NUMBER && spec->unit && *spec->unit)
		return xasprintf("%s (%s)", spec->title, spec->unit);
	return xstrdup(spec->spread_of ? spec->name : spec->title);
}

static void describe(struct plotter *plotter)
{
	struct chart *chart = plotter->chart;
	const struct table *table = plotter->table;
	const char *source = readable_source(table);
	chart->title =
		source ? xasprintf("%s: %s", table->title, path_base(source)) : xstrdup(table->title);
	chart->subtitle = write_subtitle(plotter);
	chart->value_label = axis_label(table_spec(table, plotter->value));
	chart->quantity = table_spec(table, plotter->value)->quantity;

	if (plotter->x != NOT_FOUND) {
		chart->category_label = axis_label(table_spec(table, plotter->x));
		chart->x_quantity = table_spec(table, plotter->x)->quantity;
	} else if (chart->kind == CHART_LINES && plotter->category_columns.count) {
		chart->category_label =
			xstrdup(table_spec(table, plotter->category_columns.items[0])->title);
	}
}

static bool has_distinct_file_names(const struct plotter *plotter)
{
	size_t file = table_column_in_role(plotter->table, ROLE_FILE);
	if (file == NOT_FOUND)
		return false;

	struct strpool names = {0};
	vec_each(row, plotter->rows)
		if (table_text(plotter->table, file, *row))
			strpool_add(&names, span_of(path_base(table_text(plotter->table, file, *row))));

	bool are_distinct = strpool_count(&names) == plotter_distinct(plotter, file, file);
	strpool_free(&names);
	return are_distinct;
}

static bool fill(struct plotter *plotter, struct error *err)
{
	if (!choose_kind(plotter, err) || !choose_scales(plotter, err) ||
	    !choose_value(plotter, plotter->options->column, err) || !choose_columns(plotter, err))
		return false;
	if (!plotter->rows->count)
		return fail(err, "no row is left to chart");

	plotter->has_distinct_file_names = has_distinct_file_names(plotter);
	plotter->companion = find_companion(plotter);
	if (plotter->chart->has_x)
		plot_points(plotter);
	else
		plot_categories(plotter);
	if (progress_cancelled(plotter->options->progress))
		return fail_as(err, ERROR_CANCELLED, "Cancelled.");

	describe(plotter);
	return true;
}

static bool chart_from_rows(struct chart *chart, const struct table *table, const struct rows *rows,
                            const struct plot_options *options, struct error *err)
{
	struct plotter plotter = {.chart = chart,
	                          .table = table,
	                          .rows = rows,
	                          .options = options,
	                          .readable = {.table = table},
	                          .x = NOT_FOUND};

	struct plot_options over_sweep = *options;
	if (table->chart.sweeps && !options->x && !options->kind && !options->series) {
		size_t swept = find_swept_parameter(&plotter);
		over_sweep.x = swept == NOT_FOUND ? NULL : table_spec(table, swept)->name;
		plotter.options = &over_sweep;
	}

	bool filled = fill(&plotter, err);

	readable_free(&plotter.readable);
	vec_free(&plotter.category_columns);
	vec_free(&plotter.series_columns);
	vec_free(&plotter.constant_columns);
	strpool_free(&plotter.categories);
	strpool_free(&plotter.series);
	return filled;
}

/* Each column of a pivot is a series, unless one of them is asked for. */
bool chart_from_selection(struct chart *chart, const struct selection *selection,
                          const struct plot_options *options, struct error *err)
{
	const struct table *table = selection->table;
	if (!table->chart.wide || options->column || !selection->rows.count)
		return chart_from_rows(chart, table, &selection->rows, options, err);

	struct table *long_form = table_unpivot(table, &selection->rows);
	struct rows rows = {0};
	for (size_t row = 0; row < long_form->row_count; row++)
		vec_add(&rows, (uint32_t)row);

	bool filled = chart_from_rows(chart, long_form, &rows, options, err);
	vec_free(&rows);
	table_free(long_form);
	return filled;
}

void plot_options_to_argv(const struct plot_options *options, struct strings *words)
{
	const struct {
		const char *flag, *value;
	} flags[] = {{"--column", options->column},
	             {"--kind", options->kind},
	             {"--x", options->x},
	             {"--series", options->series}};
	for (size_t i = 0; i < ARRAY_LEN(flags); i++) {
		if (flags[i].value) {
			strings_add(words, flags[i].flag);
			strings_add(words, flags[i].value);
		}
	}

	if (options->log_x)
		strings_add(words, "--log-x");
	if (options->linear_x)
		strings_add(words, "--linear-x");
	if (options->log_y)
		strings_add(words, "--log-y");
}

bool plot_to_file(const struct selection *selection, const struct plot_options *options,
                  const char *path, struct error *err)
{
	const struct pictures *pictures = &selection->table->chart_pictures;
	if (pictures->count && selection_is_whole(selection) && !options->column && !options->kind &&
	    !options->x && !options->series)
		return chart_write(&(struct chart){.pictures = pictures}, path, err);

	struct chart chart = {0};
	bool written =
		chart_from_selection(&chart, selection, options, err) && chart_write(&chart, path, err);
	chart_free(&chart);
	return written;
}

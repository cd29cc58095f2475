/* The lines that match a pattern, with a typed column for each capture. */
#include "miner/pattern.h"
#include "views/compare/diff_logs.h"
#include "views/logs/parameter_set.h"

enum { FILE_NAME, LINE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(3),
	[LINE] = LINE_COLUMN(1),
};

/* Captures of one name share a column, whichever pattern they are in. */
struct capture_column {
	enum quantity quantity;
	bool has_values;
	const char *last_text;
	size_t unit_column; /* or NOT_FOUND */
};

struct builder {
	struct idmap patterns;
	struct indexes first_places; /* by pattern, into `places` */
	struct indexes places;       /* for each capture of each pattern, its column */
	struct strpool names;
	VEC(struct capture_column) columns;
};

static size_t column_for(struct builder *builder, const struct regex *pattern, size_t capture)
{
	const char *given =
		regex_group_count(pattern) ? regex_group_name(pattern, capture + 1) : "text";
	bool taken =
		same_string(given, columns[FILE_NAME].name) || same_string(given, columns[LINE].name);

	for (size_t earlier = 0; given && earlier < capture; earlier++)
		taken |= same_string(given, regex_group_name(pattern, earlier + 1));

	char *name = given && !taken ? xstrdup(given)
	                             : xasprintf("%s%zu", given ? given : "capture", capture + 1);
	size_t id = strpool_add(&builder->names, span_of(name));
	free(name);

	if (id == builder->columns.count)
		vec_add(&builder->columns, (struct capture_column){.unit_column = NOT_FOUND});
	return id;
}

static const size_t *places_of(struct builder *builder, const struct regex *pattern)
{
	size_t id = idmap_add(&builder->patterns, KEY(pattern, 0, 0));

	if (id == builder->first_places.count) {
		vec_add(&builder->first_places, builder->places.count);
		for (size_t capture = 0; capture < pattern_width(pattern); capture++)
			vec_add(&builder->places, column_for(builder, pattern, capture));
	}
	return builder->places.items + builder->first_places.items[id];
}

/* A column is numeric only if every value is a number, and all have one kind of unit. */
static void note_value(struct capture_column *column, const char *text)
{
	long double value;
	enum quantity quantity;

	if (!text || text == column->last_text ||
	    (column->has_values && column->quantity == QUANTITY_TEXT))
		return;
	if (!parse_mined_number(span_of(text), &value, &quantity) ||
	    (column->has_values && quantity != column->quantity))
		quantity = QUANTITY_TEXT;

	column->quantity = quantity;
	column->has_values = true;
	column->last_text = text;
}

static void add_columns(struct builder *builder, struct table *table)
{
	for (size_t i = 0; i < builder->columns.count; i++) {
		struct column_spec spec = {.name = strpool_get(&builder->names, i).data,
		                           .quantity = builder->columns.items[i].quantity,
		                           .combine = COMBINE_MEAN,
		                           .priority = 2};

		if (spec.quantity == QUANTITY_TEXT) {
			spec.flags = COLUMN_KEY;
			spec.combine = COMBINE_NONE;
		} else if (table_column_flagged(table, COLUMN_MEASURE) == NOT_FOUND) {
			spec.flags = COLUMN_MEASURE;
		}
		table_add_column(table, &spec);
	}

	/* An export has plain numbers, and the capture's name does not say of what. */
	for (size_t i = 0; i < builder->columns.count; i++) {
		struct capture_column *column = &builder->columns.items[i];
		char *name = xasprintf("%s_unit", strpool_get(&builder->names, i).data);

		if (base_unit_name(column->quantity) && table_column_named(table, name) == NOT_FOUND)
			column->unit_column = table_add_column(
				table, &(struct column_spec){.name = name, .flags = COLUMN_UNSHOWN});
		free(name);
	}
}

static void put_row(struct builder *builder, struct table *table, const struct report *report,
                    const struct match_line *match)
{
	const size_t *places = places_of(builder, match->pattern);
	size_t width = pattern_width(match->pattern);

	table_add_row(table);
	table_put_text(table, FILE_NAME, report->path);
	table_put_number(table, LINE, match->line);

	for (size_t capture = 0; capture < width; capture++) {
		const struct capture_column *column = &builder->columns.items[places[capture]];
		const char *text = report->captures.items[match->first_capture + capture];
		long double value;
		enum quantity quantity;

		if (column->quantity == QUANTITY_TEXT) {
			table_put_text(table, COLUMNS + places[capture], text);
		} else if (parse_mined_number(span_of(text), &value, &quantity)) {
			table_put_number(table, COLUMNS + places[capture], value);
			if (column->unit_column != NOT_FOUND)
				table_put_text(table, column->unit_column, base_unit_name(quantity));
		}
	}
}

static int compare_lines(const void *a, const void *b)
{
	const struct match_line *x = *(const struct match_line *const *)a;
	const struct match_line *y = *(const struct match_line *const *)b;

	return x->line != y->line ? COMPARE(x->line, y->line) : COMPARE(x, y);
}

static void put_report(struct builder *builder, struct table *table, const struct report *report)
{
	VEC(const struct match_line *) matches = {0};

	vec_each(match, &report->matches)
		vec_add(&matches, match);
	if (builder->first_places.count > 1)
		vec_sort(&matches, compare_lines);

	vec_each(match, &matches)
		put_row(builder, table, report, *match);
	vec_free(&matches);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct builder builder = {0};

	table->reading_order = "line,file";
	table->chart.categories = "file,line";

	vec_each(report, &scope->model->reports) {
		vec_each(match, &(*report)->matches) {
			const size_t *places = places_of(&builder, match->pattern);
			for (size_t i = 0, width = pattern_width(match->pattern); i < width; i++)
				note_value(&builder.columns.items[places[i]],
				           (*report)->captures.items[match->first_capture + i]);
		}
	}

	add_columns(&builder, table);
	vec_each(report, &scope->model->reports)
		put_report(&builder, table, *report);
	text_addf(&table->summary, "%zu", table->row_count);

	idmap_free(&builder.patterns);
	vec_free(&builder.first_places);
	vec_free(&builder.places);
	strpool_free(&builder.names);
	vec_free(&builder.columns);
	return table;
}

static struct table *compare(struct comparison *comparison)
{
	static const struct log_diff diff = {.noun = "row"};
	return compare_logs(comparison, &diff);
}

static bool has_matches(const struct report *report)
{
	return report->matches.count;
}

static void why_empty(const struct scope *scope, struct error *err)
{
	if (!scope->pattern) {
		error_set(err, "the matches view needs --pattern REGEX");
		return;
	}

	vec_each(report, &scope->model->reports)
		if ((*report)->digest && !err->message)
			fail_digested_log(scope->view, *report, err);
	if (!err->message)
		error_set(err, "no line matches the pattern");
}

const struct view matches_view = {
	.name = "matches",
	.title = "Matches",
	.summary = "the log lines that match --pattern",
	.flags = VIEW_OF_PATTERN,
	.options = OPTION_LIST(LOG_DIFF_OPTIONS),
	.hints = "Enter log|m edit|w",
	.why_empty = why_empty,
	.report_has = has_matches,
	.build = build,
	.compare = compare,
};

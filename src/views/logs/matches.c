/* The lines that match a pattern, with a typed column for each capture. */
#include "miner/pattern.h"
#include "views/grouping.h"

enum { FILE_NAME, LINE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(3),
	[LINE] = LINE_COLUMN(1),
};

static enum number_status parse_capture(const char *text, long double *value,
                                        enum quantity *quantity)
{
	return quantity_parse(span_of(text), STYLE_POINT, SIZES_DECIMAL, value, quantity);
}

/* A column is numeric only if every value is a number, and all have one kind of unit. */
static enum quantity quantity_of(const struct model *model, size_t capture)
{
	enum quantity common = QUANTITY_TEXT, quantity;
	vec_each(report, &model->reports) {
		const char *previous = NULL;
		vec_each(match, &(*report)->matches) {
			const char *text = (*report)->captures.items[match->first_capture + capture];
			long double value;
			if (!text || text == previous)
				continue;
			if (parse_capture(text, &value, &quantity) != NUMBER_OK ||
			    (common != QUANTITY_TEXT && quantity != common))
				return QUANTITY_TEXT;
			common = quantity;
			previous = text;
		}
	}
	return common;
}

static void add_capture_column(struct table *table, const struct scope *scope, size_t capture)
{
	bool grouped = regex_group_count(scope->pattern);
	const char *given = grouped ? regex_group_name(scope->pattern, capture + 1) : "text";
	bool usable = given && table_column_named(table, given) == NOT_FOUND;
	char *name =
		usable ? xstrdup(given) : xasprintf("%s%zu", given ? given : "capture", capture + 1);
	struct column_spec spec = {
		.name = name, .quantity = quantity_of(scope->model, capture), .priority = 2};
	if (spec.quantity == QUANTITY_TEXT)
		spec.flags = COLUMN_KEY;
	else if (table_column_flagged(table, COLUMN_MEASURE) == NOT_FOUND)
		spec.flags = COLUMN_MEASURE;
	table_add_column(table, &spec);
	free(name);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t width = pattern_width(scope->pattern);
	table->reading_order = "line,file";
	table->chart.categories = "file,line";
	for (size_t capture = 0; capture < width; capture++)
		add_capture_column(table, scope, capture);
	vec_each(report, &scope->model->reports) {
		vec_each(match, &(*report)->matches) {
			table_add_row(table);
			table_put_text(table, FILE_NAME, (*report)->path);
			table_put_number(table, LINE, match->line);
			for (size_t capture = 0; capture < width; capture++) {
				const char *text = (*report)->captures.items[match->first_capture + capture];
				long double value;
				enum quantity quantity;
				if (table_spec(table, COLUMNS + capture)->quantity == QUANTITY_TEXT)
					table_put_text(table, COLUMNS + capture, text);
				else if (parse_capture(text, &value, &quantity) == NUMBER_OK)
					table_put_number(table, COLUMNS + capture, value);
			}
		}
	}
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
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
	.hints = "Enter log|m edit|w",
	.why_empty = why_empty,
	.report_has = has_matches,
	.build = build,
};

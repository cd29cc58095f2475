/* A benchmark history, with each kernel's trend and largest step. */
#include "views/display/sparkline.h"
#include "views/metrics/cost_columns.h"

enum { SPARK_WIDTH = 16 };
enum { COMMIT, TARGET, COLUMNS };
enum trend_column { TREND, STEP_AT, STEP, TREND_COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[COMMIT] = {.name = "commit",
                .title = "Commit",
                .flags = COLUMN_HASH,
                .priority = 1,
                .role = ROLE_IDENTITY},
	[TARGET] = {.name = "cc", .title = "CC", .priority = 1, .role = ROLE_IDENTITY},
};

static const struct column_spec trend_columns[TREND_COLUMNS] = {
	[TREND] = {.name = "trend", .title = "Trend", .flags = COLUMN_EXTRA, .priority = 2},
	[STEP_AT] = {.name = "largest_step",
                 .title = "Jump at",
                 .flags = COLUMN_EXTRA | COLUMN_HASH,
                 .priority = 3},
	[STEP] = {.name = "largest_step_pct",
              .title = "Jump",
              .quantity = QUANTITY_PERCENT,
              .flags = COLUMN_EXTRA | COLUMN_SIGNED,
              .priority = 3},
};

/* One kernel on one target, over the commits. Without commits, over the targets. */
struct trend {
	struct doubles costs;
	const char *step_at;
	double step, step_pct;
	struct text spark;
};

static void extend(struct trend *trend, const struct history_entry *entry)
{
	double cost = entry->figures[COST_RECIPROCAL],
		   previous = trend->costs.count ? *vec_last(&trend->costs) : NAN;
	if (fabs(cost - previous) > trend->step) {
		trend->step = fabs(cost - previous);
		trend->step_pct = 100 * (cost - previous) / previous;
		trend->step_at = entry->commit ? entry->commit : entry->cc;
	}
	vec_add(&trend->costs, cost);
}

static void add_report(struct table *table, const struct report *report, size_t first_trend)
{
	struct idmap ids = {0};
	VEC(struct trend) trends = {0};
	struct indexes places = {0};
	vec_each(entry, &report->history) {
		size_t id = *vec_push(
			&places, idmap_add(&ids, KEY(entry->name, entry->commit ? entry->cc : NULL, 0)));
		if (id == trends.count)
			vec_add(&trends, (struct trend){.step_pct = NAN});
		extend(&trends.items[id], entry);
	}
	vec_each(trend, &trends)
		sparkline(&trend->spark, trend->costs.items, trend->costs.count, SPARK_WIDTH);
	for (size_t i = 0; i < places.count; i++) {
		const struct history_entry *entry = &report->history.items[i];
		const struct trend *trend = &trends.items[places.items[i]];
		table_add_row(table);
		table_put_text(table, COMMIT, entry->commit);
		table_put_text(table, TARGET, entry->cc);
		put_costs(table, COLUMNS, entry->set, entry->name, entry->figures);
		table_put_span(table, first_trend + TREND, text_span(&trend->spark));
		table_put_text(table, first_trend + STEP_AT, trend->step_at);
		table_put_number(table, first_trend + STEP, trend->step_pct);
	}
	vec_each(trend, &trends) {
		vec_free(&trend->costs);
		text_free(&trend->spark);
	}
	vec_free(&trends);
	vec_free(&places);
	idmap_free(&ids);
}

static void choose_chart(struct table *table)
{
	if (table_column_varies(table, COMMIT))
		table->chart =
			(struct chart_layout){.kind = CHART_LINES, .categories = "commit", .series = "name,cc"};
	else if (table_column_varies(table, TARGET))
		table->chart =
			(struct chart_layout){.kind = CHART_LINES, .categories = "cc", .series = "name"};
	else
		table->chart = (struct chart_layout){.categories = "name", .series = "set"};
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	add_cost_columns(table);
	size_t first_trend = table->columns.count;
	for (size_t i = 0; i < TREND_COLUMNS; i++)
		table_add_column(table, &trend_columns[i]);
	vec_each(report, &scope->model->reports)
		add_report(table, *report, first_trend);
	choose_chart(table);
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool has_history(const struct report *report)
{
	return report->history.count;
}

const struct view history_view = {
	.name = "history",
	.title = "History",
	.summary = "cost per event, commit by commit",
	.report_has = has_history,
	.build = build,
};

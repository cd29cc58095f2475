/* The diff of the timing views. */
#include "analysis/pairing.h"
#include "views/compare/comparison.h"

enum {
	NAME,
	STATUS,
	BASE_TOTAL,
	NEW_TOTAL,
	DELTA,
	FROM_SPEED,
	FROM_CALLS,
	BASE_CALLS,
	NEW_CALLS,
	BASE_AVERAGE,
	NEW_AVERAGE,
	CHANGE,
	CHANGE_LOW,
	CHANGE_HIGH,
	P_VALUE,
	SET,
	TOTAL_CHANGE,
	COLUMNS,
};

static const struct column_spec columns[COLUMNS] = {
	[NAME] = KERNEL_COLUMN,
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 1},
	[BASE_TOTAL] = {.name = "base_total_ns",
                    .title = "Base total",
                    .quantity = QUANTITY_TIME,
                    .priority = 10,
                    .combine = COMBINE_SUM},
	[NEW_TOTAL] = {.name = "new_total_ns",
                   .title = "New total",
                   .quantity = QUANTITY_TIME,
                   .priority = 10,
                   .combine = COMBINE_SUM},
	[DELTA] = {.name = "delta_ns",
               .title = "Δ total",
               .quantity = QUANTITY_TIME,
               .flags = COLUMN_SIGNED | COLUMN_MEASURE,
               .priority = 2,
               .combine = COMBINE_SUM},
	[FROM_SPEED] = {.name = "from_speed_ns",
                    .title = "From speed",
                    .quantity = QUANTITY_TIME,
                    .flags = COLUMN_SIGNED,
                    .priority = 8,
                    .combine = COMBINE_SUM},
	[FROM_CALLS] = {.name = "from_calls_ns",
                    .title = "From calls",
                    .quantity = QUANTITY_TIME,
                    .flags = COLUMN_SIGNED,
                    .priority = 8,
                    .combine = COMBINE_SUM},
	[BASE_CALLS] = {.name = "base_calls",
                    .title = "Base calls",
                    .quantity = QUANTITY_COUNT,
                    .priority = 11,
                    .combine = COMBINE_SUM},
	[NEW_CALLS] = {.name = "new_calls",
                   .title = "New calls",
                   .quantity = QUANTITY_COUNT,
                   .priority = 11,
                   .combine = COMBINE_SUM},
	[BASE_AVERAGE] = {.name = "base_avg_ns",
                      .title = "Base avg",
                      .quantity = QUANTITY_TIME,
                      .priority = 3,
                      .combine = COMBINE_MEAN,
                      .weight = "base_calls"},
	[NEW_AVERAGE] = {.name = "new_avg_ns",
                     .title = "New avg",
                     .quantity = QUANTITY_TIME,
                     .priority = 3,
                     .combine = COMBINE_MEAN,
                     .weight = "new_calls"},
	[CHANGE] = {.name = "avg_change_pct",
                .title = "Change",
                .quantity = QUANTITY_PERCENT,
                .flags = COLUMN_SIGNED,
                .priority = 1},
	[CHANGE_LOW] = {.name = "change_low_pct",
                    .title = "Low",
                    .quantity = QUANTITY_PERCENT,
                    .flags = COLUMN_SIGNED,
                    .priority = 6},
	[CHANGE_HIGH] = {.name = "change_high_pct",
                     .title = "High",
                     .quantity = QUANTITY_PERCENT,
                     .flags = COLUMN_SIGNED,
                     .priority = 6},
	[P_VALUE] = {.name = "p_value", .title = "p", .quantity = QUANTITY_NUMBER, .priority = 7},
	[SET] = {.name = "set",
             .title = "Set",
             .flags = COLUMN_EXTRA | COLUMN_CONTEXT,
             .priority = 2,
             .role = ROLE_SET},
	[TOTAL_CHANGE] = {.name = "total_change_pct",
                      .title = "Total change",
                      .quantity = QUANTITY_PERCENT,
                      .flags = COLUMN_EXTRA | COLUMN_SIGNED},
};

struct figures {
	bool present;
	double total, calls, average, share_pct;
};

struct diff_row {
	char *name;
	const char *set, *variant;
	struct figures sides[SIDES];
};

struct diff_rows {
	VEC(struct diff_row) rows;
	struct trials trials; /* one for each row */
	size_t pair;          /* being added; two programs need not be equally noisy */
	bool by_total;
};

static struct figures measure(struct diff_rows *diff, enum side side, const struct tally *tally,
                              const struct tally_row *row)
{
	if (!row)
		return (struct figures){.total = NAN, .calls = NAN, .average = NAN, .share_pct = NAN};
	struct row_statistics statistics = tally_statistics(row);
	struct run_share share;
	for (size_t cursor = 0; tally_next_share(row, &cursor, &share);)
		trial_add(vec_last(&diff->trials), side,
		          (double)(diff->by_total ? share.total : share.timed_total / share.timed_calls));
	return (struct figures){
		.present = true,
		.total = (double)moments_mean(&statistics.totals),
		.calls = (double)moments_mean(&statistics.calls),
		.average = (double)statistics.average,
		.share_pct =
			(double)(100 * moments_sum(&statistics.totals) / moments_sum(&tally->run_totals)),
	};
}

static const struct tally_row *row_at(const struct tally *tally, size_t index)
{
	return index < tally->rows.count ? &tally->rows.items[index] : NULL;
}

static void add_row(struct diff_rows *diff, const char *set, const struct tally tallies[SIDES],
                    const struct row_pair *pair)
{
	const struct tally_row *base = row_at(&tallies[BASE], pair->rows[BASE]);
	const struct tally_row *new = row_at(&tallies[NEW], pair->rows[NEW]);
	const struct tally_row *named = new ? new : base;
	vec_add(&diff->trials, (struct trial){.pool = diff->pair});
	struct diff_row row = {.name = xstrdup(named->label), .set = set, .variant = named->variant};
	row.sides[BASE] = measure(diff, BASE, &tallies[BASE], base);
	row.sides[NEW] = measure(diff, NEW, &tallies[NEW], new);
	vec_add(&diff->rows, row);
}

static void add_pair(struct diff_rows *diff, struct comparison *comparison,
                     const struct set_pair *pair)
{
	enum part_kind kind = comparison->scopes[BASE]->view->kind;
	struct matching matching =
		scope_matching(comparison->scopes[BASE], &pair->sets[BASE]->runs, kind);
	struct tally tallies[SIDES];
	struct pairing pairing = {.progress = comparison->scopes[BASE]->progress};

	tally_survey(&matching, &pair->sets[NEW]->runs, kind);
	for (enum side side = BASE; side < SIDES; side++) {
		struct tally *tally = &tallies[side];
		tally_make(tally, &matching, &pair->sets[side]->runs, kind);
		comparison->totals[side] += tally->run_totals.count ? moments_mean(&tally->run_totals) : 0;
		vec_each(row, &tally->rows)
			pairing_add(&pairing, side, row->name, row->identity);
	}

	struct row_pairs rows =
		pairing_finish(&pairing, kind == PART_KERNELS && matching.group == GROUP_NAME);
	vec_each(row, &rows)
		add_row(diff, pair->sets[NEW]->name, tallies, row);

	vec_free(&rows);
	tally_free(&tallies[BASE]);
	tally_free(&tallies[NEW]);
	matching_free(&matching);
}

static double delta_of(const struct diff_row *row)
{
	return (row->sides[NEW].present ? row->sides[NEW].total : 0) -
	       (row->sides[BASE].present ? row->sides[BASE].total : 0);
}

static double change_pct(double base, double new)
{
	return base == new ? 0 : 100 * (new - base) / base;
}

static void put_row(struct table *table, struct comparison *comparison, const struct diff_row *row,
                    const struct trial *trial)
{
	const struct figures *base = &row->sides[BASE], *new = &row->sides[NEW];
	double of_average = change_pct(base->average, new->average),
		   of_total = change_pct(base->total, new->total);
	double from_speed =
		base->present && new->present ? (new->average - base->average) * new->calls : 0;
	double from_calls = base->calls == new->calls ? 0 : delta_of(row) - from_speed;
	struct change change = {
		.row = table->row_count,
		.on_side = {base->present, new->present},
		.pct = comparison->options->by_total ? of_total : of_average,
		.p_value = trial->p_value,
		.share_pct = fmax(base->share_pct, new->share_pct),
	};
	const double numbers[COLUMNS] = {
		[BASE_TOTAL] = base->total,    [NEW_TOTAL] = new->total,
		[DELTA] = delta_of(row),       [FROM_SPEED] = delta_of(row) - from_calls,
		[FROM_CALLS] = from_calls,     [BASE_CALLS] = base->calls,
		[NEW_CALLS] = new->calls,      [BASE_AVERAGE] = base->average,
		[NEW_AVERAGE] = new->average,  [CHANGE] = of_average,
		[CHANGE_LOW] = trial->low_pct, [CHANGE_HIGH] = trial->high_pct,
		[P_VALUE] = trial->p_value,
	};
	table_add_row(table);
	table_put_text(table, NAME, row->name);
	table_put_text(table, STATUS, judge_change(comparison, &change));
	for (size_t column = BASE_TOTAL; column <= P_VALUE; column++)
		table_put_number(table, column, numbers[column]);
	table_put_text(table, SET, row->set);
	table_put_number(table, TOTAL_CHANGE, of_total);
	put_variant(table, COLUMNS, options_group(comparison->scopes[BASE]->options), row->variant);
}

static struct table *make_table(const struct comparison *comparison)
{
	struct table *table = table_new("Diff", columns, COLUMNS);
	table->reading_order =
		"name,set,launch,grid,block,status,total_change_pct,avg_change_pct,change_low_pct,change_high_pct,base_avg_ns,new_avg_ns,delta_ns,p_value,from_speed_ns,from_calls_ns";
	table->chart = (struct chart_layout){
		.categories = "name,grid,block,launch", .series = "set", .summarised = true};

	add_variant_columns(table, options_group(comparison->scopes[BASE]->options));
	if (comparison->scopes[BASE]->view->kind != PART_KERNELS)
		table->columns.items[NAME].spec.flags = COLUMN_KEY | COLUMN_LABEL;
	table->columns.items[TOTAL_CHANGE].spec.priority = comparison->options->by_total;
	return table;
}

struct table *compare_times(struct comparison *comparison)
{
	struct diff_rows diff = {.by_total = comparison->options->by_total};
	struct ranking order = {0};
	bool in_common = false;
	for (; diff.pair < comparison->pairs.count; diff.pair++)
		add_pair(&diff, comparison, &comparison->pairs.items[diff.pair]);
	trials_judge(&diff.trials);
	for (size_t i = 0; i < diff.rows.count; i++) {
		const struct diff_row *row = &diff.rows.items[i];
		bool compared = !isnan(row->sides[BASE].total) && !isnan(row->sides[NEW].total);
		in_common |= compared;
		comparison->untested |= compared && row->sides[BASE].total > 0 &&
		                        row->sides[NEW].total > 0 && isnan(diff.trials.items[i].p_value);
		vec_add(&order, (struct weighted){.index = i, .weight = fabs(delta_of(row))});
	}
	ranking_sort(&order);
	struct table *table = in_common ? make_table(comparison) : NULL;
	vec_each(place, &order) {
		if (table)
			put_row(table, comparison, &diff.rows.items[place->index],
			        &diff.trials.items[place->index]);
		free(diff.rows.items[place->index].name);
	}
	vec_free(&order);
	vec_free(&diff.rows);
	vec_free(&diff.trials);
	return table;
}

#include "views/compare/timed_rows.h"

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
	BASE_NAME,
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
	[BASE_NAME] = {.name = "base_name",
                   .title = "Was",
                   .flags = COLUMN_EXTRA | COLUMN_KERNEL,
                   .priority = 4},
};

size_t timed_rows_add(struct timed_rows *rows, const struct set_pair *pair, const char *name)
{
	struct timed_row row = {.name = strpool_intern(&rows->names, span_of(name)), .pair = pair};
	row.sides[BASE].share_pct = row.sides[NEW].share_pct = NAN;
	vec_add(rows, row);

	/* Two programs need not be equally noisy. */
	vec_add(&rows->trials, (struct trial){.pool = (size_t)(pair - rows->comparison->pairs.items)});
	return rows->count - 1;
}

static double gpus_behind(const struct timed_rows *rows, const struct timed_row *row,
                          enum side side)
{
	if (!rows->adds_up_gpus || !row->pair->other_gpus)
		return 1;
	return (double)moments_mean(&row->pair->results[side].gpus);
}

void timed_rows_observe(struct timed_rows *rows, size_t row, enum side side,
                        const struct run_share *share)
{
	struct timed_side *figures = &rows->items[row].sides[side];
	figures->present = true;
	moments_add(&figures->totals, share->total);
	moments_add(&figures->calls, share->calls);
	figures->timed_total += share->timed_total;
	figures->timed_calls += share->timed_calls;

	long double judged = share->timed_total / share->timed_calls;
	if (rows->by_total)
		judged = share->total / gpus_behind(rows, &rows->items[row], side);
	trial_add(&rows->trials.items[row], side, (double)judged);
}

static double total_of(const struct timed_row *row, enum side side)
{
	return (double)moments_mean(&row->sides[side].totals);
}

static double calls_of(const struct timed_row *row, enum side side)
{
	return (double)moments_mean(&row->sides[side].calls);
}

static double average_of(const struct timed_row *row, enum side side)
{
	const struct timed_side *figures = &row->sides[side];
	return figures->timed_calls > 0 ? (double)(figures->timed_total / figures->timed_calls) : NAN;
}

bool timed_row_is_matched(const struct timed_row *row)
{
	return row->sides[BASE].totals.count && row->sides[NEW].totals.count;
}

double timed_row_delta(const struct timed_row *row)
{
	double base = row->sides[BASE].present ? total_of(row, BASE) : 0;
	double new = row->sides[NEW].present ? total_of(row, NEW) : 0;
	return new - base;
}

double timed_row_from_speed(const struct timed_row *row)
{
	if (!row->sides[BASE].present || !row->sides[NEW].present)
		return 0;
	if (calls_of(row, BASE) == calls_of(row, NEW))
		return timed_row_delta(row);
	return (average_of(row, NEW) - average_of(row, BASE)) * calls_of(row, NEW);
}

struct table *timed_rows_start_table(struct timed_rows *rows)
{
	bool in_common = false;
	trials_judge(&rows->trials);
	for (size_t i = 0; i < rows->count; i++) {
		const struct timed_row *row = &rows->items[i];
		in_common |= timed_row_is_matched(row);
		if (total_of(row, BASE) > 0 && total_of(row, NEW) > 0 &&
		    isnan(rows->trials.items[i].p_value))
			rows->comparison->untested = true;
	}
	if (!in_common)
		return NULL;

	struct table *table = table_new("Diff", columns, COLUMNS);
	table->reading_order = "name,set,launch,grid,block,status,total_change_pct,avg_change_pct,"
						   "change_low_pct,change_high_pct,base_avg_ns,new_avg_ns,delta_ns,"
						   "p_value,from_speed_ns,from_calls_ns";
	table->chart = (struct chart_layout){
		.categories = "name,grid,block,launch", .series = "set", .summarised = true};
	table->columns.items[TOTAL_CHANGE].spec.priority = rows->by_total;
	return table;
}

static double change_pct(double base, double new)
{
	return base == new ? 0 : 100 * (new - base) / base;
}

static const char *judge_row(struct timed_rows *rows, size_t index, size_t place)
{
	const struct timed_row *row = &rows->items[index];
	struct change change = {
		.row = place,
		.on_side = {row->sides[BASE].present, row->sides[NEW].present},
		.no_gain = row->pair->other_gpus || row->pair->other_ranks,
		.pct = change_pct(average_of(row, BASE), average_of(row, NEW)),
		.p_value = rows->trials.items[index].p_value,
		.share_pct = fmax(row->sides[BASE].share_pct, row->sides[NEW].share_pct),
	};
	if (rows->by_total)
		change.pct = change_pct(total_of(row, BASE) / gpus_behind(rows, row, BASE),
		                        total_of(row, NEW) / gpus_behind(rows, row, NEW));
	return judge_change(rows->comparison, &change);
}

void timed_rows_put(struct timed_rows *rows, size_t index, struct table *table)
{
	const struct timed_row *row = &rows->items[index];
	const struct trial *trial = &rows->trials.items[index];

	table_add_row(table);
	table_put_text(table, NAME, row->name);
	table_put_text(table, BASE_NAME, row->base_name);
	table_put_text(table, SET, row->pair->sets[NEW]->name);
	if (!row->sides[BASE].present && !row->sides[NEW].present)
		return;

	for (enum side side = BASE; side < SIDES; side++) {
		table_put_number(table, BASE_TOTAL + side, total_of(row, side));
		table_put_number(table, BASE_CALLS + side, calls_of(row, side));
		table_put_number(table, BASE_AVERAGE + side, average_of(row, side));
	}

	table_put_text(table, STATUS, judge_row(rows, index, table->row_count - 1));
	table_put_number(table, DELTA, timed_row_delta(row));
	table_put_number(table, FROM_SPEED, timed_row_from_speed(row));
	table_put_number(table, FROM_CALLS, timed_row_delta(row) - timed_row_from_speed(row));
	table_put_number(table, CHANGE, change_pct(average_of(row, BASE), average_of(row, NEW)));
	table_put_number(table, TOTAL_CHANGE, change_pct(total_of(row, BASE), total_of(row, NEW)));

	table_put_number(table, CHANGE_LOW, trial->low_pct);
	table_put_number(table, CHANGE_HIGH, trial->high_pct);
	table_put_number(table, P_VALUE, trial->p_value);
}

struct ranking timed_rows_rank(const struct timed_rows *rows)
{
	struct ranking order = {0};
	for (size_t i = 0; i < rows->count; i++)
		vec_add(&order,
		        (struct weighted){.index = i, .weight = fabs(timed_row_delta(&rows->items[i]))});
	ranking_sort(&order);
	return order;
}

void timed_rows_free(struct timed_rows *rows)
{
	vec_free(rows);
	vec_free(&rows->trials);
	strpool_free(&rows->names);
}

struct column_spec *spec_named(struct table *table, const char *name)
{
	return &table->columns.items[table_column_named(table, name)].spec;
}

void show_totals_only(struct table *table, const char *base_title, const char *new_title)
{
	static const size_t hidden[] = {FROM_SPEED, FROM_CALLS, BASE_AVERAGE, NEW_AVERAGE, CHANGE};
	struct column *all = table->columns.items;

	for (size_t i = 0; i < ARRAY_LEN(hidden); i++) {
		all[hidden[i]].spec.flags |= COLUMN_UNSHOWN;
		all[hidden[i]].spec.priority = 0;
	}
	for (enum side side = BASE; side < SIDES; side++) {
		all[BASE_TOTAL + side].spec.title = side == BASE ? base_title : new_title;
		all[BASE_TOTAL + side].spec.priority = 3;
		all[BASE_CALLS + side].spec.flags |= COLUMN_CONTEXT;
	}

	all[DELTA].spec.title = "Δ";
	all[TOTAL_CHANGE].spec.title = "Change";
	show_column(table, TOTAL_CHANGE);
	table->reading_order =
		"name,set,status,total_change_pct,delta_ns,delta_cpu_ns,base_total_ns,new_total_ns";
}

/* The diff of tuning logs. Problems are matched on their label and how often it came before. */
#include "views/compare/comparison.h"
#include "views/logs/tuning.h"

enum { PROBLEM, STATUS, BASE_TIME, NEW_TIME, DELTA, CHANGE, BASE_KERNEL, NEW_KERNEL, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[PROBLEM] = {.name = "problem",
                 .title = "Problem",
                 .flags = COLUMN_KEY | COLUMN_LABEL,
                 .priority = 1,
                 .role = ROLE_IDENTITY},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 1},
	[BASE_TIME] = {.name = "base_ns",
                   .title = "Base",
                   .quantity = QUANTITY_TIME,
                   .priority = 2,
                   .combine = COMBINE_SUM},
	[NEW_TIME] = {.name = "new_ns",
                  .title = "New",
                  .quantity = QUANTITY_TIME,
                  .priority = 2,
                  .combine = COMBINE_SUM},
	[DELTA] = {.name = "delta_ns",
               .title = "Δ",
               .quantity = QUANTITY_TIME,
               .flags = COLUMN_SIGNED | COLUMN_MEASURE,
               .priority = 3,
               .combine = COMBINE_SUM},
	[CHANGE] = {.name = "change_pct",
                .title = "Change",
                .quantity = QUANTITY_PERCENT,
                .flags = COLUMN_SIGNED,
                .priority = 1},
	[BASE_KERNEL] = {.name = "base_kernel",
                     .title = "Base kernel",
                     .flags = TUNED_KERNEL,
                     .priority = 5},
	[NEW_KERNEL] = {.name = "new_kernel",
                    .title = "New kernel",
                    .flags = TUNED_KERNEL,
                    .priority = 4},
};

struct problem_pair {
	const struct problem *sides[SIDES];
	const char *label;
	size_t occurrence;
};

struct problem_pairs {
	VEC_FIELDS(struct problem_pair);
};

static struct problem_pairs pair_problems(struct comparison *comparison)
{
	struct problem_pairs pairs = {0};
	struct strpool labels = {0};
	struct idmap ids = {0};
	for (size_t side = 0; side < SIDES; side++) {
		struct placed_problems problems = problems_in_order(comparison->scopes[side]->model);
		struct indexes counts = {0};
		vec_each(placed, &problems) {
			const struct problem *problem = placed->problem;
			size_t label = strpool_add(&labels, span_of(problem->label));
			while (counts.count <= label)
				vec_add(&counts, 0);
			size_t id = idmap_add(&ids, KEY(label, counts.items[label]++, 0));
			if (id == pairs.count)
				vec_add(&pairs, (struct problem_pair){.label = problem->label,
				                                      .occurrence = counts.items[label]});
			pairs.items[id].sides[side] = problem;
			comparison->totals[side] += fmax(outcome_in_use(problem)->time_ns, 0);
		}
		vec_free(&counts);
		vec_free(&problems);
	}
	strpool_free(&labels);
	idmap_free(&ids);
	return pairs;
}

static double time_of(const struct problem *problem)
{
	return problem ? outcome_in_use(problem)->time_ns : NAN;
}

static double delta_of(const struct problem_pair *pair)
{
	return (pair->sides[NEW] ? time_of(pair->sides[NEW]) : 0) -
	       (pair->sides[BASE] ? time_of(pair->sides[BASE]) : 0);
}

static void put_row(struct table *table, struct comparison *comparison,
                    const struct problem_pair *pair)
{
	double base = time_of(pair->sides[BASE]), new = time_of(pair->sides[NEW]);
	struct change change = {
		.row = table->row_count,
		.on_side = {pair->sides[BASE], pair->sides[NEW]},
		.p_value = NAN,
		.pct = base == new || (isnan(base) && isnan(new)) ? 0 : 100 * (new - base) / base,
		.share_pct = 100 * fmax(base / (double)comparison->totals[BASE],
	                            new / (double)comparison->totals[NEW]),
	};
	char *label = pair->label ? xstrdup(pair->label) : xasprintf("#%zu", pair->occurrence);
	table_add_row(table);
	table_put_text(table, PROBLEM, label);
	table_put_text(table, STATUS, judge_change(comparison, &change));
	table_put_number(table, DELTA, delta_of(pair));
	table_put_number(table, CHANGE, isnan(base) ? NAN : change.pct);
	for (size_t side = 0; side < SIDES; side++) {
		table_put_number(table, BASE_TIME + side, time_of(pair->sides[side]));
		table_put_text(table, BASE_KERNEL + side,
		               pair->sides[side] ? outcome_in_use(pair->sides[side])->name : NULL);
	}
	free(label);
}

struct table *compare_tuning(struct comparison *comparison)
{
	struct problem_pairs pairs = pair_problems(comparison);
	struct ranking order = {0};
	bool in_common = false;
	for (size_t i = 0; i < pairs.count; i++) {
		in_common |= !isnan(time_of(pairs.items[i].sides[BASE])) &&
		             !isnan(time_of(pairs.items[i].sides[NEW]));
		vec_add(&order, (struct weighted){.index = i, .weight = fabs(delta_of(&pairs.items[i]))});
	}
	ranking_sort(&order);
	struct table *table = in_common ? table_new("Diff", columns, COLUMNS) : NULL;
	if (table)
		table->chart.summarised = true;
	for (size_t i = 0; table && i < order.count; i++)
		put_row(table, comparison, &pairs.items[order.items[i].index]);
	comparison->untested = true;
	vec_free(&order);
	vec_free(&pairs);
	return table;
}

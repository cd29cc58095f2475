#include "views/metrics/cost_columns.h"

enum { SET, NAME, FIGURES };

static const struct column_spec columns[FIGURES + COST_FIGURES] = {
	[SET] = SET_COLUMN,
	[NAME] = {.name = "name",
              .title = "Name",
              .flags = COLUMN_KEY | COLUMN_LABEL,
              .priority = 1,
              .role = ROLE_IDENTITY},
	[FIGURES + COST_EVENTS] = {.name = "events",
                               .title = "Events",
                               .quantity = QUANTITY_COUNT,
                               .priority = 7,
                               .combine = COMBINE_SAME},
	[FIGURES + COST_THROUGHPUT] = {.name = "throughput",
                                   .title = "Events/s",
                                   .quantity = QUANTITY_NUMBER,
                                   .priority = 6},
	[FIGURES + COST_THROUGHPUT_SD] = {.name = "throughput_sd",
                                      .title = "±",
                                      .quantity = QUANTITY_NUMBER,
                                      .spread_of = "throughput",
                                      .priority = 9},
	[FIGURES + COST_RECIPROCAL] = {.name = "rec_throughput_ns",
                                   .title = "Per event",
                                   .quantity = QUANTITY_TIME,
                                   .flags = COLUMN_MEASURE,
                                   .priority = 1,
                                   .combine = COMBINE_SUM},
	[FIGURES + COST_RECIPROCAL_SD] = {.name = "rec_throughput_sd_ns",
                                      .title = "±",
                                      .quantity = QUANTITY_TIME,
                                      .spread_of = "rec_throughput_ns",
                                      .priority = 4},
	[FIGURES + COST_LATENCY] = {.name = "latency_ns",
                                .title = "Latency",
                                .quantity = QUANTITY_TIME,
                                .priority = 5,
                                .combine = COMBINE_SUM},
	[FIGURES + COST_LATENCY_SD] = {.name = "latency_sd_ns",
                                   .title = "±",
                                   .quantity = QUANTITY_TIME,
                                   .spread_of = "latency_ns",
                                   .priority = 8},
};

size_t add_cost_columns(struct table *table)
{
	size_t first = table->columns.count;
	for (size_t i = 0; i < ARRAY_LEN(columns); i++)
		table_add_column(table, &columns[i]);
	table->reading_order =
		"name,set,commit,cc,rec_throughput_ns,rec_throughput_sd_ns,trend,largest_step,largest_step_pct";
	return first;
}

void put_costs(struct table *table, size_t first, const char *set, const char *name,
               const double figures[COST_FIGURES])
{
	table_put_text(table, first + SET, set);
	table_put_text(table, first + NAME, name);
	for (size_t figure = 0; figure < COST_FIGURES; figure++)
		table_put_number(table, first + FIGURES + figure, figures[figure]);
}

/* The diff of each GPU's time: in a step where both sides have steps, and else over the span. */
#include "analysis/trace/activity.h"
#include "views/compare/timed_rows.h"

enum figure { COMPUTE, EXPOSED_COMM, EXPOSED_COPY, IDLE, FIGURES };

static const char *const figure_names[FIGURES] = {"busy_compute_ns", "exposed_comm_ns",
                                                  "exposed_copy_ns", "idle_ns"};

static const struct {
	const char *noun, *column, *title;
} figure_words[FIGURES] = {
	[COMPUTE] = {"computing time", "delta_busy_compute_ns", "Δ computing"},
	[EXPOSED_COMM] = {"exposed communication", "delta_exposed_comm_ns", "Δ comm only"},
	[EXPOSED_COPY] = {"exposed copies", "delta_exposed_copy_ns", "Δ copy only"},
	[IDLE] = {"idle time", "delta_idle_ns", "Δ idle"},
};

struct gpu {
	struct moments figures[SIDES][FIGURES];
};

struct builder {
	struct timed_rows rows;
	VEC(struct gpu) gpus; /* one for each row */
	struct idmap ids;     /* of the rows */
	size_t judged;        /* an enum figure */
};

/* Ranks meet in their order, as their files are named for a job or a process too. */
static size_t row_of(struct builder *builder, const struct set_pair *pair, size_t rank,
                     const struct run *run, const struct device *device, bool is_alone)
{
	bool by_rank = pair->sets[BASE]->ranked || pair->sets[NEW]->ranked;
	size_t row = idmap_add(&builder->ids, KEY(pair, rank, is_alone ? 0 : device->number));
	if (row < builder->rows.count)
		return row;

	struct text name = {0};
	text_addf(&name, "%s%sGPU", by_rank ? run->name : "", by_rank ? " " : "");
	if (device->number != UNKNOWN)
		text_addf(&name, " %lld", (long long)device->number);

	timed_rows_add(&builder->rows, pair, text_str(&name));
	vec_add(&builder->gpus, (struct gpu){0});
	text_free(&name);
	return row;
}

static void observe(struct builder *builder, size_t row, enum side side,
                    const struct time_split *split, double steps)
{
	const double figures[FIGURES] = {split->compute / steps, split->exposed_comm / steps,
	                                 split->exposed_copy / steps, split->idle / steps};
	for (size_t i = 0; i < FIGURES; i++)
		moments_add(&builder->gpus.items[row].figures[side][i], figures[i]);

	double judged = figures[builder->judged];
	timed_rows_observe(
		&builder->rows, row, side,
		&(struct run_share){.total = judged, .calls = 1, .timed_total = judged, .timed_calls = 1});
	builder->rows.items[row].sides[side].share_pct =
		100 * judged /
		(figures[COMPUTE] + figures[EXPOSED_COMM] + figures[EXPOSED_COPY] + figures[IDLE]);
}

static void add_run(struct builder *builder, const struct set_pair *pair, enum side side,
                    size_t index)
{
	const struct scope *scope = builder->rows.comparison->scopes[side];
	struct run run = *pair->sets[side]->runs.items[index];
	struct periods periods = {0};
	double count = 1;

	if (all_have_steps(builder->rows.comparison)) {
		struct steps steps;
		run_counted_steps(&run, &scope->filter, scope->categories, &steps);
		vec_each(step, &steps)
			vec_add(&periods, step->time);
		steps_free(&steps);

		periods_merge(&periods);
		run.periods = &periods;
		count = pair->results[side].runs.items[index].count;
	}

	struct run_devices devices = run_devices(&run, scope->categories);
	size_t rank = pair->sets[side]->ranked ? index : 0;
	/* A job's only GPU may have another number each time. */
	bool is_alone = devices.devices.count == 1 && !pair->other_gpus;

	vec_each(each, &devices.devices)
		if (count > 0)
			observe(builder, row_of(builder, pair, rank, &run, &each->device, is_alone), side,
			        &each->split, count);

	vec_free(&devices.devices);
	vec_free(&periods);
}

static void fill_table(struct builder *builder, struct table *table)
{
	size_t first = table->columns.count;
	for (size_t i = 0; i < FIGURES; i++)
		table_add_column(table, &(struct column_spec){.name = figure_words[i].column,
		                                              .title = figure_words[i].title,
		                                              .quantity = QUANTITY_TIME,
		                                              .flags = COLUMN_SIGNED,
		                                              .priority = i == builder->judged ? 0 : 4,
		                                              .combine = COMBINE_SUM});

	struct ranking order = timed_rows_rank(&builder->rows);
	vec_each(place, &order) {
		const struct gpu *gpu = &builder->gpus.items[place->index];
		timed_rows_put(&builder->rows, place->index, table);
		for (size_t i = 0; i < FIGURES; i++)
			table_put_number(table, first + i,
			                 moments_mean(&gpu->figures[NEW][i]) -
			                     moments_mean(&gpu->figures[BASE][i]));
	}
	vec_free(&order);

	show_totals_only(table, "Base", "New");
	spec_named(table, "name")->flags = COLUMN_KEY | COLUMN_LABEL;
	spec_named(table, "delta_ns")->title = figure_words[builder->judged].title;
	spec_named(table, figure_words[builder->judged].column)->flags |= COLUMN_UNSHOWN;
	strings_addf(&table->remarks, "Each GPU is judged on its %s %s.",
	             figure_words[builder->judged].noun,
	             all_have_steps(builder->rows.comparison) ? "in a step" : "over the span");
}

struct table *compare_devices(struct comparison *comparison)
{
	struct builder builder = {.rows = {.comparison = comparison, .by_total = true}};
	if (!comparison_choose_value(comparison, figure_names, FIGURES, &builder.judged))
		return NULL;

	vec_each(pair, &comparison->pairs)
		for (enum side side = BASE; side < SIDES; side++)
			for (size_t run = 0; run < pair->sets[side]->runs.count; run++)
				if (!progress_cancelled(comparison->scopes[side]->progress))
					add_run(&builder, pair, side, run);

	struct table *table = timed_rows_start_table(&builder.rows);
	if (table)
		fill_table(&builder, table);

	timed_rows_free(&builder.rows);
	vec_free(&builder.gpus);
	idmap_free(&builder.ids);
	return table;
}

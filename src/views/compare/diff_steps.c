/* The diff of the typical step. The steps of a run share its luck, so together they count once. */
#include "views/compare/timed_rows.h"

static void observe(struct timed_rows *rows, size_t row, enum side side,
                    const struct counted_steps *runs, size_t count)
{
	struct moments steps = {0}, totals = {0}, typical = {0};
	for (const struct counted_steps *run = runs; run < runs + count; run++) {
		if (run->count > 0) {
			moments_add(&steps, run->count);
			moments_add(&totals, run->total);
			moments_add(&typical, run->typical);
		}
	}

	if (steps.count)
		timed_rows_observe(rows, row, side,
		                   &(struct run_share){.total = moments_mean(&totals),
		                                       .calls = moments_mean(&steps),
		                                       .timed_total = moments_mean(&typical),
		                                       .timed_calls = 1});
}

static bool add_pair(struct timed_rows *rows, const struct set_pair *pair)
{
	struct comparison *comparison = rows->comparison;
	const struct end_to_end *base = &pair->results[BASE], *new = &pair->results[NEW];
	if (!base->step_name || !new->step_name)
		return fail(comparison->err, "the %s side cannot be compared: " NO_STEPS,
		            base->step_name ? "new" : "base");
	if (!pair->has_steps)
		return fail(
			comparison->err,
			"the steps cannot be compared: they are a guess, and come to %s on one side and "
			"%s on the other; put a range around each step",
			quantity_text(QUANTITY_COUNT, moments_mean(&base->step_count)).text,
			quantity_text(QUANTITY_COUNT, moments_mean(&new->step_count)).text);

	size_t row = timed_rows_add(rows, pair, "step");
	for (enum side side = BASE; side < SIDES; side++) {
		/* Ranks wait for each other, so they would agree however noisy the job was. */
		const struct end_to_end *result = &pair->results[side];
		size_t together = pair->sets[side]->ranked ? result->runs.count : 1;
		for (size_t first = 0; first < result->runs.count; first += together)
			observe(rows, row, side, result->runs.items + first, together);
	}
	return true;
}

/* Two captures seldom hold the same number of steps, so their totals say little. */
static void describe_columns(struct table *table, bool by_total)
{
	static const char *const totals[] = {"base_total_ns", "new_total_ns", "delta_ns",
	                                     "from_speed_ns", "from_calls_ns"};
	for (size_t i = 0; !by_total && i < ARRAY_LEN(totals); i++) {
		struct column_spec *spec = spec_named(table, totals[i]);
		spec->flags = (spec->flags & ~(unsigned)COLUMN_MEASURE) | COLUMN_UNSHOWN;
		spec->priority = 0;
	}

	spec_named(table, "avg_change_pct")->flags |= COLUMN_MEASURE;
	spec_named(table, "base_avg_ns")->title = "Base step";
	spec_named(table, "new_avg_ns")->title = "New step";
	spec_named(table, "base_calls")->title = "Base steps";
	spec_named(table, "new_calls")->title = "New steps";
}

struct table *compare_steps(struct comparison *comparison)
{
	struct timed_rows rows = {.comparison = comparison, .by_total = comparison->options->by_total};
	bool valid = true;

	comparison->is_strict = true;
	vec_each(pair, &comparison->pairs)
		valid = valid && add_pair(&rows, pair);

	struct table *table = valid ? timed_rows_start_table(&rows) : NULL;
	if (table) {
		describe_columns(table, rows.by_total);
		for (size_t row = 0; row < rows.count; row++)
			timed_rows_put(&rows, row, table);
	}

	timed_rows_free(&rows);
	return table;
}

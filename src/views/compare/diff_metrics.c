/* The diff of per-kernel metrics. A metric has no better or worse, so there is no verdict. */
#include "analysis/metric_stats.h"
#include "analysis/pairing.h"
#include "views/compare/comparison.h"

enum { NAME, METRIC, UNIT, BASE_VALUE, NEW_VALUE, CHANGE, SET, SECTION, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[NAME] = KERNEL_COLUMN,
	[METRIC] = {.name = "metric", .title = "Metric", .priority = 1, .role = ROLE_IDENTITY},
	[UNIT] = {.name = "unit", .title = "Unit", .priority = 2},
	[BASE_VALUE] = {.name = "base", .title = "Base", .quantity = QUANTITY_NUMBER, .priority = 2},
	[NEW_VALUE] = {.name = "new", .title = "New", .quantity = QUANTITY_NUMBER, .priority = 2},
	[CHANGE] = {.name = "change_pct",
                .title = "Change",
                .quantity = QUANTITY_PERCENT,
                .flags = COLUMN_SIGNED | COLUMN_MEASURE,
                .priority = 1},
	[SET] = {.name = "set",
             .title = "Set",
             .flags = COLUMN_EXTRA | COLUMN_CONTEXT,
             .priority = 3,
             .role = ROLE_SET},
	[SECTION] = {.name = "section", .title = "Section", .flags = COLUMN_EXTRA},
};

struct metric_change {
	const struct metric *metric;
	double before, after;
};

struct builder {
	struct table *table;
	const struct comparison *comparison;
	const char *set;
	size_t compared, changed;
	VEC(struct metric_change) changes; /* of the kernel at hand */
};

/* A report stores names, and its CSV labels. */
static int likeness(const struct metric *a, const struct metric *b)
{
	bool labelled = a->name == b->label || a->label == b->name;
	if ((a->name != b->name && !labelled) ||
	    (a->unit != b->unit && !(a->name == b->name && strstr(a->name, "__"))))
		return 0;
	return 1 + (a->section == b->section);
}

static size_t find_partner(const struct measured_kernel *kernel, const struct metric *metric,
                           const bool *taken)
{
	size_t found = NOT_FOUND;
	int best = 0;
	for (size_t i = 0; kernel && i < kernel->measures.count && best < 2; i++) {
		int like = taken[i] ? 0 : likeness(metric, kernel->measures.items[i].metric);
		found = like > best ? i : found;
		best = MAX(best, like);
	}
	return found;
}

static double mean_of(const struct metric_stats *measure)
{
	return (double)moments_mean(&measure->runs);
}

static double change_pct(const struct metric_change *change)
{
	return change->before == change->after
	           ? 0
	           : 100 * (change->after - change->before) / fabs(change->before);
}

static void note_change(struct builder *builder, const struct metric_stats *before,
                        const struct metric_stats *after)
{
	struct metric_change change = {.metric = after ? after->metric : before->metric,
	                               .before = before ? mean_of(before) : NAN,
	                               .after = after ? mean_of(after) : NAN};
	if (!isnan(change.before) || !isnan(change.after))
		vec_add(&builder->changes, change);
}

static void add_row(struct builder *builder, const struct measured_kernel *kernel,
                    const struct metric_change *values)
{
	const struct metric *metric = values->metric;
	double change = change_pct(values);
	struct table *table = builder->table;

	table_add_row(table);
	table_put_text(table, NAME, kernel->label);
	table_put_text(table, METRIC, metric->name);
	table_put_text(table, UNIT, metric->unit);
	table_put_number(table, BASE_VALUE, values->before);
	table_put_number(table, NEW_VALUE, values->after);
	table_put_number(table, CHANGE, change);
	table_put_text(table, SET, builder->set);
	table_put_text(table, SECTION, metric->section);
	put_variant(table, COLUMNS, options_group(builder->comparison->scopes[BASE]->options),
	            kernel->variant);
	builder->compared += isnan(change) ? 0 : 1;
	builder->changed += fabs(change) > builder->comparison->options->threshold_pct;
}

/* The largest change comes first, and one that has no percentage last. */
static void add_rows(struct builder *builder, const struct measured_kernel *kernel)
{
	struct ranking order = {0};
	for (size_t i = 0; i < builder->changes.count; i++) {
		double size = fabs(change_pct(&builder->changes.items[i]));
		vec_add(&order, (struct weighted){.index = i, .weight = isinf(size) ? NAN : size});
	}
	ranking_sort(&order);
	vec_each(place, &order)
		add_row(builder, kernel, &builder->changes.items[place->index]);
	vec_free(&order);
	vec_free(&builder->changes);
}

static void add_kernel(struct builder *builder, const struct measured_kernel *base,
                       const struct measured_kernel *new)
{
	size_t count = new ? new->measures.count : 0;
	bool *taken = xcalloc(count, sizeof *taken);
	for (size_t i = 0; base && i < base->measures.count; i++) {
		const struct metric_stats *before = &base->measures.items[i];
		size_t partner = find_partner(new, before->metric, taken);
		if (partner < count)
			taken[partner] = true;
		note_change(builder, before, partner < count ? &new->measures.items[partner] : NULL);
	}
	for (size_t i = 0; i < count; i++)
		if (!taken[i])
			note_change(builder, NULL, &new->measures.items[i]);
	add_rows(builder, new ? new : base);
	free(taken);
}

static const struct measured_kernel *kernel_at(const struct measures *measures, size_t index)
{
	return index < measures->kernels.count ? &measures->kernels.items[index] : NULL;
}

static void add_pair(struct builder *builder, const struct set_pair *pair)
{
	struct matching matching =
		scope_matching(builder->comparison->scopes[BASE], &pair->sets[BASE]->runs, PART_METRICS);
	struct measures measures[SIDES];
	struct pairing pairing = {.progress = builder->comparison->scopes[BASE]->progress};

	builder->set = pair->sets[NEW]->name;
	tally_survey(&matching, &pair->sets[NEW]->runs, PART_METRICS);
	for (enum side side = BASE; side < SIDES; side++) {
		measures_make(&measures[side], &matching, &pair->sets[side]->runs);
		vec_each(kernel, &measures[side].kernels)
			pairing_add(&pairing, side, kernel->name, kernel->identity);
	}

	struct row_pairs kernels = pairing_finish(&pairing, matching.group == GROUP_NAME);
	vec_each(each, &kernels)
		add_kernel(builder, kernel_at(&measures[BASE], each->rows[BASE]),
		           kernel_at(&measures[NEW], each->rows[NEW]));

	vec_free(&kernels);
	measures_free(&measures[BASE]);
	measures_free(&measures[NEW]);
	matching_free(&matching);
}

struct table *compare_metrics(struct comparison *comparison)
{
	struct builder builder = {.table = table_new("Diff", columns, COLUMNS),
	                          .comparison = comparison};
	add_variant_columns(builder.table, options_group(comparison->scopes[BASE]->options));
	builder.table->chart =
		(struct chart_layout){.categories = "name,metric,grid,block,launch", .series = "set"};
	vec_each(pair, &comparison->pairs)
		add_pair(&builder, pair);
	text_addf(&builder.table->summary, "%zu of %zu metrics changed by more than %g%%",
	          builder.changed, builder.compared, comparison->options->threshold_pct);
	if (builder.compared)
		return builder.table;
	table_free(builder.table);
	return NULL;
}

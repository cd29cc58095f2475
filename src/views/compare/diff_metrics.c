/* The diff of per-kernel metrics. A metric has no better or worse, so there is no verdict. */
#include "views/compare/headline.h"
#include "views/metrics/metrics.h"

enum { NAME, METRIC, UNIT, BASE_VALUE, NEW_VALUE, CHANGE, SET, SECTION, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[NAME] = KERNEL_COLUMN,
	[METRIC] = {.name = "metric",
                .title = "Metric",
                .flags = COLUMN_LABEL,
                .priority = 1,
                .role = ROLE_IDENTITY},
	[UNIT] = {.name = "unit", .title = "Unit", .priority = 4, .caption = "in"},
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
	const char *name, *unit, *section;
	double before, after;
	double weight; /* the heaviest comes first */
};

struct builder {
	struct table *table;
	struct comparison *comparison;
	const char *set;
	size_t compared, changed, timed_kernels;
	long double durations[SIDES];      /* of one launch of each kernel that both sides have */
	VEC(struct metric_change) changes; /* of the kernel at hand */
	struct strpool names;
};

/* One side's kernels, and in a table of its own, a row of plain metrics for each. */
struct measured_side {
	struct measures measures;
	struct tally times;
	struct table *plain;
	size_t plain_count;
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
		if (like > best) {
			found = i;
			best = like;
		}
	}
	return found;
}

static double mean_of(const struct metric_stats *measure)
{
	return (double)moments_mean(&measure->runs);
}

static double change_pct(const struct metric_change *change)
{
	if (change->before == change->after)
		return 0;
	return 100 * (change->after - change->before) / fabs(change->before);
}

/* A change from nothing has no percentage, and comes last. */
static double size_of(const struct metric_change *change)
{
	double size = fabs(change_pct(change));
	return isinf(size) ? NAN : size;
}

static void add_row(struct builder *builder, const struct measured_kernel *kernel,
                    const struct metric_change *change)
{
	struct table *table = builder->table;

	table_add_row(table);
	table_put_text(table, NAME, kernel->label);
	table_put_text(table, METRIC, change->name);
	table_put_text(table, UNIT, change->unit);
	table_put_number(table, BASE_VALUE, change->before);
	table_put_number(table, NEW_VALUE, change->after);
	table_put_number(table, CHANGE, change_pct(change));
	table_put_text(table, SET, builder->set);
	table_put_text(table, SECTION, change->section);
	put_variant(table, COLUMNS, options_group(builder->comparison->scopes[BASE]->options),
	            kernel->variant);

	if (!isnan(change_pct(change)))
		builder->compared++;
	if (fabs(change_pct(change)) > builder->comparison->options->threshold_pct)
		builder->changed++;
}

static void add_rows(struct builder *builder, const struct measured_kernel *kernel)
{
	struct ranking order = {0};
	for (size_t i = 0; i < builder->changes.count; i++)
		vec_add(&order, (struct weighted){.index = i, .weight = builder->changes.items[i].weight});
	ranking_sort(&order);

	vec_each(place, &order)
		add_row(builder, kernel, &builder->changes.items[place->index]);
	vec_free(&order);
	vec_free(&builder->changes);
}

static void note_native(struct builder *builder, const struct metric *metric, double before,
                        double after)
{
	struct metric_change change = {.name = metric->name,
	                               .unit = metric->unit,
	                               .section = metric->section,
	                               .before = before,
	                               .after = after};
	change.weight = size_of(&change);
	if (!isnan(change.before) || !isnan(change.after))
		vec_add(&builder->changes, change);
}

static void add_natives(struct builder *builder, const struct measured_kernel *base,
                        const struct measured_kernel *new)
{
	size_t count = new ? new->measures.count : 0;
	bool *taken = xcalloc(count, sizeof *taken);
	for (size_t i = 0; base && i < base->measures.count; i++) {
		const struct metric_stats *before = &base->measures.items[i];
		size_t partner = find_partner(new, before->metric, taken);
		if (partner >= count) {
			note_native(builder, before->metric, mean_of(before), NAN);
			continue;
		}

		const struct metric_stats *after = &new->measures.items[partner];
		taken[partner] = true;
		note_native(builder, after->metric, mean_of(before), mean_of(after));
	}

	for (size_t i = 0; i < count; i++)
		if (!taken[i])
			note_native(builder, new->measures.items[i].metric, NAN,
			            mean_of(&new->measures.items[i]));
	add_rows(builder, new ? new : base);
	free(taken);
}

/* Only what has moved is worth a second row, and one of the same name would be no help. */
static void note_plain(struct builder *builder, const struct measured_kernel *kernel,
                       struct metric_change change)
{
	if (islessgreater(change.before, change.after) &&
	    isnan(measure_value(kernel, change.name, NULL)))
		vec_add(&builder->changes, change);
}

static double duration_of(const struct measured_side *side, size_t kernel)
{
	const struct tally_row *row =
		tally_find(&side->times, side->measures.kernels.items[kernel].identity);
	return row ? (double)tally_statistics(row).average : NAN;
}

/* As the profilers spell it. */
static const char *unit_of(enum quantity quantity)
{
	switch (quantity) {
	case QUANTITY_PERCENT:
		return "%";
	case QUANTITY_BYTES:
		return "byte";
	case QUANTITY_BYTE_RATE:
		return "byte/s";
	default:
		return NULL;
	}
}

static void add_plain(struct builder *builder, const struct measured_side sides[SIDES],
                      const struct row_pair *pair)
{
	const struct measured_kernel *kernel = &sides[NEW].measures.kernels.items[pair->rows[NEW]];
	struct metric_change duration = {.name = "duration_ns",
	                                 .unit = "ns",
	                                 .section = "Plain",
	                                 .before = duration_of(&sides[BASE], pair->rows[BASE]),
	                                 .after = duration_of(&sides[NEW], pair->rows[NEW]),
	                                 .weight = INFINITY};
	note_plain(builder, kernel, duration);
	if (!isnan(duration.before + duration.after)) {
		builder->timed_kernels++;
		builder->durations[BASE] += duration.before;
		builder->durations[NEW] += duration.after;
	}

	for (size_t column = 0; column < sides[NEW].plain_count; column++) {
		const struct column_spec *spec = table_spec(sides[NEW].plain, column);
		struct metric_change change = {
			.name = spec->name,
			.unit = unit_of(spec->quantity),
			.section = "Plain",
			.before = (double)table_number(sides[BASE].plain, column, pair->rows[BASE]),
			.after = (double)table_number(sides[NEW].plain, column, pair->rows[NEW]),
		};
		change.weight = size_of(&change);
		note_plain(builder, kernel, change);
	}
	add_rows(builder, kernel);
}

/* Shares of one whole, so the points gained or lost count, and less than one is no news. */
static void add_stalls(struct builder *builder, const struct measured_kernel *base,
                       const struct measured_kernel *new)
{
	struct stalls before = stalls_of(base), after = stalls_of(new);
	struct text name = {0};

	vec_each(stall, &after) {
		vec_each(earlier, &before) {
			double points = fabs(stall->share_pct - earlier->share_pct);
			if (strcmp(stall->reason, earlier->reason) != 0 || points < 1)
				continue;

			text_truncate(&name, 0);
			text_addf(&name, "stall_%s_pct", stall->reason);
			note_plain(
				builder, new,
				(struct metric_change){.name = strpool_intern(&builder->names, text_span(&name)),
			                           .unit = "%",
			                           .section = "Stalls",
			                           .before = earlier->share_pct,
			                           .after = stall->share_pct,
			                           .weight = points});
		}
	}
	add_rows(builder, new);

	text_free(&name);
	stalls_free(&before);
	stalls_free(&after);
}

static const struct measured_kernel *kernel_at(const struct measured_side *side, size_t index)
{
	return index < side->measures.kernels.count ? &side->measures.kernels.items[index] : NULL;
}

static void add_kernels(struct builder *builder, const struct measured_side sides[SIDES],
                        const struct row_pairs *kernels)
{
	vec_each(each, kernels) {
		const struct measured_kernel *base = kernel_at(&sides[BASE], each->rows[BASE]);
		const struct measured_kernel *new = kernel_at(&sides[NEW], each->rows[NEW]);
		if (base && new) {
			add_plain(builder, sides, each);
			add_stalls(builder, base, new);
		}
	}

	vec_each(each, kernels)
		add_natives(builder, kernel_at(&sides[BASE], each->rows[BASE]),
		            kernel_at(&sides[NEW], each->rows[NEW]));
}

static void measure_side(struct measured_side *side, struct matching *matching,
                         const struct runs *runs)
{
	measures_make(&side->measures, matching, runs);
	tally_make(&side->times, matching, runs, PART_KERNELS);

	side->plain = table_new("", NULL, 0);
	struct metric_columns plain = metric_columns_start(side->plain);
	side->plain_count = side->plain->columns.count;
	vec_each(kernel, &side->measures.kernels) {
		table_add_row(side->plain);
		metric_columns_put(&plain, kernel);
	}
	metric_columns_finish(&plain);
}

static bool add_pair(struct builder *builder, const struct set_pair *pair)
{
	const struct comparison *comparison = builder->comparison;
	struct matching matching =
		scope_matching(comparison->scopes[BASE], &pair->sets[BASE]->runs, PART_METRICS);
	struct pairing pairing = comparison_pairing(comparison, true);
	struct measured_side sides[SIDES];

	builder->set = pair->sets[NEW]->name;
	tally_survey(&matching, &pair->sets[NEW]->runs, PART_METRICS);
	for (enum side side = BASE; side < SIDES; side++) {
		measure_side(&sides[side], &matching, &pair->sets[side]->runs);
		vec_each(kernel, &sides[side].measures.kernels)
			pairing_add(&pairing, side,
			            (struct pairing_row){.name = kernel->name,
			                                 .label = kernel->label,
			                                 .variant = kernel->variant,
			                                 .identity = kernel->identity});
	}

	struct row_pairs kernels;
	bool paired = pairing_finish(&pairing, &kernels, comparison->err);
	add_kernels(builder, sides, &kernels);

	for (enum side side = BASE; side < SIDES; side++) {
		measures_free(&sides[side].measures);
		tally_free(&sides[side].times);
		table_free(sides[side].plain);
	}
	vec_free(&kernels);
	matching_free(&matching);
	return paired;
}

static void summarise(const struct builder *builder)
{
	struct text *summary = &builder->table->summary;
	const long double *durations = builder->durations;

	if (durations[BASE] > 0) {
		text_add(summary, builder->timed_kernels == 1 ? "duration " : "one launch of each ");
		write_from_to(summary, QUANTITY_TIME, durations[BASE], durations[NEW]);
		text_addf(summary, " (%s) · ", change_text(durations[BASE], durations[NEW]).text);
	}
	text_addf(summary, "%zu of %zu metrics changed by more than %g%%", builder->changed,
	          builder->compared, builder->comparison->options->threshold_pct);
}

struct table *compare_metrics(struct comparison *comparison)
{
	struct builder builder = {.table = table_new("Diff", columns, COLUMNS),
	                          .comparison = comparison};
	add_variant_columns(builder.table, options_group(comparison->scopes[BASE]->options));
	builder.table->chart =
		(struct chart_layout){.categories = "name,metric,grid,block,launch", .series = "set"};

	bool paired = true;
	vec_each(pair, &comparison->pairs)
		paired = paired && add_pair(&builder, pair);
	summarise(&builder);
	strpool_free(&builder.names);

	if (paired && builder.compared)
		return builder.table;
	table_free(builder.table);
	return NULL;
}

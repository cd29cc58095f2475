/* Each kernel's arithmetic rate, and the roof over it. */
#include "analysis/metrics/traffic.h"
#include "views/metrics/metrics.h"
#include "views/source/source.h"

/* From this share of the cycles on, a kernel does much of its work in the tensor cores. */
enum { NOTABLE_TENSOR_PCT = 5 };

enum {
	SET,
	NAME,
	PRECISION,
	FLOPS,
	INTENSITY,
	PEAK_FLOPS,
	PEAK_BYTES,
	ROOF,
	LIMIT,
	BYTES,
	L2_INTENSITY,
	L1_INTENSITY,
	BOUND,
	LIMITER,
	CAVEAT,
	DEVICE,
	FIRST_TRAFFIC, /* read, then written, in the order of enum memory_level */
	COLUMNS = FIRST_TRAFFIC + 2 * MEMORY_LEVELS
};

#define RATE_COLUMN(called, shown, kind, place)                                                    \
	{                                                                                              \
		.name = (called), .title = (shown), .quantity = (kind), .priority = (place)                \
	}
#define INTENSITY_COLUMN(called, shown, place)                                                     \
	{                                                                                              \
		.name = (called), .title = (shown), .quantity = QUANTITY_NUMBER, .unit = "FLOP/byte",      \
		.priority = (place)                                                                        \
	}
#define TRAFFIC_COLUMN(called, shown)                                                              \
	{                                                                                              \
		.name = (called), .title = (shown), .quantity = QUANTITY_BYTES, .flags = COLUMN_EXTRA      \
	}

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[NAME] = KERNEL_COLUMN,
	[PRECISION] = {.name = "precision", .title = "Type", .priority = 3},
	[FLOPS] = {.name = "flops_per_s",
               .title = "FLOP rate",
               .quantity = QUANTITY_FLOP_RATE,
               .flags = COLUMN_MEASURE,
               .priority = 1},
	[INTENSITY] = INTENSITY_COLUMN("intensity", "Intensity", 4),
	[PEAK_FLOPS] = RATE_COLUMN("peak_flops_per_s", "Peak rate", QUANTITY_FLOP_RATE, 8),
	[PEAK_BYTES] = RATE_COLUMN("peak_bytes_per_s", "Peak DRAM rate", QUANTITY_BYTE_RATE, 9),
	[ROOF] = {.name = "roof_pct", .title = "Of roof", .quantity = QUANTITY_PERCENT, .priority = 1},
	[LIMIT] = {.name = "limit", .title = "Roof", .priority = 2},
	[BYTES] = RATE_COLUMN("bytes_per_s", "DRAM rate", QUANTITY_BYTE_RATE, 7),
	[L2_INTENSITY] = INTENSITY_COLUMN("l2_intensity", "L2 intensity", 10),
	[L1_INTENSITY] = INTENSITY_COLUMN("l1_intensity", "L1 intensity", 10),
	[BOUND] = {.name = "bound", .title = "Bound", .flags = COLUMN_EXTRA, .priority = 2},
	[LIMITER] = {.name = "limiter", .title = "Limiter", .flags = COLUMN_EXTRA, .priority = 5},
	[CAVEAT] = {.name = "uncounted", .title = "Not counted", .flags = COLUMN_EXTRA, .priority = 2},
	[DEVICE] = {.name = "device",
                .title = "GPU",
                .flags = COLUMN_EXTRA | COLUMN_CONTEXT,
                .priority = 6},
	[FIRST_TRAFFIC] = TRAFFIC_COLUMN("dram_read_bytes", "Read from DRAM"),
	TRAFFIC_COLUMN("dram_written_bytes", "Written to DRAM"),
	TRAFFIC_COLUMN("l2_read_bytes", "Read from L2"),
	TRAFFIC_COLUMN("l2_written_bytes", "Written to L2"),
	TRAFFIC_COLUMN("l1_read_bytes", "Read from L1"),
	TRAFFIC_COLUMN("l1_written_bytes", "Written to L1"),
};

static void put_roofline(struct table *table, const struct roofline *roofline)
{
	table_put_text(table, PRECISION, roofline->precision);
	table_put_number(table, FLOPS, roofline->flops.achieved);
	table_put_number(table, INTENSITY, roofline->intensity[LEVEL_DRAM]);
	table_put_number(table, PEAK_FLOPS, roofline->flops.peak);
	table_put_number(table, PEAK_BYTES, roofline->bytes[LEVEL_DRAM].peak);
	table_put_number(table, ROOF, roofline->roof_pct);
	table_put_text(table, LIMIT, roofline->limit);
	table_put_number(table, BYTES, roofline->bytes[LEVEL_DRAM].achieved);
	table_put_number(table, L2_INTENSITY, roofline->intensity[LEVEL_L2]);
	table_put_number(table, L1_INTENSITY, roofline->intensity[LEVEL_L1]);
}

static void put_context(struct table *table, const struct measured_kernel *kernel)
{
	struct bottleneck bottleneck = bottleneck_of(kernel);
	struct span device = kernel_device(kernel);
	table_put_text(table, BOUND, bottleneck.bound);
	table_put_text(table, LIMITER, bottleneck.limiter.unit);
	if (device.len)
		table_put_span(table, DEVICE, device);

	struct traffic traffic;
	traffic_of(kernel, &traffic);
	for (size_t level = 0; level < MEMORY_LEVELS; level++) {
		table_put_number(table, FIRST_TRAFFIC + 2 * level, traffic.levels[level].read);
		table_put_number(table, FIRST_TRAFFIC + 2 * level + 1, traffic.levels[level].written);
	}
}

/* Returns how many of the set's kernels have no roofline. */
static size_t add_set(struct table *table, const struct scope *scope, const struct set *set,
                      size_t variant_column)
{
	struct metric_rows rows;
	size_t unmeasured = 0;
	metric_rows_make(&rows, scope, &(struct run_group){.set = set, .runs = set->runs});
	vec_each(place, &rows.order) {
		const struct measured_kernel *kernel = &rows.measures.kernels.items[place->index];
		struct roofline roofline;
		if (!roofline_of(kernel, &roofline)) {
			unmeasured++;
			continue;
		}

		table_add_row(table);
		table_put_key(table, rows.matching.keys.items[kernel->identity]);
		table_put_text(table, SET, set->name);
		table_put_text(table, NAME, kernel->label);
		put_variant(table, variant_column, options_group(scope->options), kernel->variant);
		put_roofline(table, &roofline);
		put_context(table, kernel);
		if (!roofline.counts_tensor_work && tensor_pct_of(kernel) >= NOTABLE_TENSOR_PCT)
			table_put_text(table, CAVEAT, "tensor work");
	}
	metric_rows_free(&rows);
	return unmeasured;
}

/* Such a kernel has no point on the chart. */
static size_t count_without_flops(const struct table *table)
{
	size_t count = 0;
	for (size_t row = 0; row < table->row_count; row++)
		count += table_number(table, FLOPS, row) == 0;
	return count;
}

static const char *why_no_points(const struct table *table)
{
	if (count_without_flops(table) < table->row_count)
		return "a roofline needs the DRAM traffic: profile again with ncu --set full";
	if (!table_column_is_empty(table, CAVEAT))
		return "no FLOPs were counted, as the work is in the tensor cores: profile again with ncu 2025.1 or later and --set full";
	return "no kernel did any FLOPs that were counted. For FP16 and tensor work, profile with ncu --set roofline; integer work and copies have no roofline";
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t variant_column = add_variant_columns(table, options_group(scope->options));
	table->reading_order = "name,set,launch,grid,block,precision,flops_per_s,roof_pct,limit,"
						   "bound,uncounted,intensity,limiter,bytes_per_s";
	table->chart = (struct chart_layout){.kind = CHART_POINTS,
	                                     .categories = "name,set,grid,block,launch",
	                                     .series = "precision",
	                                     .x = "intensity",
	                                     .log_x = true,
	                                     .log_y = true,
	                                     .roof = {.height = "peak_flops_per_s",
	                                              .slope = "peak_bytes_per_s",
	                                              .name = "precision",
	                                              .slope_name = "DRAM"},
	                                     .summarised = true};

	size_t unmeasured = 0;
	vec_each(set, &scope->sets)
		unmeasured += add_set(table, scope, *set, variant_column);

	text_addf(&table->summary, "%zu · peaks are at the measured clocks", table->row_count);
	if (count_without_flops(table))
		text_addf(&table->summary, " · %zu without FLOPs", count_without_flops(table));
	if (!table_column_is_empty(table, CAVEAT)) {
		text_add(&table->summary, " · tensor work is not counted");
		strings_add(&table->remarks, "to count tensor work, profile with ncu 2025.1 or later and "
		                             "--set full");
	}
	table->chart.why_no_x = why_no_points(table);
	if (unmeasured)
		strings_addf(&table->remarks, "left out for lack of a roofline: %zu kernel%s", unmeasured,
		             plural(unmeasured));
	if (table->row_count && table_column_is_empty(table, BYTES))
		strings_add(&table->remarks, "there is no roof, since DRAM traffic was not measured");
	return table;
}

static void explain(const struct scope *scope, const struct table *table, size_t row,
                    struct sheet *sheet)
{
	const struct set *set = scope->sets.items[0];
	struct metric_rows rows;
	metric_rows_make(&rows, scope, &(struct run_group){.set = set, .runs = set->runs});
	vec_each(kernel, &rows.measures.kernels)
		if (rows.matching.keys.items[kernel->identity] == table_row_key(table, row))
			explain_traffic(kernel, sheet);
	metric_rows_free(&rows);
}

static bool has_roofline(const struct set *set)
{
	return set_has_metric(set, metric_is_flop_rate);
}

bool link_to_roofline(const struct model *model, struct link *link)
{
	link->view = &roofline_view;
	return view_has_data(&roofline_view, model);
}

static void why_empty(const struct scope *scope, struct error *err)
{
	fail_unprofiled(scope, "roofline", err);
}

const struct view roofline_view = {
	.name = "roofline",
	.title = "Roofline",
	.summary = "each kernel's arithmetic rate, and the roof over it",
	.flags = VIEW_OF_SETS | VIEW_SPANS_SETS,
	.options = OPTION_LIST(&group_option),
	.hints = "p|Enter|L",
	.kind = PART_METRICS,
	.set_has = has_roofline,
	.why_empty = why_empty,
	.build = build,
	.explain = explain,
};

#include "views/metrics/metrics.h"

/* As few native metrics as this are worth showing unasked, or as many where there is no other. */
enum { SOURCES = 6, FEW_NATIVES = 24, BOUND_PCT = 60 };

enum plain {
	OCCUPANCY,
	THEORETICAL,
	COMPUTE,
	MEMORY,
	DRAM,
	DRAM_RATE,
	L1_HIT,
	L2_HIT,
	IPC,
	REGISTERS,
	SHARED,
	WAVES,
	BOUND,
	PLAIN_COUNT
};

/* A native metric, or the sum of two. A label needs its unit, as one label can mean two things. */
struct plain_source {
	const char *name, *unit, *plus;
	bool is_fraction;
};

#define SUSTAINED ".avg.pct_of_peak_sustained_elapsed"
#define WHILE_ACTIVE ".avg.pct_of_peak_sustained_active"
#define PERCENT_COLUMN(called, shown, place)                                                       \
	{                                                                                              \
		.name = (called), .title = (shown), .quantity = QUANTITY_PERCENT, .flags = COLUMN_BAR,     \
		.priority = (place)                                                                        \
	}

static const struct plain_metric {
	struct column_spec column;
	struct plain_source sources[SOURCES];
} plain_metrics[PLAIN_COUNT] = {
	[OCCUPANCY] = {PERCENT_COLUMN("occupancy_pct", "Occupancy", 2),
                   {{.name = "sm__warps_active.avg.pct_of_peak_sustained_active"},
                    {.name = "Achieved Occupancy", .unit = "%"},
                    {.name = "achieved_occupancy", .is_fraction = true},
                    {.name = "OccupancyPercent"}}},
	[THEORETICAL] = {PERCENT_COLUMN("theoretical_occupancy_pct", "Max occ.", 10),
                     {{.name = "sm__maximum_warps_per_active_cycle_pct"},
                      {.name = "Theoretical Occupancy", .unit = "%"}}},
	[COMPUTE] = {PERCENT_COLUMN("compute_pct", "Compute", 4),
                 {{.name = "sm__throughput" SUSTAINED},
                  {.name = "Compute (SM) Throughput", .unit = "%"},
                  {.name = "Compute (SM) [%]", .unit = "%"},
                  {.name = "SM [%]", .unit = "%"}}},
	[MEMORY] = {PERCENT_COLUMN("memory_pct", "Memory", 4),
                {{.name = "gpu__compute_memory_throughput" SUSTAINED},
                 {.name = "Memory Throughput", .unit = "%"},
                 {.name = "Memory [%]", .unit = "%"}}},
	[DRAM] = {PERCENT_COLUMN("dram_pct", "DRAM", 7),
              {{.name = "gpu__dram_throughput" SUSTAINED},
               {.name = "dram__throughput" SUSTAINED},
               {.name = "DRAM Throughput", .unit = "%"},
               {.name = "SOL FB", .unit = "%"},
               {.name = "SOL DRAM", .unit = "%"}}},
	[DRAM_RATE] = {{.name = "dram_bytes_per_s",
                    .title = "DRAM rate",
                    .quantity = QUANTITY_BYTE_RATE,
                    .priority = 6},
                   {{.name = "dram__bytes.sum.per_second"},
                    {.name = "Memory Throughput", .unit = "byte/s"},
                    {.name = "dram__bytes_read.sum.per_second",
                     .plus = "dram__bytes_write.sum.per_second"},
                    {.name = "dram_read_throughput", .plus = "dram_write_throughput"}}},
	[L1_HIT] = {PERCENT_COLUMN("l1_hit_pct", "L1 hits", 11),
                {{.name = "l1tex__t_sector_hit_rate.pct"},
                 {.name = "L1/TEX Hit Rate", .unit = "%"},
                 {.name = "L1 Hit Rate", .unit = "%"}}},
	[L2_HIT] = {PERCENT_COLUMN("l2_hit_pct", "L2 hits", 11),
                {{.name = "lts__t_sector_hit_rate.pct"},
                 {.name = "L2 Hit Rate", .unit = "%"},
                 {.name = "L2CacheHit"}}},
	[IPC] = {{.name = "ipc", .title = "IPC", .quantity = QUANTITY_NUMBER, .priority = 8},
             {{.name = "sm__inst_executed.avg.per_cycle_active"},
              {.name = "Executed Ipc Active"},
              {.name = "ipc"}}},
	[REGISTERS] =
		{{.name = "registers", .title = "Regs", .quantity = QUANTITY_COUNT, .priority = 9},
         {{.name = "launch__registers_per_thread"}, {.name = "Registers Per Thread"}}},
	[SHARED] =
		{{.name = "shared_bytes", .title = "Shared", .quantity = QUANTITY_BYTES, .priority = 12},
         {{.name = "launch__shared_mem_per_block_static",
           .plus = "launch__shared_mem_per_block_dynamic"},
          {.name = "Static Shared Memory Per Block", .plus = "Dynamic Shared Memory Per Block"},
          {.name = "lds"},
          {.name = "LDS_Per_Workgroup"},
          {.name = "LDS_Block_Size"}}},
	[WAVES] = {{.name = "waves", .title = "Waves", .quantity = QUANTITY_NUMBER, .priority = 13},
               {{.name = "launch__waves_per_multiprocessor"}, {.name = "Waves Per SM"}}},
	[BOUND] = {.column = {.name = "bound", .title = "Bound", .priority = 3}},
};

/* These come after the columns of the view that holds them, whose places were released earlier. */
enum { TENSOR, LIMITER, DEVICE, LIMITER_BUSY, LATER_COUNT };

static const struct plain_metric later_metrics[LATER_COUNT] = {
	[TENSOR] = {PERCENT_COLUMN("tensor_pct", "Tensor", 9),
                {{.name = "sm__pipe_tensor_cycles_active" SUSTAINED},
                 {.name = "sm__pipe_tensor_cycles_active" WHILE_ACTIVE},
                 {.name = "sm__pipe_tensor_op_hmma_cycles_active" SUSTAINED},
                 {.name = "sm__pipe_tensor_op_hmma_cycles_active" WHILE_ACTIVE},
                 {.name = "MfmaUtil"}}},
	[LIMITER] = {.column = {.name = "limiter", .title = "Limiter", .priority = 3}},
	[DEVICE] =
		{.column = {.name = "device", .title = "GPU", .flags = COLUMN_CONTEXT, .priority = 6}},
	[LIMITER_BUSY] = {.column = {.name = "limiter_pct",
                                 .title = "Limiter busy",
                                 .quantity = QUANTITY_PERCENT,
                                 .flags = COLUMN_EXTRA}},
};

/* A metric is a mean over launches, so a group's is weighted by their number. */
static size_t add_metric_column(struct table *table, struct column_spec spec)
{
	spec.combine = COMBINE_MEAN;
	spec.weight = "calls";
	return table_add_column(table, &spec);
}

struct metric_columns metric_columns_start(struct table *table)
{
	struct metric_columns columns = {.table = table, .first_plain = table->columns.count};
	for (size_t i = 0; i < PLAIN_COUNT; i++)
		add_metric_column(table, plain_metrics[i].column);
	return columns;
}

static void add_later_columns(struct metric_columns *columns)
{
	if (columns->first_later)
		return;

	columns->first_later = columns->table->columns.count;
	for (size_t i = 0; i < LATER_COUNT; i++)
		add_metric_column(columns->table, later_metrics[i].column);
}

static double plain_value(const struct plain_metric *plain, const struct measured_kernel *kernel)
{
	double value = NAN;
	for (const struct plain_source *source = plain->sources; isnan(value) && source->name;
	     source++) {
		value = measure_value(kernel, source->name, source->unit) * (source->is_fraction ? 100 : 1);
		if (source->plus && !isnan(value))
			value += measure_value(kernel, source->plus, NULL);
	}
	return value;
}

static const char *bound_of(double compute_pct, double memory_pct)
{
	if (isnan(compute_pct) || isnan(memory_pct))
		return NULL;
	if (fmax(compute_pct, memory_pct) < BOUND_PCT)
		return "latency";
	return memory_pct >= compute_pct ? "memory" : "compute";
}

static size_t native_column(struct metric_columns *columns, const struct metric *metric)
{
	/* A native name means one thing in any section. A label does not. */
	const char *section = strstr(metric->name, "__") ? NULL : metric->section;
	size_t id = idmap_add(&columns->native_ids, KEY(metric->name, section, metric->unit));
	if (id == columns->natives.count) {
		enum quantity quantity = unit_quantity(metric->unit);
		size_t column = add_metric_column(
			columns->table,
			(struct column_spec){.name = metric->name,
		                         .title = *metric->label && metric->label != metric->name
		                                      ? metric->label
		                                      : metric->name,
		                         .alias = *metric->label ? metric->label : metric->name,
		                         .section = *metric->section ? metric->section : NULL,
		                         .quantity = quantity,
		                         .unit = metric->unit,
		                         .flags = COLUMN_EXTRA});
		columns->first_native = id ? columns->first_native : column;
		vec_add(&columns->natives, metric);
	}
	return columns->first_native + id;
}

double tensor_pct_of(const struct measured_kernel *kernel)
{
	return plain_value(&later_metrics[TENSOR], kernel);
}

struct bottleneck bottleneck_of(const struct measured_kernel *kernel)
{
	double compute = plain_value(&plain_metrics[COMPUTE], kernel);
	double memory = plain_value(&plain_metrics[MEMORY], kernel);
	return (struct bottleneck){.bound = bound_of(compute, memory),
	                           .limiter = limiter_of(kernel, compute, memory)};
}

struct span kernel_device(const struct measured_kernel *kernel)
{
	vec_each(measure, &kernel->measures)
		if (measure->word && metric_is(measure->metric, "device__attribute_display_name", NULL))
			return span_of(measure->word);
	return run_device(&(struct run){.parts = {[PART_METRICS] = kernel->part}});
}

void metric_columns_put(struct metric_columns *columns, const struct measured_kernel *kernel)
{
	struct table *table = columns->table;
	struct bottleneck bottleneck = bottleneck_of(kernel);
	for (size_t i = 0; i < BOUND; i++)
		table_put_number(table, columns->first_plain + i, plain_value(&plain_metrics[i], kernel));
	table_put_text(table, columns->first_plain + BOUND, bottleneck.bound);

	add_later_columns(columns);
	struct span device = kernel_device(kernel);
	table_put_number(table, columns->first_later + TENSOR, tensor_pct_of(kernel));
	table_put_text(table, columns->first_later + LIMITER, bottleneck.limiter.unit);
	table_put_number(table, columns->first_later + LIMITER_BUSY, bottleneck.limiter.busy_pct);
	if (device.len)
		table_put_span(table, columns->first_later + DEVICE, device);

	vec_each(measure, &kernel->measures) {
		size_t column = native_column(columns, measure->metric);
		if (measure->runs.count)
			table_put_number(table, column, moments_mean(&measure->runs));
		else
			table_put_text(table, column, measure->word);
	}
}

/* Whether another column already shows this very figure. */
static bool is_shown_plainly(const struct metric *metric)
{
	for (const struct plain_metric *plain = plain_metrics; plain < plain_metrics + BOUND; plain++)
		for (const struct plain_source *source = plain->sources; source->name; source++)
			if (!source->plus && metric_is(metric, source->name, source->unit))
				return true;
	return metric_is(metric, "Duration", "ns") || metric_is(metric, "gpu__time_duration.sum", "ns");
}

static bool has_plain_values(const struct metric_columns *columns)
{
	for (size_t i = 0; i < PLAIN_COUNT; i++)
		if (!table_column_is_empty(columns->table, columns->first_plain + i))
			return true;
	return false;
}

static bool is_shadowed(const struct metric_columns *columns, const struct metric *metric)
{
	return table_column_named(columns->table, metric->name) < columns->first_native ||
	       is_shown_plainly(metric) || metric_is_stall(metric);
}

void metric_columns_finish(struct metric_columns *columns)
{
	struct table *table = columns->table;
	add_later_columns(columns);

	struct idmap names = {0}, repeated = {0};
	vec_each(metric, &columns->natives) {
		size_t known = names.keys.count;
		if (idmap_add(&names, KEY((*metric)->name, 0, 0)) < known)
			idmap_add(&repeated, KEY((*metric)->name, 0, 0));
	}
	bool shows_natives = columns->natives.count <= FEW_NATIVES || !has_plain_values(columns);
	for (size_t id = 0; id < columns->natives.count; id++) {
		const struct metric *metric = columns->natives.items[id];
		struct column_spec *spec = &table->columns.items[columns->first_native + id].spec;
		bool shown = shows_natives && id < FEW_NATIVES && !is_shadowed(columns, metric);
		spec->priority = shown ? 20 : 0;

		if (idmap_find(&repeated, KEY(metric->name, 0, 0)) != NOT_FOUND) {
			char *name =
				xasprintf("%s/%s", *metric->section ? metric->section : metric->unit, metric->name);
			spec->name = strpool_intern(&table->strings, span_of(name));
			free(name);
		}
	}
	idmap_free(&names);
	idmap_free(&repeated);
	idmap_free(&columns->native_ids);
	vec_free(&columns->natives);
}

/* profsift compat nvprof-plots: the usual bar charts and stall pies of fwd_ and bwd_ benchmarks. */
#include "base/text/utf8.h"
#include "chart/chart.h"
#include "cli/batch.h"
#include "names/signature.h"
#include "views/metrics/layer_pairs.h"

enum { NOTE_NAME_WIDTH = 28 };

static const struct {
	const char *metric, *title;
	double axis_top;
} bar_charts[] = {
	{"ipc", "Instructions per cycle", 0},
	{"achieved_occupancy", "Achieved occupancy", 1},
	{"l1_shared_utilization", "L1 and shared memory utilization", 10},
	{"l2_utilization", "L2 cache utilization", 10},
	{"dram_utilization", "DRAM utilization", 10},
	{"alu_fu_utilization", "ALU utilization", 10},
	{"ldst_fu_utilization", "Load/store unit utilization", 10},
	{"eligible_warps_per_cycle", "Eligible warps per cycle", 10},
};

/* In this order, so that each keeps its colour. Any other reasons follow. */
static const char *const usual_reasons[] = {
	"inst_fetch",      "exec_dependency",   "texture",   "sync",
	"other",           "memory_dependency", "pipe_busy", "constant_memory_dependency",
	"memory_throttle", "not_selected",
};

static struct span short_name(const struct measured_kernel *kernel)
{
	return kernel ? signature_parse(span_of(kernel->label)).base : span_of("none");
}

/* Longer names would make all the captions slant. */
static char *note_kernels(const struct layer *layer)
{
	struct text note = {0};
	for (enum direction direction = FORWARD; direction < DIRECTIONS; direction++) {
		text_separate(&note, "\n");
		text_addf(&note, "%s: ", direction_name(direction));
		utf8_add_fitted(&note, short_name(layer->sides[direction].chosen), NOTE_NAME_WIDTH,
		                CUT_END);
	}
	return text_take(&note);
}

static bool write_bars(const struct layers *layers, size_t index, struct error *err)
{
	const char *metric = bar_charts[index].metric;
	struct chart chart = {
		.kind = CHART_COLUMNS,
		.title = xstrdup(bar_charts[index].title),
		.value_label = xstrdup(metric),
		.quantity = QUANTITY_NUMBER,
		.axis_top = bar_charts[index].axis_top,
	};
	bool any = false;
	for (enum direction direction = FORWARD; direction < DIRECTIONS; direction++) {
		struct series *series =
			chart_add_series(&chart, direction == FORWARD ? "Forward" : "Backward");
		vec_each(layer, layers) {
			const struct measured_kernel *kernel = layer->sides[direction].chosen;
			any |= !isnan(
				*vec_push(&series->values, kernel ? measure_value(kernel, metric, NULL) : NAN));
		}
	}
	vec_each(layer, layers) {
		strings_add(&chart.categories, layer->benchmark);
		vec_add(&chart.category_notes, note_kernels(layer));
	}
	char *path = xasprintf("%s.pdf", metric);
	if (!any)
		complain("no chart for %s: the files do not have it, as some GPUs do not", metric);
	bool written = !any || chart_write(&chart, path, err);
	free(path);
	chart_free(&chart);
	return written;
}

static bool write_pie(const struct layer *layer, enum direction direction, struct error *err)
{
	const struct measured_kernel *kernel = layer->sides[direction].chosen;
	struct stalls stalls = stalls_of(kernel);
	struct chart chart = {
		.kind = CHART_PIE,
		.title = xasprintf("Stall reasons: %s %s", direction_name(direction), layer->benchmark),
		.subtitle = span_dup(short_name(kernel)),
		.value_label = xstrdup("Share"),
		.quantity = QUANTITY_PERCENT,
	};
	struct series *series = chart_add_series(&chart, "stalls");
	for (size_t i = 0; i < ARRAY_LEN(usual_reasons); i++)
		strings_add(&chart.categories, usual_reasons[i]);
	vec_each(stall, &stalls)
		if (!strings_contain(&chart.categories, stall->reason))
			strings_add(&chart.categories, stall->reason);
	vec_each(reason, &chart.categories) {
		double *share = vec_push(&series->values, NAN);
		vec_each(stall, &stalls)
			*share = strcmp(stall->reason, *reason) == 0 ? stall->share_pct : *share;
	}
	char *path = xasprintf("stall_reason_%s_%s.pdf", direction_name(direction), layer->benchmark);
	if (!stalls.count)
		complain("no chart %s: the file has no stall metrics", path);
	bool written = !stalls.count || chart_write(&chart, path, err);
	free(path);
	chart_free(&chart);
	stalls_free(&stalls);
	return written;
}

static bool write_charts(const struct layers *layers, bool warn_of_choice, struct error *err)
{
	bool written = true;
	for (size_t i = 0; written && i < ARRAY_LEN(bar_charts); i++)
		written = write_bars(layers, i, err);
	vec_each(layer, layers) {
		for (enum direction direction = FORWARD; written && direction < DIRECTIONS; direction++) {
			const struct layer_side *side = &layer->sides[direction];
			struct span chosen = short_name(side->chosen), busiest = short_name(side->busiest);
			if (!side->chosen)
				complain("%s_%s: %s", direction_name(direction), layer->benchmark,
				         side->set ? "no kernel matches --kernel" : "there is no such file");
			else if (warn_of_choice && side->chosen != side->busiest)
				complain(
					"warning: %s_%s is charted by its last kernel, %.*s, but the busiest is %.*s; see --kernel",
					direction_name(direction), layer->benchmark, SPAN_ARG(chosen),
					SPAN_ARG(busiest));
			written = !side->chosen || write_pie(layer, direction, err);
		}
	}
	return written;
}

/* Benchmarks are charted in the order in which the arguments first name them. */
static void order_as_given(struct sets *sets, const struct strings *paths)
{
	size_t placed = 0;
	vec_each(path, paths) {
		for (size_t i = placed; i < sets->count; i++) {
			struct set *set = sets->items[i];
			if (strcmp(set->runs.items[0]->reports.items[0]->path, *path) == 0) {
				sets->items[i] = sets->items[placed];
				sets->items[placed++] = set;
			}
		}
	}
}

static int run(struct invocation *invocation, struct error *err)
{
	struct query *query = &invocation->query;
	const char *choice = invocation_value(invocation, "kernel");
	option_set(&query->options, &kernel_option, choice ? choice : "last");
	struct workspace *workspace =
		invocation->operands.count || fail(err, "nvprof-plots needs fwd_ and bwd_ metrics files")
			? batch_open(invocation, 0, err)
			: NULL;
	struct scope scope = {0};
	struct layers layers = {0};
	bool written = workspace && workspace_scope(workspace, query, &scope, err);
	order_as_given(&scope.sets, &invocation->operands);
	written = written && layers_find(&layers, &scope, err) && write_charts(&layers, !choice, err);
	int status = written ? batch_status(invocation, workspace, err) : STATUS_ERROR;
	layers_free(&layers);
	scope_free(&scope);
	workspace_close(workspace);
	return status;
}

static const struct option_group options = {
	.title = "Options",
	.options =
		(const struct option_spec[]){
			{.name = "kernel",
             .argument = "CHOICE",
             .help = "what stands for a file: last (the default), busiest or a regex"},
			{0},
		},
};

const struct command nvprof_plots_command = {
	.name = "compat nvprof-plots",
	.usage = "[--kernel CHOICE] FILE...",
	.summary = "Chart forward and backward nvprof metrics as PDF files.",
	.groups = (const struct option_group *const[]){&options, &loading_options, NULL},
	.view = &layers_view,
	.run = run,
};

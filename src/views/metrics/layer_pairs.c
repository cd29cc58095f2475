#include "views/metrics/layer_pairs.h"

#include "base/os/path.h"
#include "names/signature.h"

const struct view_option kernel_option = {
	.name = "kernel",
	.argument = "CHOICE",
	.help = "busiest, last or a regex",
	.type = OPTION_TEXT,
	.prompt = "Kernel (busiest, last or a regex)",
};

const char *layers_choice(const struct scope *scope)
{
	const char *choice = option_text(scope->options, &kernel_option);
	return choice ? choice : "busiest";
}

const char *direction_name(enum direction direction)
{
	return direction == FORWARD ? "fwd" : "bwd";
}

/* Empty unless the set's files are named that way. */
static struct span benchmark_of(const struct set *set, enum direction *direction)
{
	struct span stem = span_of(set->runs.count ? set->runs.items[0]->stem : NULL);
	span_skip(&stem, "test_");
	*direction = span_starts(stem, "fwd_") ? FORWARD : BACKWARD;
	return span_skip(&stem, "fwd_") || span_skip(&stem, "bwd_") ? stem : span_of("");
}

bool set_is_layer(const struct set *set)
{
	enum direction direction;
	return benchmark_of(set, &direction).len && runs_have(&set->runs, PART_METRICS);
}

static double busyness(const struct measured_kernel *kernel, bool by_instructions)
{
	double instructions = fmax(measure_value(kernel, "inst_executed", NULL),
	                           measure_value(kernel, "smsp__inst_executed.sum", NULL));
	return (double)moments_mean(&kernel->calls) * (by_instructions ? instructions : 1);
}

static const struct measured_kernel *find_busiest(const struct measures *measures,
                                                  const struct regex *pattern)
{
	const struct measured_kernel *best = NULL;
	struct matcher *matcher = matcher_new();
	for (int by_instructions = 1; by_instructions >= 0 && !best; by_instructions--)
		vec_each(kernel, &measures->kernels)
			if (busyness(kernel, by_instructions) > (best ? busyness(best, by_instructions) : -1) &&
			    (!pattern || matcher_run(matcher, pattern, span_of(kernel->label)) == MATCH_YES))
				best = kernel;
	matcher_free(matcher);
	return best;
}

/* The function whose first appearance is last, as the usual script has it. */
static const struct measured_kernel *find_last(const struct measures *measures)
{
	const struct measured_kernel *last = NULL;
	struct strpool bases = {0};
	vec_each(kernel, &measures->kernels) {
		size_t id = strpool_add(&bases, signature_parse(span_of(kernel->label)).base);
		last = id + 1 == strpool_count(&bases) ? kernel : last;
	}
	strpool_free(&bases);
	return last;
}

static struct layer_side *free_side(struct layers *layers, const struct set *set)
{
	enum direction direction;
	struct span benchmark = benchmark_of(set, &direction);
	bool taken = false;
	vec_each(layer, layers) {
		const struct set *partner = layer->sides[!direction].set;
		enum direction ignored;
		if (!layer->sides[direction].set && span_equal(benchmark_of(partner, &ignored), benchmark))
			return &layer->sides[direction];
		taken |= span_is(benchmark, layer->benchmark);
	}
	char *name =
		taken ? xasprintf("%.*s (%s)", SPAN_ARG(benchmark), path_base(set->runs.items[0]->folder))
			  : span_dup(benchmark);
	return &vec_push(layers, (struct layer){.benchmark = name})->sides[direction];
}

bool layers_find(struct layers *layers, const struct scope *scope, struct error *err)
{
	const char *choice = layers_choice(scope);
	bool last = strcmp(choice, "last") == 0;
	struct regex *pattern = NULL;
	*layers = (struct layers){0};
	if (!last && strcmp(choice, "busiest") != 0 &&
	    !(pattern = regex_compile(choice, REGEX_SMART_CASE, err)))
		return false;
	vec_each(set, &scope->sets) {
		struct layer_side *side = free_side(layers, *set);
		side->set = *set;
		side->matching = scope_matching(scope, &(*set)->runs, PART_METRICS);
		measures_make(&side->measures, &side->matching, &(*set)->runs);
		side->busiest = find_busiest(&side->measures, NULL);
		side->chosen = last ? find_last(&side->measures) : find_busiest(&side->measures, pattern);
	}
	regex_free(pattern);
	return true;
}

void layers_free(struct layers *layers)
{
	vec_each(layer, layers) {
		for (struct layer_side *side = layer->sides; side < layer->sides + DIRECTIONS; side++) {
			measures_free(&side->measures);
			matching_free(&side->matching);
		}
		free(layer->benchmark);
	}
	vec_free(layers);
}

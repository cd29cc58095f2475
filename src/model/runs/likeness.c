#include "model/runs/likeness.h"

#include "base/text/units.h"
#include "names/signature.h"

enum { UNLIKE_FACTOR = 3, HOT_KERNEL_PCT = 10 };

struct weighed_kernel {
	const struct name *name;
	long double weight;
};

struct weighed_kernels {
	VEC_FIELDS(struct weighed_kernel);
};

const struct part *run_kernels(const struct run *run)
{
	static const enum part_kind kinds[] = {PART_KERNELS, PART_METRICS, PART_COUNTERS};
	for (size_t i = 0; i < ARRAY_LEN(kinds); i++)
		if (!part_is_empty(run->parts[kinds[i]]))
			return run->parts[kinds[i]];
	return NULL;
}

static uint64_t scatter(const struct name *name)
{
	uint64_t bits = (uintptr_t)name->key * UINT64_C(0x9e3779b97f4a7c15);
	return bits ^ bits >> 31;
}

uint64_t kernels_fingerprint(const struct part *kernels)
{
	uint64_t sum = 0;
	vec_each(timing, &kernels->timings)
		sum += scatter(timing->name);
	vec_each(metrics, &kernels->kernel_metrics)
		sum += scatter(metrics->name);
	return sum;
}

/* Without times, every kernel weighs the same. */
static struct weighed_kernels weigh(const struct part *part)
{
	struct weighed_kernels kernels = {0};
	vec_each(timing, &part->timings)
		vec_add(&kernels,
		        (struct weighed_kernel){timing->name, part->timed ? fmaxl(timing->total, 0) : 1});
	vec_each(metrics, &part->kernel_metrics)
		vec_add(&kernels, (struct weighed_kernel){metrics->name, 1});
	return kernels;
}

/* Another form of report may cut names short, or leave out their templates. */
static struct span comparable_name(const struct name *name, bool loosely)
{
	return loosely ? signature_parse(span_of(name->text)).base : span_of(name->key);
}

static long double share_found_in(const struct weighed_kernels *kernels,
                                  const struct weighed_kernels *others, bool loosely)
{
	struct strpool names = {0};
	vec_each(other, others)
		strpool_add(&names, comparable_name(other->name, loosely));

	long double found = 0, total = 0;
	vec_each(kernel, kernels) {
		total += kernel->weight;
		if (strpool_find(&names, comparable_name(kernel->name, loosely)) != NOT_FOUND)
			found += kernel->weight;
	}

	strpool_free(&names);
	return total > 0 ? found / total : 1;
}

bool kernels_mostly_differ(const struct part *a, const struct part *b)
{
	bool loosely = a->origin.form != b->origin.form || a->origin.traced != b->origin.traced ||
	               a->origin.second_best != b->origin.second_best;
	struct weighed_kernels x = weigh(a), y = weigh(b);
	long double mean_share =
		(share_found_in(&x, &y, loosely) + share_found_in(&y, &x, loosely)) / 2;

	vec_free(&x);
	vec_free(&y);
	return mean_share < 0.5L;
}

static char *describe_totals(const struct set *set)
{
	const struct run *least = NULL, *most = NULL;
	long double low = INFINITY, high = 0;

	vec_each(run, &set->runs) {
		const struct part *kernels = (*run)->parts[PART_KERNELS];
		long double total = kernels ? part_total(kernels) : NAN;
		if (total > 0 && total < low) {
			low = total;
			least = *run;
		}
		if (total > high) {
			high = total;
			most = *run;
		}
	}

	if (!least || !most || high <= UNLIKE_FACTOR * low)
		return NULL;
	return xasprintf("kernels take %s in %s, but %s in %s", quantity_text(QUANTITY_TIME, high).text,
	                 most->name, quantity_text(QUANTITY_TIME, low).text, least->name);
}

/* NULL if the run does not say. */
static const struct shape *first_shape(const struct run *run, const struct name *kernel)
{
	const struct part *launches = run->traces[PART_KERNELS];
	if (!launches)
		return NULL;

	vec_each(timing, &launches->timings)
		if (timing->name->key == kernel->key && timing->samples)
			return timing->samples->first_shape.grid[0] ? &timing->samples->first_shape : NULL;
	return NULL;
}

static char *describe_shapes_of(const struct set *set, const struct name *kernel)
{
	const struct run *first = set->runs.items[0];
	const struct shape *usual = first_shape(first, kernel);

	for (size_t i = 1; usual && i < set->runs.count; i++) {
		const struct shape *other = first_shape(set->runs.items[i], kernel);
		if (other && memcmp(usual, other, sizeof *usual) != 0)
			return xasprintf("%.*s is launched as %s blocks of %s in %s, but %s of %s in %s",
			                 SPAN_ARG(signature_parse(span_of(kernel->text)).base),
			                 dimensions_text(usual->grid).text, dimensions_text(usual->block).text,
			                 first->name, dimensions_text(other->grid).text,
			                 dimensions_text(other->block).text, set->runs.items[i]->name);
	}
	return NULL;
}

/* Ranks may each have a share of another size. */
static char *describe_shapes(const struct set *set)
{
	if (set->ranked || set->runs.count < 2 || !set->runs.items[0]->traces[PART_KERNELS])
		return NULL;

	const struct part *launches = set->runs.items[0]->traces[PART_KERNELS];
	long double hot = part_total(launches) * HOT_KERNEL_PCT / 100;
	char *difference = NULL;
	vec_each(timing, &launches->timings)
		if (!difference && hot > 0 && timing->total >= hot)
			difference = describe_shapes_of(set, timing->name);
	return difference;
}

char *set_unlikeness(const struct set *set)
{
	char *totals = describe_totals(set);
	return totals ? totals : describe_shapes(set);
}

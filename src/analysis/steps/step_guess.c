/* Steps without markers: a loop launches most of its kernels a multiple of some number of times. */
#include "analysis/steps/steps.h"
#include "base/idmap.h"

/* Of the kernels' time, which those multiples must hold. */
enum { LOOP_PCT = 90 };

struct kernel {
	const struct name *name;
	size_t launches;
	double time;
};

struct kernels {
	VEC_FIELDS(struct kernel); /* in the order of their first launches */
};

static int compare_counts(const void *a, const void *b)
{
	return COMPARE(*(const size_t *)a, *(const size_t *)b);
}

size_t commonest_repeat(struct indexes *counts)
{
	size_t best = 0, best_votes = 0, votes = 0;
	vec_sort(counts, compare_counts);
	vec_each(count, counts) {
		votes = count > counts->items && count[-1] == *count ? votes + 1 : 1;
		if (*count >= FEWEST_STEPS && votes > best_votes) {
			best = *count;
			best_votes = votes;
		}
	}
	return best;
}

/* The kernels that are not early, on the device that has most. */
static struct ids busiest_launches(const struct work *work)
{
	const struct trace *trace = work->trace;
	struct ids best = {0};
	for (size_t device = 0; device < trace->devices.count; device++) {
		struct ids launches = {0};
		vec_each(index, &work->of_device[device]) {
			const struct trace_event *event = &trace->events.items[*index];
			if (is_launch(event_kind(trace, event)) && event->parent != EARLY_CALL)
				vec_add(&launches, *index);
		}

		if (launches.count > best.count) {
			vec_free(&best);
			best = launches;
		} else {
			vec_free(&launches);
		}
	}
	return best;
}

static struct kernels count_by_name(const struct trace *trace, const struct ids *launches)
{
	struct kernels kernels = {0};
	struct idmap ids = {0};
	vec_each(index, launches) {
		const struct trace_event *event = &trace->events.items[*index];
		const struct name *name = label_of(trace, event)->name;
		size_t id = idmap_add(&ids, KEY(name, 0, 0));
		if (id == kernels.count)
			vec_add(&kernels, (struct kernel){.name = name});
		kernels.items[id].launches++;
		kernels.items[id].time += (double)event->duration;
	}
	idmap_free(&ids);
	return kernels;
}

/* The first kernel to run of those that run once a step, or NULL. */
static const struct name *find_anchor(const struct kernels *kernels)
{
	struct indexes counts = {0};
	vec_each(kernel, kernels)
		vec_add(&counts, kernel->launches);
	size_t steps = commonest_repeat(&counts);
	vec_free(&counts);
	if (!steps)
		return NULL;

	const struct name *anchor = NULL;
	double all = 0, in_loop = 0;
	vec_each(kernel, kernels) {
		all += kernel->time;
		if (kernel->launches % steps == 0)
			in_loop += kernel->time;
		if (kernel->launches == steps && !anchor)
			anchor = kernel->name;
	}
	return 100 * in_loop >= LOOP_PCT * all ? anchor : NULL;
}

void steps_guess(struct steps *steps, const struct trace *trace)
{
	struct work work;
	struct period span;
	work_list(&work, trace, NULL, NULL);
	work_span(&work, &span);
	struct ids launches = busiest_launches(&work);
	work_free(&work);

	struct kernels kernels = count_by_name(trace, &launches);
	const struct name *anchor = find_anchor(&kernels);
	vec_each(index, &launches) {
		const struct trace_event *event = &trace->events.items[*index];
		if (!anchor || label_of(trace, event)->name != anchor)
			continue;

		if (steps->count)
			vec_last(steps)->time.end = event->start;
		vec_add(steps, (struct step){.number = (int64_t)steps->count + 1,
		                             .name = anchor->text,
		                             .process = NO_INDEX,
		                             .time = {.start = event->start, .end = span.end}});
	}

	vec_each(step, steps)
		step->marker = step->time;
	if (steps->count)
		steps->markers.rule = STEPS_GUESSED;
	vec_free(&kernels);
	vec_free(&launches);
}

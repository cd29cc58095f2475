#include "analysis/trace/collectives.h"

#include "analysis/trace/work.h"

struct collective {
	const struct name *name;
	int64_t shortest;
};

struct collectives {
	VEC_FIELDS(struct collective); /* in the order of the first device that has any */
	size_t devices;
};

/* False if the device's collectives are not those of the devices before it. */
static bool add_device(struct collectives *all, const struct work *work, size_t device)
{
	size_t count = 0;
	vec_each(index, &work->of_device[device]) {
		const struct trace_event *event = &work->trace->events.items[*index];
		if (work->classes[event->label] != WORK_COMMUNICATION)
			continue;

		const struct name *name = label_of(work->trace, event)->name;
		if (!all->devices)
			vec_add(all, (struct collective){.name = name, .shortest = event->duration});
		if (count == all->count || all->items[count].name != name)
			return false;

		all->items[count].shortest = MIN(all->items[count].shortest, event->duration);
		count++;
	}

	all->devices += count > 0;
	return !count || count == all->count;
}

static bool add_run(struct collectives *all, const struct run *run, struct categories *categories)
{
	if (!run_has_work(run))
		return false;

	struct work work;
	bool agree = true;
	work_list(&work, run->events, run->kept, categories);
	for (size_t device = 0; agree && device < run->events->devices.count; device++)
		agree = add_device(all, &work, device);
	work_free(&work);
	return agree;
}

double collectives_transfer_time(const struct run *const *runs, size_t count,
                                 struct categories *categories, const struct progress *progress)
{
	struct collectives all = {0};
	bool agree = true;
	for (size_t i = 0; agree && i < count; i++)
		agree = !progress_cancelled(progress) && add_run(&all, runs[i], categories);

	double time = agree && all.devices > 1 ? 0 : NAN;
	vec_each(collective, &all)
		time += (double)collective->shortest;
	vec_free(&all);
	return time;
}

#include "analysis/trace/stragglers.h"

#include "analysis/outliers.h"
#include "analysis/trace/collectives.h"

/* Of the span, which a device's extra time or the others' mean wait must pass. */
enum { LEAST_LOST_PCT = 3 };

const char *const device_status_names[DEVICE_STATUSES] = {
	[DEVICE_OK] = "ok", [DEVICE_SLOW] = "slow", [DEVICE_LATE] = "late"};

static void find_slow(struct set_devices *devices)
{
	struct doubles times = {0};
	vec_each(device, devices)
		vec_add(&times, device->activity.compute_sum > 0 ? device->activity.compute_sum : NAN);

	struct norm norm = norm_of(&times);
	vec_each(device, devices) {
		double excess = device->activity.compute_sum - norm.median;
		if (norm_judge(&norm, device->activity.compute_sum) > 0 &&
		    100 * excess > LEAST_LOST_PCT * device->span) {
			device->status = DEVICE_SLOW;
			device->excess = device->lost = excess;
		}
	}
	vec_free(&times);
}

static void find_late(struct set_devices *devices)
{
	struct judged_device *least = NULL;
	vec_each(device, devices)
		if (device->activity.split.comm > 0 &&
		    (!least || device->activity.split.comm < least->activity.split.comm))
			least = device;
	if (!least)
		return;

	struct moments waits = {0};
	vec_each(device, devices) {
		if (device->activity.split.comm > 0)
			device->wait = device->activity.split.comm - least->activity.split.comm;
		if (device != least)
			moments_add(&waits, device->wait);
	}
	if (100 * moments_mean(&waits) > LEAST_LOST_PCT * least->span) {
		least->status = DEVICE_LATE;
		least->lost = (double)moments_mean(&waits);
	}
}

/* The ranks of a set work together, but of repeats only the devices of each do. */
static void find_transfer(struct set_devices *devices, const struct set *set,
                          struct categories *categories, const struct progress *progress)
{
	const struct run *measured = NULL;
	double time = NAN;

	vec_each(device, devices) {
		if (!(device->activity.split.comm > 0))
			continue;

		if (set->ranked && !measured)
			time = collectives_transfer_time((const struct run *const *)set->runs.items,
			                                 set->runs.count, categories, progress);
		else if (!set->ranked && measured != device->run)
			time = collectives_transfer_time(&device->run, 1, categories, progress);
		measured = device->run;

		/* Collectives that run side by side are summed in one, and counted once in the other. */
		if (!isnan(time))
			device->transfer = fmin(time, device->activity.split.comm);
	}
}

struct set_devices set_devices(const struct set *set, struct categories *categories,
                               const struct progress *progress)
{
	struct set_devices devices = {0};
	for (size_t i = 0; i < set->runs.count && !progress_cancelled(progress); i++) {
		struct run_devices own = run_devices(set->runs.items[i], categories);
		vec_each(activity, &own.devices)
			vec_add(&devices, (struct judged_device){.run = set->runs.items[i],
			                                         .span = own.span,
			                                         .activity = *activity,
			                                         .wait = NAN,
			                                         .transfer = NAN,
			                                         .excess = NAN,
			                                         .lost = NAN});
		vec_free(&own.devices);
	}

	find_slow(&devices);
	find_late(&devices);
	find_transfer(&devices, set, categories, progress);
	return devices;
}

#include "analysis/trace/stragglers.h"

#include "analysis/outliers.h"

/* Of the span, which the others' mean wait must pass. */
enum { LATE_PCT = 3 };

const char *const device_status_names[DEVICE_STATUSES] = {
	[DEVICE_OK] = "ok", [DEVICE_SLOW] = "slow", [DEVICE_LATE] = "late"};

static void find_slow(struct set_devices *devices)
{
	struct doubles times = {0};
	vec_each(device, devices)
		vec_add(&times, device->activity.compute_sum > 0 ? device->activity.compute_sum : NAN);

	struct norm norm = norm_of(&times);
	vec_each(device, devices) {
		if (norm_judge(&norm, device->activity.compute_sum) > 0) {
			device->status = DEVICE_SLOW;
			device->excess = device->lost = device->activity.compute_sum - norm.median;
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
	if (100 * moments_mean(&waits) > LATE_PCT * least->span) {
		least->status = DEVICE_LATE;
		least->lost = (double)moments_mean(&waits);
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
			                                         .excess = NAN,
			                                         .lost = NAN});
		vec_free(&own.devices);
	}

	find_slow(&devices);
	find_late(&devices);
	return devices;
}

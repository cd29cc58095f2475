/*
 * metrics_recorder.h - per-launch metrics added up into one profile for each kernel.
 *
 * Call metrics_recorder_begin(), then add that launch's values. The next begin, or
 * metrics_recorder_finish(), ends the launch and records it. It borrows the recorder until then.
 */
#ifndef PROFSIFT_MODEL_METRICS_RECORDER_H
#define PROFSIFT_MODEL_METRICS_RECORDER_H

#include "model/recorder.h"

/* Where a metric last had a value. */
struct metric_place {
	size_t serial; /* of that launch */
	size_t index;  /* among its values */
	size_t passes;
};

struct metrics_recorder {
	struct recorder *recorder;
	enum part_kind kind;
	bool open;
	struct measured_launch launch; /* the reader may fill in more of it until it ends */
	size_t launch_count;
	struct idmap metric_ids;
	VEC(struct metric_place) places;
	struct idmap profile_ids;
	struct idmap reading_ids;
	struct indexes reading_places; /* among its profile's readings */
	size_t serial;                 /* of the open launch */
};

void metrics_recorder_start(struct metrics_recorder *metrics, struct recorder *recorder,
                            enum part_kind kind);

void metrics_recorder_begin(struct metrics_recorder *metrics, const struct name *kernel,
                            int64_t calls, size_t line);
void metrics_recorder_add(struct metrics_recorder *metrics, const struct metric *metric,
                          struct measurement value);
void metrics_recorder_add_number(struct metrics_recorder *metrics, const struct metric *metric,
                                 long double value);

/* For a launch that may be replayed: a metric that comes again gets the mean over its passes. */
void metrics_recorder_add_pass(struct metrics_recorder *metrics, const struct metric *metric,
                               long double value);

void metrics_recorder_add_advice(struct metrics_recorder *metrics, const struct advice *advice);

/* Whether the open launch's profile is known to have its advice already. */
bool metrics_recorder_has_advice(const struct metrics_recorder *metrics);

/* Records a launch that was kept, this time into the rows of this variant. */
void metrics_recorder_replay(struct metrics_recorder *metrics, const struct measured_launch *launch,
                             const char *variant);

void metrics_recorder_finish(struct metrics_recorder *metrics);

#endif

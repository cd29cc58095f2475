/*
 * profiler.h - per-launch metrics added up into one profile for each kernel.
 *
 * Call profiler_begin(), add that launch's values, then profiler_end(), which also records the
 * launch itself. It borrows the recorder until profiler_finish().
 */
#ifndef PROFSIFT_MODEL_PROFILER_H
#define PROFSIFT_MODEL_PROFILER_H

#include "model/recorder.h"

/* A value for one launch, or the mean and extremes over several. */
struct measurement {
	long double mean;
	double min, max;
	const char *word;
};

struct pending_value {
	const struct metric *metric;
	struct measurement value;
};

struct reading_place {
	size_t index;  /* among its profile's readings */
	size_t serial; /* of the last launch that added to it */
};

struct profiler {
	struct recorder *recorder;
	enum part_kind kind;
	bool open;
	bool counted;        /* set by the reader if the open launch has been seen before */
	struct event launch; /* the reader may fill in more of it until profiler_end() */
	int64_t calls;       /* UNKNOWN for a single launch, else how many the values are means over */
	size_t line;
	VEC(struct pending_value) values;
	VEC(struct advice) advice;
	struct idmap profile_ids;
	struct idmap reading_ids;
	VEC(struct reading_place) reading_places;
	size_t serial; /* of the open launch */
};

void profiler_start(struct profiler *profiler, struct recorder *recorder, enum part_kind kind);

/* Ends the previous launch, if it is still open. */
void profiler_begin(struct profiler *profiler, const struct name *kernel, int64_t calls,
                    size_t line);
void profiler_add(struct profiler *profiler, const struct metric *metric, struct measurement value);
void profiler_add_number(struct profiler *profiler, const struct metric *metric, long double value);
void profiler_add_advice(struct profiler *profiler, const struct advice *advice);

/* Whether the open launch's profile is known to have its advice already. */
bool profiler_has_advice(const struct profiler *profiler);

/* The value of the open launch's first metric with this name or label, or NULL. */
const struct measurement *profiler_find(const struct profiler *profiler, const char *name);

void profiler_end(struct profiler *profiler);
void profiler_finish(struct profiler *profiler);

#endif

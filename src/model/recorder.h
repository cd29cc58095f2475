/*
 * recorder.h - single events added up into the parts of one run.
 *
 * It keeps eight bytes a call, for exact medians. With NEED_EVENTS it also keeps the events, as a
 * trace that the report owns. It borrows the report and the names until recorder_finish().
 */
#ifndef PROFSIFT_MODEL_RECORDER_H
#define PROFSIFT_MODEL_RECORDER_H

#include "model/report.h"
#include "model/request.h"
#include "model/trace/trace_builder.h"

/* A reader may change the origin and set the clock at any time before it finishes. */
struct recorder {
	struct report *report;
	struct names *names;
	unsigned needs; /* of enum need */
	struct origin origin;
	enum trace_clock clock;
	struct part *parts[PART_KINDS];
	struct idmap rows[PART_KINDS];
	struct trace_builder events;
};

void recorder_start(struct recorder *recorder, struct report *report, struct names *names,
                    unsigned needs, const struct origin *origin);

/* If not, a reader may leave out all of an event but its kind, name, times, size and device. */
static inline bool recorder_keeps_events(const struct recorder *recorder)
{
	return recorder->needs & NEED_EVENTS;
}

/* The part of this kind, made if there is none yet. */
struct part *recorder_part(struct recorder *recorder, enum part_kind kind);

/* Events may come in any order. Graphs and modules give no row. */
void recorder_add(struct recorder *recorder, const struct event *event);

/* The same, into the row of this variant, whatever that of the event is. */
void recorder_add_as(struct recorder *recorder, const struct event *event, const char *variant);

/* For a reader that left the shapes out: a kernel keeps the first that it is offered. */
void recorder_offer_shape(struct recorder *recorder, const struct name *kernel, struct shape shape);

/* For a source that has already added up several launches of a kernel. */
void recorder_add_summary(struct recorder *recorder, const struct timing *launches);

/* For a file that names its devices after its events. Call it once they are all added. */
void recorder_rename_device(struct recorder *recorder, const char *from, const char *to);

/* Takes over the parts and events of a recorder of the same run, which has no kind in common. */
void recorder_absorb(struct recorder *recorder, struct recorder *other);

/* Works out the statistics of the rows so far, which must be whole. recorder_finish() does too. */
void recorder_summarise(struct recorder *recorder);

void recorder_finish(struct recorder *recorder);

#endif

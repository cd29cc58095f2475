/*
 * trace_builder.h - makes a trace from events that come in any order.
 *
 * A zeroed builder is ready. trace_finish() or trace_absorb() releases it.
 */
#ifndef PROFSIFT_MODEL_TRACE_TRACE_BUILDER_H
#define PROFSIFT_MODEL_TRACE_TRACE_BUILDER_H

#include "base/idmap.h"
#include "base/strpool.h"
#include "model/trace/trace.h"

struct trace_builder {
	struct trace trace; /* a reader that knows the date when the capture began may set its origin */
	struct strpool label_ids;
	struct idmap track_ids;
};

void trace_add(struct trace_builder *builder, const struct event *event);

/* The track of a thread, for a reader to set its name or is_main. It lasts until the next call. */
struct track *trace_thread(struct trace_builder *builder, int64_t process, int64_t thread);

/* Appends the events of another builder. */
void trace_absorb(struct trace_builder *builder, struct trace_builder *other);

/* Sorts and links the events. The caller frees the trace. */
struct trace *trace_finish(struct trace_builder *builder, enum trace_clock clock);

/* The second half of that: finds each event's parent, once the tracks have their lists. */
void trace_link(struct trace *trace);

#endif

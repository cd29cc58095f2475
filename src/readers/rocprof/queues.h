/*
 * queues.h - kernels whose end cannot be right, as later ones of their queue came and went before.
 *
 * ROCm sometimes stamps a kernel's end when it next looks, long after the kernel has finished.
 */
#ifndef PROFSIFT_READERS_ROCPROF_QUEUES_H
#define PROFSIFT_READERS_ROCPROF_QUEUES_H

#include "model/report.h"

/* The kernel of one queue that ends last so far. */
struct queue_head {
	int64_t start, end;
	size_t line;
	size_t overtaken; /* by this many */
};

/* Set the report, which it borrows, and zero the rest. */
struct queue_watch {
	struct report *report;
	struct idmap ids;
	VEC(struct queue_head) heads;
};

/* Takes events in their file's order, and warns of an impossible one by its line or row. */
void queue_watch_add(struct queue_watch *watch, const struct event *event, size_t line);

void queue_watch_free(struct queue_watch *watch);

#endif

#include "readers/rocprof/queues.h"

#include "base/text/units.h"

/* Neighbours can overlap a little, as their stamps are not exact. */
enum { TELLING_KERNELS = 3 };

void queue_watch_add(struct queue_watch *watch, const struct event *event, size_t line)
{
	if (event->queue == UNKNOWN || event->start == UNKNOWN)
		return;

	/* Several streams can share a queue, and then need not wait for each other. */
	uint64_t stream = (uint64_t)event->stream << 32 ^ (uint64_t)event->process;
	size_t id = idmap_add(&watch->ids, KEY(event->device, event->queue, stream));
	struct queue_head next = {
		.start = event->start, .end = event->start + event->duration, .line = line};
	if (id == watch->heads.count)
		vec_add(&watch->heads, next);

	struct queue_head *head = &watch->heads.items[id];
	if (next.end >= head->end) {
		*head = next;
	} else if (next.start > head->start && ++head->overtaken == TELLING_KERNELS) {
		report_warn(watch->report, head->line,
		            "this kernel's %s may be far too long: later kernels of its queue end before "
		            "it does",
		            quantity_text(QUANTITY_TIME, head->end - head->start).text);
		*head = next;
	}
}

void queue_watch_free(struct queue_watch *watch)
{
	idmap_free(&watch->ids);
	vec_free(&watch->heads);
}

#include "readers/chrome/labels.h"

#include "base/text/number.h"
#include "readers/rocprof/rocprof.h"

static struct key key_of(enum chrome_role role, int64_t pid, int64_t tid)
{
	return (struct key){{role, (uint64_t)pid, role == CHROME_THREAD_LABEL ? (uint64_t)tid : 0}};
}

void chrome_labels_add(struct chrome_labels *labels, const struct chrome_event *label)
{
	if (idmap_add(&labels->ids, key_of(label->role, label->pid, label->tid)) == labels->texts.count)
		vec_add(&labels->texts, label->name->text);
	labels->has_copy_row |= strcmp(label->name->text, "COPY") == 0;
}

void chrome_labels_free(struct chrome_labels *labels)
{
	idmap_free(&labels->ids);
	vec_free(&labels->texts);
}

static const char *find(const struct chrome_labels *labels, struct key key)
{
	size_t id = idmap_find(&labels->ids, key);
	return id == NOT_FOUND ? NULL : labels->texts.items[id];
}

const char *chrome_thread_label(const struct chrome_labels *labels, int64_t pid, int64_t tid)
{
	return find(labels, key_of(CHROME_THREAD_LABEL, pid, tid));
}

/* Threads other than streams ("XLA Ops", "Steps") repeat the work. */
static enum chrome_role xla_device_role(const struct chrome_event *event, struct span thread)
{
	struct span name = span_of(event->name->text);

	if (!span_starts(thread, "Stream #"))
		return CHROME_SKIPPED;
	if (event->has_copy_details || span_starts(name, "Memcpy") || span_starts(name, "Memset"))
		return CHROME_COPY;
	return CHROME_KERNEL;
}

/* A GPU's row also has its barriers, and may repeat the copies. */
static enum chrome_role rocprof_device_role(const struct chrome_event *event, bool has_copy_row)
{
	struct span name = span_of(event->name->text);

	if (rocprof_is_copy(name))
		return has_copy_row ? CHROME_SKIPPED : CHROME_COPY;
	return rocprof_is_barrier(name) ? CHROME_SKIPPED : CHROME_KERNEL;
}

static void place_rocprof_event(const struct chrome_labels *labels, struct chrome_event *event,
                                struct span process)
{
	int64_t number;

	if (span_is(process, "CPU HIP API")) {
		event->role = CHROME_CALL;
	} else if (span_is(process, "CPU HSA API")) {
		event->role = CHROME_NESTED_CALL;
	} else if (span_is(process, "COPY")) {
		event->role = CHROME_COPY;
	} else if (span_skip(&process, "GPU") && number_parse_int(process, &number)) {
		event->role = rocprof_device_role(event, labels->has_copy_row);
		if (event->device == UNKNOWN)
			event->device = number;
	} else {
		event->role = CHROME_SKIPPED;
	}

	event->pid = event->host_pid;
	if (event->host_tid != UNKNOWN)
		event->tid = event->host_tid;
}

bool chrome_place_event(const struct chrome_labels *labels, struct chrome_event *event,
                        enum tool *tool)
{
	const char *label = find(labels, key_of(CHROME_PROCESS_LABEL, event->pid, 0));
	if (!label)
		return false;

	struct span process = span_of(label);
	size_t gpu = span_find(process, "/device:GPU:");
	*tool = TOOL_XLA;

	if (gpu != NOT_FOUND) {
		const char *thread = chrome_thread_label(labels, event->pid, event->tid);
		if (!thread)
			return false;

		struct span rest = span_after(process, gpu + strlen("/device:GPU:"));
		event->role = xla_device_role(event, span_of(thread));
		if (!number_parse_int(span_take_while(&rest, is_digit), &event->device))
			event->device = UNKNOWN;
	} else if (span_contains(process, "/host:CPU")) {
		event->role = event->correlation != UNKNOWN ? CHROME_CALL : CHROME_RANGE;
	} else if (span_contains(process, "/device:")) {
		event->role = CHROME_OTHER_DEVICE;
	} else {
		*tool = TOOL_ROCPROF;
		place_rocprof_event(labels, event, process);
	}
	return true;
}

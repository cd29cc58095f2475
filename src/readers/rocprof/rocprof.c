#include "readers/rocprof/rocprof.h"

static const struct {
	const char *prefix;
	enum part_kind kind;
} domains[] = {
	{"KERNEL_DISPATCH", PART_KERNELS}, {"HIP_", PART_API},     {"HSA_", PART_NESTED_API},
	{"MEMORY_COPY", PART_COPY_TIME},   {"MARKER_", PART_NVTX},
};

enum part_kind rocprof_domain_kind(struct span domain)
{
	for (size_t i = 0; i < ARRAY_LEN(domains); i++)
		if (span_starts_caseless(domain, domains[i].prefix))
			return domains[i].kind;
	return PART_NOT_SHOWN;
}

bool rocprof_is_barrier(struct span name)
{
	return span_is(name, "<barrier packet>") || span_is(name, "Marker");
}

bool rocprof_is_copy(struct span name)
{
	return span_starts(name, "CopyHostTo") || span_starts(name, "CopyDeviceTo") ||
	       span_is(name, "FillBuffer");
}

void rocprof_set_copy_kind(struct event *copy)
{
	struct span name = span_of(copy->label.name->text);
	copy->label.kind = EVENT_COPY;
	if (span_contains(name, "HOST_TO_HOST") || span_is(name, "CopyHostToHost")) {
		copy->label.kind = EVENT_HOST_COPY;
		copy->device = NULL;
	}
}

void rocprof_grid_to_blocks(struct shape *shape)
{
	for (size_t axis = 0; axis < 3; axis++) {
		uint32_t block = shape->block[axis];
		shape->grid[axis] =
			block ? shape->grid[axis] / block + (shape->grid[axis] % block != 0) : 0;
	}
}

void rocprof_start_recorder(const struct source *source, struct recorder *recorder,
                            struct origin origin)
{
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW;
	source_start_recorder(source, recorder, &origin);
	recorder->clock = TIME_ABSOLUTE;
}

const char *rocprof_device(struct name_cache *names, struct span agent)
{
	span_skip(&agent, "Agent ");
	return cached_string(names, agent);
}

#include "readers/ncu/sampled.h"

#include <math.h>

#include "readers/ncu/disassembly.h"
#include "readers/ncu/modules.h"

#define STALL_PREFIX "smsp__pcsamp_warps_issue_stalled_"
#define ENTRIES "launch__function_pcs"

enum { METRIC_INSTANCE = 3, INSTANCE_ADDRESS = 1, INSTANCE_VALUE };
enum { VALUE_FLOAT = 2, VALUE_DOUBLE, VALUE_UINT32, VALUE_UINT64 };
enum { MARKER_KIND = 1, MARKER_LINE, MARKER_ADDRESS, MARKER_TEXT, MARKER_PATH = 6 };
enum { ON_INSTRUCTION, ON_LINE };

/* What a metric gives: a counter, or one of these. */
enum { GIVES_SPACE = COUNTERS, GIVES_OPERATION, GIVES_SIZE, GIVES_NOTHING };

/* The second name of a counter is the one used up to 2021.1. */
static const struct {
	const char *name;
	int gives;
} known_metrics[] = {
	{"inst_executed", COUNTER_EXECUTIONS},
	{"thread_inst_executed_true", COUNTER_THREADS},
	{"memory_l2_theoretical_sectors_global", COUNTER_SECTORS},
	{"memory_l2_sectors_global", COUNTER_SECTORS},
	{"derived__memory_l2_theoretical_sectors_global_excessive", COUNTER_EXCESS_SECTORS},
	{"derived__memory_l2_sectors_global_excessive", COUNTER_EXCESS_SECTORS},
	{"memory_l1_wavefronts_shared", COUNTER_WAVEFRONTS},
	{"memory_l1_sectors_shared", COUNTER_WAVEFRONTS},
	{"derived__memory_l1_wavefronts_shared_excessive", COUNTER_EXCESS_WAVEFRONTS},
	{"derived__memory_l1_sectors_shared_excessive", COUNTER_EXCESS_WAVEFRONTS},
	{"memory_type", GIVES_SPACE},
	{"memory_access_type", GIVES_OPERATION},
	{"memory_access_size_type", GIVES_SIZE},
};

static int what_it_gives(struct span name)
{
	if (span_starts(name, STALL_PREFIX))
		return span_ends(name, "_not_issued") ? GIVES_NOTHING : COUNTER_SAMPLES;

	for (size_t i = 0; i < ARRAY_LEN(known_metrics); i++)
		if (span_is(name, known_metrics[i].name))
			return known_metrics[i].gives;
	return GIVES_NOTHING;
}

bool metric_is_instanced(struct span name)
{
	return what_it_gives(name) != GIVES_NOTHING || span_is(name, ENTRIES);
}

bool launch_is_sampled(const struct sampled_launch *launch)
{
	vec_each(metric, &launch->metrics)
		if (metric->has_instances && what_it_gives(metric->name) <= COUNTER_EXECUTIONS)
			return true;
	return false;
}

/* A long double holds an address exactly. Anything but a count gives 0. */
static long double number_in(const struct wire *instance, uint64_t number)
{
	struct wire value = wire_inside(instance, wire_find(*instance, number).bytes);
	long double result = 0;
	for (struct wire_field field; wire_next(&value, &field);) {
		if (field.number == VALUE_FLOAT)
			result = wire_float(&field);
		else if (field.number == VALUE_DOUBLE)
			result = wire_double(&field);
		else if (field.number == VALUE_UINT32 || field.number == VALUE_UINT64)
			result = field.value;
	}
	return result > 0 && result <= UINT64_MAX ? result : 0;
}

static bool next_instance(struct wire *metric, uint64_t *address, long double *value)
{
	for (struct wire_field field; wire_next(metric, &field);) {
		if (field.number != METRIC_INSTANCE)
			continue;

		struct wire instance = wire_inside(metric, field.bytes);
		*address = (uint64_t)number_in(&instance, INSTANCE_ADDRESS);
		*value = number_in(&instance, INSTANCE_VALUE);
		return true;
	}
	return false;
}

static int compare_addresses(const void *a, const void *b)
{
	return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static struct sampled_kernel *kernel_for(struct sampled_kernels *kernels, struct names *names,
                                         const struct sampled_launch *launch,
                                         const struct wire *outer)
{
	struct sampled_kernel fresh = {.name = launch->name, .reference = launch->reference};
	vec_each(metric, &launch->metrics) {
		struct wire wire = wire_inside(outer, metric->message);
		uint64_t index;
		long double entry;
		while (span_is(metric->name, ENTRIES) && next_instance(&wire, &index, &entry))
			vec_add(&fresh.entries, (uint64_t)entry);
	}
	vec_sort(&fresh.entries, compare_addresses);

	uint64_t layout = span_hash(
		span_at((const char *)fresh.entries.items, fresh.entries.count * sizeof(uint64_t)));
	size_t id = idmap_add(&kernels->ids, KEY(launch->name, launch->reference, layout));
	if (id == kernels->count) {
		fresh.mangled = names_string(names, launch->mangled);
		return vec_push(kernels, fresh);
	}
	vec_free(&fresh.entries);
	return &kernels->items[id];
}

static struct sampled_address *address_in(struct sampled_kernel *kernel, uint64_t address)
{
	size_t id = idmap_add(&kernel->address_ids, KEY(address, 0, 0));
	if (id == kernel->addresses.count)
		vec_add(&kernel->addresses, (struct sampled_address){.address = address});
	return &kernel->addresses.items[id];
}

/* The sizes are a set of bits, in which the larger ones stand for themselves. */
static uint16_t bits_of_size(uint16_t code)
{
	if (code == 2)
		return 8;
	return code == 32 || code == 64 || code == 128 ? code : 0;
}

static void add_instances(struct sampled_kernel *kernel, struct wire metric, int gives,
                          const char *stall)
{
	uint64_t address;
	long double value;
	while (next_instance(&metric, &address, &value)) {
		if (value == 0)
			continue;

		struct sampled_address *at = address_in(kernel, address);
		uint16_t code = (uint16_t)fminl(value, UINT16_MAX);
		if (gives == GIVES_SPACE)
			at->access.spaces = code;
		else if (gives == GIVES_OPERATION)
			at->access.operations = code;
		else if (gives == GIVES_SIZE)
			at->access.bits = bits_of_size(code);
		else
			at->counts.of[gives] += (double)value;

		if (stall)
			counts_add_stall(&at->counts, stall, (double)value);
	}
}

static void add_marker(struct sampled_kernel *kernel, struct names *names, struct wire wire)
{
	struct sampled_marker marker = {.text = names_string(names, wire_find(wire, MARKER_TEXT).bytes),
	                                .place = wire_find(wire, MARKER_ADDRESS).value};
	uint64_t kind = wire_find(wire, MARKER_KIND).value;
	if (kind == ON_LINE) {
		marker.path = shared_source_path(names, wire_find(wire, MARKER_PATH).bytes);
		marker.place = wire_find(wire, MARKER_LINE).value;
	}
	if (marker.text && (kind == ON_INSTRUCTION || marker.path))
		vec_add(&kernel->markers, marker);
}

/* Older reports have no markers, but advice that ends in "at PC @source:ADDRESS:LABEL@". */
static void add_linked_advice(struct sampled_kernel *kernel, struct names *names, struct span rest)
{
	struct span text = span_take_until(&rest, " at PC @source:");
	struct sampled_marker marker = {0};
	if (!text.len || !parse_hex(span_take_until(&rest, ":"), &marker.place))
		return;

	marker.text = names_string(names, text);
	vec_add(&kernel->markers, marker);
}

bool sampled_add(struct sampled_kernels *kernels, struct names *names,
                 const struct sampled_launch *launch)
{
	bool damaged = false, has[GIVES_NOTHING] = {false};
	struct wire outer = {.damaged = &damaged};
	struct sampled_kernel *kernel = kernel_for(kernels, names, launch, &outer);

	vec_each(metric, &launch->metrics) {
		/* A total without instances says nothing of any instruction, but no samples are none. */
		int gives = what_it_gives(metric->name);
		bool took_no_samples = gives == COUNTER_SAMPLES && metric->is_zero;
		if (gives == GIVES_NOTHING || !(metric->has_instances || took_no_samples))
			continue;

		struct span reason = metric->name;
		const char *stall = span_skip(&reason, STALL_PREFIX) ? names_string(names, reason) : NULL;
		add_instances(kernel, wire_inside(&outer, metric->message), gives, stall);
		has[gives] = true;
	}
	for (size_t counter = 0; counter < COUNTERS; counter++)
		kernel->launches[counter] += has[counter];

	/* Later launches repeat the advice with other figures, so the first to have any speaks. */
	if (!kernel->markers.count)
		vec_each(marker, &launch->markers)
			add_marker(kernel, names, wire_inside(&outer, *marker));
	if (!kernel->markers.count)
		vec_each(text, &launch->advice)
			add_linked_advice(kernel, names, *text);
	return !damaged;
}

void sampled_kernel_clear(struct sampled_kernel *kernel)
{
	vec_each(at, &kernel->addresses)
		counts_free(&at->counts);

	vec_free(&kernel->addresses);
	vec_free(&kernel->entries);
	vec_free(&kernel->markers);
	idmap_free(&kernel->address_ids);
}

void sampled_kernels_free(struct sampled_kernels *kernels)
{
	vec_each(kernel, kernels)
		sampled_kernel_clear(kernel);
	vec_free(kernels);
	idmap_free(&kernels->ids);
}

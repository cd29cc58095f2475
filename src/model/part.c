#include "model/part.h"

#include "model/trace/outline.h"

#include <stdio.h>

#include "model/listing.h"

/* Stored in digests, so it can change only with their version. */
enum { BUCKETS_PER_DOUBLING = 64 };

/* Digests store these names too. */
static const struct {
	const char *name;
	enum name_class class;
} kinds[PART_KINDS] = {
	[PART_KERNELS] = {"kernels", NAME_KERNEL},
	[PART_API] = {"api", NAME_PLAIN},
	[PART_NESTED_API] = {"nested-api", NAME_PLAIN},
	[PART_COPY_TIME] = {"copy-time", NAME_COPY},
	[PART_COPY_SIZE] = {"copy-size", NAME_COPY},
	[PART_NVTX] = {"nvtx", NAME_RANGE},
	[PART_PUSHPOP] = {"nvtx-pushpop", NAME_RANGE},
	[PART_STARTEND] = {"nvtx-startend", NAME_RANGE},
	[PART_OSRT] = {"osrt", NAME_PLAIN},
	[PART_OPS] = {"ops", NAME_PLAIN},
	[PART_METRICS] = {"metrics", NAME_KERNEL},
	[PART_COUNTERS] = {"counters", NAME_KERNEL},
	[PART_LISTINGS] = {"listings", NAME_KERNEL},
};

const char *tool_name(enum tool tool)
{
	static const char *const names[TOOL_COUNT] = {
		[TOOL_NSYS] = "nsys",       [TOOL_NCU] = "ncu",         [TOOL_NVPROF] = "nvprof",
		[TOOL_ROCPROF] = "rocprof", [TOOL_PYTORCH] = "pytorch", [TOOL_XLA] = "xla",
	};
	return names[tool];
}

const char *part_kind_name(enum part_kind kind)
{
	return kinds[kind].name;
}

enum name_class part_name_class(enum part_kind kind)
{
	return kinds[kind].class;
}

static const enum part_kind event_parts[EVENT_KINDS] = {
	[EVENT_KERNEL] = PART_KERNELS,         [EVENT_COPY] = PART_COPY_TIME,
	[EVENT_GRAPH] = PART_KERNELS,          [EVENT_CALL] = PART_API,
	[EVENT_NESTED_CALL] = PART_NESTED_API, [EVENT_RANGE] = PART_NVTX,
	[EVENT_OPERATOR] = PART_OPS,           [EVENT_MODULE] = PART_OPS,
	[EVENT_START_END_RANGE] = PART_NVTX,   [EVENT_SYSTEM_CALL] = PART_OSRT,
	[EVENT_HOST_COPY] = PART_COPY_TIME,
};

enum part_kind event_part(enum event_kind kind)
{
	return event_parts[kind];
}

enum event_kind part_event(enum part_kind kind)
{
	enum event_kind event = 0;
	while (event < EVENT_KINDS && event_parts[event] != kind)
		event++;
	return event;
}

struct part *part_new(enum part_kind kind, const struct origin *origin)
{
	struct part *part = xmalloc(sizeof *part);
	*part = (struct part){
		.origin = *origin,
		.kind = kind,
		.stated_total = NAN,
		.size_unit = 1,
		.sms = NAN,
		.threads_per_sm = NAN,
	};
	return part;
}

void part_free(struct part *part)
{
	if (!part)
		return;
	vec_each(timing, &part->timings) {
		if (timing->samples) {
			vec_free(&timing->samples->brief);
			vec_free(&timing->samples->lengthy);
			vec_free(&timing->samples->buckets);
			free(timing->samples);
		}
	}
	vec_each(profile, &part->kernel_metrics) {
		vec_free(&profile->sums);
		vec_free(&profile->advice);
	}
	vec_each(launch, &part->launches) {
		vec_free(&launch->values);
		vec_free(&launch->advice);
	}
	if (part->owns_trace)
		trace_free(part->trace);

	vec_free(&part->timings);
	vec_free(&part->op_times);
	vec_free(&part->kernel_metrics);
	vec_free(&part->launches);
	listings_free(&part->listings);
	outline_free(part->outline);
	free(part);
}

bool part_is_empty(const struct part *part)
{
	return !part || (!part->timings.count && !part->kernel_metrics.count && !part->listings.count);
}

size_t part_size(const struct part *part)
{
	size_t size = sizeof *part + vec_bytes(&part->timings) + vec_bytes(&part->op_times) +
	              vec_bytes(&part->launches) + vec_bytes(&part->kernel_metrics);
	if (part->owns_trace)
		size += trace_size(part->trace);

	for (size_t i = 0; part->origin.traced && i < part->timings.count; i++)
		if (part->timings.items[i].samples)
			size += sizeof(struct samples) + vec_bytes(&part->timings.items[i].samples->brief);
	vec_each(profile, &part->kernel_metrics)
		size += vec_bytes(&profile->sums) + vec_bytes(&profile->advice);
	vec_each(listing, &part->listings)
		size += listing_size(listing);
	return size;
}

struct timing *part_add_timing(struct part *part, const struct name *name, const char *variant)
{
	return vec_push(&part->timings, (struct timing){.name = name,
	                                                .variant = variant,
	                                                .calls = UNKNOWN,
	                                                .total = NAN,
	                                                .median = NAN,
	                                                .sd = NAN,
	                                                .min = NAN,
	                                                .max = NAN});
}

void part_add_summary(struct part *part, struct timing row)
{
	row.timed_calls = isnan(row.total) ? 0 : MAX(row.calls, 0);
	vec_add(&part->timings, row);
	part->timed = true;
}

static double squared_deviations(const struct timing *timing, double mean)
{
	double calls = (double)timing->calls, offset = (double)(timing->total / calls) - mean;
	return pooled_squares(calls, timing->sd, offset);
}

void timing_merge(struct timing *row, const struct timing *more)
{
	bool counted = row->calls != UNKNOWN && more->calls != UNKNOWN;
	int64_t calls = counted ? row->calls + more->calls : UNKNOWN;
	long double total = row->total + more->total;
	double mean = (double)(total / calls);
	double squares = squared_deviations(row, mean) + squared_deviations(more, mean);

	row->sd = calls > 1 ? sqrt(squares / (double)(calls - 1)) : NAN;
	row->median = NAN;
	row->min = isnan(more->min) || more->min < row->min ? more->min : row->min;
	row->max = isnan(more->max) || more->max > row->max ? more->max : row->max;
	row->total = total;
	row->calls = calls;
	row->timed_calls = isnan(total) ? 0 : MAX(calls, 0);
}

long double part_total(const struct part *part)
{
	long double total = 0;
	bool any = false;
	vec_each(timing, &part->timings) {
		if (!isnan(timing->total)) {
			total += timing->total;
			any = true;
		}
	}

	if (!isnan(part->stated_total))
		return part->stated_total;
	return any ? total : NAN;
}

long double part_calls(const struct part *part)
{
	struct moments calls = {0};
	vec_each(timing, &part->timings)
		if (timing->calls != UNKNOWN)
			moments_add(&calls, timing->calls);
	vec_each(profile, &part->kernel_metrics)
		moments_add(&calls, profile->calls);
	return moments_sum(&calls);
}

static int compare_buckets(const void *a, const void *b)
{
	return COMPARE(((const struct bucket *)a)->index, ((const struct bucket *)b)->index);
}

static void count_calls(struct buckets *buckets, struct idmap *places, struct bucket more)
{
	size_t place = idmap_add(places, KEY(more.index, 0, 0));
	if (place == buckets->count)
		vec_add(buckets, more);
	else
		buckets->items[place].calls += more.calls;
}

void samples_list(const struct samples *samples, struct integers *durations)
{
	vec_reserve(durations, durations->count + samples_count(samples));
	for (size_t i = 0; i < samples_count(samples); i++)
		vec_add(durations, samples_at(samples, i));
}

void buckets_add_samples(struct buckets *buckets, const struct samples *samples)
{
	struct idmap places = {0};
	vec_each(bucket, buckets)
		idmap_add(&places, KEY(bucket->index, 0, 0));
	for (size_t i = 0; i < samples_count(samples); i++)
		count_calls(
			buckets, &places,
			(struct bucket){.index = (int64_t)(log2((double)MAX(samples_at(samples, i), 1)) *
		                                       BUCKETS_PER_DOUBLING),
		                    .calls = 1});
	vec_each(bucket, &samples->buckets)
		count_calls(buckets, &places, *bucket);
	vec_sort(buckets, compare_buckets);
	idmap_free(&places);
}

double bucket_start(int64_t index)
{
	return exp2((double)index / BUCKETS_PER_DOUBLING);
}

struct dimensions dimensions_text(const uint32_t axes[3])
{
	struct dimensions dimensions = {""};
	if (axes[0])
		snprintf(dimensions.text, sizeof dimensions.text, "%ux%ux%u", axes[0], MAX(axes[1], 1),
		         MAX(axes[2], 1));
	return dimensions;
}

#include "analysis/timeline/lane.h"

/* Events between two checkpoints: the index then takes under a byte an event. */
enum { BLOCK = 256 };

/* What the events before some place add up to. */
struct checkpoint {
	int64_t length[COVERS];
	int64_t reach[COVERS]; /* the latest end */
	int64_t next_start;
	size_t last_to_end;
};

struct extremes {
	int64_t longest, reach;
};

static void extend(struct checkpoint *sum, enum cover cover, int64_t start, int64_t end)
{
	if (end > sum->reach[cover]) {
		sum->length[cover] += end - MAX(start, sum->reach[cover]);
		sum->reach[cover] = end;
	}
}

static void add_event(struct checkpoint *sum, const struct lane *lane, size_t place)
{
	const struct trace_event *event = lane_event(lane, place);
	int64_t end = end_of(event), reach = sum->reach[COVER_ALL];
	if (event->start < reach)
		extend(sum, COVER_TWICE, event->start, MIN(end, reach));
	if (end >= reach)
		sum->last_to_end = place;

	for (unsigned mask = lane->masks[event->label]; mask; mask &= mask - 1)
		extend(sum, (enum cover)__builtin_ctz(mask), event->start, end);
}

static size_t block_count(const struct lane *lane)
{
	return (lane->count + BLOCK - 1) / BLOCK;
}

static void widen(struct extremes *extremes, struct extremes by)
{
	extremes->longest = MAX(extremes->longest, by.longest);
	extremes->reach = MAX(extremes->reach, by.reach);
}

void lane_index(struct lane *lane)
{
	for (lane->leaves = 1; lane->leaves < block_count(lane);)
		lane->leaves *= 2;
	lane->checkpoints =
		xreallocarray(lane->checkpoints, block_count(lane) + 1, sizeof *lane->checkpoints);
	lane->tree = xreallocarray(lane->tree, 2 * lane->leaves, sizeof *lane->tree);
	for (size_t node = 0; node < 2 * lane->leaves; node++)
		lane->tree[node] = (struct extremes){.longest = -1, .reach = INT64_MIN};

	struct checkpoint sum = {0};
	for (enum cover cover = 0; cover < COVERS; cover++)
		sum.reach[cover] = INT64_MIN;
	for (size_t place = 0; place < lane->count; place++) {
		const struct trace_event *event = lane_event(lane, place);
		if (place % BLOCK == 0) {
			sum.next_start = event->start;
			lane->checkpoints[place / BLOCK] = sum;
		}
		add_event(&sum, lane, place);
		widen(&lane->tree[lane->leaves + place / BLOCK],
		      (struct extremes){.longest = event->duration, .reach = end_of(event)});
	}

	for (size_t node = 2 * lane->leaves - 1; node > 1; node--)
		widen(&lane->tree[node / 2], lane->tree[node]);
}

void lane_free(struct lane *lane)
{
	vec_free(&lane->own);
	free(lane->checkpoints);
	free(lane->tree);
}

size_t lane_count_before(const struct lane *lane, int64_t time)
{
	size_t low = 0, high = block_count(lane);
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (lane->checkpoints[middle].next_start < time)
			low = middle + 1;
		else
			high = middle;
	}
	if (!low)
		return 0;

	size_t place = (low - 1) * BLOCK;
	while (place < lane->count && lane_event(lane, place)->start < time)
		place++;
	return place;
}

static struct checkpoint sum_of_first(const struct lane *lane, size_t count)
{
	size_t block = (count - 1) / BLOCK;
	struct checkpoint sum = lane->checkpoints[block];
	for (size_t place = block * BLOCK; place < count; place++)
		add_event(&sum, lane, place);
	return sum;
}

struct totals lane_totals_before(const struct lane *lane, int64_t time)
{
	struct totals totals = {.started = lane_count_before(lane, time)};
	if (!totals.started)
		return totals;

	/* All of these events have started, so what they cover after this time is in one piece. */
	struct checkpoint sum = sum_of_first(lane, totals.started);
	for (enum cover cover = 0; cover < COVERS; cover++)
		totals.covered[cover] = sum.length[cover] - (MAX(sum.reach[cover], time) - time);
	return totals;
}

struct totals totals_between(const struct totals *earlier, const struct totals *later)
{
	struct totals between = {.started = later->started - earlier->started};
	for (enum cover cover = 0; cover < COVERS; cover++)
		between.covered[cover] = later->covered[cover] - earlier->covered[cover];
	return between;
}

struct totals lane_totals_in(const struct lane *lane, struct period period)
{
	struct totals earlier = lane_totals_before(lane, period.start);
	struct totals later = lane_totals_before(lane, period.end);
	return totals_between(&earlier, &later);
}

size_t lane_last_to_end(const struct lane *lane, size_t count)
{
	return sum_of_first(lane, count).last_to_end;
}

struct period lane_span(const struct lane *lane)
{
	return (struct period){.start = lane->checkpoints[0].next_start, .end = lane->tree[1].reach};
}

struct long_search {
	const struct lane *lane;
	int64_t after, least;
	size_t end; /* the place of the first event that starts too late */
	size_t limit;
	struct indexes *places;
};

static void search_blocks(const struct long_search *search, size_t node, size_t first, size_t count)
{
	const struct lane *lane = search->lane;
	if (first * BLOCK >= search->end || search->places->count >= search->limit ||
	    lane->tree[node].longest < search->least || lane->tree[node].reach <= search->after)
		return;

	if (count > 1) {
		search_blocks(search, 2 * node, first, count / 2);
		search_blocks(search, 2 * node + 1, first + count / 2, count / 2);
		return;
	}

	for (size_t place = first * BLOCK; place < MIN((first + 1) * BLOCK, search->end); place++) {
		const struct trace_event *event = lane_event(lane, place);
		if (event->duration >= search->least && end_of(event) > search->after &&
		    search->places->count < search->limit)
			vec_add(search->places, place);
	}
}

void lane_find_long(const struct lane *lane, struct period period, int64_t least, size_t limit,
                    struct indexes *places)
{
	struct long_search search = {.lane = lane,
	                             .after = period.start,
	                             .least = least,
	                             .end = lane_count_before(lane, period.end),
	                             .limit = limit,
	                             .places = places};
	search_blocks(&search, 1, 0, lane->leaves);
}

size_t lane_place_of(const struct lane *lane, const struct trace_event *event)
{
	for (size_t place = lane_count_before(lane, event->start);
	     place < lane->count && lane_event(lane, place)->start == event->start; place++)
		if (lane_event(lane, place) == event)
			return place;
	return NOT_FOUND;
}

#include "analysis/tally.h"

/* A kind's companions follow it in the enumeration. */
static enum part_kind last_companion(enum part_kind kind)
{
	return kind == PART_API       ? PART_NESTED_API
	       : kind == PART_NVTX    ? PART_STARTEND
	       : kind == PART_METRICS ? PART_COUNTERS
	                              : kind;
}

void tally_survey(struct matching *matching, const struct runs *runs, enum part_kind kind)
{
	vec_each(run, runs)
		for (enum part_kind each = kind; each <= last_companion(kind); each++)
			if ((*run)->parts[each])
				matching_survey(matching, (*run)->parts[each]);
}

bool runs_have(const struct runs *runs, enum part_kind kind)
{
	vec_each(run, runs)
		for (enum part_kind each = kind; each <= last_companion(kind); each++)
			if (!part_is_empty((*run)->parts[each]))
				return true;
	return false;
}

static bool is_nested(const struct run *run, enum part_kind kind)
{
	return kind == PART_NESTED_API && !part_is_empty(run->parts[PART_API]);
}

long double run_total(const struct run *run, enum part_kind kind)
{
	struct moments total = {0};
	for (enum part_kind each = kind; each <= last_companion(kind); each++)
		if (run->parts[each] && !is_nested(run, each))
			moments_add(&total, part_total(run->parts[each]));
	return moments_sum(&total);
}

static struct tally_row *row_for(struct tally *tally, struct matching *matching,
                                 const struct timing *timing)
{
	const char *label;
	size_t identity = matching_identify(matching, timing->name, timing->variant, &label);
	while (tally->places.count <= identity)
		vec_add(&tally->places, NOT_FOUND);
	if (tally->places.items[identity] == NOT_FOUND) {
		tally->places.items[identity] = tally->rows.count;
		vec_add(&tally->rows, (struct tally_row){.label = label,
		                                         .name = timing->name,
		                                         .variant = timing->variant,
		                                         .identity = identity});
	}
	return &tally->rows.items[tally->places.items[identity]];
}

static void add_part(struct tally *tally, struct matching *matching, size_t run_index,
                     enum part_kind kind)
{
	const struct run *run = tally->runs->items[run_index];
	const struct part *part = run->parts[kind], *trace = run->traces[kind];
	struct idmap traced_rows = {0};
	struct indexes traced_places = {0};
	for (size_t i = 0; trace && trace != part && i < trace->timings.count; i++) {
		const struct timing *timing = &trace->timings.items[i];
		if (idmap_add(&traced_rows, KEY(timing->name->key, timing->calls, 0)) ==
		    traced_places.count)
			vec_add(&traced_places, i);
	}
	vec_each(timing, &part->timings) {
		size_t id = idmap_find(&traced_rows, KEY(timing->name->key, timing->calls, 0));
		const struct timing *traced =
			id < traced_places.count ? &trace->timings.items[traced_places.items[id]] : timing;
		/* The same name and count with another time is another kernel. */
		if (!traced->samples || fabsl(traced->total - timing->total) > timing->total / 100)
			traced = NULL;
		struct tally_row *row = row_for(tally, matching, timing);
		row->nested |= is_nested(run, kind);
		vec_add(&row->contributions,
		        (struct contribution){
					.run = run_index, .part = part, .timing = timing, .traced = traced});
	}
	idmap_free(&traced_rows);
	vec_free(&traced_places);
}

void tally_make(struct tally *tally, struct matching *matching, const struct runs *runs,
                enum part_kind kind)
{
	*tally = (struct tally){.runs = runs};
	for (size_t i = 0; i < runs->count; i++) {
		bool has_table = false;
		matching_next_table(matching);
		for (enum part_kind each = kind; each <= last_companion(kind); each++) {
			if (!part_is_empty(runs->items[i]->parts[each])) {
				add_part(tally, matching, i, each);
				has_table = true;
			}
		}
		tally->run_count += has_table;
		moments_add(&tally->run_totals, run_total(runs->items[i], kind));
	}
}

void tally_free(struct tally *tally)
{
	vec_each(row, &tally->rows)
		vec_free(&row->contributions);
	vec_free(&tally->rows);
	vec_free(&tally->places);
}

const struct tally_row *tally_find(const struct tally *tally, size_t identity)
{
	size_t place = identity < tally->places.count ? tally->places.items[identity] : NOT_FOUND;
	return place == NOT_FOUND ? NULL : &tally->rows.items[place];
}

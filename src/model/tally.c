#include "model/tally.h"

#include "model/signature.h"

enum { FETCH_AHEAD = 16 };

const char *group_name(enum group_by group)
{
	static const char *const names[GROUP_KINDS] = {
		[GROUP_NAME] = "name",   [GROUP_BASE] = "base",     [GROUP_CATEGORY] = "category",
		[GROUP_SHAPE] = "shape", [GROUP_LAUNCH] = "launch",
	};
	return names[group];
}

enum grain group_grain(enum group_by group)
{
	return group == GROUP_SHAPE ? GRAIN_SHAPE : group == GROUP_LAUNCH ? GRAIN_LAUNCH : GRAIN_NAME;
}

struct survey {
	struct idmap keys;
	VEC(const struct name *) holders;
};

static void survey_name(struct matching *matching, struct survey *survey, const struct name *name)
{
	size_t id = idmap_add(&survey->keys, KEY(name->key, 0, 0));
	if (id == survey->holders.count)
		vec_add(&survey->holders, name);
	else if (survey->holders.items[id] != name)
		idmap_add(&matching->ambiguous_keys, KEY(name->key, 0, 0));
}

void matching_survey(struct matching *matching, const struct part *part)
{
	struct survey survey = {0};
	vec_each(timing, &part->timings)
		survey_name(matching, &survey, timing->name);
	vec_each(profile, &part->profiles)
		survey_name(matching, &survey, profile->name);
	idmap_free(&survey.keys);
	vec_free(&survey.holders);
}

void matching_next_table(struct matching *matching)
{
	matching->table++;
}

/* How often this table has already had the row. */
static size_t count_repeat(struct matching *matching, const void *thing, const char *variant)
{
	size_t id = idmap_add(&matching->repeats, KEY(thing, variant, 0));
	if (id == matching->repeat_counts.count) {
		vec_add(&matching->repeat_counts, 0);
		vec_add(&matching->repeat_tables, matching->table);
	}
	if (matching->repeat_tables.items[id] != matching->table) {
		matching->repeat_tables.items[id] = matching->table;
		matching->repeat_counts.items[id] = 0;
	}
	return matching->repeat_counts.items[id]++;
}

size_t matching_identify(struct matching *matching, const struct name *name, const char *variant,
                         const char **label)
{
	if (matching->group == GROUP_BASE || matching->group == GROUP_CATEGORY) {
		*label = matching->group == GROUP_BASE
		             ? strpool_intern(&matching->bases, signature_parse(span_of(name->text)).base)
		             : category_of(matching->categories, name);
		return idmap_add(&matching->identities, KEY(*label, 0, 0));
	}
	bool ambiguous = idmap_find(&matching->ambiguous_keys, KEY(name->key, 0, 0)) != NOT_FOUND;
	const void *thing = ambiguous ? (const void *)name : name->key;
	*label = name->text;
	return idmap_add(&matching->identities,
	                 KEY(thing, variant, count_repeat(matching, thing, variant)));
}

void matching_free(struct matching *matching)
{
	idmap_free(&matching->ambiguous_keys);
	idmap_free(&matching->identities);
	idmap_free(&matching->repeats);
	strpool_free(&matching->bases);
	vec_free(&matching->repeat_counts);
	vec_free(&matching->repeat_tables);
}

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

static void accumulate(long double *sum, long double value)
{
	*sum = isnan(*sum) ? value : *sum + value;
}

static void fetch_timing(const struct timing *timing)
{
	__builtin_prefetch(timing);
	__builtin_prefetch(&timing->max);
}

bool tally_next_share(const struct tally_row *row, size_t *cursor, struct run_share *share)
{
	if (*cursor >= row->contributions.count)
		return false;
	*share = (struct run_share){
		.run = row->contributions.items[*cursor].run, .total = NAN, .calls = NAN};
	for (;
	     *cursor < row->contributions.count && row->contributions.items[*cursor].run == share->run;
	     ++*cursor) {
		const struct timing *timing = row->contributions.items[*cursor].timing;
		/* Each run's timing lies elsewhere in memory, and waiting for it is most of the cost. */
		if (*cursor + FETCH_AHEAD < row->contributions.count)
			fetch_timing(row->contributions.items[*cursor + FETCH_AHEAD].timing);
		if (timing->calls != UNKNOWN)
			accumulate(&share->calls, timing->calls);
		if (isnan(timing->total))
			continue;
		accumulate(&share->total, timing->total);
		if (timing->timed_calls > 0) {
			share->timed_total += timing->total;
			share->timed_calls += timing->timed_calls;
		}
	}
	return true;
}

static double either(double stated, double traced)
{
	return isnan(stated) ? traced : stated;
}

static double pooled_median(const struct tally_row *row)
{
	const struct contribution *only = row->contributions.items;
	if (row->contributions.count == 1)
		return either(only->timing->median, only->traced ? only->traced->median : NAN);
	vec_each(each, &row->contributions)
		if (!isnan(each->timing->total) &&
		    (!each->traced || !each->traced->samples->durations.count))
			return NAN;
	struct integers all = {0};
	vec_each(each, &row->contributions)
		if (each->traced)
			vec_each(duration, &each->traced->samples->durations)
				vec_add(&all, *duration);
	double median = median_of_integers(&all);
	vec_free(&all);
	return median;
}

/* Extremes and spread hold only if every timed contribution states its own. */
static void describe_calls(const struct tally_row *row, long double calls,
                           struct row_statistics *statistics)
{
	double squares = 0, min = INFINITY, max = -INFINITY, own_sd = NAN;
	vec_each(each, &row->contributions) {
		const struct timing *timing = each->timing, *traced = each->traced ? each->traced : timing;
		double low = either(timing->min, traced->min), high = either(timing->max, traced->max);
		if (isnan(timing->total) && isnan(low) && isnan(high))
			continue;
		min = isnan(low) || low < min ? low : min;
		max = isnan(high) || high > max ? high : max;
		own_sd = either(timing->sd, traced->sd);
		if (timing->timed_calls > 0 && !isnan(timing->total)) {
			double count = (double)timing->timed_calls,
				   offset = (double)(timing->total / count - statistics->average);
			squares += (count > 1 ? (count - 1) * own_sd * own_sd : 0) + count * offset * offset;
		}
	}
	statistics->min = isfinite(min) ? min : NAN;
	statistics->max = isfinite(max) ? max : NAN;
	statistics->sd =
		row->contributions.count > 1 && calls > 1 ? sqrt(squares / (double)(calls - 1)) : own_sd;
	statistics->median = pooled_median(row);
}

struct row_statistics tally_statistics(const struct tally_row *row)
{
	struct row_statistics statistics = {.slowest_run = NOT_FOUND};
	long double timed_total = 0, timed_calls = 0;
	struct run_share share;
	for (size_t cursor = 0; tally_next_share(row, &cursor, &share); statistics.runs++) {
		moments_add(&statistics.totals, share.total);
		moments_add(&statistics.calls, share.calls);
		timed_total += share.timed_total;
		timed_calls += share.timed_calls;
		if (!isnan(share.total) &&
		    (statistics.slowest_run == NOT_FOUND || share.total > statistics.slowest_total)) {
			statistics.slowest_run = share.run;
			statistics.slowest_total = share.total;
		}
	}
	statistics.average = timed_calls > 0 ? timed_total / timed_calls : NAN;
	describe_calls(row, timed_calls, &statistics);
	return statistics;
}

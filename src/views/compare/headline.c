#include "views/compare/headline.h"

#include <stdio.h>

void write_from_to(struct text *out, enum quantity quantity, long double base, long double new)
{
	text_addf(out, "%s → %s", quantity_text(quantity, base).text,
	          quantity_text(quantity, new).text);
}

struct number_text change_text(long double base, long double new)
{
	struct number_text result;
	long double change = base == new ? 0 : new / base - 1;
	if (fabsl(change) < SMALLEST_CHANGE_SHOWN)
		change = 0;

	snprintf(result.text, sizeof result.text, "%+.1Lf%%", 100 * change);
	return result;
}

static void write_change(struct text *out, const char *what, long double base, long double new)
{
	text_separate(out, " · ");
	text_addf(out, "%s ", what);
	write_from_to(out, QUANTITY_TIME, base, new);
	if (base > 0)
		text_addf(out, " (%s)", change_text(base, new).text);
}

/* Another number of GPUs comes first, as it is the larger part of any change. */
static void write_scale(struct text *out, const struct set_pair *pair)
{
	const struct end_to_end *results = pair->results;
	if (pair->other_ranks) {
		text_addf(out, "%zu → %zu ranks", pair->sets[BASE]->runs.count,
		          pair->sets[NEW]->runs.count);
	} else if (pair->other_gpus) {
		write_from_to(out, QUANTITY_COUNT, moments_mean(&results[BASE].gpus),
		              moments_mean(&results[NEW].gpus));
		text_add(out, " GPUs");
	}
}

/* A span grows with the number of iterations that were captured, which the launches give away. */
static bool write_span(struct text *out, const struct set_pair *pair,
                       const struct comparison *comparison)
{
	const struct moments *base = pair->results[BASE].whole, *new = pair->results[NEW].whole;
	const struct event_filter *filter = &comparison->scopes[BASE]->filter;
	if (!base[STRETCH_TIME].count || !new[STRETCH_TIME].count)
		return false;

	long double before = moments_mean(&base[STRETCH_LAUNCHES]);
	long double after = moments_mean(&new[STRETCH_LAUNCHES]);
	bool other_work = 100 * fabsl(after / before - 1) > comparison->options->threshold_pct;

	/* That of a range is only the sum of its instances, so time per call says more. */
	if (other_work && (filter->range || filter->path))
		return false;

	write_change(out, "span", moments_mean(&base[STRETCH_TIME]), moments_mean(&new[STRETCH_TIME]));
	if (other_work) {
		text_add(out, " for ");
		write_from_to(out, QUANTITY_COUNT, before, after);
		text_add(out, " launches");
	}
	return true;
}

/* False if the sides have no timeline to go by. */
static bool write_end_to_end(struct text *out, const struct set_pair *pair,
                             const struct comparison *comparison)
{
	const struct end_to_end *base = &pair->results[BASE], *new = &pair->results[NEW];

	write_scale(out, pair);
	if (!pair->has_steps)
		return write_span(out, pair, comparison);

	write_change(out, base->steps_guessed || new->steps_guessed ? "guessed step" : "step",
	             moments_mean(&base->typical_step), moments_mean(&new->typical_step));
	return true;
}

/* What filled the step, or else the span. */
static void remark_on_parts(struct strings *remarks, const struct set_pair *pair)
{
	static const char *const names[STRETCH_FIGURES] = {
		[STRETCH_BUSY] = "GPU busy",
		[STRETCH_IDLE] = "idle",
		[STRETCH_EXPOSED_COMM] = "exposed communication",
		[STRETCH_LAUNCHES] = "launches",
	};
	const struct end_to_end *results = pair->results;
	const struct moments *base = pair->has_steps ? results[BASE].step : results[BASE].whole;
	const struct moments *new = pair->has_steps ? results[NEW].step : results[NEW].whole;
	struct text parts = {0};

	for (enum stretch_figure i = STRETCH_BUSY; i < STRETCH_FIGURES; i++) {
		if (!base[i].count || !new[i].count || base[i].sum + new[i].sum == 0)
			continue;
		text_separate(&parts, ", ");
		text_addf(&parts, "%s ", names[i]);
		write_from_to(&parts, i == STRETCH_LAUNCHES ? QUANTITY_COUNT : QUANTITY_TIME,
		              moments_mean(&base[i]), moments_mean(&new[i]));
	}

	if (parts.len)
		strings_addf(remarks, "In %s: %s.", pair->has_steps ? "a mean step" : "that span",
		             text_str(&parts));
	text_free(&parts);
}

/* The median passes over a stall that comes only every few steps. */
static void remark_on_mean_step(struct strings *remarks, const struct set_pair *pair,
                                double threshold_pct)
{
	long double means[SIDES], typical[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		means[side] = moments_mean(&pair->results[side].step[STRETCH_TIME]);
		typical[side] = moments_mean(&pair->results[side].typical_step);
	}
	if (100 * fabsl(means[NEW] / means[BASE] - typical[NEW] / typical[BASE]) <= threshold_pct)
		return;

	struct text change = {0};
	write_change(&change, "mean", means[BASE], means[NEW]);
	strings_addf(remarks, "Some steps are unlike the typical one: %s.", text_str(&change));
	text_free(&change);
}

/* With one pair of sets its result leads the summary. Of several, each gets a remark. */
static bool state_end_to_end(struct text *summary, struct strings *remarks,
                             const struct comparison *comparison)
{
	bool leads = false;
	vec_each(pair, &comparison->pairs) {
		struct text result = {0};
		bool has_result = write_end_to_end(&result, pair, comparison);

		if (comparison->pairs.count == 1) {
			text_add(summary, text_str(&result));
			leads = has_result;
		} else if (has_result) {
			strings_addf(remarks, "%s: %s.", pair->sets[NEW]->name, text_str(&result));
		}
		if (leads)
			remark_on_parts(remarks, pair);
		if (pair->has_steps)
			remark_on_mean_step(remarks, pair, comparison->options->threshold_pct);
		text_free(&result);
	}
	return leads;
}

static void add_count(struct text *counts, size_t count, const char *status)
{
	if (count) {
		text_separate(counts, ", ");
		text_addf(counts, "%zu %s", count, status);
	}
}

static void state_verdict(struct text *summary, const struct verdict *verdict)
{
	struct text counts = {0};
	if (!verdict->slower && !verdict->faster)
		text_add(&counts, "none slower or faster");
	add_count(&counts, verdict->slower, "slower");
	add_count(&counts, verdict->faster, "faster");
	add_count(&counts, verdict->unsure, "unsure");
	add_count(&counts, verdict->added, "new");
	add_count(&counts, verdict->gone, "gone");

	text_separate(summary, " · ");
	text_add(summary, text_str(&counts));
	text_free(&counts);
}

static void state_result(struct table *table, struct strings *remarks,
                         const struct comparison *comparison)
{
	const struct diff_options *options = comparison->options;
	struct text *summary = &table->summary;
	struct text own = {0};

	text_add(&own, text_str(&comparison->headline));
	if (comparison->totals[BASE] > 0)
		write_change(&own, "matched total", comparison->totals[BASE], comparison->totals[NEW]);

	bool has_lead = state_end_to_end(summary, remarks, comparison);
	if (own.len && has_lead) {
		strings_addf(remarks, "Summed over the rows: %s.", text_str(&own));
	} else if (own.len) {
		text_separate(summary, " · ");
		text_add(summary, text_str(&own));
	}
	state_verdict(summary, comparison->verdict);
	text_free(&own);

	if (comparison->untested)
		strings_addf(
			&table->remarks,
			"With one run a side, noise cannot be measured: only the threshold of %g%% decided.",
			fmin(options->threshold_pct, options->fail_above_pct));
}

void write_headline(struct table *table, const struct comparison *comparison)
{
	const struct scope *base = comparison->scopes[BASE], *new = comparison->scopes[NEW];
	struct strings remarks = {0};

	if (base->name && new->name)
		strings_addf(&remarks, "From %s (base) to %s (new).", base->name, new->name);
	if (!(base->view->flags & VIEW_NO_VERDICT))
		state_result(table, &remarks, comparison);

	strings_add_all(&remarks, &comparison->verdict->remarks);
	strings_add_all(&remarks, &table->remarks);
	strings_free(&table->remarks);
	table->remarks = remarks;
}

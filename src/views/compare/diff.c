#include "views/compare/comparison.h"

bool view_can_diff(const struct view *view)
{
	const struct view *const comparable[] = {&kernels_view, &api_view, &memory_view,  &nvtx_view,
	                                         &osrt_view,    &ops_view, &metrics_view, &tuning_view};
	for (size_t i = 0; i < ARRAY_LEN(comparable); i++)
		if (view == comparable[i])
			return true;
	return false;
}

const char *judge_change(struct comparison *comparison, const struct change *change)
{
	const struct diff_options *options = comparison->options;
	struct verdict *verdict = comparison->verdict;
	if (!change->on_side[BASE] || !change->on_side[NEW]) {
		++*(change->on_side[NEW] ? &verdict->added : &verdict->gone);
		return change->on_side[NEW] ? "new" : "gone";
	}
	/* The slack keeps a change of exactly the threshold on one side of it. */
	double size = fabs(change->pct) - 1e-9;
	if (size <= fmin(options->threshold_pct, options->fail_above_pct))
		return "same";
	if (isnan(size) || change->p_value >= SIGNIFICANCE_LEVEL) {
		verdict->unsure++;
		return "unsure";
	}
	++*(change->pct > 0 ? &verdict->slower : &verdict->faster);
	if (change->pct > 0 && size > options->fail_above_pct &&
	    !(change->share_pct < options->min_share_pct))
		vec_add(&verdict->failing, (uint32_t)change->row);
	return change->pct > 0 ? "slower" : "faster";
}

static bool pair_sets(struct comparison *comparison, struct error *err)
{
	const struct sets *base = &comparison->scopes[BASE]->sets,
					  *new = &comparison->scopes[NEW]->sets;
	vec_each(one, base)
		vec_each(other, new)
			if ((base->count == 1 && new->count == 1) || strcmp((*one)->name, (*other)->name) == 0)
				vec_add(&comparison->pairs, (struct set_pair){{*one, *other}});
	if (comparison->pairs.count == base->count && base->count == new->count)
		return true;
	char *lists[SIDES] = {sets_list(base), sets_list(new)};
	error_set(
		err,
		"the sets do not pair up by name; choose with --base-set and --new-set\n  base: %s\n  new:  %s",
		lists[BASE], lists[NEW]);
	free(lists[BASE]);
	free(lists[NEW]);
	return false;
}

static bool check_pair(struct comparison *comparison, const struct set_pair *pair,
                       struct error *err)
{
	const struct set *base = pair->sets[BASE], *new = pair->sets[NEW];
	struct strings *warnings = &comparison->verdict->warnings;
	if (comparison->scopes[BASE]->view != &metrics_view &&
	    (base->tool == TOOL_NCU) != (new->tool == TOOL_NCU))
		return fail(
			err, "times from %s and %s cannot be compared: ncu replays kernels at a locked clock",
			tool_name(base->tool), tool_name(new->tool));
	struct span gpus[SIDES] = {set_device(base), set_device(new)};
	if (gpus[BASE].len && gpus[NEW].len && !span_equal(gpus[BASE], gpus[NEW]))
		strings_addf(warnings, "the GPUs differ: %.*s against %.*s", SPAN_ARG(gpus[BASE]),
		             SPAN_ARG(gpus[NEW]));
	if (base->tool != new->tool)
		strings_addf(warnings, "the profilers differ: %s against %s", tool_name(base->tool),
		             tool_name(new->tool));
	if ((base->ranked || new->ranked) && base->runs.count != new->runs.count)
		strings_addf(warnings, "the numbers of ranks differ: %zu against %zu", base->runs.count,
		             new->runs.count);
	return true;
}

static void add_count(struct text *summary, size_t count, const char *status)
{
	if (count) {
		text_separate(summary, ", ");
		text_addf(summary, "%zu %s", count, status);
	}
}

static void state_verdict(struct table *table, const struct comparison *comparison)
{
	const struct verdict *verdict = comparison->verdict;
	struct text *summary = &table->summary;
	text_add(summary, verdict->slower || verdict->faster ? "" : "none slower or faster");
	add_count(summary, verdict->slower, "slower");
	add_count(summary, verdict->faster, "faster");
	add_count(summary, verdict->unsure, "unsure");
	add_count(summary, verdict->added, "new");
	add_count(summary, verdict->gone, "gone");
	struct number_text base = quantity_text(QUANTITY_TIME, comparison->totals[BASE]),
					   new = quantity_text(QUANTITY_TIME, comparison->totals[NEW]);
	long double change = 100 * (comparison->totals[NEW] / comparison->totals[BASE] - 1);
	if (comparison->totals[BASE] > 0)
		text_addf(summary, " · overall %s → %s (%+.1Lf%%)", base.text, new.text,
		          fabsl(change) < 0.05L ? 0 : change);
	if (comparison->untested)
		strings_addf(
			&table->remarks,
			"With one run a side, noise cannot be measured: only the threshold of %g%% decided.",
			fmin(comparison->options->threshold_pct, comparison->options->fail_above_pct));
}

struct table *diff_build(const struct scope *base, const struct scope *new,
                         const struct diff_options *options, struct verdict *verdict,
                         struct error *err)
{
	struct comparison comparison = {.scopes = {base, new}, .options = options, .verdict = verdict};
	const struct view *view = base->view;
	struct table *table = NULL;
	bool comparable = pair_sets(&comparison, err);
	vec_each(pair, &comparison.pairs)
		comparable = comparable && check_pair(&comparison, pair, err);
	if (comparable)
		table = (view == &tuning_view    ? compare_tuning
		         : view == &metrics_view ? compare_metrics
		                                 : compare_times)(&comparison);
	if (comparable && !table)
		error_set(
			err,
			"the two sides cannot be compared: in the %s view, they have nothing in common that was measured",
			view->name);
	if (table && view != &metrics_view)
		state_verdict(table, &comparison);
	if (table && comparison.pairs.count > 1)
		show_column(table, table_column_named(table, "set"));
	vec_free(&comparison.pairs);
	return table;
}

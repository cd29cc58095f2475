#include "views/compare/comparison.h"

#define DEFAULT_THRESHOLD_PCT 5.0

#define DIFF_OPTION .heading = "Comparing", .flags = OPTION_ONLY_IN_DIFF

static const struct view_option by_option = {
	.name = "by",
	.argument = "avg|total",
	.help = "judge time per call (the default), or total time",
	.type = OPTION_CHOICE,
	.choices = (const char *const[]){"avg", "total", NULL},
	.noun = "value for --by",
	DIFF_OPTION,
};

static const struct view_option threshold_option = {
	.name = "threshold",
	.argument = "PCT",
	.help = "a smaller change is the same; the default is 5",
	.type = OPTION_PERCENT,
	DIFF_OPTION,
};

const struct view_option fail_above_option = {
	.name = "fail-above",
	.argument = "PCT",
	.help = "exit with status 1 if a row is slower by more",
	.type = OPTION_PERCENT,
	DIFF_OPTION,
};

static const struct view_option min_share_option = {
	.name = "min-share",
	.argument = "PCT",
	.help = "rows with a smaller share of the time cannot fail",
	.type = OPTION_PERCENT,
	DIFF_OPTION,
};

const struct view_option *const diff_option_list[] = {
	&by_option, &threshold_option, &fail_above_option, &min_share_option, NULL,
};

static struct diff_options read_options(const struct option_values *values)
{
	return (struct diff_options){
		.by_total = option_given(values, &by_option),
		.threshold_pct = (double)option_number(values, &threshold_option, DEFAULT_THRESHOLD_PCT),
		.min_share_pct = (double)option_number(values, &min_share_option, 0),
		.fail_above_pct = (double)option_number(values, &fail_above_option, NAN),
	};
}

static bool has_times(const struct model *model)
{
	vec_each(run, &model->runs)
		if (!isnan(run_total(*run, PART_KERNELS)))
			return true;
	return false;
}

/* If one side has lost its kernels, that is the thing to say, so the other's are enough. */
const struct view *diff_default_view(const struct model *base, const struct model *new)
{
	if (has_times(base) || has_times(new))
		return &kernels_view;

	for (const struct view *const *view = all_views; *view; view++)
		if (*view != &kernels_view && (*view)->compare && view_has_data(*view, base) &&
		    view_has_data(*view, new))
			return *view;
	return &kernels_view;
}

const char *judge_change(struct comparison *comparison, const struct change *change)
{
	const struct diff_options *options = comparison->options;
	struct verdict *verdict = comparison->verdict;

	if (!change->on_side[NEW]) {
		verdict->gone++;
		return "gone";
	}
	if (!change->on_side[BASE]) {
		verdict->added++;
		return "new";
	}

	/* The slack keeps a change of exactly the threshold on one side of it. */
	double size = fabs(change->pct) - 1e-9;
	if (size <= fmin(options->threshold_pct, options->fail_above_pct))
		return "same";
	if (isnan(size) || change->p_value >= SIGNIFICANCE_LEVEL) {
		verdict->unsure++;
		return "unsure";
	}

	if (change->pct < 0) {
		verdict->faster++;
		return "faster";
	}

	verdict->slower++;
	if (size > options->fail_above_pct && !(change->share_pct < options->min_share_pct))
		vec_add(&verdict->failing, change->row);
	return "slower";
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
	if (!(comparison->scopes[BASE]->view->flags & VIEW_NO_VERDICT) &&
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

static struct table *compare_view(struct comparison *comparison, struct error *err)
{
	const struct view *view = comparison->scopes[BASE]->view;
	if (!pair_sets(comparison, err))
		return NULL;
	vec_each(pair, &comparison->pairs)
		if (!check_pair(comparison, pair, err))
			return NULL;

	struct table *table = view->compare(comparison);
	if (!table) {
		if (!err->message)
			error_set(
				err,
				"the two sides cannot be compared: in the %s view, they have nothing in common that was measured",
				view->name);
		return NULL;
	}

	table->is_derived = true;
	if (!(view->flags & VIEW_NO_VERDICT))
		state_verdict(table, comparison);
	if (comparison->pairs.count > 1)
		show_column(table, table_column_in_role(table, ROLE_SET));
	return table;
}

struct table *diff_build(const struct scope *base, const struct scope *new, struct error *err)
{
	struct diff_options options = read_options(base->options);
	struct verdict verdict = {0};
	struct comparison comparison = {
		.scopes = {base, new}, .options = &options, .verdict = &verdict, .err = err};
	error_clear(err);
	struct table *table = compare_view(&comparison, err);

	if (table) {
		table->failing_rows = verdict.failing;
		table->warnings = verdict.warnings;
	} else {
		vec_free(&verdict.failing);
		strings_free(&verdict.warnings);
	}
	text_free(&comparison.headline);
	vec_free(&comparison.pairs);
	return table;
}

#include "views/compare/headline.h"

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

static bool read_pair_rules(const struct option_values *values, struct pair_rules *rules,
                            struct error *err);

static bool check_pair_rules(const struct option_values *values, struct error *err)
{
	struct pair_rules rules = {0};
	bool valid = read_pair_rules(values, &rules, err);
	pair_rules_free(&rules);
	return valid;
}

static const struct view_option pair_option = {
	.name = "pair",
	.argument = "OLD=NEW",
	.help = "compare a row with its new name; both are patterns",
	.heading = "Comparing",
	.type = OPTION_TEXT,
	.flags = OPTION_ONLY_IN_DIFF | OPTION_REPEATS,
	.check = check_pair_rules,
};

const struct view_option *const diff_option_list[] = {
	&by_option, &threshold_option, &fail_above_option, &min_share_option, &pair_option, NULL,
};

static bool read_pair_rules(const struct option_values *values, struct pair_rules *rules,
                            struct error *err)
{
	vec_each(value, values)
		if (value->option == &pair_option && !pair_rules_add(rules, value->text, err))
			return false;
	return true;
}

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
		if (!isnan(run_total(*run, PART_KERNELS)) || run_graphs(*run).name)
			return true;
	return false;
}

bool diff_has_set(const struct view *view, const struct set *set)
{
	vec_each(run, &set->runs)
		if (view == &kernels_view && run_graphs(*run).name)
			return true;
	return view_has_set(view, set);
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

static bool pair_sets(struct comparison *comparison, struct error *err)
{
	const struct sets *base = &comparison->scopes[BASE]->sets,
					  *new = &comparison->scopes[NEW]->sets;
	vec_each(one, base)
		vec_each(other, new)
			if ((base->count == 1 && new->count == 1) || strcmp((*one)->name, (*other)->name) == 0)
				vec_add(&comparison->pairs, (struct set_pair){.sets = {*one, *other}});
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

static bool check_pair(struct comparison *comparison, struct set_pair *pair, struct error *err)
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

	pair->other_ranks = (base->ranked || new->ranked) && base->runs.count != new->runs.count;
	if (pair->other_ranks)
		strings_addf(warnings,
		             "the numbers of ranks differ: %zu against %zu, so nothing counts as faster",
		             base->runs.count, new->runs.count);
	return true;
}

static void measure_pair(struct comparison *comparison, struct set_pair *pair)
{
	long double gpus[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		const struct scope *scope = comparison->scopes[side];
		end_to_end_measure(&pair->results[side], pair->sets[side], &scope->filter,
		                   scope->categories, scope->progress);
		gpus[side] = moments_mean(&pair->results[side].gpus);
	}

	pair->has_steps = steps_are_alike(&pair->results[BASE], &pair->results[NEW]);
	pair->other_gpus = islessgreater(gpus[BASE], gpus[NEW]);
	if (pair->other_gpus)
		strings_addf(
			&comparison->verdict->warnings,
			"the numbers of GPUs in a run differ: %.3Lg against %.3Lg, so nothing counts as faster",
			gpus[BASE], gpus[NEW]);
}

static bool check_options_were_used(const struct comparison *comparison, struct error *err)
{
	const struct scope *scope = comparison->scopes[BASE];
	vec_each(rule, comparison->rules)
		if (!rule->used)
			return fail(
				err,
				"--pair %s pairs nothing in the %s view: each pattern must fit a row of its side",
				rule->text, scope->view->name);

	if (scope->value && scope->view->flags & VIEW_OF_SETS && !comparison->took_value)
		return fail(err, "in a diff of %s, --value goes with --pivot", scope->view->name);
	return true;
}

static struct table *compare_view(struct comparison *comparison, struct error *err)
{
	const struct view *view = comparison->scopes[BASE]->view;
	if (!pair_sets(comparison, err))
		return NULL;
	vec_each(pair, &comparison->pairs) {
		if (!check_pair(comparison, pair, err))
			return NULL;
		if (diff_needs(view))
			measure_pair(comparison, pair);
	}

	struct table *table = view->compare(comparison);
	if (!table && err->message)
		return NULL;
	if (!check_options_were_used(comparison, err)) {
		table_free(table);
		return NULL;
	}
	if (!table) {
		error_set(
			err,
			"the two sides cannot be compared: in the %s view, they have nothing in common that was measured%s",
			view->name,
			view == &kernels_view ? "; --pair OLD=NEW matches a kernel that was renamed" : "");
		return NULL;
	}

	table->is_derived = true;
	write_headline(table, comparison);
	if (comparison->pairs.count > 1)
		show_column(table, table_column_in_role(table, ROLE_SET));
	return table;
}

unsigned diff_needs(const struct view *view)
{
	if (!view)
		view = &kernels_view;
	return view->flags & VIEW_OF_SETS && !(view->flags & VIEW_NO_VERDICT) ? NEED_EVENTS : 0;
}

struct table *diff_build(const struct scope *base, const struct scope *new, struct error *err)
{
	struct diff_options options = read_options(base->options);
	struct pair_rules rules = {0};
	struct verdict verdict = {0};
	struct comparison comparison = {.scopes = {base, new},
	                                .options = &options,
	                                .rules = &rules,
	                                .verdict = &verdict,
	                                .err = err};

	error_clear(err);
	struct table *table = NULL;
	if (read_pair_rules(base->options, &rules, err))
		table = compare_view(&comparison, err);

	if (table) {
		table->failing_rows = verdict.failing;
		table->warnings = verdict.warnings;
	} else {
		vec_free(&verdict.failing);
		strings_free(&verdict.warnings);
	}

	vec_each(pair, &comparison.pairs) {
		end_to_end_free(&pair->results[BASE]);
		end_to_end_free(&pair->results[NEW]);
	}
	vec_free(&comparison.pairs);
	text_free(&comparison.headline);
	strings_free(&verdict.remarks);
	pair_rules_free(&rules);
	return table;
}

#include "views/compare/comparison.h"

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

	bool is_strict = comparison->is_strict || !isnan(options->fail_above_pct);
	double level = is_strict ? STRICT_LEVEL : SIGNIFICANCE_LEVEL;
	if (isnan(size) || change->p_value >= level || (change->no_gain && change->pct < 0)) {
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

bool all_have_steps(const struct comparison *comparison)
{
	vec_each(pair, &comparison->pairs)
		if (!pair->has_steps)
			return false;
	return true;
}

struct pairing comparison_pairing(const struct comparison *comparison, bool of_kernels)
{
	const struct scope *scope = comparison->scopes[BASE];
	return (struct pairing){.rules = comparison->rules,
	                        .remarks = &comparison->verdict->remarks,
	                        .progress = scope->progress,
	                        .group = options_group(scope->options),
	                        .of_kernels = of_kernels};
}

bool comparison_choose_value(struct comparison *comparison, const char *const *names, size_t count,
                             size_t *chosen)
{
	const char *value = comparison->scopes[BASE]->value;
	comparison->took_value = true;
	if (!value)
		return true;

	struct table *choices = table_new("", NULL, 0);
	for (size_t i = 0; i < count; i++)
		table_add_column(choices, &(struct column_spec){.name = names[i], .title = names[i]});

	bool found = table_find_column(choices, value, chosen, comparison->err);
	table_free(choices);
	return found;
}

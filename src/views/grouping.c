#include "views/grouping.h"

struct run_groups scope_run_groups(const struct scope *scope)
{
	struct run_groups run_groups = {0};
	vec_each(set, &scope->sets) {
		if (!option_given(scope->options, &per_run_option))
			vec_add(&run_groups, (struct run_group){.set = *set, .runs = (*set)->runs});
		for (size_t i = 0; option_given(scope->options, &per_run_option) && i < (*set)->runs.count;
		     i++) {
			struct run **run = &(*set)->runs.items[i];
			vec_add(&run_groups, (struct run_group){.set = *set,
			                                        .runs = {.items = run, .count = 1},
			                                        .run_name = (*run)->name});
		}
	}
	return run_groups;
}

struct matching scope_matching(const struct scope *scope, const struct runs *runs,
                               enum part_kind kind)
{
	struct matching matching = {.group = options_group(scope->options),
	                            .categories = scope->categories};
	tally_survey(&matching, runs, kind);
	return matching;
}

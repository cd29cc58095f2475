#include "workspace/choose_sets.h"

#include "base/text/regex.h"

/* A set named exactly is preferred to one that differs only in case. */
static bool add_matching_sets(const struct model *model, const char *pattern, bool *chosen,
                              struct error *err)
{
	struct matcher *matcher = matcher_new();
	bool any = false, valid = true;
	for (enum regex_case casing = REGEX_EXACT_CASE; valid && !any && casing <= REGEX_SMART_CASE;
	     casing++) {
		struct regex *regex = regex_compile(pattern, casing, err);
		valid = regex;
		for (size_t i = 0; regex && i < model->sets.count; i++)
			if (matcher_run(matcher, regex, span_of(model->sets.items[i]->name)) == MATCH_YES)
				any = chosen[i] = true;
		regex_free(regex);
	}
	matcher_free(matcher);
	if (valid && !any) {
		char *names = sets_list(&model->sets);
		error_set(err, "no set matches '%s'; the sets are: %s", pattern, names);
		free(names);
	}
	return any;
}

bool choose_sets(const struct model *model, const struct strings *patterns, struct sets *sets,
                 struct error *err)
{
	bool *chosen = xcalloc(model->sets.count, sizeof *chosen), valid = true;
	vec_each(pattern, patterns)
		valid = valid && add_matching_sets(model, *pattern, chosen, err);
	for (size_t i = 0; valid && i < model->sets.count; i++)
		if (chosen[i] || !patterns->count)
			vec_add(sets, model->sets.items[i]);
	free(chosen);
	return valid;
}

/* The sample lines of a rule file, checked against what it says they give. */
#include "miner/rules.h"

static void describe(const struct rule_file *file, struct matcher *matcher, const char *line,
                     struct strings *facts)
{
	vec_each(rule, &file->rules) {
		if (matcher_run(matcher, rule->regex, span_of(line)) != MATCH_YES)
			continue;
		strings_add(facts, role_name(rule->role));
		for (size_t group = 1; group <= regex_group_count(rule->regex); group++) {
			const char *name = regex_group_name(rule->regex, group);
			struct span value = matcher_group(matcher, group);
			if (name && span_trim(value).len)
				strings_addf(facts, "%s=%.*s", name, SPAN_ARG(span_trim(value)));
		}
		return;
	}
	strings_add(facts, "nothing");
}

static bool agrees(const struct strings *facts, const char *expected)
{
	size_t count = 0;
	bool all_found = true;
	for (struct span rest = span_of(expected); rest.len; count++) {
		char *fact = span_dup(span_trim(span_take_until(&rest, " | ")));
		all_found &= strings_contain(facts, fact);
		free(fact);
	}
	return all_found && count == facts->count;
}

void rule_file_check_examples(const struct rule_file *file, struct strings *failures)
{
	struct matcher *matcher = matcher_new();
	vec_each(example, &file->examples) {
		struct strings facts = {0};
		describe(file, matcher, example->text, &facts);
		char *found = strings_join(&facts, " | ");
		if (example->expected ? !agrees(&facts, example->expected) : strcmp(found, "nothing") == 0)
			strings_addf(failures, "%s:%zu: the example gives '%s', not '%s'",
			             file->path ? file->path : file->name, example->line, found,
			             example->expected ? example->expected : "a match");
		free(found);
		strings_free(&facts);
	}
	matcher_free(matcher);
}

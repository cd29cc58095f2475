#include "miner/engine/extract.h"

#include "model/parameters.h"

void extractor_free(struct extractor *extractor)
{
	matcher_free(extractor->matcher);
	idmap_free(&extractor->asked);
	vec_free(&extractor->answers);
}

/* Groups of one name make one value: "64x32" of numbers, or else "Half 8". */
static void add_groups(const struct extract_rule *rule, struct matcher *matcher, struct text *list)
{
	struct text value = {0};

	vec_each(first, &rule->parameters) {
		const char *joint = "";
		text_truncate(&value, 0);
		vec_each(each, &rule->parameters) {
			struct span side = matcher_group(matcher, each->group);
			if (side.len && strcmp(each->name, first->name) == 0) {
				text_add(&value, joint);
				text_add_span(&value, side);
				joint = span_all_digits(side) ? "x" : " ";
			}
		}
		parameters_add(list, span_of(first->name), text_span(&value));
	}
	text_free(&value);
}

static void apply(const struct extract_rule *rule, struct matcher *matcher, struct span text,
                  struct text *list)
{
	while (text.len && matcher_run(matcher, rule->regex, text) == MATCH_YES) {
		add_groups(rule, matcher, list);

		/* Where the log names the parameters, each match is one of them. */
		struct span whole = matcher_group(matcher, 0);
		if (!rule->name_group || !whole.len)
			return;
		parameters_add(list, matcher_group(matcher, rule->name_group),
		               matcher_group(matcher, rule->value_group));
		text = span_between(span_end(whole), span_end(text));
	}
}

const char *extract_parameters(struct extractor *extractor, const char *list, enum capture from,
                               const char *text)
{
	if (!text || !extractor->file->extracts.count)
		return list;

	size_t id = idmap_add(&extractor->asked, KEY(list, from, text));
	if (id < extractor->answers.count)
		return extractor->answers.items[id];

	if (!extractor->matcher)
		extractor->matcher = matcher_new();

	struct text longer = {0};
	text_add_span(&longer, span_of(list));
	vec_each(rule, &extractor->file->extracts)
		if (rule->from == from)
			apply(rule, extractor->matcher, span_of(text), &longer);

	vec_add(&extractor->answers, report_string(extractor->report, text_span(&longer)));
	text_free(&longer);
	return *vec_last(&extractor->answers);
}

const char *extractor_describe(struct extractor *extractor, const char *list)
{
	struct text text = {0};

	parameters_describe(&text, span_of(list));
	const char *described = report_string(extractor->report, text_span(&text));
	text_free(&text);
	return described;
}

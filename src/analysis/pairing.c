#include "analysis/pairing.h"

#include "base/idmap.h"
#include "names/name_index.h"
#include "names/signature.h"

bool pair_rules_add(struct pair_rules *rules, const char *text, struct error *err)
{
	const char *sign = text;
	while (*sign && *sign != '=')
		sign += *sign == '\\' && sign[1] ? 2 : 1;
	if (sign == text || !*sign || !sign[1])
		return fail(err, "--pair takes two patterns, as OLD=NEW, not '%s'", text);

	struct pair_rule rule = {.text = text};
	char *old = span_dup(span_at(text, (size_t)(sign - text)));
	rule.patterns[BASE] = regex_compile(old, REGEX_SMART_CASE, err);
	free(old);
	if (rule.patterns[BASE])
		rule.patterns[NEW] = regex_compile(sign + 1, REGEX_SMART_CASE, err);
	if (!rule.patterns[NEW]) {
		regex_free(rule.patterns[BASE]);
		return false;
	}

	vec_add(rules, rule);
	return true;
}

void pair_rules_free(struct pair_rules *rules)
{
	vec_each(rule, rules) {
		regex_free(rule->patterns[BASE]);
		regex_free(rule->patterns[NEW]);
	}
	vec_free(rules);
}

void pairing_add(struct pairing *pairing, enum side side, struct pairing_row row)
{
	row.partner = NOT_FOUND;
	vec_add(&pairing->sides[side], row);
}

static void part_from_partner(struct pairing *pairing, enum side side, size_t index)
{
	size_t partner = pairing->sides[side].items[index].partner;
	if (partner != NOT_FOUND)
		pairing->sides[side == BASE ? NEW : BASE].items[partner].partner = NOT_FOUND;
}

static void join(struct pairing *pairing, size_t base, size_t new)
{
	part_from_partner(pairing, BASE, base);
	part_from_partner(pairing, NEW, new);
	pairing->sides[BASE].items[base].partner = new;
	pairing->sides[NEW].items[new].partner = base;
}

static void pair_identities(struct pairing *pairing)
{
	struct idmap base_rows = {0};
	vec_each(row, &pairing->sides[BASE])
		idmap_add(&base_rows, KEY(row->identity, 0, 0));
	for (size_t i = 0; i < pairing->sides[NEW].count; i++) {
		size_t base = idmap_find(&base_rows, KEY(pairing->sides[NEW].items[i].identity, 0, 0));
		if (base < pairing->sides[BASE].count)
			join(pairing, base, i);
	}
	idmap_free(&base_rows);
}

static void pair_similar_names(struct pairing *pairing)
{
	struct name_index single[SIDES] = {0};
	struct indexes places[SIDES] = {0};
	for (size_t side = 0; side < SIDES; side++) {
		for (size_t i = 0; i < pairing->sides[side].count; i++) {
			if (pairing->sides[side].items[i].partner == NOT_FOUND) {
				name_index_add(&single[side], pairing->sides[side].items[i].name);
				vec_add(&places[side], i);
			}
		}
	}

	for (size_t i = 0; i < places[BASE].count && !progress_cancelled(pairing->progress); i++) {
		size_t other = name_index_find(&single[NEW], single[BASE].names.items[i]);
		if (other < places[NEW].count &&
		    name_index_find(&single[BASE], single[NEW].names.items[other]) == i)
			join(pairing, places[BASE].items[i], places[NEW].items[other]);
	}

	for (size_t side = 0; side < SIDES; side++) {
		name_index_free(&single[side]);
		vec_free(&places[side]);
	}
}

/* The first two labels that some rows have between them. */
struct labels {
	const char *first, *second;
};

/* A NULL pattern fits every row. */
static struct labels find_labels(const struct pairing *pairing, enum side side,
                                 const struct regex *pattern, bool only_single)
{
	struct matcher *matcher = matcher_new();
	struct labels labels = {0};

	vec_each(row, &pairing->sides[side]) {
		if ((only_single && row->partner != NOT_FOUND) || same_string(row->label, labels.first))
			continue;
		if (pattern && matcher_run(matcher, pattern, span_of(row->label)) != MATCH_YES)
			continue;

		if (labels.first) {
			labels.second = row->label;
			break;
		}
		labels.first = row->label;
	}

	matcher_free(matcher);
	return labels;
}

/* A kernel has several rows where its shapes or launches are apart. Those meet their like. */
static void join_labels(struct pairing *pairing, const char *base, const char *new)
{
	const char *labels[SIDES] = {base, new};
	struct indexes rows[SIDES] = {0};
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < pairing->sides[side].count; i++)
			if (same_string(pairing->sides[side].items[i].label, labels[side]))
				vec_add(&rows[side], i);

	struct idmap variants = {0};
	struct indexes holders = {0};
	vec_each(row, &rows[BASE])
		if (idmap_add(&variants, KEY(pairing->sides[BASE].items[*row].variant, 0, 0)) ==
		    holders.count)
			vec_add(&holders, *row);

	vec_each(row, &rows[NEW]) {
		size_t id = idmap_find(&variants, KEY(pairing->sides[NEW].items[*row].variant, 0, 0));
		if (rows[BASE].count == 1 && rows[NEW].count == 1)
			id = 0;
		if (id < holders.count)
			join(pairing, holders.items[id], *row);
	}

	idmap_free(&variants);
	vec_free(&holders);
	vec_free(&rows[BASE]);
	vec_free(&rows[NEW]);
}

/* A pattern is first tried on the rows that have no partner, so it can be short. */
static bool apply_rule(struct pairing *pairing, struct pair_rule *rule, struct error *err)
{
	struct labels found[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		found[side] = find_labels(pairing, side, rule->patterns[side], true);
		if (!found[side].first)
			found[side] = find_labels(pairing, side, rule->patterns[side], false);
		if (found[side].second)
			return fail(err, "--pair %s must name one row a side, but '%s' fits both\n  %s\n  %s",
			            rule->text, regex_pattern(rule->patterns[side]), found[side].first,
			            found[side].second);
	}

	if (found[BASE].first && found[NEW].first) {
		join_labels(pairing, found[BASE].first, found[NEW].first);
		rule->used = true;
	}
	return true;
}

static bool has_pairs(const struct pairing *pairing)
{
	vec_each(row, &pairing->sides[BASE])
		if (row->partner != NOT_FOUND)
			return true;
	return false;
}

static void pair_lone_kernels(struct pairing *pairing)
{
	struct labels base = find_labels(pairing, BASE, NULL, true);
	struct labels new = find_labels(pairing, NEW, NULL, true);
	if (!base.first || base.second || !new.first || new.second || has_pairs(pairing))
		return;

	struct span names[SIDES] = {signature_parse(span_of(base.first)).base,
	                            signature_parse(span_of(new.first)).base};
	join_labels(pairing, base.first, new.first);
	strings_addf(pairing->remarks,
	             "Each side has just one kernel, so the two are paired: %.*s and %.*s.",
	             SPAN_ARG(names[BASE]), SPAN_ARG(names[NEW]));
}

bool pairing_finish(struct pairing *pairing, struct row_pairs *pairs, struct error *err)
{
	bool valid = true;
	pair_identities(pairing);
	if (pairing->of_kernels && pairing->group == GROUP_NAME)
		pair_similar_names(pairing);
	vec_each(rule, pairing->rules)
		valid = valid && apply_rule(pairing, rule, err);
	if (pairing->of_kernels && pairing->group != GROUP_CATEGORY)
		pair_lone_kernels(pairing);

	*pairs = (struct row_pairs){0};
	for (size_t i = 0; i < pairing->sides[BASE].count; i++)
		vec_add(pairs, (struct row_pair){{i, pairing->sides[BASE].items[i].partner}});
	for (size_t i = 0; i < pairing->sides[NEW].count; i++)
		if (pairing->sides[NEW].items[i].partner == NOT_FOUND)
			vec_add(pairs, (struct row_pair){{NOT_FOUND, i}});

	vec_free(&pairing->sides[BASE]);
	vec_free(&pairing->sides[NEW]);
	return valid;
}

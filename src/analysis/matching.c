#include "analysis/matching.h"

#include "names/range_names.h"
#include "names/signature.h"

const char *const group_names[GROUP_KINDS + 1] = {
	[GROUP_NAME] = "name",   [GROUP_BASE] = "base",     [GROUP_CATEGORY] = "category",
	[GROUP_SHAPE] = "shape", [GROUP_LAUNCH] = "launch",
};

const char *group_name(enum group_by group)
{
	return group_names[group];
}

enum grain group_grain(enum group_by group)
{
	return group == GROUP_SHAPE ? GRAIN_SHAPE : group == GROUP_LAUNCH ? GRAIN_LAUNCH : GRAIN_NAME;
}

struct survey {
	struct idmap keys;
	VEC(const struct name *) holders;
};

static void survey_name(struct matching *matching, struct survey *survey, const struct name *name)
{
	size_t id = idmap_add(&survey->keys, KEY(name->key, 0, 0));
	if (id == survey->holders.count)
		vec_add(&survey->holders, name);
	else if (survey->holders.items[id] != name)
		idmap_add(&matching->ambiguous_keys, KEY(name->key, 0, 0));
}

void matching_survey(struct matching *matching, const struct part *part)
{
	struct survey survey = {0};
	matching->of_ranges = part_name_class(part->kind) == NAME_RANGE;
	vec_each(timing, &part->timings)
		survey_name(matching, &survey, timing->name);
	vec_each(profile, &part->kernel_metrics)
		survey_name(matching, &survey, profile->name);
	idmap_free(&survey.keys);
	vec_free(&survey.holders);
}

void matching_next_table(struct matching *matching)
{
	matching->table++;
}

/* How often this table has already had the row. */
static size_t count_repeat(struct matching *matching, const void *thing, const char *variant)
{
	size_t id = idmap_add(&matching->repeats, KEY(thing, variant, 0));
	if (id == matching->repeat_counts.count) {
		vec_add(&matching->repeat_counts, 0);
		vec_add(&matching->repeat_tables, matching->table);
	}
	if (matching->repeat_tables.items[id] != matching->table) {
		matching->repeat_tables.items[id] = matching->table;
		matching->repeat_counts.items[id] = 0;
	}
	return matching->repeat_counts.items[id]++;
}

static size_t add_identity(struct matching *matching, const void *thing, const char *text,
                           const char *variant, size_t repeat)
{
	size_t identity = idmap_add(&matching->identities, KEY(thing, variant, repeat));
	if (identity == matching->keys.count) {
		uint64_t parts[] = {span_hash(span_of(text)), span_hash(span_of(variant)), repeat};
		vec_add(&matching->keys, span_hash(span_at((const char *)parts, sizeof parts)));
	}
	return identity;
}

static const char *base_of(struct matching *matching, const struct name *name)
{
	if (!matching->of_ranges)
		return strpool_intern(&matching->bases, signature_parse(span_of(name->text)).base);

	struct text base = {0};
	range_base(&base, name);
	const char *interned = strpool_intern(&matching->bases, text_span(&base));
	text_free(&base);
	return interned;
}

size_t matching_identify(struct matching *matching, const struct name *name, const char *variant,
                         const char **label)
{
	if (matching->group == GROUP_BASE) {
		*label = base_of(matching, name);
		return add_identity(matching, *label, *label, matching->of_ranges ? variant : NULL, 0);
	}
	if (matching->group == GROUP_CATEGORY && !matching->of_ranges) {
		*label = category_of(matching->categories, name);
		return add_identity(matching, *label, *label, NULL, 0);
	}

	bool ambiguous = idmap_find(&matching->ambiguous_keys, KEY(name->key, 0, 0)) != NOT_FOUND;
	const void *thing = ambiguous ? (const void *)name : name->key;
	*label = name->text;
	return add_identity(matching, thing, ambiguous ? name->text : name->key, variant,
	                    count_repeat(matching, thing, variant));
}

void matching_free(struct matching *matching)
{
	idmap_free(&matching->ambiguous_keys);
	idmap_free(&matching->identities);
	idmap_free(&matching->repeats);
	vec_free(&matching->keys);
	strpool_free(&matching->bases);
	vec_free(&matching->repeat_counts);
	vec_free(&matching->repeat_tables);
}

#include "views/logs/parameter_set.h"

#include "model/parameters.h"

enum {
	NAME_LIMIT = 256,    /* parameters of further names are left out */
	EXACT_DIGITS = 18,   /* of an integer that a cell can hold */
	TITLE_ROOM = 60,     /* for the constants */
	PROMOTED_ROOM = 36,  /* for the columns that say which row it is */
	WIDEST_COUNTED = 14, /* longer text is shortened */
	LONG_TEXT = 64,
	LESSER_PRIORITY = 5,
	ONE_VALUE_PRIORITY = 12, /* of a parameter that rows only have or lack */
};

void parameter_set_free(struct parameter_set *set)
{
	idmap_free(&set->sources);
	vec_free(&set->entries);
	vec_free(&set->values);
	strpool_free(&set->names);
	strpool_free(&set->texts);
	vec_free(&set->columns);
}

bool parse_mined_number(struct span text, long double *value, enum quantity *quantity)
{
	struct span rest = span_trim(text);
	int64_t exponent;

	if (span_skip(&rest, "2^") && number_parse_int(span_take_word(&rest), &exponent) &&
	    exponent >= 0 && exponent < 63) {
		*value = (long double)((int64_t)1 << exponent);
		*quantity = QUANTITY_NUMBER;
		return true;
	}

	rest = span_trim(text);
	span_skip(&rest, "-");
	if (span_all_digits(rest) && (rest.len > EXACT_DIGITS || (rest.len > 1 && rest.data[0] == '0')))
		return false;
	return quantity_parse(text, STYLE_POINT, SIZES_DECIMAL, value, quantity) == NUMBER_OK;
}

/* Whole numbers are sizes and settings, which are never rounded. */
static enum quantity quantity_of(struct parameter parameter, long double *number)
{
	enum quantity quantity;

	if (!parse_mined_number(parameter.value, number, &quantity)) {
		*number = NAN;
		return QUANTITY_TEXT;
	}
	if (quantity != QUANTITY_NUMBER)
		return quantity;
	if (span_ends(parameter.name, "_bytes"))
		return QUANTITY_BYTES;
	return number_is_integer(*number) ? QUANTITY_ID : QUANTITY_NUMBER;
}

static enum quantity common_quantity(enum quantity a, enum quantity b)
{
	bool both_plain =
		(a == QUANTITY_ID || a == QUANTITY_NUMBER) && (b == QUANTITY_ID || b == QUANTITY_NUMBER);

	if (a == b)
		return a;
	return both_plain ? QUANTITY_NUMBER : QUANTITY_TEXT;
}

static void add_value(struct parameter_set *set, struct parameter parameter)
{
	if (set->columns.count == NAME_LIMIT && strpool_find(&set->names, parameter.name) == NOT_FOUND)
		return;

	struct parameter_value value = {.name = strpool_add(&set->names, parameter.name),
	                                .text = strpool_add(&set->texts, parameter.value)};
	if (value.name == set->columns.count)
		vec_add(&set->columns, (struct parameter_column){.first_text = value.text,
		                                                 .width = (int)parameter.name.len,
		                                                 .column = NOT_FOUND});

	struct parameter_column *column = &set->columns.items[value.name];
	column->uses++;
	column->is_long |= parameter.value.len > LONG_TEXT;
	column->varies |= value.text != column->first_text;
	column->width = MAX(column->width, (int)MIN(parameter.value.len, WIDEST_COUNTED));

	/* A loss that has become nan is still in a column of numbers. */
	enum quantity quantity = quantity_of(parameter, &value.number);
	if (!span_is_caseless(parameter.value, "nan")) {
		column->quantity =
			column->has_quantity ? common_quantity(column->quantity, quantity) : quantity;
		column->has_quantity = true;
	}
	vec_add(&set->values, value);
}

size_t parameter_set_add(struct parameter_set *set, struct parameter_source source)
{
	size_t id = idmap_add(&set->sources, KEY(source.list, source.texts[0], source.texts[1]));
	if (id < set->entries.count)
		return id;

	struct text list = {0};
	text_add_span(&list, span_of(source.list));
	for (size_t i = 0; i < ARRAY_LEN(source.texts); i++)
		parameters_add_pairs(&list, span_of(source.texts[i]));

	struct parameter_entry entry = {.source = source, .first = set->values.count};
	struct span rest = text_span(&list);
	for (struct parameter each; parameters_next(&rest, &each);)
		add_value(set, each);
	entry.end = set->values.count;

	vec_add(&set->entries, entry);
	text_free(&list);
	return id;
}

double parameter_set_number(const struct parameter_set *set, size_t entry, const char *name)
{
	for (size_t i = set->entries.items[entry].first; i < set->entries.items[entry].end; i++)
		if (span_is_caseless(strpool_get(&set->names, set->values.items[i].name), name))
			return (double)set->values.items[i].number;
	return NAN;
}

/* A long text, or a parameter that few rows have, says little in much room. */
static bool is_last_resort(const struct parameter_set *set, size_t name)
{
	const struct parameter_column *column = &set->columns.items[name];
	if (column->is_long || column->uses * 2 < set->entries.count)
		return true;

	/* A text that has to be shortened too is no better than a long one that came before it. */
	for (size_t earlier = 0; earlier < name && column->width >= WIDEST_COUNTED; earlier++)
		if (set->columns.items[earlier].is_long)
			return true;
	return false;
}

void parameter_set_add_columns(struct parameter_set *set, struct table *table, const char *part_of,
                               unsigned flags, int priority)
{
	for (size_t turn = 0; turn < 2 * set->columns.count; turn++) {
		size_t i = turn % set->columns.count;
		struct parameter_column *column = &set->columns.items[i];
		if (column->is_long != (turn > i))
			continue;

		const char *given = strpool_get(&set->names, i).data;
		bool taken = table_column_named(table, given) != NOT_FOUND;
		char *name = taken ? xasprintf("%s_2", given) : xstrdup(given);

		struct column_spec spec = {.name = name,
		                           .quantity = column->quantity,
		                           .flags = flags | COLUMN_EXTRA | COLUMN_CONTEXT,
		                           .combine = COMBINE_SAME,
		                           .part_of = part_of,
		                           .priority = priority};
		if (priority && !column->varies)
			spec.priority = MAX(priority, ONE_VALUE_PRIORITY);
		if (span_ends(span_of(name), "_bytes"))
			spec.flags |= COLUMN_BINARY;
		if (table_column_named(table, name) == NOT_FOUND)
			column->column = table_add_column(table, &spec);
		free(name);
	}
}

void parameter_set_put(const struct parameter_set *set, struct table *table, size_t entry)
{
	for (size_t i = set->entries.items[entry].first; i < set->entries.items[entry].end; i++) {
		const struct parameter_value *value = &set->values.items[i];
		const struct parameter_column *column = &set->columns.items[value->name];

		if (column->column == NOT_FOUND)
			continue;
		if (column->quantity == QUANTITY_TEXT)
			table_put_span(table, column->column, strpool_get(&set->texts, value->text));
		else
			table_put_number(table, column->column, value->number);
	}
}

static bool is_constant(const struct parameter_set *set, size_t name)
{
	return !set->columns.items[name].varies && set->columns.items[name].uses == set->entries.count;
}

void parameter_set_add_constants(const struct parameter_set *set, struct text *summary)
{
	struct text constants = {0};

	for (size_t i = 0; i < set->columns.count; i++) {
		struct span name = strpool_get(&set->names, i);
		struct span value = strpool_get(&set->texts, set->columns.items[i].first_text);

		if (is_constant(set, i) && constants.len + name.len + value.len < TITLE_ROOM)
			text_addf(&constants, " %s=%s", name.data, value.data);
	}

	if (constants.len)
		text_addf(summary, " ·%s", text_str(&constants));
	text_free(&constants);
}

/* The id of its text, or NOT_FOUND. */
static size_t text_of(const struct parameter_set *set, size_t entry, size_t name)
{
	for (size_t i = set->entries.items[entry].first; i < set->entries.items[entry].end; i++)
		if (set->values.items[i].name == name)
			return set->values.items[i].text;
	return NOT_FOUND;
}

static bool texts_are_apart(const struct parameter_set *set, const size_t *groups, size_t count)
{
	size_t *first = xcalloc(count, sizeof *first); /* entry of each group, plus 1 */
	bool apart = true;

	for (size_t entry = 0; apart && entry < set->entries.count; entry++) {
		if (!first[groups[entry]])
			first[groups[entry]] = entry + 1;
		apart = same_string(set->entries.items[entry].source.texts[0],
		                    set->entries.items[first[groups[entry]] - 1].source.texts[0]);
	}

	free(first);
	return apart;
}

bool parameter_set_distinguish(const struct parameter_set *set, struct indexes *names)
{
	size_t *groups = xcalloc(set->entries.count, sizeof *groups), count = 1;
	struct idmap finer = {0};

	/* In two rounds. */
	for (size_t i = 0; i < 2 * set->columns.count && count < set->entries.count; i++) {
		size_t name = i % set->columns.count;
		if (is_constant(set, name) || is_last_resort(set, name) != (i > name))
			continue;

		idmap_clear(&finer);
		for (size_t entry = 0; entry < set->entries.count; entry++)
			groups[entry] = idmap_add(&finer, KEY(groups[entry], text_of(set, entry, name), 0));

		if (finer.keys.count > count)
			vec_add(names, name);
		count = finer.keys.count;
	}

	bool apart = texts_are_apart(set, groups, count);
	idmap_free(&finer);
	free(groups);
	return apart;
}

bool parameter_set_adds_to_text(const struct parameter_set *set, size_t name)
{
	struct strpool texts = {0};
	struct idmap pairs = {0};

	for (size_t entry = 0; entry < set->entries.count; entry++) {
		size_t text = strpool_add(&texts, span_of(set->entries.items[entry].source.texts[0]));
		idmap_add(&pairs, KEY(text, text_of(set, entry, name), 0));
	}

	bool adds = pairs.keys.count > strpool_count(&texts);
	strpool_free(&texts);
	idmap_free(&pairs);
	return adds;
}

static void promote(const struct parameter_column *column, struct table *table, int *room)
{
	struct column_spec *spec = &table->columns.items[column->column].spec;

	*room -= column->width + 2;
	spec->priority = *room >= 0 ? 1 : LESSER_PRIORITY;
	if (spec->quantity == QUANTITY_TEXT)
		spec->flags |= COLUMN_LABEL;
}

void parameter_set_promote(const struct parameter_set *set, struct table *table,
                           const struct indexes *names)
{
	VEC(const struct parameter_column *) later = {0};
	int room = PROMOTED_ROOM;

	/* Sizes say most in the least room, so a few of them go first. */
	vec_each(name, names) {
		const struct parameter_column *column = &set->columns.items[*name];

		if (column->column == NOT_FOUND)
			continue;
		if (column->quantity != QUANTITY_TEXT && room > PROMOTED_ROOM / 2)
			promote(column, table, &room);
		else
			vec_add(&later, column);
	}

	/* Texts can be shortened, so where the sizes are few, one more of them fits. */
	if (room > PROMOTED_ROOM / 2)
		room += WIDEST_COUNTED + 2;
	vec_each(column, &later)
		promote(*column, table, &room);
	vec_free(&later);
}

void parameter_set_describe(const struct parameter_set *set, size_t entry,
                            const struct indexes *names, struct text *out)
{
	vec_each(name, names) {
		size_t text = text_of(set, entry, *name);
		if (text == NOT_FOUND)
			continue;

		text_separate(out, " ");
		text_addf(out, "%s=%s", strpool_get(&set->names, *name).data,
		          strpool_get(&set->texts, text).data);
	}
}

#include "readers/lookup.h"

void lookup_add(struct lookup *lookup, int64_t id, struct span text)
{
	if (idmap_add(&lookup->ids, KEY(id, 0, 0)) == lookup->entries.count)
		vec_add(&lookup->entries, (struct lookup_entry){.text = span_dup(text)});
}

void lookup_load(struct lookup *lookup, struct database *database, const char *table,
                 const char *id_column, const char *text_column)
{
	struct cursor *cursor =
		database_select(database, table, (const char *[]){id_column, text_column, NULL});
	cursor_set_optional(cursor);
	while (cursor_next(cursor))
		if (cursor_integer(cursor, 0) != UNKNOWN && cursor_text(cursor, 1).len)
			lookup_add(lookup, cursor_integer(cursor, 0), cursor_text(cursor, 1));
}

void lookup_free(struct lookup *lookup)
{
	vec_each(entry, &lookup->entries)
		free(entry->text);
	vec_free(&lookup->entries);
	idmap_free(&lookup->ids);
}

struct lookup_entry *lookup_find(const struct lookup *lookup, int64_t id)
{
	/* Most tables number their rows from 0, which needs no search. */
	const struct idmap *ids = &lookup->ids;
	if ((uint64_t)id < ids->keys.count && ids->keys.items[id].words[0] == (uint64_t)id)
		return &lookup->entries.items[id];

	size_t at = idmap_find(ids, KEY(id, 0, 0));
	return at == NOT_FOUND ? NULL : &lookup->entries.items[at];
}

const struct name *lookup_name(struct lookup *lookup, struct names *names, enum name_class class,
                               int64_t id)
{
	struct lookup_entry *entry = lookup_find(lookup, id);
	if (entry && !entry->names[class])
		entry->names[class] = names_intern(names, class, span_of(entry->text));
	return entry ? entry->names[class] : NULL;
}

const char *lookup_device(struct lookup *gpus, struct names *names, int64_t id)
{
	if (id == UNKNOWN)
		return NULL;
	lookup_add(gpus, id, span_of(""));
	struct lookup_entry *entry = lookup_find(gpus, id);
	if (!entry->names[NAME_PLAIN]) {
		char *label = *entry->text ? xasprintf("%s (%lld)", entry->text, (long long)id)
		                           : xasprintf("%lld", (long long)id);
		entry->names[NAME_PLAIN] = names_intern(names, NAME_PLAIN, span_of(label));
		free(label);
	}
	return entry->names[NAME_PLAIN]->key;
}

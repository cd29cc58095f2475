#include "readers/name_cache.h"

static const struct name *name_by_text(struct name_cache *cache, enum name_class class,
                                       struct span text)
{
	size_t id = strpool_add(&cache->spellings[class], text);
	if (id == cache->known[class].count)
		vec_add(&cache->known[class], names_intern(cache->names, class, text));
	return cache->known[class].items[id];
}

const struct name *cached_name(struct name_cache *cache, enum name_class class, struct span text)
{
	if (text.data != cache->pinned.data || text.len != cache->pinned.len)
		return name_by_text(cache, class, text);

	while (cache->by_pin[class].count <= cache->pin)
		vec_add(&cache->by_pin[class], NULL);

	const struct name **name = &cache->by_pin[class].items[cache->pin];
	if (!*name)
		*name = name_by_text(cache, class, text);
	return *name;
}

const char *cached_string(struct name_cache *cache, struct span text)
{
	if (!text.len)
		return NULL;
	if (!cache->last_string || !span_is(text, cache->last_string))
		cache->last_string = cached_name(cache, NAME_PLAIN, text)->key;
	return cache->last_string;
}

void name_cache_free(struct name_cache *cache)
{
	for (size_t i = 0; i < NAME_CLASSES; i++) {
		strpool_free(&cache->spellings[i]);
		vec_free(&cache->known[i]);
		vec_free(&cache->by_pin[i]);
	}
}

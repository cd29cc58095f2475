/*
 * name_cache.h - one thread's short cut to the shared names, for files that repeat them a million
 * times. Set `names` and zero the rest. What it returns belongs to those names.
 */
#ifndef PROFSIFT_READERS_NAME_CACHE_H
#define PROFSIFT_READERS_NAME_CACHE_H

#include "base/idmap.h"
#include "base/strpool.h"
#include "names/names.h"

struct name_cache {
	struct names *names;
	struct strpool spellings[NAME_CLASSES];
	VEC(const struct name *) known[NAME_CLASSES];
	/* A text that the caller knows by a small number, which always stands for that text. */
	struct span pinned;
	size_t pin;
	VEC(const struct name *) by_pin[NAME_CLASSES];
	const char *last_string;
};

const struct name *cached_name(struct name_cache *cache, enum name_class class, struct span text);
const char *cached_string(struct name_cache *cache, struct span text);
void name_cache_free(struct name_cache *cache);

#endif

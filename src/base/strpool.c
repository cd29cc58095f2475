#include "base/strpool.h"

#include "base/text/utf8.h"

/* The two halves of the product of two words, after each is mixed with a key. */
static uint64_t fold(const char *bytes, uint64_t key)
{
	uint64_t words[2];
	memcpy(words, bytes, sizeof words);

	__extension__ unsigned __int128 product = words[0] ^ key;
	product *= words[1] ^ ~key * 0xc2b2ae3d27d4eb4fU;
	return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/*
 * span_hash() is stored in files, and so cannot change. This takes a third of its time on a
 * kernel's name, since no step waits for the one before.
 */
static uint32_t hash_of(struct span text)
{
	enum { STEP = 16 };
	if (text.len < STEP)
		return (uint32_t)span_hash(text);

	const char *last = span_end(text) - STEP;
	uint64_t key = 0x9e3779b97f4a7c15U, sum = text.len;
	for (const char *at = text.data; at < last; at += STEP, key += 0x165667b19e3779f9U)
		sum += fold(at, key);

	sum += fold(last, key);
	return (uint32_t)(sum ^ sum >> 32);
}

static uint32_t *slot_for(const struct strpool *pool, struct span text, uint32_t hash)
{
	for (size_t at = hash;; at++) {
		uint32_t *slot = &pool->slots[at & (pool->slot_count - 1)];
		if (!*slot || (pool->strings.items[*slot - 1].hash == hash &&
		               span_equal(strpool_get(pool, *slot - 1), text)))
			return slot;
	}
}

static void rehash(struct strpool *pool)
{
	free(pool->slots);
	pool->slot_count = MAX(pool->slot_count * 4, 16);
	pool->slots = xcalloc(pool->slot_count, sizeof *pool->slots);
	for (size_t id = 0; id < strpool_count(pool); id++)
		*slot_for(pool, strpool_get(pool, id), pool->strings.items[id].hash) = (uint32_t)id + 1;
}

size_t strpool_add(struct strpool *pool, struct span text)
{
	if (strpool_count(pool) * 2 >= pool->slot_count)
		rehash(pool);
	uint32_t hash = hash_of(text);
	uint32_t *slot = slot_for(pool, text, hash);

	if (!*slot) {
		vec_add(&pool->strings,
		        (struct pooled){.text = span_dup(text), .len = (uint32_t)text.len, .hash = hash});
		*slot = (uint32_t)strpool_count(pool);
	}
	return *slot - 1;
}

size_t strpool_find(const struct strpool *pool, struct span text)
{
	uint32_t slot = pool->slot_count ? *slot_for(pool, text, hash_of(text)) : 0;
	return slot ? slot - 1 : NOT_FOUND;
}

const char *strpool_intern(struct strpool *pool, struct span text)
{
	size_t id = strpool_add(pool, text);
	return pool->strings.items[id].text;
}

const char *strpool_intern_valid(struct strpool *pool, struct span text)
{
	if (utf8_is_ascii(text))
		return strpool_intern(pool, text);
	struct text valid = {0};
	utf8_add_valid(&valid, text);
	const char *string = strpool_intern(pool, text_span(&valid));
	text_free(&valid);
	return string;
}

void strpool_free(struct strpool *pool)
{
	vec_each(string, &pool->strings)
		free(string->text);
	vec_free(&pool->strings);
	free(pool->slots);
	*pool = (struct strpool){0};
}

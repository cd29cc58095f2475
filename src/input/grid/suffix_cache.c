#include "input/grid/suffix_cache.h"

enum { TRIAL_ROWS = 1024, FEWEST_HITS = 64, MOST_LEADING = 8, BYTES_LIMIT = 2 * 1024 * 1024 };

void suffix_cache_free(struct suffix_cache *cache)
{
	strpool_free(&cache->texts);
	vec_free(&cache->places);
	vec_free(&cache->ends);
}

/* Where suffixes seldom repeat, their first cell is taken to be the cause. */
static void adapt(struct suffix_cache *cache)
{
	if (cache->tries < TRIAL_ROWS)
		return;

	if (cache->hits < FEWEST_HITS) {
		cache->bytes = 0;
		cache->last_leading++;
	}
	cache->tries = cache->hits = 0;
}

/* A suffix is kept only if each of its cells stands in it word for word. */
static void remember(struct suffix_cache *cache, struct span text, const struct cells *cells)
{
	size_t old_count = cache->places.count, at = 0;

	for (size_t i = cache->last_leading + 1; i < cells->count; i++) {
		struct span cell = cells->items[i];
		bool quoted = span_first(span_after(text, at)) == '"';
		at += quoted;
		if (at > text.len || !span_equal(span_head(span_after(text, at), cell.len), cell)) {
			cache->places.count = old_count;
			return;
		}

		vec_add(&cache->places, (struct cell_place){(uint16_t)at, (uint16_t)cell.len});
		at += cell.len + quoted + 1;
	}

	strpool_add(&cache->texts, text);
	vec_add(&cache->ends, (uint32_t)cache->places.count);
	cache->bytes += text.len + (cache->places.count - old_count) * sizeof(struct cell_place);
}

static void recall(struct suffix_cache *cache, size_t id, struct cells *cells)
{
	const char *text = strpool_get(&cache->texts, id).data;
	size_t first = id ? cache->ends.items[id - 1] : 0, count = cache->ends.items[id] - first;
	const struct cell_place *places = &cache->places.items[first];

	vec_reserve(cells, cells->count + count);
	struct span *added = &cells->items[cells->count];
	for (size_t i = 0; i < count; i++)
		added[i] = span_at(text + places[i].start, places[i].len);
	cells->count += count;

	cache->hits++;
	cache->last_id = id;
	cache->last_cell = *vec_last(cells);
}

enum split suffix_cache_split(struct suffix_cache *cache, struct splitter *splitter,
                              struct span record, struct cells *cells)
{
	adapt(cache);
	size_t leading = cache->last_leading + 1;
	if (leading > MOST_LEADING)
		return splitter_split(splitter, record, cells);

	struct span text = take_bare_cells(record, splitter->delimiter, leading, cells);
	if (cells->count < leading)
		return splitter_split(splitter, record, cells);

	size_t id = strpool_find(&cache->texts, text);
	cache->tries++;
	if (id != NOT_FOUND) {
		recall(cache, id, cells);
		return SPLIT_OK;
	}

	enum split result = splitter_split(splitter, record, cells);
	if (result == SPLIT_OK && cells->count > leading && text.len < UINT16_MAX &&
	    cache->bytes + text.len < BYTES_LIMIT)
		remember(cache, text, cells);
	return result;
}

#include "input/grid/suffix_cache.h"

enum { TRIAL_ROWS = 1024, FEWEST_HITS = 64, MOST_LEADING = 8, BYTES_LIMIT = 2 * 1024 * 1024 };

static void forget(struct suffix_cache *cache)
{
	vec_each(cells, &cache->cells)
		vec_free(cells);
	vec_free(&cache->cells);
	strpool_free(&cache->texts);
	cache->bytes = 0;
}

void suffix_cache_free(struct suffix_cache *cache)
{
	forget(cache);
	strpool_free(&cache->cell_texts);
}

/* Where suffixes seldom repeat, their first cell is taken to be the cause. */
static void adapt(struct suffix_cache *cache)
{
	if (cache->tries < TRIAL_ROWS)
		return;
	if (cache->hits < FEWEST_HITS) {
		forget(cache);
		cache->last_leading++;
	}
	cache->tries = cache->hits = 0;
}

/* The offset of the delimiter after a cell. NOT_FOUND if there is none, or a quote is first. */
static size_t end_of_cell(struct span record, char delimiter, size_t cell)
{
	for (size_t at = 0; at < record.len && record.data[at] != '"'; at++)
		if (record.data[at] == delimiter && cell-- == 0)
			return at;
	return NOT_FOUND;
}

static void remember(struct suffix_cache *cache, struct span text, const struct cells *cells)
{
	cache->bytes += 2 * text.len + cells->count * sizeof *cells->items;
	strpool_add(&cache->texts, text);
	struct cells *kept = vec_push(&cache->cells, (struct cells){0});
	for (size_t i = cache->last_leading + 1; i < cells->count; i++)
		vec_add(kept,
		        span_at(strpool_intern(&cache->cell_texts, cells->items[i]), cells->items[i].len));
}

enum split suffix_cache_split(struct suffix_cache *cache, struct splitter *splitter,
                              struct span record, struct cells *cells)
{
	adapt(cache);
	size_t leading = cache->last_leading + 1;
	size_t cut =
		leading > MOST_LEADING ? NOT_FOUND : end_of_cell(record, splitter->delimiter, leading - 1);
	if (cut == NOT_FOUND)
		return splitter_split(splitter, record, cells);

	struct span text = span_after(record, cut + 1);
	size_t id = strpool_find(&cache->texts, text);
	cache->tries++;
	if (id != NOT_FOUND && splitter_split(splitter, span_head(record, cut), cells) == SPLIT_OK &&
	    cells->count == leading) {
		const struct cells *known = &cache->cells.items[id];
		vec_reserve(cells, leading + known->count);
		memcpy(cells->items + leading, known->items, known->count * sizeof *known->items);
		cells->count += known->count;
		cache->hits++;
		cache->last_cell = *vec_last(known);
		return SPLIT_OK;
	}

	enum split result = splitter_split(splitter, record, cells);
	if (result == SPLIT_OK && id == NOT_FOUND && cells->count > leading &&
	    cache->bytes + text.len < BYTES_LIMIT)
		remember(cache, text, cells);
	return result;
}

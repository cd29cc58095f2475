#include "input/endings.h"

enum { TRIAL_ROWS = 1024, FEWEST_HITS = 64, MOST_LEADING = 8, BYTES_LIMIT = 2 * 1024 * 1024 };

static void forget(struct endings *endings)
{
	vec_each(cells, &endings->cells)
		vec_free(cells);
	vec_free(&endings->cells);
	strpool_free(&endings->texts);
	endings->bytes = 0;
}

void endings_free(struct endings *endings)
{
	forget(endings);
	strpool_free(&endings->cell_texts);
}

/* Where endings seldom repeat, their first cell is taken to be the cause. */
static void adapt(struct endings *endings)
{
	if (endings->tries < TRIAL_ROWS)
		return;
	if (endings->hits < FEWEST_HITS) {
		forget(endings);
		endings->last_leading++;
	}
	endings->tries = endings->hits = 0;
}

/* The offset of the delimiter after a cell, or NOT_FOUND if there is none or a quote comes first.
 */
static size_t end_of_cell(struct span record, char delimiter, size_t cell)
{
	for (size_t at = 0; at < record.len && record.data[at] != '"'; at++)
		if (record.data[at] == delimiter && cell-- == 0)
			return at;
	return NOT_FOUND;
}

static void remember(struct endings *endings, struct span text, const struct cells *cells)
{
	endings->bytes += 2 * text.len + cells->count * sizeof *cells->items;
	strpool_add(&endings->texts, text);
	struct cells *kept = vec_push(&endings->cells, (struct cells){0});
	for (size_t i = endings->last_leading + 1; i < cells->count; i++)
		vec_add(kept, span_at(strpool_intern(&endings->cell_texts, cells->items[i]),
		                      cells->items[i].len));
}

enum split endings_split(struct endings *endings, struct splitter *splitter, struct span record,
                         struct cells *cells)
{
	adapt(endings);
	size_t leading = endings->last_leading + 1;
	size_t cut =
		leading > MOST_LEADING ? NOT_FOUND : end_of_cell(record, splitter->delimiter, leading - 1);
	if (cut == NOT_FOUND)
		return splitter_split(splitter, record, cells);
	struct span text = span_after(record, cut + 1);
	size_t id = strpool_find(&endings->texts, text);
	endings->tries++;
	if (id != NOT_FOUND && splitter_split(splitter, span_head(record, cut), cells) == SPLIT_OK &&
	    cells->count == leading) {
		const struct cells *known = &endings->cells.items[id];
		vec_reserve(cells, leading + known->count);
		memcpy(cells->items + leading, known->items, known->count * sizeof *known->items);
		cells->count += known->count;
		endings->hits++;
		endings->last_cell = *vec_last(known);
		return SPLIT_OK;
	}
	enum split result = splitter_split(splitter, record, cells);
	if (result == SPLIT_OK && id == NOT_FOUND && cells->count > leading &&
	    endings->bytes + text.len < BYTES_LIMIT)
		remember(endings, text, cells);
	return result;
}

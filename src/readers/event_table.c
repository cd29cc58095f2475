#include "readers/event_table.h"

#include "input/grid/suffix_cache.h"
#include "miner/slice.h"
#include "readers/rocprof/queues.h"

/* After a row that needs care, this many are read one by one before threads are tried again. */
enum { CAREFUL_ROWS = 500, SHORTEST_BATCH = 32 * 1024, CACHE_LINE = 128 };

/* An event for each line of one slice, up to its first row that is not plainly sound. */
struct batch {
	struct span text;
	VEC(struct event) events;
	size_t bytes, lines;
};

struct worker {
	struct splitter splitter;
	struct suffix_cache suffixes;
	struct row row;
	struct name_cache names;
	char apart[CACHE_LINE]; /* from the next worker's */
};

struct event_table {
	const struct source *source;
	struct grid *grid;
	struct recorder *recorder;
	parse_event *parse;
	const void *layout;
	struct worker *workers;
	struct queue_watch queues;
	VEC(struct batch) batches;
	atomic_bool stopped; /* at a row that needs care, so later batches are of no use */
};

static void parse_batch(void *context, size_t index, int worker_index)
{
	const struct event_table *table = context;
	struct batch batch = table->batches.items[index];
	struct worker *worker = &table->workers[worker_index];
	struct row *row = &worker->row;
	bool has_cr = memchr(batch.text.data, '\r', batch.text.len);
	batch.events.count = batch.bytes = batch.lines = 0;
	for (struct span rest = batch.text; rest.len && !table->stopped; batch.lines++) {
		struct line line;
		struct event event = event_of(EVENT_KERNEL, NULL);
		row_reset(row);
		if (!line_take(&rest, has_cr, &line) ||
		    suffix_cache_split(&worker->suffixes, &worker->splitter, line.text, &row->cells) !=
		        SPLIT_OK ||
		    !grid_accepts(table->grid, &row->cells))
			break;
		worker->names.pinned = worker->suffixes.last_cell;
		worker->names.pin = worker->suffixes.last_id;
		table->parse(table->layout, row, &worker->names, &event);
		if (row->fault || row->cut_column != NOT_FOUND)
			break;
		vec_add(&batch.events, event);
		batch.bytes = batch.text.len - rest.len;
	}
	/* Written once, as neighbouring batches share a cache line. */
	table->batches.items[index] = batch;
}

static void record(struct event_table *table, const struct event *event, size_t line)
{
	if (!event->label.name)
		return;
	recorder_add(table->recorder, event);
	queue_watch_add(&table->queues, event, line);
}

static void record_batch(void *context, size_t index)
{
	struct event_table *table = context;
	const struct batch *batch = &table->batches.items[index];
	if (table->stopped)
		return;

	size_t line = lines_number(table->grid->scan->lines);
	vec_each(event, &batch->events)
		record(table, event, line++);
	lines_skip(table->grid->scan->lines, batch->bytes, batch->lines);
	if (batch->bytes < batch->text.len)
		table->stopped = true;
}

static void read_ahead(void *context)
{
	lines_read_ahead(((struct event_table *)context)->grid->scan->lines);
}

/* Returns false at a row that needs care. */
static bool read_block(struct event_table *table)
{
	static const struct stages stages = {
		.task = parse_batch, .finish = record_batch, .aside = read_ahead};
	struct lines *lines = table->grid->scan->lines;
	struct span block = lines_block(lines);
	size_t count = 0;
	if (block.len < SHORTEST_BATCH)
		return false;
	for (; block.len; count++) {
		if (count == table->batches.count)
			vec_add(&table->batches, (struct batch){0});
		table->batches.items[count].text = slice_cut(&block);
	}
	table->stopped = false;
	workers_run_staged(count, table->source->jobs, &stages, table);
	return !table->stopped;
}

static bool read_rows(struct event_table *table, size_t count)
{
	struct grid *grid = table->grid;
	for (; count > 0; count--) {
		if (!grid_next(grid))
			return false;
		struct event event = event_of(EVENT_KERNEL, NULL);
		table->parse(table->layout, &grid->row, &table->workers->names, &event);
		if (grid_row_is_valid(grid))
			record(table, &event, grid->line.number);
	}
	return true;
}

void read_trace(const struct source *source, struct grid *grid, struct recorder *recorder,
                parse_event *parse, const void *layout)
{
	struct event_table table = {
		.source = source, .grid = grid, .recorder = recorder, .parse = parse, .layout = layout};
	table.queues.report = source->report;
	table.workers = xcalloc((size_t)source->jobs, sizeof *table.workers);
	for (struct worker *worker = table.workers; worker < table.workers + source->jobs; worker++) {
		splitter_init(&worker->splitter, grid->splitter.delimiter);
		worker->row = (struct row){.style = grid->row.style, .sizes = grid->row.sizes};
		worker->names.names = source->names;
	}
	bool plain = grid->dialect == DIALECT_DELIMITED && !grid->scan->saw_prefix;
	if (grid->dialect == DIALECT_DELIMITED)
		grid->widest_last_cell = SIZE_MAX;
	while (read_rows(&table, CAREFUL_ROWS))
		while (plain && scan_is_direct(grid->scan) && read_block(&table))
			continue;
	for (struct worker *worker = table.workers; worker < table.workers + source->jobs; worker++) {
		splitter_free(&worker->splitter);
		suffix_cache_free(&worker->suffixes);
		vec_free(&worker->row.cells);
		name_cache_free(&worker->names);
	}
	vec_each(batch, &table.batches)
		vec_free(&batch->events);
	vec_free(&table.batches);
	queue_watch_free(&table.queues);
	free(table.workers);
}

#include "readers/event_table.h"

#include "input/grid/suffix_cache.h"
#include "miner/slice.h"

/* After a row that needs care, this many are read one by one before threads are tried again. */
enum { CAREFUL_ROWS = 500, SHORTEST_BATCH = 32 * 1024, CACHE_LINE = 128 };

/* The events of one slice, up to its first row that is not plainly sound. */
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

struct trace {
	const struct source *source;
	struct grid *grid;
	struct recorder *recorder;
	parse_event *parse;
	const void *layout;
	struct worker *workers;
	VEC(struct batch) batches;
	atomic_bool stopped; /* at a row that needs care, so later batches are of no use */
};

static void parse_batch(void *context, size_t index, int worker_index)
{
	const struct trace *trace = context;
	struct batch batch = trace->batches.items[index];
	struct worker *worker = &trace->workers[worker_index];
	struct row *row = &worker->row;
	bool has_cr = memchr(batch.text.data, '\r', batch.text.len);
	batch.events.count = batch.bytes = batch.lines = 0;
	for (struct span rest = batch.text; rest.len && !trace->stopped; batch.lines++) {
		struct line line;
		struct event event = event_of(PART_KERNELS, NULL);
		row_reset(row);
		if (!line_take(&rest, has_cr, &line) ||
		    suffix_cache_split(&worker->suffixes, &worker->splitter, line.text, &row->cells) !=
		        SPLIT_OK ||
		    !grid_accepts(trace->grid, &row->cells))
			break;
		worker->names.pinned = worker->suffixes.last_cell;
		trace->parse(trace->layout, row, &worker->names, &event);
		if (row->fault || row->cut_column != NOT_FOUND)
			break;
		if (event.name)
			vec_add(&batch.events, event);
		batch.bytes = batch.text.len - rest.len;
	}
	/* Written once, as neighbouring batches share a cache line. */
	trace->batches.items[index] = batch;
}

static void record_batch(void *context, size_t index)
{
	struct trace *trace = context;
	const struct batch *batch = &trace->batches.items[index];
	if (trace->stopped)
		return;
	vec_each(event, &batch->events)
		recorder_add(trace->recorder, event);
	lines_skip(trace->grid->scan->lines, batch->bytes, batch->lines);
	if (batch->bytes < batch->text.len)
		trace->stopped = true;
}

static void read_ahead(void *context)
{
	lines_read_ahead(((struct trace *)context)->grid->scan->lines);
}

/* Returns false at a row that needs care. */
static bool read_block(struct trace *trace)
{
	static const struct stages stages = {
		.task = parse_batch, .finish = record_batch, .aside = read_ahead};
	struct lines *lines = trace->grid->scan->lines;
	struct span block = lines_block(lines);
	size_t count = 0;
	if (block.len < SHORTEST_BATCH)
		return false;
	for (; block.len; count++) {
		if (count == trace->batches.count)
			vec_add(&trace->batches, (struct batch){0});
		trace->batches.items[count].text = slice_cut(&block);
	}
	trace->stopped = false;
	workers_run_staged(count, trace->source->jobs, &stages, trace);
	return !trace->stopped;
}

static bool read_rows(struct trace *trace, size_t count)
{
	struct grid *grid = trace->grid;
	for (; count > 0; count--) {
		if (!grid_next(grid))
			return false;
		struct event event = event_of(PART_KERNELS, NULL);
		trace->parse(trace->layout, &grid->row, &trace->workers->names, &event);
		if (grid_row_is_valid(grid) && event.name)
			recorder_add(trace->recorder, &event);
	}
	return true;
}

void read_trace(const struct source *source, struct grid *grid, struct recorder *recorder,
                parse_event *parse, const void *layout)
{
	struct trace trace = {
		.source = source, .grid = grid, .recorder = recorder, .parse = parse, .layout = layout};
	trace.workers = xcalloc((size_t)source->jobs, sizeof *trace.workers);
	for (struct worker *worker = trace.workers; worker < trace.workers + source->jobs; worker++) {
		splitter_init(&worker->splitter, grid->splitter.delimiter);
		worker->row = (struct row){.style = grid->row.style, .sizes = grid->row.sizes};
		worker->names.names = source->names;
	}
	bool plain = grid->dialect == DIALECT_DELIMITED && !grid->scan->saw_prefix;
	if (grid->dialect == DIALECT_DELIMITED)
		grid->widest_last_cell = SIZE_MAX;
	while (read_rows(&trace, CAREFUL_ROWS))
		while (plain && scan_is_direct(grid->scan) && read_block(&trace))
			continue;
	for (struct worker *worker = trace.workers; worker < trace.workers + source->jobs; worker++) {
		splitter_free(&worker->splitter);
		suffix_cache_free(&worker->suffixes);
		vec_free(&worker->row.cells);
		name_cache_free(&worker->names);
	}
	vec_each(batch, &trace.batches)
		vec_free(&batch->events);
	vec_free(&trace.batches);
	free(trace.workers);
}

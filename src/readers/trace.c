#include "readers/trace.h"

#include "input/endings.h"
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
	struct endings endings;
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
		    endings_split(&worker->endings, &worker->splitter, line.text, &row->cells) !=
		        SPLIT_OK ||
		    !grid_accepts(trace->grid, &row->cells))
			break;
		worker->names.pinned = worker->endings.last_cell;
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
		if (grid_row_is_sound(grid) && event.name)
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
	while (read_rows(&trace, CAREFUL_ROWS))
		while (plain && scan_is_direct(grid->scan) && read_block(&trace))
			continue;
	for (struct worker *worker = trace.workers; worker < trace.workers + source->jobs; worker++) {
		splitter_free(&worker->splitter);
		endings_free(&worker->endings);
		vec_free(&worker->row.cells);
		name_cache_free(&worker->names);
	}
	vec_each(batch, &trace.batches)
		vec_free(&batch->events);
	vec_free(&trace.batches);
	free(trace.workers);
}

/* Work that began just before the capture did has a negative start. */
static int64_t read_start(struct row *row, const struct field *start)
{
	long double early = span_first(row_text(row, start)) == '-' ? row_number(row, start) : 0;
	return early < 0 && early > EARLIEST_START ? llroundl(early) : row_whole(row, start);
}

void row_start_and_duration(struct row *row, const struct field *start,
                            const struct field *duration, struct event *event)
{
	event->start = read_start(row, start);
	event->duration = row_whole(row, duration);
	if (event->start == 0 && event->duration == 0)
		row_fault(row, &(struct field){.column = NOT_FOUND}, "both its timestamps are zero");
	else if (event->duration > 0 && event->start > INT64_MAX - event->duration)
		row_fault(row, duration, "overflows");
}

void row_start_and_end(struct row *row, const struct field *start, const struct field *end,
                       struct event *event)
{
	int64_t from = row_timestamp(row, start);
	const char *fault = event_set_times(event, from, row_timestamp(row, end));
	if (fault)
		row_fault(row, &(struct field){.column = NOT_FOUND}, fault);
}

int64_t row_detail(struct row *row, const struct field *field)
{
	int64_t value;
	if (number_parse_int(row_text(row, field), &value) && value >= 0 && value <= UINT32_MAX &&
	    field->unit.scale == 1)
		return value;
	struct row before = *row;
	value = row_count(row, field);
	*row = before;
	return value;
}

void row_axes(struct row *row, const struct field *first, uint32_t axes[3])
{
	for (size_t i = 0; i < 3; i++)
		axes[i] = axis_of(row_detail(row, &first[i]));
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

void parse_axes(struct span text, uint32_t axes[3])
{
	for (size_t i = 0; i < 3; i++) {
		int64_t size;
		span_take_while(&text, is_not_digit);
		axes[i] = number_parse_int(span_take_while(&text, is_digit), &size) ? axis_of(size) : 0;
	}
}

bool wants_launch_details(const struct request *request)
{
	return request->needs & NEED_LAUNCHES || request->grain != GRAIN_NAME;
}

#include "input/text/scan.h"

#include "input/text/prefix.h"

/* A speaker that stays silent for this long has finished its table. */
enum { HELD_BYTES_LIMIT = 64 * 1024 * 1024, HELD_LINE_COST = 64 };

void scan_start(struct scan *scan, struct lines *lines, struct report *report,
                bool (*is_boundary)(struct span text))
{
	*scan = (struct scan){.lines = lines, .report = report, .is_boundary = is_boundary};
	strpool_add(&scan->ranks, span_of(""));
	vec_add(&scan->queues, (struct queue){0});
}

static char *owned_text(const struct held_line *held)
{
	return (char *)held->line.text.data;
}

void scan_finish(struct scan *scan)
{
	vec_each(queue, &scan->queues) {
		for (size_t i = queue->head; i < queue->count; i++)
			free(owned_text(&queue->items[i]));
		vec_free(queue);
	}
	vec_free(&scan->queues);
	vec_free(&scan->turns);
	strpool_free(&scan->ranks);
	free(scan->last_taken);
}

/* Removes the prefix, and returns the speaker. */
static size_t strip(struct scan *scan, struct line *line)
{
	struct prefix prefix = prefix_of(line->text);
	if (!prefix.len)
		return 0;
	struct rank_text room;
	size_t rank = strpool_add(&scan->ranks, prefix_rank(&prefix, &room));
	if (rank == scan->queues.count)
		vec_add(&scan->queues, (struct queue){0});
	scan->saw_prefix = true;
	scan->adds_no_blank |=
		prefix.blank_optional && !prefix.took_blank && line->text.len > prefix.len;
	line->text = span_after(line->text, prefix.len - (prefix.took_blank && scan->adds_no_blank));
	return rank;
}

bool scan_is_full(const struct scan *scan)
{
	return scan->held_bytes > HELD_BYTES_LIMIT;
}

static bool hold_next(struct scan *scan)
{
	struct line line;
	if (scan_is_full(scan) || !lines_next(scan->lines, &line))
		return false;
	size_t rank = strip(scan, &line);
	line.text.data = span_dup(line.text);
	vec_add(&scan->turns, (struct turn){.rank = rank, .sequence = scan->sequence});
	vec_add(&scan->queues.items[rank],
	        (struct held_line){.line = line, .sequence = scan->sequence++});
	scan->held++;
	scan->held_bytes += line.text.len + HELD_LINE_COST;
	return true;
}

static size_t waiting(const struct queue *queue)
{
	return queue->count - queue->head;
}

bool scan_turn(struct scan *scan, struct line *line)
{
	if (!scan->held) {
		if (!lines_peek(scan->lines, line))
			return false;
		scan->rank = strip(scan, line);
		return true;
	}
	scan->rank = scan->turns.items[scan->next_turn].rank;
	return scan_peek(scan, 0, line);
}

bool scan_peek(struct scan *scan, size_t ahead, struct line *line)
{
	if (!ahead && !waiting(&scan->queues.items[scan->rank]) && lines_peek(scan->lines, line) &&
	    strip(scan, line) == scan->rank)
		return true;
	while (waiting(&scan->queues.items[scan->rank]) <= ahead)
		if (!hold_next(scan))
			return false;
	const struct queue *queue = &scan->queues.items[scan->rank];
	*line = queue->items[queue->head + ahead].line;
	return true;
}

static bool is_waiting(const struct scan *scan, struct turn turn)
{
	const struct queue *queue = &scan->queues.items[turn.rank];
	return waiting(queue) && queue->items[queue->head].sequence <= turn.sequence;
}

/* Every line of a log can look like another speaker's, so the queues are never searched. */
static void drop_past_turns(struct scan *scan)
{
	while (scan->next_turn < scan->turns.count &&
	       !is_waiting(scan, scan->turns.items[scan->next_turn]))
		scan->next_turn++;
	if (scan->turns.count <= 2 * scan->held)
		return;
	size_t kept = 0;
	vec_each(turn, &scan->turns)
		if (is_waiting(scan, *turn))
			scan->turns.items[kept++] = *turn;
	scan->turns.count = kept;
	scan->next_turn = 0;
}

void scan_take(struct scan *scan)
{
	struct queue *queue = &scan->queues.items[scan->rank];
	if (!waiting(queue)) {
		struct line taken;
		lines_next(scan->lines, &taken);
		return;
	}
	const struct held_line *held = &queue->items[queue->head++];
	free(scan->last_taken);
	scan->last_taken = owned_text(held);
	scan->held--;
	scan->held_bytes -= held->line.text.len + HELD_LINE_COST;
	if (queue->head > waiting(queue)) {
		queue->count = waiting(queue);
		memmove(queue->items, queue->items + queue->head, queue->count * sizeof *queue->items);
		queue->head = 0;
	}
	drop_past_turns(scan);
}

struct span scan_rank(const struct scan *scan)
{
	return strpool_get(&scan->ranks, scan->rank);
}

bool scan_is_direct(const struct scan *scan)
{
	return !scan->held;
}

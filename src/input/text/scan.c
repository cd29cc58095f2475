#include "input/text/scan.h"

#include "input/text/prefix.h"
#include "input/text/prefix_learn.h"

enum {
	/* A rank that stays silent for this long has finished its table. */
	HELD_BYTES_LIMIT = 64 * 1024 * 1024,
	HELD_LINE_COST = 80,
	PASSED_LINES = 256,
	LONGEST_PASSED_LINE = 4096,
	STUDIED_LINES = 4096,
	ATTEMPTS = 8, /* to find a prefix on lines that differ only in their numbers */
};

/* Ends a rank's label in its key. Prefixes of different shapes come from different writers. */
#define SHAPE_MARK "\n"

void scan_start(struct scan *scan, struct lines *lines, struct report *report,
                bool (*is_boundary)(struct span text))
{
	*scan = (struct scan){.lines = lines, .report = report, .is_boundary = is_boundary};
	strpool_add(&scan->ranks, span_of(""));
	vec_add(&scan->queues, (struct queue){0});
}

static void free_text(struct span owned)
{
	free((char *)owned.data);
}

static size_t waiting(const struct queue *queue)
{
	return queue->count - queue->head;
}

static void queue_free(struct queue *queue)
{
	for (size_t i = queue->head; i < queue->count; i++)
		free_text(queue->items[i].whole);
	vec_free(queue);
	queue->head = 0;
}

static struct held_line queue_pop(struct queue *queue)
{
	struct held_line held = queue->items[queue->head++];
	if (queue->head > waiting(queue)) {
		queue->count = waiting(queue);
		memmove(queue->items, queue->items + queue->head, queue->count * sizeof *queue->items);
		queue->head = 0;
	}
	return held;
}

void scan_finish(struct scan *scan)
{
	vec_each(queue, &scan->queues)
		queue_free(queue);
	vec_free(&scan->queues);
	vec_free(&scan->turns);
	queue_free(&scan->passed);
	prefix_shapes_free(&scan->shapes);
	idmap_free(&scan->openers);
	vec_free(&scan->attempts);
	strpool_free(&scan->ranks);
	text_free(&scan->rank_key);
	free_text(scan->last_taken);
}

static struct span without_label(struct scan *scan, struct span text, const struct prefix *label)
{
	scan->adds_no_blank |= label->blank_optional && !label->took_blank && text.len > label->len;
	return span_after(text, label->len - (label->took_blank && scan->adds_no_blank));
}

/* Returns the rank, or NOT_FOUND if the text has no prefix. */
static size_t strip_prefix(struct scan *scan, struct span *text)
{
	struct prefix label = prefix_of(*text);
	if (!label.len && !scan->shapes.count)
		return NOT_FOUND;

	struct rank_text room;
	text_set(&scan->rank_key, prefix_rank(&label, &room));
	*text = without_label(scan, *text, &label);

	size_t shape = prefix_shapes_strip(&scan->shapes, text, &scan->rank_key);
	if (shape == NOT_FOUND && !label.len)
		return NOT_FOUND;

	if (shape != NOT_FOUND) {
		if (shape > 0 && !scan->rank_key.len)
			text_addf(&scan->rank_key, "writer%zu", shape + 1);
		text_add(&scan->rank_key, SHAPE_MARK);
		text_add_char(&scan->rank_key, (char)('A' + shape));
	}

	size_t rank = strpool_add(&scan->ranks, text_span(&scan->rank_key));
	if (rank == scan->queues.count)
		vec_add(&scan->queues, (struct queue){0});
	scan->saw_prefix = true;
	return rank;
}

/* Removes whatever stands before the line's own text, and returns its rank. */
static size_t strip(struct scan *scan, struct line *line)
{
	size_t rank = strip_prefix(scan, &line->text);
	line->text = without_progress_bar(line->text);
	if (rank != NOT_FOUND)
		return rank;

	/* A prefix is not repeated after a bare CR. */
	return line->number == scan->last_number ? scan->last_rank : 0;
}

bool scan_is_full(const struct scan *scan)
{
	return scan->held_bytes > HELD_BYTES_LIMIT;
}

/* Takes over the line's text. */
static void hold(struct scan *scan, struct line line)
{
	struct held_line held = {.whole = line.text, .line = line, .sequence = scan->sequence++};
	size_t rank = strip(scan, &held.line);

	vec_add(&scan->turns, (struct turn){.rank = rank, .sequence = held.sequence});
	vec_add(&scan->queues.items[rank], held);
	scan->held++;
	scan->held_bytes += held.whole.len + HELD_LINE_COST;
	scan->last_number = line.number;
	scan->last_rank = rank;
}

static bool hold_next(struct scan *scan)
{
	struct line line;
	if (scan_is_full(scan) || !lines_next(scan->lines, &line))
		return false;

	line.text.data = span_dup(line.text);
	hold(scan, line);
	return true;
}

bool scan_turn(struct scan *scan, struct line *line)
{
	if (scan->held) {
		scan->rank = scan->turns.items[scan->next_turn].rank;
		return scan_peek(scan, 0, line);
	}

	if (!lines_peek(scan->lines, line))
		return false;
	scan->rank = strip(scan, line);
	return true;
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

/* Every line of a log can look like another rank's, so the queues are never searched. */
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

/* Returns the line with its prefix. */
static struct line take(struct scan *scan)
{
	struct queue *queue = &scan->queues.items[scan->rank];
	struct line line = {0};
	if (!waiting(queue)) {
		lines_next(scan->lines, &line);
		scan->last_number = line.number;
		scan->last_rank = scan->rank;
		return line;
	}

	struct held_line held = queue_pop(queue);
	free_text(scan->last_taken);
	scan->last_taken = held.whole;
	scan->held--;
	scan->held_bytes -= held.whole.len + HELD_LINE_COST;
	drop_past_turns(scan);

	line = held.line;
	line.text = held.whole;
	return line;
}

void scan_take(struct scan *scan)
{
	take(scan);
	if (scan->passed.count)
		queue_free(&scan->passed);
}

void scan_pass(struct scan *scan)
{
	struct line line = take(scan);
	if (line.text.len > LONGEST_PASSED_LINE)
		return;

	line.text.data = span_dup(line.text);
	vec_add(&scan->passed, (struct held_line){.whole = line.text, .line = line});
	if (waiting(&scan->passed) > PASSED_LINES)
		free_text(queue_pop(&scan->passed).whole);
}

static bool has_unknown_prefix(struct scan *scan, bool (*opens)(struct span text))
{
	struct sample_lines samples = {.opens = opens};
	struct line line;

	/* The furthest goes first, so that all are held, and none borrows from a block. */
	size_t count = PREFIX_WITNESSES;
	while (count > 1 && !scan_peek(scan, count - 1, &line))
		count--;
	for (size_t ahead = 0; ahead < count && scan_peek(scan, ahead, &line); ahead++)
		vec_add(&samples, (struct sample_line){.text = line.text});

	/* Most tables have no prefix, which shows without asking which lines open one. */
	bool found = samples.count && prefix_shared(&samples, 0);
	for (size_t i = 0; found && i < samples.count; i++)
		samples.items[i].opens = opens(samples.items[i].text);
	found = found && prefix_shared(&samples, 0);
	vec_free(&samples);
	return found;
}

static int by_sequence(const void *a, const void *b)
{
	return COMPARE(((const struct held_line *)a)->sequence,
	               ((const struct held_line *)b)->sequence);
}

/* Moves the passed lines, and then the held ones, to one list. Returns how many were passed. */
static size_t release_all(struct scan *scan, struct queue *all)
{
	while (waiting(&scan->passed))
		vec_add(all, queue_pop(&scan->passed));

	size_t passed = all->count;
	vec_each(queue, &scan->queues)
		while (waiting(queue))
			vec_add(all, queue_pop(queue));
	if (all->count > passed)
		qsort(all->items + passed, all->count - passed, sizeof *all->items, by_sequence);

	scan->turns.count = scan->next_turn = scan->held = scan->held_bytes = 0;
	return passed;
}

static bool study_prefix(struct scan *scan, bool (*opens)(struct span text))
{
	struct queue all = {0};
	struct sample_lines samples = {.opens = opens};
	while (scan->held < STUDIED_LINES && hold_next(scan))
		continue;
	if (!scan->held)
		return false;

	size_t opener = release_all(scan, &all);
	vec_each(held, &all) {
		struct prefix label = prefix_of(held->whole);
		struct span text = without_label(scan, held->whole, &label);
		vec_add(&samples, (struct sample_line){.text = text, .opens = opens(text)});
	}
	size_t old_shapes = scan->shapes.count;
	bool changed = prefix_learn(&scan->shapes, &samples, opener);

	/* Of the passed lines, those with the new shape have not been understood yet. */
	scan->last_number = 0;
	for (size_t i = 0; i < all.count; i++) {
		struct line line = all.items[i].line;
		line.text = all.items[i].whole;
		size_t shape = prefix_shapes_strip(&scan->shapes, &samples.items[i].text, &scan->rank_key);
		text_truncate(&scan->rank_key, 0);

		if (i >= opener || (shape != NOT_FOUND && shape >= old_shapes))
			hold(scan, line);
		else
			vec_add(&scan->passed, all.items[i]);
	}

	scan->studied_up_to = scan->last_number;
	vec_free(&samples);
	vec_free(&all);
	return changed;
}

/* A log may print something like a header on every line. */
static bool is_worth_attempt(struct scan *scan, struct span text)
{
	uint64_t hash = 0;
	for (size_t i = 0; i < MIN(text.len, LONGEST_PREFIX); i++) {
		if (!is_digit(text.data[i]))
			hash = hash * 31 + (unsigned char)text.data[i];
		else if (!i || !is_digit(text.data[i - 1]))
			hash = hash * 31 + '0';
	}

	size_t id = idmap_add(&scan->openers, KEY(hash, 0, 0));
	if (id == scan->attempts.count)
		vec_add(&scan->attempts, 0);
	return ++scan->attempts.items[id] <= ATTEMPTS;
}

bool scan_learn_prefix(struct scan *scan, bool (*opens)(struct span text))
{
	struct line line;
	if (!scan_peek(scan, 0, &line))
		return false;

	/* Other ranks may have begun to print since a shape was learnt. */
	bool has_shape = span_contains(strpool_get(&scan->ranks, scan->rank), SHAPE_MARK);
	if (has_shape && line.number > scan->studied_up_to && study_prefix(scan, opens))
		return true;

	if (line.number <= scan->fruitless_up_to || !scan_peek(scan, 0, &line) ||
	    !is_worth_attempt(scan, line.text) || !has_unknown_prefix(scan, opens))
		return false;
	if (study_prefix(scan, opens))
		return true;
	scan->fruitless_up_to = scan->studied_up_to;
	return false;
}

/* It has several numbers, or ends like a kernel's name that was wrapped. */
static bool could_be_data(const struct line *line)
{
	struct span text = span_trim(line->text);
	size_t numbers = is_digit(span_first(text)) ? 2 : 0;
	for (size_t i = 1; i < text.len && numbers < 2; i++)
		numbers += is_digit(text.data[i]) && is_one_of(text.data[i - 1], " \t,;|\"");
	return numbers >= 2 || !line->terminated || is_one_of(span_last(text), ")>\"");
}

void scan_note_skipped(struct scan *scan, const struct line *line, const char *cause)
{
	if (could_be_data(line)) {
		report_warn(scan->report, line->number, "row skipped: %s", cause);
		return;
	}

	report_info(scan->report, line->number, "line skipped: it is no part of the table around it");
	scan->foreign_lines++;
}

struct span scan_rank(const struct scan *scan)
{
	struct span key = strpool_get(&scan->ranks, scan->rank);
	return span_take_until(&key, SHAPE_MARK);
}

bool scan_is_direct(const struct scan *scan)
{
	return !scan->held;
}

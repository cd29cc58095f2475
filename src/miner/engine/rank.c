#include "miner/engine/rank.h"

#include "base/text/number.h"

static void add_block(struct rank_state *rank)
{
	rank->block = xcalloc(1, sizeof *rank->block);
	vec_add(&rank->blocks, rank->block);
}

void rank_init(struct rank_state *rank)
{
	*rank = (struct rank_state){.last_role = ROLE_IGNORE};
	add_block(rank);
	block_start(rank->block, 0);

	held_clear(&rank->held);
	held_clear(&rank->sticky);
	held_clear(&rank->early);
}

void rank_free(struct rank_state *rank)
{
	vec_each(block, &rank->blocks) {
		block_free(*block);
		free(*block);
	}
	vec_free(&rank->blocks);
	vec_free(&rank->block_of_key);
	strpool_free(&rank->keys);

	held_free(&rank->held);
	held_free(&rank->sticky);
	held_free(&rank->early);
	header_clear(&rank->header);
	text_free(&rank->lead);
}

size_t rank_size(const struct rank_state *rank)
{
	size_t size =
		sizeof *rank + rank->held.texts[CAPTURE_KEY].len + rank->sticky.texts[CAPTURE_KEY].len;

	vec_each(block, &rank->blocks)
		size += sizeof **block + vec_bytes(&(*block)->candidates) + (*block)->store.len;
	return size;
}

static void settle(const struct rank_state *rank, struct problem_writer *writer,
                   const struct block *block)
{
	if (block->slot == NOT_FOUND)
		return;

	block_settle(block, &writer->extractor, writer->keep_candidates);
	if (writer->extractor.file->closes_by_habit && rank->has_closed && !block->closed)
		writer->extractor.report->problems.items[block->slot].status = PROBLEM_CUT;
}

static void start_block(struct rank_state *rank, struct problem_writer *writer, size_t line)
{
	if (writer->extractor.file->joins_by_key && rank->block->line)
		add_block(rank);
	else
		settle(rank, writer, rank->block);

	block_start(rank->block, line);
	rank->last_role = ROLE_IGNORE;
}

static bool continues_block(const struct block *block, const struct fields *fields, bool by_key)
{
	struct span key = fields_text(fields, CAPTURE_KEY);

	if (block->closed)
		return false;
	if (key.len && block->key.len && !span_equal(key, block_text(block, block->key)))
		return false;

	/* Where candidates join by key, an index numbers the problems instead. */
	if (by_key)
		return !(fields->index < block->index || fields->index > block->index);

	/* One index may list several variants, but never the same name twice. */
	if (fields->index == block->index && block->candidates.count)
		return !span_equal(fields_text(fields, CAPTURE_NAME),
		                   block_text(block, vec_last(&block->candidates)->name));
	return !(fields->index < block->index);
}

/*
 * Goes back to the problem that has had this key and group, else goes on or starts a new one. So a
 * sweep of other data types joins no earlier sweep, although one run may try several types.
 */
static void join_by_key(struct rank_state *rank, struct problem_writer *writer, struct span key,
                        const struct fields *fields, bool may_continue, size_t line)
{
	struct text whole = {0};
	text_add_span(&whole, key);
	text_add_char(&whole, '\n');
	text_add_span(&whole, fields_text(fields, CAPTURE_GROUP));
	size_t id = strpool_add(&rank->keys, text_span(&whole));
	text_free(&whole);

	if (id < rank->block_of_key.count) {
		rank->block = rank->block_of_key.items[id];
		rank->block->closed = false;
		rank->last_role = ROLE_IGNORE;
		return;
	}

	if (!may_continue || !rank->block->line || !continues_block(rank->block, fields, true))
		start_block(rank, writer, line);
	vec_add(&rank->block_of_key, rank->block);
}

/* A problem without a key is known by its label. */
static struct span joining_key(const struct fields *fields)
{
	struct span key = fields_text(fields, CAPTURE_KEY);
	return key.len ? key : fields_text(fields, CAPTURE_LABEL);
}

void rank_start_problem(struct rank_state *rank, struct problem_writer *writer,
                        const struct fields *fields, size_t line)
{
	if (writer->extractor.file->joins_by_key && joining_key(fields).len)
		join_by_key(rank, writer, joining_key(fields), fields, false, line);
	else
		start_block(rank, writer, line);

	block_describe(rank->block, fields);
	if (rank->early.line)
		held_clear(&rank->early);
}

static void choose_block(struct rank_state *rank, struct problem_writer *writer,
                         const struct record_line *record, const struct fields *fields)
{
	const struct block *block = rank->block;
	bool is_candidate = record->role == ROLE_CANDIDATE;

	if (writer->extractor.file->joins_by_key && joining_key(fields).len) {
		bool keyed = fields_text(fields, CAPTURE_KEY).len;
		join_by_key(rank, writer, joining_key(fields), fields, keyed, record->first_line);
		return;
	}

	if (block->line && record->flags & FLAG_AFTER)
		return;
	if (!block->line || (record->flags & FLAG_CLOSE && block->closed) ||
	    (is_candidate && !continues_block(block, fields, false)))
		start_block(rank, writer, record->first_line);
}

static void take_slot(struct block *block, struct problem_writer *writer)
{
	struct report *report = writer->extractor.report;

	if (block->slot == NOT_FOUND) {
		block->slot = report->problems.count;
		vec_add(&report->problems, (struct problem){.tool = writer->tool});
	}
}

struct record *rank_last_record(struct rank_state *rank)
{
	switch (rank->last_role) {
	case ROLE_CANDIDATE:
		return &rank->block->candidates.items[rank->last_index];
	case ROLE_FASTEST:
		return &rank->block->fastest;
	case ROLE_SELECTED:
		return &rank->block->selected;
	default:
		return NULL;
	}
}

/* A list after the verdict may give the times of candidates that were announced without. */
static size_t find_untimed(const struct block *block, struct span name)
{
	for (size_t i = 0; i < block->candidates.count; i++) {
		const struct record *candidate = &block->candidates.items[i];
		if (isnan(candidate->time_ns) && span_equal(block_text(block, candidate->name), name))
			return i;
	}
	return block->candidates.count;
}

static void add_candidate(struct rank_state *rank, const struct record_line *record,
                          const struct fields *fields, const struct rule_file *file)
{
	struct block *block = rank->block;

	rank->last_index = block->candidates.count;
	if (record->flags & FLAG_AFTER && block->candidates.count && block->candidates.items[0].untimed)
		rank->last_index = find_untimed(block, fields_text(fields, CAPTURE_NAME));
	if (rank->last_index == block->candidates.count)
		vec_add(&block->candidates, blank_record);

	struct record *candidate = &block->candidates.items[rank->last_index];
	candidate->untimed |= (record->flags & FLAG_UNTIMED) != 0;
	candidate->checked_before = record->flags & FLAG_BEFORE || rank->early.line;
	if (rank->early.line) {
		block_fill(block, candidate, &rank->early.fields, file);
		held_clear(&rank->early);
	}

	block_keep(block, &block->key, fields_text(fields, CAPTURE_KEY));
	if (!isnan(fields->index))
		block->index = fields->index;
}

void rank_add_record(struct rank_state *rank, struct problem_writer *writer,
                     const struct record_line *record, const struct fields *fields)
{
	const struct rule_file *file = writer->extractor.file;

	choose_block(rank, writer, record, fields);
	take_slot(rank->block, writer);

	if (record->role == ROLE_CANDIDATE)
		add_candidate(rank, record, fields, file);
	else
		rank->block->awaiting = false;
	rank->last_role = record->role;

	struct record *added = rank_last_record(rank);
	if (!added->line) {
		added->line = record->line;
		added->lines =
			(struct log_lines){.first = record->names_itself ? record->line : record->first_line,
		                       .last = record->line,
		                       .header = record->header_line};
	}
	block_fill(rank->block, added, fields, file);

	if (record->flags & FLAG_NUMBERED) {
		struct text number = {0};
		text_addf(&number, "line %zu", record->line);
		block_keep(rank->block, &added->name, text_span(&number));
		text_free(&number);
	}
}

void rank_miss_line(struct rank_state *rank, struct problem_writer *writer)
{
	if (rank->block->line && !rank->block->closed) {
		take_slot(rank->block, writer);
		rank->block->missed = true;
	}
	rank->last_role = ROLE_IGNORE;
}

/* Some tools add a name or a time on the lines after the one that closes the block. */
static bool is_complete(const struct block *block)
{
	const struct record *verdict = block->selected.present ? &block->selected : &block->fastest;
	bool timeless = block->candidates.count && block->candidates.items[0].untimed;

	return block->closed && !block->awaiting && verdict->name.len &&
	       (timeless || !isnan(verdict->tflops));
}

void rank_settle(struct rank_state *rank, struct problem_writer *writer, bool finished)
{
	vec_each(each, &rank->blocks) {
		const struct block *block = *each;

		settle(rank, writer, block);
		if (finished || block->slot == NOT_FOUND)
			continue;

		struct problem *problem = &writer->extractor.report->problems.items[block->slot];
		problem->unfinished = writer->extractor.file->joins_by_key || !is_complete(block);
		if (problem->status == PROBLEM_CUT && block == rank->block)
			problem->status = PROBLEM_RUNNING;
	}
}

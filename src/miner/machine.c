#include "miner/machine.h"

#include "input/text/prefix.h"

/* A line this close to a block's last one is taken for part of it. */
enum { NEARBY_LINES = 4 };

static void held_clear(struct held *held)
{
	fields_clear(&held->fields);
	for (size_t i = 0; i < TEXT_FIELDS; i++)
		text_truncate(&held->texts[i], 0);
	held->line = 0;
	held->claim = false;
}

static void held_add(struct held *held, const struct fields *fields, size_t line)
{
	struct fields newest = *fields;
	fields_fill_numbers(&newest, &held->fields);
	for (size_t i = 0; i < TEXT_FIELDS; i++) {
		if (fields->texts[i].len && i != CAPTURE_KEY)
			text_truncate(&held->texts[i], 0);
		text_add_span(&held->texts[i], fields->texts[i]);
		newest.texts[i] = text_span(&held->texts[i]);
	}
	held->fields = newest;
	held->line = held->line ? held->line : line;
}

static void fill_from(struct fields *fields, const struct held *held)
{
	for (size_t i = 0; i < TEXT_FIELDS; i++)
		if (!fields->texts[i].len)
			fields->texts[i] = held->fields.texts[i];
	fields_fill_numbers(fields, &held->fields);
}

static size_t rank_state_named(struct machine *machine, struct span name)
{
	size_t id = strpool_add(&machine->rank_names, name);
	if (id == machine->ranks.count) {
		struct rank_state *rank =
			vec_push(&machine->ranks, (struct rank_state){.last_role = ROLE_IGNORE});
		block_start(&rank->block, 0);
		held_clear(&rank->held);
		held_clear(&rank->sticky);
	}
	return id;
}

void machine_init(struct machine *machine, const struct rule_file *file, struct report *report,
                  bool keep_candidates)
{
	*machine = (struct machine){.file = file, .report = report, .keep_candidates = keep_candidates};
	machine->tool = report_string(report, span_of(file->name));
	column_reader_init(&machine->columns);
	rank_state_named(machine, span_of(""));
}

void machine_free(struct machine *machine)
{
	vec_each(rank, &machine->ranks) {
		block_free(&rank->block);
		header_clear(&rank->header);
		for (size_t i = 0; i < TEXT_FIELDS; i++) {
			text_free(&rank->held.texts[i]);
			text_free(&rank->sticky.texts[i]);
		}
	}
	vec_free(&machine->ranks);
	strpool_free(&machine->rank_names);
	column_reader_free(&machine->columns);
}

size_t machine_size(const struct machine *machine)
{
	size_t size = 0;
	vec_each(rank, &machine->ranks)
		size += vec_bytes(&rank->block.candidates) + rank->block.store.len +
		        rank->held.texts[CAPTURE_KEY].len + rank->sticky.texts[CAPTURE_KEY].len;
	return size;
}

static void settle(struct machine *machine, const struct rank_state *rank)
{
	struct block block = rank->block;
	if (block.slot == NOT_FOUND)
		return;
	block.cut |= machine->file->closes_by_habit && rank->has_closed && !block.closed;
	block_settle(&block, machine->report, machine->keep_candidates);
}

static void start_block(struct machine *machine, struct rank_state *rank, size_t line)
{
	settle(machine, rank);
	block_start(&rank->block, line);
	rank->last_role = ROLE_IGNORE;
}

static bool continues_block(const struct block *block, const struct fields *fields)
{
	struct span key = fields->texts[CAPTURE_KEY];
	if (block->closed ||
	    (key.len && block->key.len && !span_equal(key, block_text(block, block->key))))
		return false;
	/* One index may list several variants, but never the same name twice. */
	if (fields->index == block->index && block->candidates.count)
		return !span_equal(fields->texts[CAPTURE_NAME],
		                   block_text(block, vec_last(&block->candidates)->name));
	return !(fields->index < block->index);
}

static struct record *last_record(struct rank_state *rank)
{
	struct block *block = &rank->block;
	if (rank->last_role == ROLE_CANDIDATE)
		return vec_last(&block->candidates);
	return rank->last_role == ROLE_FASTEST    ? &block->fastest
	       : rank->last_role == ROLE_SELECTED ? &block->selected
	                                          : NULL;
}

static void add_record(struct machine *machine, struct rank_state *rank, enum role role,
                       unsigned flags, struct fields fields, size_t line)
{
	struct block *block = &rank->block;
	size_t first_line = rank->held.line ? rank->held.line : line;
	if (rank->held.line) {
		role = rank->held.claim ? ROLE_FASTEST : role;
		held_add(&rank->held, &fields, line);
		fields = rank->held.fields;
	}
	if (rank->sticky.line)
		fill_from(&fields, &rank->sticky);
	if (!block->line || (flags & FLAG_CLOSE && block->closed) ||
	    (role == ROLE_CANDIDATE && !continues_block(block, &fields)))
		start_block(machine, rank, first_line);
	if (block->slot == NOT_FOUND) {
		block->slot = machine->report->problems.count;
		vec_add(&machine->report->problems, (struct problem){.tool = machine->tool});
	}
	if (role == ROLE_CANDIDATE) {
		vec_add(&block->candidates, (struct record){.line = line, .untimed = flags & FLAG_UNTIMED});
		block_keep(block, &block->key, fields.texts[CAPTURE_KEY]);
		block->index = isnan(fields.index) ? block->index : fields.index;
	} else {
		block->awaiting = false;
	}
	rank->last_role = role;
	block_fill(block, last_record(rank), &fields);
	if (rank->held.line)
		held_clear(&rank->held);
}

static void finish_line(struct rank_state *rank, unsigned flags, size_t line)
{
	struct block *block = &rank->block;
	if (flags & FLAG_CLOSE) {
		block->closed = rank->has_closed = true;
		block->awaiting = false;
	}
	block->awaiting |= (flags & FLAG_AWAITS) != 0;
	block->last_line = line;
}

static void set_header(struct machine *machine, struct rank_state *rank, const struct rule *rule,
                       struct span columns)
{
	machine->headers_active -= rank->header.rule != NULL;
	if (rule)
		header_set(&rank->header, rule, columns, &machine->columns);
	else
		header_clear(&rank->header);
	machine->headers_active += rule != NULL;
}

static void hold(struct rank_state *rank, unsigned flags, const struct fields *fields, size_t line)
{
	struct held *held = flags & FLAG_STICKY ? &rank->sticky : &rank->held;
	if (flags & FLAG_RESET)
		held_clear(held);
	held_add(held, fields, line);
	rank->held.claim |= (flags & FLAG_CLAIM) != 0;
}

static void add_sample(struct machine *machine, const struct fields *fields, size_t line)
{
	vec_add(&machine->report->iterations, (struct iteration){.line = line,
	                                                         .number = fields->iteration,
	                                                         .tflops = fields->tflops,
	                                                         .time_ns = fields->time_ns});
}

/*
 * A problem line and its records do not always share a prefix: a shell echoes the command that
 * srun's ranks then answer, and a logger prefixes only the first line of a message.
 */
static struct rank_state *rank_state_for(struct machine *machine, const struct line *line,
                                         bool prefixed, enum role role)
{
	struct prefix prefix = prefixed ? prefix_of(line->text) : (struct prefix){0};
	struct rank_text room;
	size_t id = prefix.len ? rank_state_named(machine, prefix_rank(&prefix, &room)) : 0;
	struct rank_state *rank = &machine->ranks.items[id],
					  *opener = &machine->ranks.items[machine->opener];
	bool unanswered = opener->block.line && opener->block.slot == NOT_FOUND;
	if (role == ROLE_PROBLEM) {
		machine->opener = id;
		machine->opener_borrowed = false;
	} else if (id == 0 && machine->opener != 0 && (unanswered || machine->opener_borrowed)) {
		machine->opener_borrowed = true;
		return opener;
	} else if (id != 0 && machine->opener == 0 && unanswered &&
	           rank->opening_seen != opener->block.line) {
		rank->opening_seen = opener->block.line;
		start_block(machine, rank, line->number);
		block_keep(&rank->block, &rank->block.label,
		           block_text(&opener->block, opener->block.label));
	}
	return rank;
}

static bool is_trustworthy(struct machine *machine, struct rank_state *rank,
                           const struct fields *fields, const struct line *line)
{
	if (!line->terminated && fields->reaches_end) {
		report_warn(machine->report, line->number,
		            "line skipped: the log ends inside it, so its last number may be cut short");
		rank->block.cut |= !rank->block.closed;
		return false;
	}
	if (fields->unreadable)
		report_warn(machine->report, line->number,
		            "line skipped: the %s rules cannot read one of its numbers",
		            machine->file->name);
	return !fields->unreadable;
}

/* Some rules are too loose to trust anywhere but just after a line of their own tool. */
static bool is_in_place(const struct rank_state *rank, unsigned flags, size_t line)
{
	const struct block *block = &rank->block;
	bool near = line <= block->last_line + NEARBY_LINES;
	if (flags & FLAG_CLOSED)
		return near && block->closed;
	return !(flags & FLAG_OPEN) || rank->held.line || (near && block->line && !block->closed);
}

void machine_take_match(struct machine *machine, const struct rule *rule,
                        const struct fields *fields, const struct line *line, bool prefixed)
{
	struct rank_state *rank = rank_state_for(machine, line, prefixed, rule->role);
	if (!is_in_place(rank, rule->flags, line->number) ||
	    !is_trustworthy(machine, rank, fields, line))
		return;
	switch (rule->role) {
	case ROLE_PROBLEM:
		start_block(machine, rank, line->number);
		block_keep(&rank->block, &rank->block.label, fields->texts[CAPTURE_LABEL]);
		break;
	case ROLE_CANDIDATE:
	case ROLE_FASTEST:
	case ROLE_SELECTED:
		add_record(machine, rank, rule->role, rule->flags, *fields, line->number);
		break;
	case ROLE_HOLD:
		hold(rank, rule->flags, fields, line->number);
		break;
	case ROLE_AMEND:
		if (last_record(rank))
			block_fill(&rank->block, last_record(rank), fields);
		break;
	case ROLE_HEADER:
		set_header(machine, rank, rule, fields->texts[CAPTURE_COLS]);
		rank->block.last_line = line->number;
		return;
	case ROLE_SAMPLE:
		add_sample(machine, fields, line->number);
		return;
	default:
		break;
	}
	finish_line(rank, rule->flags, line->number);
	const struct record *record = rule->role == ROLE_CANDIDATE ? last_record(rank) : NULL;
	rank->block.cut |= !line->terminated && record && !record->untimed && isnan(record->time_ns) &&
	                   isnan(record->tflops) && !record->skip;
}

void machine_take_other(struct machine *machine, const struct line *line)
{
	struct rank_state *rank = rank_state_for(machine, line, true, ROLE_CANDIDATE);
	const struct rule *rule = rank->header.rule;
	struct fields fields;
	enum value_line found = rule ? header_read_values(&rank->header, machine->file, line->text,
	                                                  &machine->columns, &fields)
	                             : VALUES_NONE;
	if (found == VALUES_NONE)
		return;
	if (found == VALUES_SHORT)
		report_warn(machine->report, line->number,
		            "line skipped: it has fewer values than its header has columns");
	else if (is_trustworthy(machine, rank, &fields, line))
		add_record(machine, rank, ROLE_CANDIDATE, rule->flags, fields, line->number);
	if (found == VALUES_READ && !fields.unreadable && line->terminated)
		finish_line(rank, rule->flags, line->number);
	if (rule->flags & FLAG_ONCE)
		set_header(machine, rank, NULL, span_of(""));
}

void machine_take_fragment(struct machine *machine, size_t line)
{
	vec_each(rank, &machine->ranks)
		if (rank->block.line && !rank->block.closed && !rank->block.selected.present &&
		    line <= rank->block.last_line + NEARBY_LINES)
			rank->block.cut = true;
}

/* Some tools add a name or a time on the lines after the one that closes the block. */
static bool is_complete(const struct block *block)
{
	const struct record *verdict = block->selected.present ? &block->selected : &block->fastest;
	bool timeless = block->candidates.count && block->candidates.items[0].untimed;
	return block->closed && !block->awaiting && verdict->name.len &&
	       (timeless || !isnan(verdict->tflops));
}

void machine_settle(struct machine *machine, bool finished)
{
	vec_each(rank, &machine->ranks) {
		settle(machine, rank);
		const struct block *block = &rank->block;
		if (!finished && block->slot != NOT_FOUND)
			machine->report->problems.items[block->slot].unfinished = !is_complete(block);
	}
}

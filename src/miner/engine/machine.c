#include "miner/engine/machine.h"

#include "base/text/number.h"
#include "miner/engine/results.h"

/* A line this close to a block's last one is taken for part of it. */
enum { NEARBY_LINES = 4, LINES_OF_A_TURN = 16 };

static size_t rank_named(struct machine *machine, struct span name)
{
	size_t id = strpool_add(&machine->rank_names, name);

	if (id == machine->ranks.count)
		rank_init(vec_push(&machine->ranks, (struct rank_state){0}));
	return id;
}

void machine_init(struct machine *machine, const struct rule_file *file, struct report *report,
                  bool keep_candidates)
{
	const char *tool = report_string(report, span_of(file->name));

	*machine = (struct machine){
		.file = file,
		.report = report,
		.writer = {.extractor = {.file = file, .report = report},
	               .tool = tool,
	               .keep_candidates = keep_candidates},
	};
	column_reader_init(&machine->columns);
	rank_named(machine, span_of(""));
}

void machine_free(struct machine *machine)
{
	vec_each(rank, &machine->ranks)
		rank_free(rank);
	vec_free(&machine->ranks);
	writers_free(&machine->writers);
	strpool_free(&machine->rank_names);
	idmap_free(&machine->result_names);
	extractor_free(&machine->writer.extractor);

	column_reader_free(&machine->columns);
	parameter_lists_free(&machine->parameters);
	held_free(&machine->merged);
}

size_t machine_size(const struct machine *machine)
{
	size_t size = 0;

	vec_each(rank, &machine->ranks)
		size += rank_size(rank);
	return size;
}

/* A line's fields, over those that are held, over the sticky ones. Uses up the held fields. */
static const struct fields *with_held(struct machine *machine, struct rank_state *rank,
                                      const struct fields *fields)
{
	struct held *merged = &machine->merged;
	if (!rank->held.line && !rank->sticky.line)
		return fields;

	struct fields sticky = rank->sticky.fields;
	if ((fields->has_text | rank->held.fields.has_text) & 1U << CAPTURE_KEY)
		sticky.has_text &= (uint16_t) ~(1U << CAPTURE_KEY);

	held_clear(merged);
	if (rank->sticky.line)
		held_add(merged, &sticky, 0);
	if (rank->held.line)
		held_add(merged, &rank->held.fields, 0);
	held_add(merged, fields, 0);

	if (rank->held.line)
		held_clear(&rank->held);
	return &merged->fields;
}

static void add_record(struct machine *machine, struct rank_state *rank, struct record_line *record,
                       const struct fields *fields)
{
	record->first_line = rank->held.line ? rank->held.line : record->line;
	record->names_itself = fields_name_a_kernel(fields);
	if (rank->held.line && rank->held.claim)
		record->role = ROLE_FASTEST;

	rank_add_record(rank, &machine->writer, record, with_held(machine, rank, fields));
}

static void add_result(struct machine *machine, struct rank_state *rank, struct record_line record,
                       const struct fields *fields)
{
	size_t first_line = rank->held.line ? rank->held.line : record.line;

	fields = with_held(machine, rank, fields);
	rank->last_role = ROLE_IGNORE;
	if (fields->skip || fields->failed)
		return;

	struct case_result result = result_of(fields, &machine->writer.extractor);
	if (isnan(result.value) && isnan(result.time_ns)) {
		report_warn(machine->report, record.line, "line skipped: it gives no measurement");
		return;
	}

	/* What sums up earlier results counts only where they are not listed. */
	struct key key = KEY(result.name, result.parameters, 0);
	if (!(record.flags & FLAG_REPEATS))
		idmap_add(&machine->result_names, key);
	else if (idmap_find(&machine->result_names, key) != NOT_FOUND)
		return;

	result.tool = machine->writer.tool;
	result.lines =
		(struct log_lines){.first = first_line, .last = record.line, .header = record.header_line};
	rank->last_role = ROLE_RESULT;
	rank->last_index = machine->report->results.count;
	vec_add(&machine->report->results, result);
}

static void amend(struct machine *machine, struct rank_state *rank, unsigned flags,
                  const struct fields *fields, size_t line)
{
	struct record *last = rank_last_record(rank);
	bool is_its_turn = rank->last_role == ROLE_CANDIDATE && !last->checked_before;

	if (rank->last_role == ROLE_RESULT)
		result_amend(&machine->report->results.items[rank->last_index], fields,
		             &machine->writer.extractor);
	else if (flags & FLAG_BEFORE && !is_its_turn)
		held_add(&rank->early, fields, line);
	else if (last)
		block_fill(rank->block, last, fields, machine->file);

	if (last && fields_name_a_kernel(fields))
		last->lines.last = line;
}

static void hold(struct rank_state *rank, unsigned flags, const struct fields *fields, size_t line)
{
	struct held *held = flags & FLAG_STICKY ? &rank->sticky : &rank->held;

	if (flags & FLAG_RESET)
		held_clear(held);
	held_add(held, fields, line);
	rank->held.claim |= (flags & FLAG_CLAIM) != 0;
}

static void finish_line(struct rank_state *rank, unsigned flags, size_t line)
{
	struct block *block = rank->block;

	if (flags & FLAG_CLOSE) {
		block->closed = rank->has_closed = true;
		block->awaiting = false;
	}
	block->awaiting |= (flags & FLAG_AWAITS) != 0;
	block->listed |= (flags & FLAG_LISTED) != 0;
	block->last_line = line;
}

static void end_table(struct machine *machine, struct rank_state *rank)
{
	machine->headers_active -= rank->header.rule != NULL;
	header_clear(&rank->header);
}

static void start_table(struct machine *machine, struct rank_state *rank, const struct rule *rule,
                        const struct fields *fields, size_t line)
{
	machine->headers_active += rank->header.rule == NULL;
	header_set(&rank->header, machine->file, rule, fields_text(fields, CAPTURE_COLS),
	           &machine->columns);
	rank->header.line = rank->block->last_line = line;
}

/* A rank that answers an unprefixed problem line gets a problem of its own. */
static void copy_opening(struct machine *machine, struct rank_state *rank,
                         const struct block *opening, size_t line)
{
	struct fields fields;

	fields_clear(&fields);
	fields_set_text(&fields, CAPTURE_LABEL, block_text(opening, opening->label));
	fields_set_text(&fields, CAPTURE_DETAIL, block_text(opening, opening->detail));
	fields_set_text(&fields, CAPTURE_IDENTIFYING, block_text(opening, opening->parameters));

	rank->opening_seen = opening->line;
	rank_start_problem(rank, &machine->writer, &fields, line);
}

/*
 * A problem line and its records do not always share a prefix: a shell echoes the command that
 * srun's ranks then answer, and a logger prefixes only the first line of a message.
 */
static struct rank_state *rank_for(struct machine *machine, const struct line *line, bool prefixed,
                                   enum role role)
{
	size_t id = 0;
	if (prefixed || machine->writers.shapes.count)
		id = rank_named(machine, writers_name(&machine->writers, line->text));
	if (!id && machine->carrier.len)
		id = rank_named(machine, writers_name(&machine->writers, machine->carrier));

	struct rank_state *rank = &machine->ranks.items[id];
	struct rank_state *opener = &machine->ranks.items[machine->opener];
	bool unanswered = opener->block->line && opener->block->slot == NOT_FOUND;

	if (role == ROLE_PROBLEM) {
		machine->opener = id;
		machine->opener_borrowed = false;
	} else if (id == 0 && machine->opener != 0 && (unanswered || machine->opener_borrowed)) {
		machine->opener_borrowed = true;
		return opener;
	} else if (id != 0 && machine->opener == 0 && unanswered &&
	           rank->opening_seen != opener->block->line) {
		copy_opening(machine, rank, opener->block, line->number);
	}
	return rank;
}

static bool is_trustworthy(struct machine *machine, struct rank_state *rank,
                           const struct fields *fields, const struct line *line)
{
	if (!line->terminated && fields->reaches_end) {
		report_warn(machine->report, line->number,
		            "line skipped: the log ends inside it, so its last number may be cut short");
		rank->block->cut |= !rank->block->closed;
		return false;
	}

	if (fields->unreadable)
		report_warn(machine->report, line->number,
		            "line skipped: the %s rules cannot read one of its numbers",
		            machine->file->name);
	return !fields->unreadable;
}

/* Some rules are too loose to trust anywhere but just after a line of their own tool. */
static bool is_in_place(const struct machine *machine, const struct rank_state *rank,
                        unsigned flags, size_t line)
{
	const struct block *block = rank->block;
	size_t other_ranks = machine->ranks.count - MIN(machine->ranks.count, 2);
	bool near = line <= block->last_line + NEARBY_LINES + other_ranks * LINES_OF_A_TURN;

	if (flags & FLAG_CLOSED)
		return near && block->closed;
	return !(flags & FLAG_OPEN) || rank->held.line || (near && block->line && !block->closed);
}

static void miss_line(struct machine *machine, struct rank_state *rank, const struct line *line)
{
	if (!line->terminated && rank->block->slot != NOT_FOUND && !rank->block->closed) {
		rank->block->cut = true;
		return;
	}

	report_warn(machine->report, line->number,
	            "line skipped: it looks like one of %s's, but is in no form that the rules know",
	            machine->file->name);
	rank_miss_line(rank, &machine->writer);
}

/* Few rules have parameters, so the search for hits leaves them out, and they are matched again. */
static void read_parameters(struct machine *machine, const struct rule *rule, struct span line,
                            struct fields *fields)
{
	struct matcher *matcher = machine->columns.matcher;

	parameter_lists_clear(&machine->parameters);
	if (matcher_run(matcher, rule->regex, line) != MATCH_YES)
		return;

	vec_each(each, &rule->parameters) {
		enum capture list =
			rule_file_list_for(machine->file, each->name, rule->role == ROLE_PROBLEM);
		parameter_lists_add(&machine->parameters, list, span_of(each->name),
		                    matcher_group(matcher, each->group));
	}
	fields_set_parameters(fields, &machine->parameters);
}

/* A case's name often starts its line, so a pattern cannot tell it from a launcher's prefix. */
static void drop_prefix_from_name(const struct rank_state *rank, struct span line,
                                  struct fields *fields)
{
	const char *start = without_lead(line, text_span(&rank->lead)).data;
	struct span name = fields_text(fields, CAPTURE_NAME);

	if (name.len && name.data < start && start < span_end(name))
		fields_set_text(fields, CAPTURE_NAME, span_trim(span_between(start, span_end(name))));
}

static void act(struct machine *machine, struct rank_state *rank, const struct rule *rule,
                const struct fields *fields, const struct line *line)
{
	struct record_line record = {.role = rule->role, .flags = rule->flags, .line = line->number};

	switch (rule->role) {
	case ROLE_PROBLEM:
		rank_start_problem(rank, &machine->writer, fields, line->number);
		break;
	case ROLE_CANDIDATE:
	case ROLE_FASTEST:
	case ROLE_SELECTED:
		add_record(machine, rank, &record, fields);
		break;
	case ROLE_RESULT:
		add_result(machine, rank, record, fields);
		break;
	case ROLE_HOLD:
		hold(rank, rule->flags, fields, line->number);
		break;
	case ROLE_AMEND:
		amend(machine, rank, rule->flags, fields, line->number);
		break;
	case ROLE_UNREAD:
		miss_line(machine, rank, line);
		break;
	case ROLE_PREAMBLE:
		vec_add(&machine->report->preamble, line->number);
		break;
	case ROLE_HEADER:
		start_table(machine, rank, rule, fields, line->number);
		return;
	case ROLE_SAMPLE:
		vec_add(&machine->report->iterations, iteration_of(fields, machine->report, line->number));
		return;
	default:
		break;
	}
	finish_line(rank, rule->flags, line->number);
}

static bool lacks_figures(const struct record *record)
{
	return !record->untimed && !record->skip && !record->failed && isnan(record->time_ns) &&
	       isnan(record->tflops) && isnan(record->value);
}

void machine_take_match(struct machine *machine, const struct rule *rule,
                        const struct fields *fields, const struct line *line, size_t lead,
                        bool prefixed)
{
	struct rank_state *rank = rank_for(machine, line, prefixed, rule->role);
	if (!is_in_place(machine, rank, rule->flags, line->number) ||
	    !is_trustworthy(machine, rank, fields, line))
		return;

	if (rule->role == ROLE_HEADER || (rule->flags & FLAG_WAKES && lead))
		text_set(&rank->lead, lead_of(line->text, lead));

	struct fields completed;
	if (rule->parameters.count || rule->role == ROLE_RESULT) {
		completed = *fields;
		fields = &completed;
		if (rule->parameters.count)
			read_parameters(machine, rule, line->text, &completed);
		if (rule->role == ROLE_RESULT)
			drop_prefix_from_name(rank, line->text, &completed);
	}

	act(machine, rank, rule, fields, line);
	if (!line->terminated && rule->role == ROLE_CANDIDATE)
		rank->block->cut |= lacks_figures(rank_last_record(rank));
}

static void take_row(struct machine *machine, struct rank_state *rank, const struct fields *fields,
                     const struct line *line)
{
	unsigned flags = rank->header.rule->flags;
	struct record_line record = {.role = ROLE_CANDIDATE,
	                             .flags = flags,
	                             .line = line->number,
	                             .header_line = rank->header.line};

	if (!is_trustworthy(machine, rank, fields, line))
		return;

	if (flags & FLAG_RESULTS)
		add_result(machine, rank, record, fields);
	else
		add_record(machine, rank, &record, fields);
	finish_line(rank, flags, line->number);
}

void machine_take_other(struct machine *machine, const struct line *line)
{
	struct rank_state *rank = rank_for(machine, line, true, ROLE_CANDIDATE);
	struct fields fields;
	if (!rank->header.rule)
		return;

	struct span values = without_lead(line->text, text_span(&rank->lead));
	enum value_line found =
		header_read_values(&rank->header, machine->file, values, &machine->columns, &fields);
	if (found == VALUES_NONE)
		return;

	if (found == VALUES_READ)
		take_row(machine, rank, &fields, line);
	else if (found == VALUES_MISFIT)
		report_warn(machine->report, line->number,
		            "line skipped: its values do not fit the columns of its header");

	/* A sentence may have as many commas as a row. The row is then still to come. */
	bool is_prose = found == VALUES_MISFIT && span_contains(values, ", ");
	if (found == VALUES_END || (rank->header.rule->flags & FLAG_ONCE && !is_prose))
		end_table(machine, rank);
}

void machine_take_fragment(struct machine *machine, size_t line)
{
	vec_each(rank, &machine->ranks) {
		struct block *block = rank->block;
		if (block->line && !block->closed && !block->selected.present &&
		    line <= block->last_line + NEARBY_LINES)
			block->cut = true;
	}
}

void machine_settle(struct machine *machine, bool finished)
{
	vec_each(rank, &machine->ranks)
		rank_settle(rank, &machine->writer, finished);
}

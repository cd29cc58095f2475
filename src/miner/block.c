#include "miner/block.h"

void block_start(struct block *block, size_t line)
{
	text_truncate(&block->store, 0);
	block->candidates.count = 0;
	*block = (struct block){
		.line = line,
		.last_line = line,
		.slot = NOT_FOUND,
		.index = NAN,
		.store = block->store,
		.candidates = block->candidates,
	};
}

void block_free(struct block *block)
{
	text_free(&block->store);
	vec_free(&block->candidates);
}

void block_keep(struct block *block, struct stored *place, struct span text)
{
	if (!place->len && text.len) {
		*place = (struct stored){.at = block->store.len, .len = text.len};
		text_add_span(&block->store, text);
	}
}

struct span block_text(const struct block *block, struct stored place)
{
	return span_at(text_str(&block->store) + place.at, place.len);
}

void block_fill(struct block *block, struct record *record, const struct fields *fields)
{
	if (!record->present)
		record->time_ns = record->tflops = NAN;
	record->present = true;
	block_keep(block, &block->label, fields->texts[CAPTURE_LABEL]);
	block_keep(block, &record->name, fields->texts[CAPTURE_NAME]);
	block_keep(block, &record->id, fields->texts[CAPTURE_ID]);
	block_keep(block, &record->group, fields->texts[CAPTURE_GROUP]);
	if (isnan(record->time_ns) && !record->never_measured)
		record->time_ns = fields->time_ns;
	record->never_measured |= fields->never_measured && isnan(record->time_ns);
	if (isnan(record->tflops) && !record->never_measured)
		record->tflops = fields->tflops;
	record->bad |= fields->bad;
	record->skip |= fields->skip;
}

static bool ran(const struct record *record)
{
	return !record->skip && (record->untimed || !isnan(record->time_ns) ||
	                         (!isnan(record->tflops) && !record->never_measured));
}

static bool same_text(const struct block *block, struct stored a, struct stored b)
{
	return span_equal(block_text(block, a), block_text(block, b));
}

/* Where a log gives no times, the higher rate is the faster. */
static bool is_faster(const struct record *a, const struct record *b)
{
	if (!isnan(a->time_ns))
		return !b || isnan(b->time_ns) || a->time_ns < b->time_ns;
	return !isnan(a->tflops) && (!b || (isnan(b->time_ns) && !(a->tflops <= b->tflops)));
}

/* The listed candidate that a verdict line speaks of, or NULL. Names repeat, so time helps. */
static const struct record *candidate_meant(const struct block *block, const struct record *verdict)
{
	const struct record *meant = NULL;
	if (!verdict->present || verdict->never_measured)
		return NULL;
	vec_each(candidate, &block->candidates) {
		bool same_time = candidate->time_ns == verdict->time_ns;
		bool named = verdict->id.len ? same_text(block, candidate->id, verdict->id) &&
		                                   same_text(block, candidate->group, verdict->group)
		             : verdict->name.len ? same_text(block, candidate->name, verdict->name)
		                                 : same_time;
		if (!named || !ran(candidate))
			continue;
		if (same_time)
			return candidate;
		if (!meant || is_faster(candidate, meant))
			meant = candidate;
	}
	return meant;
}

static const struct record *find_fastest(const struct block *block, const struct record *claimed)
{
	const struct record *best[2] = {NULL, NULL}; /* of the sound ones, and of the bad */
	vec_each(candidate, &block->candidates)
		if (ran(candidate) && is_faster(candidate, best[candidate->bad]))
			best[candidate->bad] = candidate;
	const struct record *claim = &block->fastest;
	if (claim->present && !claimed && !claim->never_measured &&
	    (is_faster(claim, best[claim->bad]) || (!best[0] && !best[1] && claim->name.len)))
		best[claim->bad] = claim;
	return best[0] ? best[0] : best[1];
}

static struct outcome outcome_of(const struct block *block, const struct record *record,
                                 struct report *report)
{
	if (!record || !record->present)
		return (struct outcome){.time_ns = NAN, .tflops = NAN};
	return (struct outcome){
		.name =
			report_string(report, block_text(block, record->name.len ? record->name : record->id)),
		.time_ns = record->time_ns,
		.tflops = record->tflops,
	};
}

static struct outcome selected_outcome(const struct block *block, const struct record *listed,
                                       struct report *report)
{
	struct record pick = block->selected;
	if (listed) {
		pick.name = listed->name.len ? listed->name : pick.name;
		pick.time_ns = isnan(pick.time_ns) ? listed->time_ns : pick.time_ns;
		if (isnan(pick.tflops) && (isnan(pick.time_ns) || pick.time_ns == listed->time_ns))
			pick.tflops = listed->tflops;
	}
	return outcome_of(block, &pick, report);
}

static bool is_bad(const struct record *record)
{
	return record && record->bad;
}

void block_settle(const struct block *block, struct report *report, bool keep_candidates)
{
	const struct record *claimed = candidate_meant(block, &block->fastest);
	const struct record *picked = candidate_meant(block, &block->selected);
	const struct record *fastest = find_fastest(block, claimed);
	struct problem *problem = &report->problems.items[block->slot];
	*problem = (struct problem){
		.line = block->line,
		.tool = problem->tool,
		.label = report_string(report, block_text(block, block->label)),
		.fastest = outcome_of(block, fastest, report),
		.selected = selected_outcome(block, picked, report),
	};
	vec_each(record, &block->candidates) {
		problem->candidates += ran(record);
		if (keep_candidates && ran(record) &&
		    (!report->candidates_of || report->candidates_of == block->line))
			vec_add(&report->candidates,
			        (struct candidate){.problem = block->slot,
			                           .line = record->line,
			                           .outcome = outcome_of(block, record, report),
			                           .wrong = record->bad,
			                           .fastest = record == fastest,
			                           .selected = record == picked});
	}
	if (block->cut || block->awaiting)
		problem->status = PROBLEM_CUT;
	else if (!fastest && !problem->selected.name && isnan(problem->selected.time_ns) &&
	         !problem->candidates)
		problem->status = PROBLEM_NONE;
	else if (is_bad(fastest) || is_bad(claimed) || is_bad(picked) || block->selected.bad)
		problem->status = PROBLEM_WRONG;
}

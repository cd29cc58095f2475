#include "miner/engine/verdict.h"

#include "base/text/number.h"

static bool ran(const struct record *record)
{
	if (record->skip)
		return false;
	return record->untimed || record->failed || !isnan(record->time_ns) || !isnan(record->value) ||
	       (!isnan(record->tflops) && !record->never_measured);
}

static bool same_text(const struct block *block, struct stored a, struct stored b)
{
	return span_equal(block_text(block, a), block_text(block, b));
}

/* Times decide. Where a log gives none, rates do, and then values. `b` may be NULL. */
static bool is_faster(const struct block *block, const struct record *a, const struct record *b)
{
	if (!isnan(a->time_ns))
		return !b || !(a->time_ns >= b->time_ns);
	if (b && !isnan(b->time_ns))
		return false;

	if (!isnan(a->tflops))
		return !b || !(a->tflops <= b->tflops);
	if (isnan(a->value) || (b && !isnan(b->tflops)))
		return false;

	if (!b || isnan(b->value))
		return true;
	return block->lower_is_better ? a->value < b->value : a->value > b->value;
}

/* A verdict may leave out what the list says after a comma, as in "Gemm<64>, KBatch 2". */
static bool is_named(const struct block *block, const struct record *candidate,
                     const struct record *verdict, bool loosely)
{
	if (verdict->id.len)
		return same_text(block, candidate->id, verdict->id) &&
		       same_text(block, candidate->group, verdict->group);
	if (!verdict->name.len)
		return candidate->time_ns == verdict->time_ns;

	struct span name = block_text(block, candidate->name);
	if (loosely && span_first(span_after(name, verdict->name.len)) == ',')
		name.len = verdict->name.len;
	return span_equal(name, block_text(block, verdict->name));
}

/* Names repeat, so time helps. */
static const struct record *find_named(const struct block *block, const struct record *verdict,
                                       bool loosely)
{
	const struct record *meant = NULL;

	vec_each(candidate, &block->candidates) {
		if (!is_named(block, candidate, verdict, loosely) || !ran(candidate))
			continue;
		if (candidate->time_ns == verdict->time_ns)
			return candidate;
		if (!meant || is_faster(block, candidate, meant))
			meant = candidate;
	}
	return meant;
}

/* The listed candidate that a verdict line speaks of, or NULL. */
static const struct record *candidate_meant(const struct block *block, const struct record *verdict)
{
	if (!verdict->present || verdict->never_measured)
		return NULL;

	const struct record *meant = find_named(block, verdict, false);
	return meant ? meant : find_named(block, verdict, true);
}

static const struct record *find_fastest(const struct block *block, const struct record *claimed)
{
	const struct record *best[2] = {NULL, NULL}; /* of the valid ones, and of the bad */

	vec_each(candidate, &block->candidates)
		if (ran(candidate) && is_faster(block, candidate, best[candidate->bad]))
			best[candidate->bad] = candidate;

	const struct record *claim = &block->fastest;
	bool only_word = !best[0] && !best[1] && claim->name.len;
	if (claim->present && !claimed && !claim->never_measured &&
	    (only_word || is_faster(block, claim, best[claim->bad])))
		best[claim->bad] = claim;

	return best[0] ? best[0] : best[1];
}

/* The best of the candidates with wrong results, unless a correct one is at least as good. */
static const struct record *find_wrong_winner(const struct block *block,
                                              const struct record *fastest)
{
	const struct record *best = fastest;

	vec_each(candidate, &block->candidates)
		if (candidate->bad && ran(candidate) && is_faster(block, candidate, best))
			best = candidate;
	return best && best->bad ? best : NULL;
}

static struct outcome outcome_of(const struct block *block, const struct record *record,
                                 struct extractor *extractor)
{
	if (!record || !record->present)
		return (struct outcome){.time_ns = NAN, .tflops = NAN, .value = NAN};

	struct report *report = extractor->report;
	const char *captured = report_string(report, block_text(block, record->parameters));
	struct outcome outcome = {
		.name = report_string(report, block_text(block, record->name)),
		.id = report_string(report, block_text(block, record->id)),
		.config = report_string(report, block_text(block, record->config)),
		.time_ns = record->time_ns,
		.tflops = record->tflops,
		.value = record->value,
		.line = record->line,
		.lines = record->lines,
	};

	outcome.parameters = extract_parameters(extractor, captured, CAPTURE_NAME, outcome.name);
	outcome.parameters =
		extract_parameters(extractor, outcome.parameters, CAPTURE_CONFIG, outcome.config);

	if (!outcome.config && captured)
		outcome.config = extractor_describe(extractor, captured);
	if (!outcome.name)
		outcome.name = outcome.id ? outcome.id : outcome.config;
	return outcome;
}

static void prefer(struct stored *text, struct stored better)
{
	if (better.len)
		*text = better;
}

/* What the line of the pick lacks comes from the candidate that it names. */
static struct record complete_pick(const struct block *block, const struct record *listed)
{
	struct record pick = block->selected;
	if (!listed)
		return pick;

	prefer(&pick.name, listed->name);
	prefer(&pick.id, listed->id);
	prefer(&pick.config, listed->config);
	prefer(&pick.parameters, listed->parameters);

	if (isnan(pick.time_ns))
		pick.time_ns = listed->time_ns;
	if (isnan(pick.tflops) && (isnan(pick.time_ns) || pick.time_ns == listed->time_ns))
		pick.tflops = listed->tflops;
	if (isnan(pick.value))
		pick.value = listed->value;
	return pick;
}

static void describe_problem(struct problem *problem, const struct block *block,
                             struct extractor *extractor)
{
	struct report *report = extractor->report;
	const char *captured = report_string(report, block_text(block, block->parameters));

	if (block->detail.len) {
		struct text label = {0};
		text_add_span(&label, block_text(block, block->label));
		text_separate(&label, " ");
		text_add_span(&label, block_text(block, block->detail));
		problem->label = report_string(report, text_span(&label));
		text_free(&label);
	} else {
		problem->label = report_string(report, block_text(block, block->label));
	}

	problem->parameters = extract_parameters(extractor, captured, CAPTURE_LABEL, problem->label);
	if (!problem->label && captured)
		problem->label = extractor_describe(extractor, captured);

	problem->unit = report_string(report, block_text(block, block->unit));
	problem->lower_is_better = block->lower_is_better;
}

static bool is_bad(const struct record *record)
{
	return record && record->bad;
}

static enum problem_status status_of(const struct block *block, const struct problem *problem,
                                     bool is_wrong)
{
	bool has_verdict =
		problem->fastest.line || problem->selected.name || !isnan(problem->selected.time_ns);

	if (block->cut || block->awaiting)
		return PROBLEM_CUT;
	if (is_wrong)
		return PROBLEM_WRONG;
	if (block->missed || (block->listed && has_verdict && !block->candidates.count))
		return PROBLEM_PARTIAL;

	vec_each(record, &block->candidates)
		if (ran(record) && !record->failed)
			return PROBLEM_OK;
	return has_verdict ? PROBLEM_OK : PROBLEM_NONE;
}

void block_settle(const struct block *block, struct extractor *extractor, bool keep_candidates)
{
	const struct record *claimed = candidate_meant(block, &block->fastest);
	const struct record *picked = candidate_meant(block, &block->selected);
	const struct record *fastest = find_fastest(block, claimed);
	const struct record *wrong = find_wrong_winner(block, fastest);
	struct record pick = complete_pick(block, picked);

	struct report *report = extractor->report;
	struct problem *problem = &report->problems.items[block->slot];
	*problem = (struct problem){
		.line = block->line,
		.tool = problem->tool,
		.fastest = outcome_of(block, fastest, extractor),
		.selected = outcome_of(block, &pick, extractor),
		.wrong_name = wrong ? outcome_of(block, wrong, extractor).name : NULL,
		.wrong_ns = wrong ? wrong->time_ns : NAN,
	};
	describe_problem(problem, block, extractor);

	keep_candidates &= !report->candidates_of || report->candidates_of == block->line;
	vec_each(record, &block->candidates) {
		if (!ran(record))
			continue;

		problem->candidates++;
		if (keep_candidates)
			vec_add(&report->candidates,
			        (struct candidate){.problem = block->slot,
			                           .outcome = outcome_of(block, record, extractor),
			                           .wrong = record->bad,
			                           .failed = record->failed,
			                           .fastest = record == fastest,
			                           .selected = record == picked});
	}

	problem->status =
		status_of(block, problem, wrong || is_bad(claimed) || is_bad(picked) || pick.bad);
}

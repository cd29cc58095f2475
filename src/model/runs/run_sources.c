#include "model/runs/run_sources.h"

#include "model/trace/trace_builder.h"

static unsigned shortcomings(const struct part *part)
{
	return (unsigned)!part->timed << 4 | (unsigned)part->origin.second_best << 3 |
	       part->origin.form << 1 | part->origin.traced;
}

static void keep_better(const struct part **slot, const struct part *part)
{
	if (!*slot || shortcomings(part) < shortcomings(*slot))
		*slot = part;
}

void run_offer_part(struct run *run, const struct part *part)
{
	if (!run->reports.count || *vec_last(&run->reports) != part->report)
		vec_add(&run->reports, part->report);
	if (!run->command)
		run->command = part->origin.command;
	if (part->origin.has_rank) {
		run->has_world_rank = true;
		run->world_rank = part->origin.world_rank;
		run->world_size = part->origin.world_size;
	}

	keep_better(&run->parts[part->kind], part);
	if (part->origin.traced)
		keep_better(&run->traces[part->kind], part);
}

static bool is_used(const struct run *run, const struct report *report)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if ((run->parts[kind] && run->parts[kind]->report == report) ||
		    (run->traces[kind] && run->traces[kind]->report == report))
			return true;

	/* A source page lends the text of its instructions to a binary report. */
	const struct part *listed = run->parts[PART_LISTINGS];
	return listed && listed->origin.form == FORM_DATABASE && report->parts.count == 1 &&
	       report->parts.items[0]->kind == PART_LISTINGS;
}

static const struct trace *trace_for(const struct run *run, enum part_kind kind)
{
	return run->traces[kind] ? run->traces[kind]->trace : NULL;
}

/* Takes the kinds of event for which this trace is the run's best source. */
static void copy_events(struct trace_builder *builder, const struct run *run,
                        const struct trace *trace)
{
	vec_each(event, &trace->events) {
		if (trace_for(run, event_part(event_kind(trace, event))) != trace)
			continue;
		struct event copy = trace_expand(trace, event);
		if (is_timed(event))
			copy.start += trace->unix_ns;
		trace_add(builder, &copy);
	}
}

static void gather_events(struct run *run)
{
	struct idmap seen = {0};
	VEC(const struct trace *) traces = {0};
	for (enum event_kind kind = 0; kind < EVENT_KINDS; kind++) {
		const struct trace *trace = trace_for(run, event_part(kind));
		if (trace && idmap_add(&seen, KEY(trace, 0, 0)) == traces.count)
			vec_add(&traces, trace);
	}

	if (traces.count == 1) {
		run->events = traces.items[0];
	} else if (traces.count) {
		struct trace_builder builder = {0};
		vec_each(trace, &traces)
			copy_events(&builder, run, *trace);
		run->events = run->merged = trace_finish(&builder, traces.items[0]->clock);
	}

	vec_free(&traces);
	idmap_free(&seen);
}

void run_settle_sources(struct run *run, struct notes *notes)
{
	const struct part *metrics = run->parts[PART_METRICS];
	if (metrics && metrics->origin.form == FORM_DATABASE)
		run->parts[PART_COUNTERS] = NULL;
	if (run->parts[PART_NVTX])
		run->parts[PART_PUSHPOP] = run->parts[PART_STARTEND] = NULL;
	gather_events(run);

	vec_each(report, &run->reports)
		if (!is_used(run, *report))
			notes_add(notes, (*report)->path, 0, NOTE_INFO,
			          xstrdup("not counted: the same run is read from another file"));
}

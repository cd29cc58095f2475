#include "model/runs/run_sources.h"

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

void run_offer_part(struct run *run, const struct part *part, const struct request *request)
{
	if (!run->reports.count || *vec_last(&run->reports) != part->report)
		vec_add(&run->reports, part->report);
	if (!run->command)
		run->command = part->origin.command;
	if (request_abilities(request, part->kind) & ~part->origin.abilities) {
		run->unable[part->kind] = part;
		return;
	}
	keep_better(&run->parts[part->kind], part);
	if (part->origin.traced)
		keep_better(&run->traces[part->kind], part);
}

static bool is_used(const struct run *run, const struct report *report)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if ((run->parts[kind] && run->parts[kind]->report == report) ||
		    (run->traces[kind] && run->traces[kind]->report == report) || run->unable[kind])
			return true;
	return false;
}

void run_settle_sources(struct run *run, struct notes *notes)
{
	const struct part *metrics = run->parts[PART_METRICS];
	if (metrics && metrics->origin.form == FORM_DATABASE)
		run->parts[PART_COUNTERS] = NULL;
	if (run->parts[PART_NVTX])
		run->parts[PART_PUSHPOP] = run->parts[PART_STARTEND] = NULL;

	vec_each(report, &run->reports)
		if (!is_used(run, *report))
			notes_add(notes, (*report)->path, 0, NOTE_INFO,
			          xstrdup("not counted: the same run is read from another file"));
}

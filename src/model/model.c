#include "model/model.h"

#include "base/text/text.h"

void set_free(struct set *set)
{
	vec_free(&set->all_runs);
	vec_free(&set->runs);
	free(set->name);
	free(set);
}

void sets_free(struct sets *sets)
{
	vec_each(set, sets)
		set_free(*set);
	vec_free(sets);
}

char *sets_list(const struct sets *sets)
{
	struct text list = {0};
	vec_each(set, sets) {
		text_separate(&list, ", ");
		text_add(&list, (*set)->name);
	}
	return sets->count ? text_take(&list) : xstrdup("none");
}

void model_free(struct model *model)
{
	vec_each(run, &model->runs) {
		vec_free(&(*run)->reports);
		trace_free((*run)->merged);
		part_free((*run)->joined_passes);
		free((*run)->folder);
		free((*run)->stem);
		free((*run)->name);
		free(*run);
	}
	vec_free(&model->runs);
	vec_free(&model->reports);
	sets_free(&model->sets);
	notes_free(&model->notes);
	notes_free(&model->set_notes);
}

struct placed_note {
	struct note note;
	size_t place;
};

static int compare_notes(const void *a, const void *b)
{
	const struct placed_note *x = a, *y = b;
	int order = natural_compare(x->note.file, y->note.file);
	order = order ? order : COMPARE(x->note.line, y->note.line);
	return order ? order : COMPARE(x->place, y->place);
}

void model_notes(const struct model *model, struct notes *notes)
{
	VEC(struct placed_note) all = {0};
	size_t place = 0;
	vec_each(report, &model->reports)
		vec_each(note, &(*report)->notes)
			vec_add(&all, (struct placed_note){.note = *note, .place = place++});
	vec_each(note, &model->notes)
		vec_add(&all, (struct placed_note){.note = *note, .place = place++});
	vec_each(note, &model->set_notes)
		vec_add(&all, (struct placed_note){.note = *note, .place = place++});
	vec_sort(&all, compare_notes);
	vec_each(placed, &all)
		vec_add(notes, placed->note);
	vec_free(&all);
}

static size_t count_warnings(const struct notes *notes)
{
	size_t count = 0;
	vec_each(note, notes)
		count += note->level == NOTE_WARNING;
	return count;
}

size_t model_warning_count(const struct model *model)
{
	size_t count = count_warnings(&model->notes) + count_warnings(&model->set_notes);
	vec_each(report, &model->reports)
		count += count_warnings(&(*report)->notes);
	return count;
}

static struct span device_model(const struct part *part)
{
	struct span device = span_of(part ? part->device : NULL);
	size_t index = span_find_last(device, " (");
	if (index != NOT_FOUND && span_last(device) == ')')
		device.len = index;
	/* A bare number or "Agent 2" says which device, but not what it is. */
	return span_all_digits(device) || span_starts(device, "Agent ") ? span_head(device, 0) : device;
}

struct span run_device(const struct run *run)
{
	struct span device = span_of("");
	for (size_t kind = 0; kind < PART_KINDS && !device.len; kind++) {
		device = device_model(run->parts[kind]);
		device = device.len ? device : device_model(run->traces[kind]);
	}
	return device;
}

struct span set_device(const struct set *set)
{
	struct span device = span_of("");
	for (size_t i = 0; i < set->runs.count && !device.len; i++)
		device = run_device(set->runs.items[i]);
	return device;
}

bool run_has_launches(const struct run *run)
{
	const struct part *trace = run->traces[PART_KERNELS];
	return !part_is_empty(trace) && trace->origin.abilities & CAN_LAUNCH;
}

struct ids run_launches(const struct run *run)
{
	struct ids launches = {0};
	if (!run->events || !run_has_launches(run))
		return launches;

	vec_each(event, &run->events->events)
		if (event_kind(run->events, event) == EVENT_KERNEL && run_keeps(run, event))
			vec_add(&launches, (uint32_t)index_of(run->events, event));
	return launches;
}

bool set_has(const struct set *set, enum part_kind kind)
{
	vec_each(run, &set->runs)
		if (!part_is_empty((*run)->parts[kind]))
			return true;
	return false;
}

const char *set_member_noun(const struct set *set)
{
	return set->ranked ? "rank" : "run";
}

#include "workspace/no_data.h"

#include <stdio.h>

#include "analysis/steps/run_steps.h"

#define RULES_HINT "; --pattern mines any log, and profsift-rules(5) says how to describe one"

bool workspace_fail_empty(const struct workspace *workspace, struct error *err)
{
	char *paths = strings_join(&workspace->settings.paths, ", ");
	size_t files = workspace->loader.entries.count;
	struct notes notes = {0};
	model_notes(&workspace->model, &notes);

	/* Warnings have been printed already. A lone remark has not, and is the whole answer. */
	if (files == 1 && notes.count == 1 && notes.items[0].level == NOTE_INFO)
		error_set(err, "no report or log that profsift knows in %s; %s%s", paths,
		          notes.items[0].message,
		          same_string(notes.items[0].message, UNRECOGNISED_TEXT) ? RULES_HINT : "");
	else if (files)
		error_set(
			err,
			"no report or log that profsift knows in %s (%zu file%s); 'profsift show notes' says why",
			paths, files, plural(files));
	else
		error_set(err, "there are no files in %s", paths);
	vec_free(&notes);
	free(paths);
	return false;
}

const struct part *find_unable(const struct view *view, const struct set *set)
{
	vec_each(run, &set->runs) {
		if ((*run)->outline && view->abilities & CAN_WINDOW && view_has_set(view, set))
			continue;

		for (enum part_kind kind = view->kind; kind <= view->kind + (view->kind == PART_COPY_TIME);
		     kind++)
			if ((*run)->unable[kind] && !(*run)->parts[kind])
				return (*run)->unable[kind];
		const struct part *kernels = (*run)->parts[PART_KERNELS];
		if (view->abilities & CAN_LAUNCH && kernels && !run_has_launches(*run))
			return kernels;
		if (view->abilities & CAN_WINDOW && kernels && !run_has_timeline(*run, PART_KERNELS))
			return kernels;
	}
	return NULL;
}

/* The filter that asks for start times. */
static const struct view_option *timed_option(const struct event_filter *filter)
{
	if (window_is_set(&filter->window))
		return &from_option;
	if (filter->steps)
		return &steps_option;
	return filter->path ? &path_option : &device_option;
}

static const char *how_to_trace(enum tool tool)
{
	switch (tool) {
	case TOOL_NVPROF:
		return "capture with nvprof -o FILE";
	case TOOL_ROCPROF:
		return "capture with rocprofv3 --runtime-trace";
	case TOOL_PYTORCH:
		return "save the trace with export_chrome_trace()";
	default:
		return "open the .nsys-rep that nsys profile writes, or its SQLite export";
	}
}

bool fail_unable(const struct scope *scope, const struct part *part, struct error *err)
{
	unsigned lacking = filter_abilities(&scope->filter, part->kind) & ~part->origin.abilities;
	const char *what = scope->view->name, *needs = "a trace or database", *option = NULL;
	char flag[32];
	if (lacking & CAN_RANGE) {
		what = "--range";
		needs = "an Nsight Systems report or another trace with ranges";
		option = range_option.name;
	} else if (lacking & CAN_WINDOW) {
		option = timed_option(&scope->filter)->name;
		snprintf(flag, sizeof flag, "--%s", option);
		what = option == from_option.name ? "--from or --to" : flag;
		needs = "a trace or database with start times";
	} else if (lacking) {
		what = "this grouping";
	}

	if (part->report->digest)
		error_set(err, "%s needs %s, which a digest does not keep; open its source, %s", what,
		          needs, part->report->path);
	else
		error_set(err, "%s needs %s, and %s is %s", what, needs, part->report->path,
		          part->origin.traced ? "not that" : "a summary");
	if (!lacking && scope->view->abilities & CAN_WINDOW && !part->report->digest)
		error_set(err, "%s; %s", err->message, how_to_trace(part->origin.tool));

	err->code = ERROR_UNABLE;
	err->option = option;
	return false;
}

static bool would_have_data(const struct view *view, const struct scope *scope)
{
	if (!(view->flags & VIEW_OF_SETS) || !scope->narrowed.sets.count)
		return view_has_data(view, scope->model);

	vec_each(set, &scope->asked)
		if (view_has_set(view, *set))
			return true;
	return false;
}

static char *list_views_with_data(const struct scope *scope)
{
	struct text list = {0};
	for (const struct view *const *view = all_views; *view; view++) {
		if (*view != scope->view && !((*view)->flags & VIEW_OF_NOTES) && !(*view)->compose &&
		    would_have_data(*view, scope)) {
			text_separate(&list, ", ");
			text_add(&list, (*view)->name);
		}
	}
	return text_take(&list);
}

bool fail_no_data(const struct workspace *workspace, const struct scope *scope, struct error *err)
{
	const struct view *view = scope->view;
	vec_each(set, &scope->asked)
		if (find_unable(view, *set))
			return fail_unable(scope, find_unable(view, *set), err);

	if (scope->narrowed.range_missed || scope->narrowed.steps_missed) {
		error_set(err, "no data for the %s view: %s", view->name,
		          scope->narrowed.range_missed ? RANGE_MISSED : NO_STEPS);
		err->code = ERROR_NO_DATA;
		return false;
	}

	error_clear(err);
	if (view->why_empty)
		view->why_empty(scope, err);
	if (err->message)
		return false;

	bool narrowed = false;
	vec_each(value, scope->options)
		narrowed |= value->option->flags & OPTION_FILTER;

	char *others = list_views_with_data(scope);
	if (*others || narrowed) {
		error_set(err, "no data for the %s view%s%s%s", view->name,
		          narrowed ? " in this range" : "", *others ? "; these have some: " : "", others);
		err->code = ERROR_NO_DATA;
	} else {
		workspace_fail_empty(workspace, err);
	}
	free(others);
	return false;
}

#include "workspace/no_data.h"

bool workspace_fail_empty(const struct workspace *workspace, struct error *err)
{
	char *paths = strings_join(&workspace->settings.paths, ", ");
	size_t files = workspace->loader.entries.count;
	struct notes notes = {0};
	model_notes(&workspace->model, &notes);

	/* Warnings have been printed already. A lone remark has not, and is the whole answer. */
	if (files == 1 && notes.count == 1 && notes.items[0].level == NOTE_INFO)
		error_set(err, "no report or log that profsift knows in %s; %s", paths,
		          notes.items[0].message);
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
		for (enum part_kind kind = view->kind; kind <= view->kind + (view->kind == PART_COPY_TIME);
		     kind++)
			if ((*run)->unable[kind] && !(*run)->parts[kind])
				return (*run)->unable[kind];
		const struct part *kernels = (*run)->parts[PART_KERNELS];
		if (view->needs & NEED_LAUNCHES && kernels && !run_has_launches(*run))
			return kernels;
	}
	return NULL;
}

bool fail_unable(const struct workspace *workspace, const struct view *view,
                 const struct part *part, struct error *err)
{
	unsigned lacking = request_abilities(&workspace->request, part->kind) & ~part->origin.abilities;
	const char *what = view->name, *needs = "a trace or database", *option = NULL;
	if (lacking & CAN_RANGE) {
		what = "--range";
		needs = "an Nsight Systems report or SQLite export";
		option = range_option.name;
	} else if (lacking & CAN_WINDOW) {
		what = "--from or --to";
		needs = "a trace or database with start times";
		option = from_option.name;
	} else if (lacking) {
		what = "this grouping";
	}

	if (part->report->digest)
		error_set(err, "%s needs %s, which a digest does not keep; open its source, %s", what,
		          needs, part->report->path);
	else
		error_set(err, "%s needs %s, and %s is %s", what, needs, part->report->path,
		          part->origin.traced ? "not that" : "a summary");
	err->code = ERROR_UNABLE;
	err->option = option;
	return false;
}

static char *list_views_with_data(const struct model *model, const struct view *except)
{
	struct text list = {0};
	for (const struct view *const *view = all_views; *view; view++) {
		if (*view != except && !((*view)->flags & VIEW_OF_NOTES) && view_has_data(*view, model)) {
			text_separate(&list, ", ");
			text_add(&list, (*view)->name);
		}
	}
	return text_take(&list);
}

bool fail_no_data(const struct workspace *workspace, const struct scope *scope,
                  const struct sets *asked, struct error *err)
{
	const struct view *view = scope->view;
	vec_each(set, asked)
		if (find_unable(view, *set))
			return fail_unable(workspace, view, find_unable(view, *set), err);

	error_clear(err);
	if (view->why_empty)
		view->why_empty(scope, err);
	if (err->message)
		return false;

	bool narrowed = false;
	vec_each(value, scope->options)
		narrowed |= value->option->flags & OPTION_FILTER;

	char *others = list_views_with_data(&workspace->model, view);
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

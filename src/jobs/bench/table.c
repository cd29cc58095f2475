#include "jobs/bench/table.h"

#include "base/os/path.h"
#include "workspace/workspace.h"

static void add_warnings(const struct model *model, struct strings *warnings)
{
	struct notes notes = {0};
	model_notes(model, &notes);
	vec_each(note, &notes)
		if (note->level == NOTE_WARNING)
			strings_addf(warnings, "%s: %s", note->file ? path_base(note->file) : "warning",
			             note->message);
	vec_free(&notes);
}

struct table *bench_table(const char *path, const struct query *query, struct strings *warnings,
                          struct error *err)
{
	struct settings settings = {0};
	strings_add(&settings.paths, path);
	struct workspace *workspace = workspace_open(&settings, NULL, err);
	settings_free(&settings);
	if (!workspace)
		return NULL;

	struct table *table = NULL;
	if (workspace_load(workspace, query, false, NULL, err)) {
		add_warnings(&workspace->model, warnings);
		table = workspace_answer(workspace, query, NULL, err);
	}
	workspace_close(workspace);
	if (table && !table->row_count) {
		error_set(err, "the %s view has no rows", query->view->name);
		table_free(table);
		return NULL;
	}

	return table;
}

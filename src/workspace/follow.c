/* The rows that followed logs have gained. */
#include "model/log_slice.h"
#include "workspace/workspace.h"

struct table *workspace_answer_news(struct workspace *workspace, const struct query *query,
                                    struct error *err)
{
	struct reports slices = {0};
	struct workspace news = *workspace;
	news.model = (struct model){0};

	vec_each(entry, &workspace->loader.entries) {
		struct report *slice = NULL;
		if (entry->reports.count == 1)
			slice = log_slice_take(entry->reports.items[0], &entry->taken);
		if (slice) {
			vec_add(&slices, slice);
			vec_add(&news.model.reports, slice);
		}
	}

	struct query loaded = *query;
	loaded.as_loaded = true;
	struct table *table = NULL;
	if (view_has_data(query->view, &news.model))
		table = workspace_answer(&news, &loaded, NULL, err);

	vec_each(slice, &slices)
		log_slice_free(*slice);
	vec_free(&slices);
	model_free(&news.model);
	return table;
}

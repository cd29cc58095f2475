/*
 * asker.h - how a view that is made of other views gets their tables.
 *
 * An answer may have to read files, which replaces the model. So such a view never sees the model.
 */
#ifndef PROFSIFT_VIEWS_ASKER_H
#define PROFSIFT_VIEWS_ASKER_H

#include "views/view.h"

struct asked_set {
	char *name;
	bool ranked;
	size_t runs;
	size_t job_ranks;   /* as its files state; 0 if they do not */
	bool is_serialised; /* counters were collected, which makes kernels wait for the profiler */
};

struct asker {
	VEC(struct asked_set) sets; /* those of one name count as one */
	bool has_logs;              /* false if only some sets were asked for */
	const struct option_values *options;
	struct progress *progress;

	/*
	 * The link's view with this view's event filters, before any selection. The caller frees it.
	 * NULL if it has no data, or the work was cancelled.
	 */
	struct table *(*answer)(struct asker *asker, const struct link *link);
	/* The `profsift show` that prints what the link opens. The caller frees it. */
	char *(*command)(struct asker *asker, const struct link *link);
	void *context; /* of those two */
};

#endif

/*
 * view.h - the views: each turns the model into one table, for the screen and `show` alike.
 *
 * A new view is one file that defines a struct view, and one row in catalogue.c.
 */
#ifndef PROFSIFT_VIEWS_VIEW_H
#define PROFSIFT_VIEWS_VIEW_H

#include "analysis/tally.h"
#include "base/text/regex.h"
#include "table/selection.h"
#include "views/sheet.h"

/* The options that change what a table holds. It owns its strings. */
struct view_options {
	enum group_by group;
	bool per_run;
	bool long_form;
	char *marker;               /* NULL for the default */
	double sms, threads_per_sm; /* 0 to take them from the report */
	char *kernel;               /* "busiest" (as NULL), "last" or a pattern */
	char *problem_file;         /* with problem_line, narrows the candidates to one problem's */
	size_t problem_line;
	bool with_excluded; /* list the runs that are left out, too */
};

/* The status of such a run. */
#define RUN_LEFT_OUT "left out"

/* Which options mean something to a view. */
enum accepts {
	ACCEPTS_SETS = 1 << 0, /* its rows come from profiled runs */
	ACCEPTS_GROUP = 1 << 1,
	ACCEPTS_PER_RUN = 1 << 2,
	ACCEPTS_WINDOW = 1 << 3,
	ACCEPTS_LONG = 1 << 4,
	ACCEPTS_MARKER = 1 << 5,
	ACCEPTS_KERNEL = 1 << 6,
};

struct view;

/* What a view is built from. Everything in it is borrowed. */
struct scope {
	const struct view *view;
	const struct model *model;
	struct sets sets; /* those asked for that have data for the view */
	const struct view_options *options;
	struct categories *categories;
	const struct regex *pattern; /* may be NULL */
};

struct view {
	const char *name, *title, *summary;
	unsigned accepts;
	unsigned needs;                         /* of enum need */
	enum part_kind kind;                    /* that its rows come from, if it accepts sets */
	bool spans_sets;                        /* the screen shows all sets at once */
	const char *screen_sort;                /* the order that it opens in; NULL for its own */
	bool (*set_has)(const struct set *set); /* NULL if rows of that kind are all it takes */
	/* A view of logs has this instead of a kind. */
	bool (*report_has)(const struct report *report);
	/* Returns a table that the caller frees, or NULL with err set. */
	struct table *(*build)(const struct scope *scope, struct error *err);
	/* Says more about one row of the table that the same scope gives. May be NULL. */
	void (*explain)(const struct scope *scope, size_t row, struct sheet *sheet);
};

extern const struct view kernels_view, api_view, memory_view, nvtx_view, osrt_view, ops_view,
	launches_view, metrics_view, stalls_view, layers_view, event_cost_view, history_view,
	tuning_view, candidates_view, iterations_view, matches_view, nvme_view, runs_view, notes_view;

/* In the order in which one is picked to open on. A NULL ends it. */
extern const struct view *const all_views[];

/* NULL, with err naming the nearest ones, if there is no such view. */
const struct view *view_named(const char *name, struct error *err);

bool view_has_set(const struct view *view, const struct set *set);
bool view_has_data(const struct view *view, const struct model *model);

#endif

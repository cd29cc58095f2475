/*
 * view.h - the views: each turns the model into one table, for the screen and `show` alike.
 *
 * A new view is one file that defines a struct view, and one row in catalogue.h. Its options are
 * listed here, and its table says what its columns mean and how it is charted.
 */
#ifndef PROFSIFT_VIEWS_VIEW_H
#define PROFSIFT_VIEWS_VIEW_H

#include "analysis/narrow.h"
#include "analysis/tally.h"
#include "base/text/regex.h"
#include "table/selection.h"
#include "views/catalogue.h"
#include "views/display/sheet.h"
#include "views/shared_options.h"

/* What a view is built from. The view only borrows what is in it. */
struct scope {
	const struct view *view;
	const struct model *model;
	struct sets asked;      /* narrowed by the filter, unlike the model's */
	struct sets sets;       /* those of them that have data for the view */
	const struct set *base; /* the one of those that the others are read against; NULL in a diff */
	struct event_filter filter;
	struct narrowed narrowed; /* holds what the filter made */
	const struct option_values *options;
	struct categories *categories;
	struct strings source_folders; /* borrowed too */
	const struct regex *pattern;   /* may be NULL */
	const char *name, *value; /* in a diff: what its side is called, and --value; may be NULL */
	size_t first_rows; /* if not 0, only so many will be shown, so a long view may skip others */
	struct progress *progress; /* once it is cancelled, a view may return whatever it has */
};

/* Where Enter on a row leads: a view, or a line of a file. It owns its strings. */
struct link {
	const struct view *view; /* NULL for a file */
	bool is_diff;            /* of the sides of the diff that it comes from */
	struct option_values options;
	char *set; /* a set's name; NULL stays with those on show */
	struct select_options select;
	char *caption; /* ends the new table's title; may be NULL */
	char *file;
	size_t line;
};

enum view_flag {
	VIEW_OF_SETS = 1 << 0,    /* its rows come from profiled runs */
	VIEW_SPANS_SETS = 1 << 1, /* the screen shows all sets at once */
	VIEW_OF_PATTERN = 1 << 2, /* --pattern fills it */
	VIEW_OF_NOTES = 1 << 3,   /* it tells of a load, so it takes any option and always has data */
	VIEW_FOLLOWED = 1 << 4,   /* what --follow shows while no file has data */
	VIEW_SKIPS_QUIETLY = 1 << 5, /* most runs have nothing for it, which needs no remark */
	VIEW_NO_VERDICT = 1 << 6,    /* its diff has no slower or faster */
	VIEW_SETS_AS_ROWS = 1 << 7, /* side by side, its sets are rows with their change, not columns */
	VIEW_OF_KERNELS_ONLY = 1 << 8, /* no other table of a run feeds it */
};

struct asker;
struct comparison;

struct view {
	const char *name, *title, *summary;
	unsigned flags;
	unsigned needs;      /* of enum need */
	unsigned abilities;  /* of enum ability: what a source of its kind must have to be of use */
	enum part_kind kind; /* that the rows of a view of sets come from */
	const struct view_option *const *options; /* an OPTION_LIST, or NULL */
	const char *screen_sort;                  /* the order that it opens in; NULL for its own */
	const char
		*hints; /* for the screen's last line, as "Enter log|F": a bare key has its usual words */
	const char *widget;                /* that draws it on the screen; NULL for a table */
	const struct view_option *narrows; /* the filter that a row's name is a value for, or NULL */

	/* Returns a table that the caller frees, or NULL with err set. All that follow may be NULL. */
	struct table *(*build)(const struct scope *scope, struct error *err);
	/* In place of build(), for a view that is made of the tables of others. It cannot fail. */
	struct table *(*compose)(struct asker *asker);

	/* A view of sets has set_has(), unless rows of its kind are all it takes. Others have the next.
	 */
	bool (*set_has)(const struct set *set);
	bool (*report_has)(const struct report *report);
	/* Sets err if it knows a better reason for having no rows than "no data". */
	void (*why_empty)(const struct scope *scope, struct error *err);

	/* The diff's table, or NULL if the sides have nothing in common. */
	struct table *(*compare)(struct comparison *comparison);
	/* The row of build()'s table that the screen opens on, or NOT_FOUND for the first. */
	size_t (*opening_row)(const struct table *table);
	/* Says more about a row that build() gave. The scope holds that row's set. */
	void (*explain)(const struct scope *scope, const struct table *table, size_t row,
	                struct sheet *sheet);
	/* Fills in a zeroed link, or returns false to leave the row to view_open()'s default. */
	bool (*open)(const struct table *table, size_t row, struct link *link);
	/* A command of another tool that would tell more about a row, or NULL. The caller frees it. */
	char *(*command)(const struct scope *scope, const struct table *table, size_t row);
};

bool view_takes(const struct view *view, const struct view_option *option);
bool view_has_set(const struct view *view, const struct set *set);
bool view_has_data(const struct view *view, const struct model *model);

/* The view's link for a row, or else its file and line. False if it has neither. */
bool view_open(const struct view *view, const struct table *table, size_t row, struct link *link);
void link_free(struct link *link);

/* For why_empty(): says that the view needs the text of a log that was digested. */
bool fail_digested_log(const struct view *view, const struct report *log, struct error *err);

/* A pattern that matches this name and no other. The caller frees it. */
char *exact_pattern(const char *name);

/* The `runs` view lists the runs that are left out, too, with this status. */
extern const struct view_option with_excluded_option;
#define RUN_LEFT_OUT "left out"

#endif

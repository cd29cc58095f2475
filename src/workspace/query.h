/*
 * query.h - what is open, and what is asked of it. Both own their strings.
 */
#ifndef PROFSIFT_WORKSPACE_QUERY_H
#define PROFSIFT_WORKSPACE_QUERY_H

#include "analysis/significance.h"
#include "views/view.h"

/* A zeroed one, with paths added, is a default. */
struct settings {
	struct strings paths;
	struct strings rule_files;
	struct strings source_folders; /* for the source text that reports lack */
	struct strings excluded_runs;  /* patterns */
	enum set_rule set_rule;
	struct set_edits set_edits;
	char *pattern;
	char *cache_folder;
	bool convert;
	bool follow;
	bool one_answer; /* to the first query, so what cannot feed that need not be read */
	int jobs;        /* 0 for the default */
};

/* One side of a diff. What it leaves empty is as the query has it. */
struct query_side {
	struct workspace *workspace; /* borrowed; it must share the names of the one that is asked */
	struct strings sets;         /* patterns */
	struct strings files;        /* the paths of the logs to compare */
};

struct query {
	const struct view *view; /* NULL while none is chosen */
	struct option_values options;
	struct strings sets; /* patterns; none means all */
	struct select_options select;
	bool is_diff;
	struct query_side sides[SIDES];
	unsigned needs; /* of enum need, beyond those of the view */
	bool as_loaded; /* answer from what has been read, as after a cancelled load */
	/* With as_loaded: the model's sets that `sets` match, if known. Borrowed, and not copied. */
	const struct sets *matched;
};

void settings_copy(struct settings *to, const struct settings *from);
void settings_free(struct settings *settings);

/* How many threads to use. */
int settings_jobs(const struct settings *settings);

void query_copy(struct query *to, const struct query *from);
void query_free(struct query *query);

/* Gives the query those of the values that have all these flags and that its view takes. */
void query_inherit(struct query *query, const struct option_values *values, unsigned flags);

/* The query for a link to a view, with the sets and event filters of the one that it came from. */
void query_from_link(struct query *query, const struct link *link, const struct query *from);

/* Fails if an option cannot apply to the view. */
bool query_check(const struct query *query, const struct settings *settings, struct error *err);

/* Appends the options and paths that make `show VIEW`, or `diff --view VIEW`, give its answer. */
void query_to_argv(const struct query *query, const struct settings *settings,
                   struct strings *words);

#endif

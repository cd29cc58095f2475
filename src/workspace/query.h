/*
 * query.h - what is open, and what is asked of it. Both own their strings.
 */
#ifndef PROFSIFT_WORKSPACE_QUERY_H
#define PROFSIFT_WORKSPACE_QUERY_H

#include "table/selection.h"
#include "views/view.h"

/* A zeroed one, with paths added, is a default. */
struct settings {
	struct strings paths;
	struct strings rule_files;
	struct strings excluded_runs; /* patterns */
	enum set_rule set_rule;
	struct window window;
	char *range;
	char *pattern;
	char *cache_folder;
	bool convert;
	bool follow;
	int jobs; /* 0 for the default */
};

struct query {
	const struct view *view; /* NULL while none is chosen */
	struct view_options options;
	struct strings sets; /* patterns; none means all */
	struct select_options select;
	unsigned needs; /* of enum need, beyond those of the view */
};

void settings_copy(struct settings *to, const struct settings *from);
void settings_free(struct settings *settings);

/* How many threads to use. */
int settings_jobs(const struct settings *settings);

void query_copy(struct query *to, const struct query *from);
void query_free(struct query *query);

/* Fails if an option cannot apply to the view. */
bool query_check(const struct query *query, const struct settings *settings, struct error *err);

/* A pattern that matches this name and no other. The caller frees it. */
char *exact_pattern(const char *name);

/* Appends the options and paths that make `profsift show VIEW` answer this query. */
void query_to_argv(const struct query *query, const struct settings *settings,
                   struct strings *words);

#endif

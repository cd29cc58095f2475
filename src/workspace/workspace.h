/*
 * workspace.h - an open set of paths, from which every command and the screen get their tables.
 *
 * One thread uses a workspace at a time. A load invalidates its model, but not the tables that
 * were built from it.
 */
#ifndef PROFSIFT_WORKSPACE_WORKSPACE_H
#define PROFSIFT_WORKSPACE_WORKSPACE_H

#include "load/loader.h"
#include "workspace/query.h"

struct workspace {
	/* May be changed between loads, apart from the paths and rule files. */
	struct settings settings;
	struct names *names;
	bool owns_names;
	struct ruleset rules;
	struct categories *categories;
	struct loader loader;
	bool has_pattern; /* the last load mined the logs with one */
	struct model model;
	unsigned generation;     /* rises whenever the model changes */
	unsigned loader_version; /* that the model was made from */
};

/*
 * Copies the settings and loads the rules, but reads no input yet. Two workspaces that will be
 * compared must share their names; NULL gives this one its own.
 */
struct workspace *workspace_open(const struct settings *settings, struct names *shared,
                                 struct error *err);
void workspace_close(struct workspace *workspace);

/* Reads what the query needs that is not yet read. With `rescan`, also what is new or changed. */
bool workspace_load(struct workspace *workspace, const struct query *query, bool rescan,
                    struct progress *progress, struct error *err);

/* Whether workspace_load() would have nothing to read. */
bool workspace_is_ready(struct workspace *workspace, const struct query *query);

/* Applies a change to the settings' set rule, set edits or excluded runs. */
bool workspace_regroup(struct workspace *workspace, struct error *err);

/* The size of all the files that it has found. */
double workspace_input_bytes(const struct workspace *workspace);

/* The first view that has data, or NULL. */
const struct view *workspace_first_view(const struct workspace *workspace);

/* Sets err to say that nothing could be read, and returns false. */
bool workspace_fail_empty(const struct workspace *workspace, struct error *err);

/*
 * Loads what the query needs, and returns its whole table or diff for selection_make(). The caller
 * frees it. Progress may be NULL.
 * With nothing selected but a `top`, a long table may lack rows after those.
 */
struct table *workspace_answer(struct workspace *workspace, const struct query *query,
                               struct progress *progress, struct error *err);

/*
 * For a view of logs: the table of just those records that were not finished at the last call, or
 * whose file has been read anew since. NULL without an error if there are none. It loads nothing.
 */
struct table *workspace_answer_news(struct workspace *workspace, const struct query *query,
                                    struct error *err);

/* Appends what the view knows of a row of the query's answer beyond its cells, if anything. */
void workspace_explain(struct workspace *workspace, const struct query *query,
                       const struct table *table, size_t row, struct progress *progress,
                       struct sheet *sheet);

/* The view's command for such a row, or NULL. The caller frees it. */
char *workspace_row_command(struct workspace *workspace, const struct query *query,
                            const struct table *table, size_t row, struct progress *progress);

/* Appends the values that an option of the query's view suggests. */
void workspace_suggest(struct workspace *workspace, const struct query *query,
                       const struct view_option *option, struct progress *progress,
                       struct suggestions *suggestions);

/* Of what is loaded. Fails if the view has no data. Release the scope with scope_free(). */
bool workspace_scope(const struct workspace *workspace, const struct query *query,
                     struct scope *scope, struct error *err);
bool workspace_side_scope(const struct workspace *workspace, const struct query *query,
                          enum side side, struct scope *scope, struct error *err);
void scope_free(struct scope *scope);

/* Fails if writing to this path, which may be NULL, would replace an input. */
bool workspace_may_write(const struct workspace *workspace, const char *path, struct error *err);

#endif

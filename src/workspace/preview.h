/*
 * preview.h - a quick look at what a pattern matches, which leaves the workspace as it is.
 */
#ifndef PROFSIFT_WORKSPACE_PREVIEW_H
#define PROFSIFT_WORKSPACE_PREVIEW_H

#include "workspace/workspace.h"

/*
 * The matches view of the first matches, with the count of all of them in its summary. Returns NULL
 * if the pattern is bad, reaches PCRE2's limits, or is cancelled. The caller frees the table.
 */
struct table *workspace_preview(const struct workspace *workspace, const char *pattern,
                                struct progress *progress, struct error *err);

/* Whether there is any text to try a pattern on. */
bool workspace_has_text(const struct workspace *workspace);

/* The path of such a file, one that nothing recognised if possible, or NULL. */
const char *workspace_first_text(const struct workspace *workspace);

/* The path may be NULL. */
bool workspace_is_text(const struct workspace *workspace, const char *path);

/* Where to read the file that a table names, or NULL. It lasts until the next load. */
const char *workspace_source_of(const struct workspace *workspace, const char *path);

#endif

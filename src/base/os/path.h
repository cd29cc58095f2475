/*
 * path.h - file names and folders. The caller frees every `char *` returned.
 */
#ifndef PROFSIFT_BASE_OS_PATH_H
#define PROFSIFT_BASE_OS_PATH_H

#include "base/error.h"
#include "base/text/text.h"
#include "base/vec.h"

/* What follows the last slash. */
const char *path_base(const char *path) NEVER_NULL;

/* What precedes the last slash; empty if there is none. */
struct span path_folder(const char *path);

/* What follows the last dot of the base name; empty if there is none. */
const char *path_extension(const char *path) NEVER_NULL;

char *path_join(const char *folder, const char *name);

/* Made absolute without resolving links, so it need not exist. */
char *path_absolute(const char *path);

/* With links resolved, even one to a file that does not exist yet. */
char *path_resolve(const char *path);

/* Replaces a leading "~/". */
char *path_expand_home(const char *path);

/* $VARIABLE/profsift, or ~/fallback/profsift, or NULL without a home. */
char *path_user_folder(const char *variable, const char *fallback);

/* A file or folder among the user's settings, or NULL without a home. */
char *path_user_config(const char *name);

/* $TMPDIR or /tmp. */
const char *path_temporary_folder(void) NEVER_NULL;

bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* Appends a folder's entries, without "." and "..", in natural order. False with errno set. */
bool path_list(const char *folder, struct strings *names);

bool path_make_folders(const char *path, struct error *err);

/* Removes a folder and all in it, without following links. */
void path_remove_tree(const char *path);

/* Appends a small file, such as one of rules or settings. */
bool path_read(const char *path, struct text *content, struct error *err);

#endif

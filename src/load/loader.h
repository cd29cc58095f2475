/*
 * loader.h - the files under some paths, read on several threads and kept up to date.
 *
 * A refresh reads only what is new, has changed, or was read for a request that no longer serves.
 * If that changes its version, any model made from the loader before is invalid.
 */
#ifndef PROFSIFT_LOAD_LOADER_H
#define PROFSIFT_LOAD_LOADER_H

#include "load/entry.h"
#include "model/model.h"

/* Set the first three members and zero the rest. The loader owns its walker. */
struct loader {
	struct walker walker;
	struct names *names;
	const struct ruleset *rules;
	VEC(struct entry) entries;
	struct notes walk_notes;
	VEC(struct regex *) patterns; /* the last is in force; tails may still point to the others */
	bool listed;
	double next_listing; /* while following: on the clock of clock_seconds() */
	unsigned version;    /* rises whenever a report comes or goes, but not when one grows */
};

struct load_options {
	const struct request *request;
	unsigned abilities; /* an .nsys-rep is converted unless another form of its run has these */
	struct export_policy export;
	int jobs;
	bool follow;
	bool kernels_only; /* no other table will ever be asked for */
	bool rescan;       /* look for new and changed files */
};

/* *changed says whether anything was read or went away. A cancelled refresh still succeeds. */
bool loader_refresh(struct loader *loader, const struct load_options *options,
                    struct progress *progress, bool *changed, struct error *err);

/* Whether a refresh that does not rescan would have anything to read. */
bool loader_is_stale(const struct loader *loader, const struct load_options *options);

/* Adds to what the next refresh must keep of the files of these sets' runs, and of no others. */
void loader_ask(struct loader *loader, const struct sets *sets, unsigned needs);

/* Gives an empty model its reports and notes. */
void loader_fill_model(const struct loader *loader, struct model *model);

/* The file whose report has this path, or NULL. */
const struct file *loader_file(const struct loader *loader, const char *path);

/* Whether writing to this path would replace a file that data was read from. */
bool loader_is_input(const struct loader *loader, const char *path);

/* How many reports are too large to convert without being told to. */
size_t loader_awaiting_consent(const struct loader *loader);

void loader_free(struct loader *loader);

#endif

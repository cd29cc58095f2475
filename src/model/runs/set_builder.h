/*
 * set_builder.h - runs on their way into sets. Only sets.c and set_names.c include this.
 */
#ifndef PROFSIFT_MODEL_RUNS_SET_BUILDER_H
#define PROFSIFT_MODEL_RUNS_SET_BUILDER_H

#include "model/model.h"

/* A run with its repeat and rank numbers masked. The strings are in one pool. */
struct masked {
	struct run *run;
	const char *folder, *stem, *command;
	unsigned numbering;
};

struct set_builder {
	struct model *model;
	struct strpool strings;
	VEC(struct masked) runs;
	VEC(const struct masked *) founders; /* the first run of each set */
};

/* How many bytes of folder all these runs share, ending at a whole folder name. */
size_t shared_folder_length(const struct runs *runs);

/* The rest of a run's folder. */
const char *folder_below(const struct run *run, size_t shared);

/* Gives the model's sets, and their runs, names that differ. */
void name_sets(struct set_builder *builder, enum set_rule rule);

#endif

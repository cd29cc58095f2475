/*
 * set_builder.h - runs on their way into sets. Only the files that make sets include this.
 */
#ifndef PROFSIFT_MODEL_RUNS_SET_BUILDER_H
#define PROFSIFT_MODEL_RUNS_SET_BUILDER_H

#include "model/model.h"

/* A run, and all that decides its set. The strings are in one pool, and compare by address. */
struct applicant {
	struct run *run;
	const char *folder, *stem; /* masked */
	const char *family;        /* the stem, or what it shares with others that the files join */
	const char *command, *device;
	bool ranked;
	size_t group; /* equal for the runs of one set */
};

/* What the name of a set is made from: the masked names of its runs. */
struct set_label {
	const char *folder, *stem;
};

struct set_builder {
	struct model *model;
	struct strpool strings;
	VEC(struct applicant) runs;
	VEC(struct set_label) labels; /* of each set */
};

/* Fills in the applicants from the model's runs, and groups them by their names and records. */
void group_runs(struct set_builder *builder);

/* Says how to join the sets that are apart only for want of evidence. Each group must be a set. */
void note_bare_numbers(struct set_builder *builder);

/* How many bytes of folder all these runs share. */
size_t runs_shared_folder(const struct runs *runs);

/* Gives these runs names that differ. */
void name_runs(const struct runs *runs);

/* Names the model's sets after their labels. */
void name_sets(struct set_builder *builder, enum set_rule rule);

/* Qualifies the names that several sets have. A set of replayed kernels takes its traced set's. */
void make_set_names_distinct(const struct sets *sets);

#endif

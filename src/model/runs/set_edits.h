/*
 * set_edits.h - the user's own joins and splits of sets, which apply in order.
 */
#ifndef PROFSIFT_MODEL_RUNS_SET_EDITS_H
#define PROFSIFT_MODEL_RUNS_SET_EDITS_H

#include "base/vec.h"

enum set_edit_kind { EDIT_JOIN, EDIT_SPLIT };

struct set_edit {
	enum set_edit_kind kind;
	char *pattern; /* for the names that the sets have when its turn comes */
};

/* It owns the patterns. A zeroed list is empty. */
struct set_edits {
	VEC_FIELDS(struct set_edit);
};

void set_edits_add(struct set_edits *edits, enum set_edit_kind kind, const char *pattern);

/* These take whole names, not patterns. */
void set_edits_join(struct set_edits *edits, const struct strings *names);
void set_edits_split(struct set_edits *edits, const char *name);

void set_edits_add_all(struct set_edits *edits, const struct set_edits *more);
void set_edits_free(struct set_edits *edits);

#endif

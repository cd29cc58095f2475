/*
 * name_fields.h - the numbers in a path, and what the words before them say that they count.
 */
#ifndef PROFSIFT_MODEL_RUNS_NAME_FIELDS_H
#define PROFSIFT_MODEL_RUNS_NAME_FIELDS_H

#include "base/text/text.h"
#include "base/vec.h"

/* Stands for a field in a masked name. No file name holds it. */
#define NUMBER_MASK '\x01'

enum field_role {
	FIELD_PLAIN,      /* any other word with a digit in it: "bs16", "41233", "x1000c0s0" */
	FIELD_REPEAT,     /* "run2" */
	FIELD_RANK,       /* "rank_3" */
	FIELD_PROCESS,    /* "pid41233" */
	FIELD_MAYBE_RANK, /* "gpu_3" may be the fourth GPU, or three of them */
	FIELD_SHORT,      /* "r3" may be a rank, a repeat or a size */
	FIELD_NODE,       /* "node3" may be one node, or three */
};

/* Both spans lie in the path. */
struct name_field {
	enum field_role role;
	struct span value;
	struct span masked; /* the value, and any sign that joins it to its word */
};

struct name_fields {
	VEC_FIELDS(struct name_field);
};

/* Appends the fields, in order. */
void name_fields_find(struct name_fields *fields, struct span path);

/* Appends text with its repeat, rank and process numbers masked. */
void mask_counters(struct text *out, struct span text);

/* Appends a masked path without its numbered words, as a name for people. */
void add_unmasked(struct text *out, struct span masked);

/* Whether a number is one that people choose for a size: 1, 2, 4, 50, 768. */
bool is_round_number(struct span digits);

/* Whether any number in the text looks like that of a process, job, host or time. */
bool has_id_number(struct span text);

/* Whether a word numbers versions, as "v2" and "opt3" do. */
bool is_version_word(struct span word);

bool is_host_name(struct span name);

#endif

/*
 * model.h - reports put together: parts into runs, and runs into sets.
 *
 * A model borrows its reports and never changes them, so it is cheap to make again.
 */
#ifndef PROFSIFT_MODEL_MODEL_H
#define PROFSIFT_MODEL_MODEL_H

#include "base/error.h"
#include "model/report.h"
#include "model/request.h"
#include "model/runs/set_edits.h"

/* One profiled execution. For each kind of table, it holds the one source that counts. */
struct run {
	enum tool tool;
	char *folder, *stem;
	const char *rank;
	size_t ordinal;
	const char *command;
	bool has_world_rank;            /* its files state one */
	int64_t world_rank, world_size; /* the size is 0 if they do not state that too */
	char *name;
	bool excluded; /* listed, but left out of its set's means */
	const struct part *parts[PART_KINDS];
	const struct part *traces[PART_KINDS]; /* single events, which may be the same part */
	VEC(const struct report *) reports;
	const struct trace *events;    /* of those traces, if they were read with NEED_EVENTS */
	struct trace *merged;          /* owned: the same, if it had to be put together from several */
	struct part *joined_passes;    /* owned: its metrics, if they were counted in several passes */
	const struct outline *outline; /* in place of events, if one digest has all those traces */

	/* Only in a run that has been narrowed. */
	const struct part *unable[PART_KINDS]; /* a source that cannot be narrowed so */
	const bool *kept;                      /* which events count; NULL for all */
	const struct periods *periods;         /* the GPU's time that counts; NULL for all of it */
};

struct runs {
	VEC_FIELDS(struct run *);
};

/* Repeats or ranks of one program under one profiler. */
struct set {
	char *name;
	enum tool tool;
	bool ranked;
	bool unlike; /* its runs differ so much that a note says so */
	struct runs all_runs;
	struct runs runs; /* those not excluded */
	/* For replayed kernels: the timeline of the same program, whose times and name they take. */
	const struct set *traced_set;
};

struct sets {
	VEC_FIELDS(struct set *);
};

enum set_rule { SETS_AUTOMATIC, SETS_MERGED, SETS_SPLIT };

struct model {
	VEC(const struct report *) reports;
	struct runs runs;
	struct sets sets;
	struct notes notes;     /* about the whole, as opposed to those of each report */
	struct notes set_notes; /* those that change with the sets */
};

/* Fills in the runs from the reports. */
void model_find_runs(struct model *model);

/* Makes the sets anew, edits them, and leaves out runs whose name or "set/name" matches. */
bool model_find_sets(struct model *model, enum set_rule rule, const struct set_edits *edits,
                     const struct strings *excluded, struct error *err);

void model_free(struct model *model);
void set_free(struct set *set);
void sets_free(struct sets *sets);

/* The sets' names for a message, as "a, b", or "none". The caller frees it. */
char *sets_list(const struct sets *sets);

/* Appends every note, in file order. The messages stay with their owners: use vec_free(). */
void model_notes(const struct model *model, struct notes *notes);
size_t model_warning_count(const struct model *model);

/* The GPU's name without its index, or an empty span. */
struct span run_device(const struct run *run);
struct span set_device(const struct set *set);

/* Whether an event of its trace counts. */
static inline bool run_keeps(const struct run *run, const struct trace_event *event)
{
	return !run->kept || run->kept[index_of(run->events, event)];
}

/* Whether its source lists single launches, loaded or not. */
bool run_has_launches(const struct run *run);

/* The kernels that it keeps, in the order of their file. Free the result with vec_free(). */
struct ids run_launches(const struct run *run);

/* Whether any run that counts has rows of this kind. */
bool set_has(const struct set *set, enum part_kind kind);

/* "run" or "rank". */
const char *set_member_noun(const struct set *set);

#endif

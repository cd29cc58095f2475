/*
 * report.h - everything that was read from one file.
 *
 * A report owns its parts, its notes and the strings of its log records. One thread fills it;
 * after that it is only read.
 */
#ifndef PROFSIFT_MODEL_REPORT_H
#define PROFSIFT_MODEL_REPORT_H

#include "base/idmap.h"
#include "base/strpool.h"
#include "model/log_records.h"
#include "model/notes.h"
#include "model/part.h"

/* The note on a text file that nothing could read, which its user may still want to look at. */
#define UNRECOGNISED_TEXT "skipped: no table or rule fits this text"

/* The per-event throughput model's result for one kernel. */
enum cost_figure {
	COST_EVENTS,
	COST_THROUGHPUT,
	COST_THROUGHPUT_SD,
	COST_RECIPROCAL,
	COST_RECIPROCAL_SD,
	COST_LATENCY,
	COST_LATENCY_SD,
	COST_FIGURES,
};

/* One row of a benchmark history. */
struct history_entry {
	const char *commit, *cc, *set, *name;
	double figures[COST_FIGURES];
};

/* A place between two lines of a log, at which reading can start. */
struct log_mark {
	uint64_t offset;
	size_t lines_before;
};

struct report {
	char *path;
	char *folder;         /* with links resolved */
	char *digest;         /* the digest that stands in for the file, if one does */
	uint64_t source_size; /* these two are of the file when it was digested */
	int64_t source_modified_ns;
	const char *format; /* static; NULL for a file that is nothing we know */
	bool is_text;       /* so a pattern can be tried on it */
	VEC(struct part *) parts;
	VEC(struct problem) problems;
	VEC(struct candidate) candidates;
	size_t candidates_of; /* the line of the one problem whose candidates are kept, or 0 for all */
	struct report *excerpt;     /* holds the strings of that problem's candidates; may be NULL */
	VEC(struct log_mark) marks; /* in order */
	VEC(struct case_result) results;
	struct indexes preamble; /* lines that must go with any others that are copied out */
	VEC(struct iteration) iterations;
	VEC(struct match_line) matches;
	VEC(const char *) captures; /* NULL where a group took no part */
	VEC(struct history_entry) history;
	struct io_run io;
	struct notes notes;
	size_t unlisted_warnings;
	struct strpool strings;
	struct idmap table_ids; /* for counting the repeats of each table */
	struct indexes table_counts;
};

struct reports {
	VEC_FIELDS(struct report *);
};

struct report *report_new(const char *path, const char *folder);
void report_free(struct report *report);
void reports_free(struct reports *reports);
bool report_has_data(const struct report *report);

/* Roughly the memory that its rows take. */
size_t report_size(const struct report *report);

/* Throws its rows away, and keeps its notes. */
void report_drop_data(struct report *report);

/* The report's own copy of text, in valid UTF-8. The empty string gives NULL. */
const char *report_string(struct report *report, struct span text);

/*
 * How many tables like this one the file has had so far. Counts this one in. A table is known by
 * its part's kind, or if no one kind describes it, by a number of the reader's from PART_KINDS up.
 */
size_t report_next_ordinal(struct report *report, unsigned table, const struct origin *origin);

struct part *report_add_part(struct report *report, enum part_kind kind,
                             const struct origin *origin);

/* A warning is about data that is lost or doubtful; anything else is merely mentioned. */
void report_warn(struct report *report, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);
void report_info(struct report *report, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

#endif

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
#include "model/part.h"

enum note_level { NOTE_INFO, NOTE_WARNING };

struct note {
	const char *file; /* borrowed from its report or model */
	size_t line;      /* 0 for the whole file */
	enum note_level level;
	char *message;
};

struct notes {
	VEC_FIELDS(struct note);
};

struct outcome {
	const char *name;
	double time_ns, tflops;
};

enum problem_status { PROBLEM_OK, PROBLEM_WRONG, PROBLEM_NONE, PROBLEM_CUT };

/* One block of a tuning log. */
struct problem {
	size_t line;
	const char *tool, *label;
	size_t candidates;
	struct outcome fastest, selected;
	enum problem_status status;
	bool unfinished; /* a log that is followed may add to it */
	bool withdrawn;  /* another format in the same file already told of it */
};

struct candidate {
	size_t problem; /* index in its report */
	size_t line;
	struct outcome outcome;
	bool wrong, fastest, selected;
};

struct iteration {
	size_t line;
	double number, tflops, time_ns;
};

struct match_line {
	size_t line;
	size_t first_capture; /* index in the report's captures */
};

/* One log of an NVMe sweep. */
struct io_run {
	bool present, writes;
	const char *submit, *overlap, *buffer;
	double processes, threads, queue_depth, block_bytes;
	double gib_per_s;
};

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

struct report *report_new(const char *path, const char *folder);
void report_free(struct report *report);
bool report_has_data(const struct report *report);

/* The report's own copy of text, in valid UTF-8. The empty string gives NULL. */
const char *report_string(struct report *report, struct span text);

/* How many tables like this one the file has had so far. Counts this one in. */
size_t report_next_ordinal(struct report *report, enum part_kind kind, const struct origin *origin);

struct part *report_add_part(struct report *report, enum part_kind kind,
                             const struct origin *origin);

/* A warning is about data that is lost or doubtful; anything else is merely mentioned. */
void report_warn(struct report *report, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);
void report_mention(struct report *report, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Takes the message. */
void notes_add(struct notes *notes, const char *file, size_t line, enum note_level level,
               char *message);
void notes_free(struct notes *notes);

/* By how much the selected kernel is slower than the fastest, in percent. */
double problem_loss_pct(const struct problem *problem);
const char *problem_status_name(enum problem_status status);

#endif

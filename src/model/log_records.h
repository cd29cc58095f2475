/*
 * log_records.h - what logs hold: tuning problems, results, iterations, matches and NVMe runs.
 *
 * Their strings belong to the report that lists them. A missing number is NAN, and a missing line
 * is 0. A member named `parameters` is a list in the form of parameters.h, or NULL.
 */
#ifndef PROFSIFT_MODEL_LOG_RECORDS_H
#define PROFSIFT_MODEL_LOG_RECORDS_H

#include "base/text/units.h"

/* The lines that tell of one kernel or result. */
struct log_lines {
	size_t first, last;
	size_t header; /* of the table that it is a row of */
};

/* One kernel on one problem. */
struct outcome {
	const char *name, *id, *config, *parameters;
	double time_ns, tflops;
	double value; /* a measurement that is no time, in its problem's unit */
	size_t line;
	struct log_lines lines;
};

enum problem_status {
	PROBLEM_OK,
	PROBLEM_WRONG,
	PROBLEM_NONE,
	PROBLEM_CUT,
	PROBLEM_PARTIAL, /* candidates were missed */
	PROBLEM_RUNNING, /* its log is followed, and has not yet reached its end */
};

/* One block of a tuning log. */
struct problem {
	size_t line;
	const char *tool, *label, *parameters;
	size_t candidates;
	struct outcome fastest, selected;
	const char *wrong_name; /* the best kernel with wrong results, if no correct one beats it */
	double wrong_ns;
	const char *unit; /* of its outcomes' values */
	enum problem_status status;
	bool lower_is_better;
	bool unfinished; /* a log that is followed may add to it */
	bool withdrawn;  /* another format in the same file already told of it */
};

struct candidate {
	size_t problem; /* index in its report */
	struct outcome outcome;
	bool wrong, failed, fastest, selected;
};

/* One measurement of a benchmark. */
struct case_result {
	struct log_lines lines; /* the last has the measurement */
	const char *tool, *name, *config;
	const char *parameters; /* with the name, these say which case it is */
	const char *details;    /* parameters that do not */
	const char *unit;       /* of the value and its deviation: a base unit, such as "B/s" */
	double time_ns, value, sd;
	bool lower_is_better, wrong;
	bool withdrawn; /* as for a problem */
};

struct iteration {
	size_t line;
	double number, tflops, time_ns;
	const char *parameters;
};

struct regex;

struct match_line {
	size_t line;
	const struct regex *pattern; /* borrowed from the loader or the rules */
	size_t first_capture;        /* index in the report's captures */
};

/* One log of an NVMe sweep. */
struct io_run {
	bool present, writes;
	const char *submit, *overlap, *buffer;
	double processes, threads, queue_depth, block_bytes;
	double gib_per_s;
};

/* What the `unit` column calls the base unit of a quantity, or NULL if it has none. */
const char *base_unit_name(enum quantity quantity);

/* By how much one outcome is worse than another, in percent: by time, or else by value. */
double outcome_loss_pct(const struct problem *problem, const struct outcome *outcome,
                        const struct outcome *best);

/* That of the selected kernel against the fastest. */
double problem_loss_pct(const struct problem *problem);
const char *problem_status_name(enum problem_status status);

#endif

/*
 * log_records.h - what logs hold: tuning problems, iterations, matches and NVMe runs.
 *
 * Their strings belong to the report that lists them. A missing number is NAN.
 */
#ifndef PROFSIFT_MODEL_LOG_RECORDS_H
#define PROFSIFT_MODEL_LOG_RECORDS_H

#include "base/mem.h"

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

/* One measurement of a benchmark. */
struct case_result {
	size_t line, header_line;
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

/* By how much the selected kernel is slower than the fastest, in percent. */
double problem_loss_pct(const struct problem *problem);
const char *problem_status_name(enum problem_status status);

#endif

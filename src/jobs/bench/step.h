/*
 * step.h - commands run into a log, and what the user is told when one fails.
 *
 * The errors set here run to several lines: print them with bench_say().
 */
#ifndef PROFSIFT_JOBS_BENCH_STEP_H
#define PROFSIFT_JOBS_BENCH_STEP_H

#include "base/error.h"
#include "base/vec.h"

/* A failure that is known by what the command prints. A NULL sign ends a list. */
struct symptom {
	const char *sign;
	const char *advice;
	bool hopeless; /* it would strike every other commit too */
};

/* Everything in it is borrowed. */
struct step {
	const char *log;
	const char *folder;             /* to run in; NULL for the current one */
	const struct symptom *symptoms; /* may be NULL */
	bool dry_run;                   /* print commands instead */
	bool hopeless;                  /* set by a failure with such a symptom */
};

/* Each fails unless the command exits with status 0. */
bool step_run(struct step *step, const struct strings *command, struct error *err);
bool step_run_words(struct step *step, struct error *err, ...) __attribute__((sentinel));

/* Sets err to the outcome, the command, the end of the log and any advice. Returns false. */
bool step_fail(struct step *step, const struct strings *command, const char *outcome,
               struct error *err);

/* Writes lines to standard error, with other control characters replaced. */
void bench_say(const char *format, ...) PRINTF_LIKE(1, 2);

#endif

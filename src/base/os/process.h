/*
 * process.h - child processes, always from an argument vector and never through a shell.
 */
#ifndef PROFSIFT_BASE_OS_PROCESS_H
#define PROFSIFT_BASE_OS_PROCESS_H

#include "base/error.h"
#include "base/text/text.h"
#include "base/vec.h"
#include "base/workers.h"

struct process_options {
	const char *folder;  /* to run in; NULL for the current one */
	const char *log;     /* a file to append all output to... */
	struct text *output; /* ...or where to collect standard output... */
	struct text *errors; /* ...and standard error, which may be the same text */
	bool own_group;      /* so that stopping it stops its children too */
	bool despite_signal; /* for cleaning up after an interrupt */
	/* Variables to keep from it: each is how "NAME=VALUE" starts, and NULL ends the list. */
	const char *const *hidden_variables;
	const struct progress *progress;
};

/* Appends each word up to a NULL. */
void command_add(struct strings *command, ...) __attribute__((sentinel));

/* The command as one would type it. The caller frees it. */
char *command_quote(const struct strings *command);

/* Appends the words of a line. Quotes and backslashes work, but nothing is expanded. */
bool command_split(struct strings *words, const char *line, struct error *err);

/* An executable's path, which the caller frees, or NULL. Without a slash, PATH is searched. */
char *process_find(const char *program);
bool process_is_installed(const char *program);

/*
 * Runs a command with no standard input and waits. A cancelled progress or a stop signal ends it.
 * Returns its exit status, 128 plus the signal that killed it, or -1 with err set.
 */
int process_run(const struct strings *command, const struct process_options *options,
                struct error *err);

#endif

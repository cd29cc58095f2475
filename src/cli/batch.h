/*
 * batch.h - what the commands that print and exit have in common.
 */
#ifndef PROFSIFT_CLI_BATCH_H
#define PROFSIFT_CLI_BATCH_H

#include "cli/command.h"

/* Beyond this many, warnings are only counted. */
enum { WARNINGS_PRINTED = 100 };

/* Writes "profsift: " and a line to standard error, with any control characters replaced. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Loads, showing progress on a terminal if that takes over a second. */
bool batch_load(struct workspace *workspace, const struct query *query, struct error *err);

/* Opens the operands from `first` on, loads them for the query, and prints warnings. */
struct workspace *batch_open(struct invocation *invocation, size_t first, struct error *err);

/* Opens one log, or standard input for "-", for a command that goes through its lines itself. */
struct lines *batch_open_log(const char *path, struct error *err);

/* Prints the model's warnings as "file:line: cause". */
void batch_warn(const struct workspace *workspace);

/* Prints one note in the same way. */
void batch_print_note(const struct note *note);

/* Fails if the output, which may be NULL, is this input under any name. */
bool batch_spares(const char *output, const char *input, struct error *err);

/* Of standard output, or 0 if that is no terminal. */
int terminal_width(void);

/* Shapes and writes a table as the invocation says. */
bool batch_print(const struct invocation *invocation, const struct table *table, struct error *err);

/* Fails if there are warnings and --strict was given. */
bool batch_tolerates(const struct invocation *invocation, size_t warnings, struct error *err);

/* The status after a job well done, which --strict makes depend on the warnings. */
int batch_status(const struct invocation *invocation, const struct workspace *workspace,
                 struct error *err);

#endif

/*
 * print_lines.h - the rows of a view of logs as the log's own lines, read again from the file.
 *
 * A row is the lines from its first_line to its last_line, or else its line. Its header_lines come
 * before it, unless they came before the row above.
 */
#ifndef PROFSIFT_OUTPUT_PRINT_LINES_H
#define PROFSIFT_OUTPUT_PRINT_LINES_H

#include "table/selection.h"

/* Fails if the rows come from no log, or a log no longer has their lines. */
bool print_log_lines(const struct selection *selection, struct text *out, struct error *err);

#endif

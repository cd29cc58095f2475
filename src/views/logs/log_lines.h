/*
 * log_lines.h - the columns that say which lines of its log a row is, for `--format lines`.
 */
#ifndef PROFSIFT_VIEWS_LOGS_LOG_LINES_H
#define PROFSIFT_VIEWS_LOGS_LOG_LINES_H

#include "model/report.h"
#include "table/table.h"

/* Appends first_line, last_line and header_lines, on request. Returns the first. */
size_t add_log_line_columns(struct table *table);

/* A digest may be older than its log, so its rows get no lines. */
void put_log_lines(struct table *table, size_t first, const struct report *report,
                   const struct log_lines *lines);

#endif

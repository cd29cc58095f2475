/*
 * nvprof.h - what the readers of nvprof's tables share: its messages, runs and rows of units.
 */
#ifndef PROFSIFT_READERS_NVPROF_NVPROF_H
#define PROFSIFT_READERS_NVPROF_NVPROF_H

#include "readers/joblog.h"

/* Follows the "==PID== " lines, which say whose tables come next. */
void nvprof_notice(struct joblog *log, const struct line *line);

/* Numbers the run by its process where a message named one, else by the repeats of this kind. */
struct origin nvprof_origin(struct joblog *log, const struct grid *grid, enum part_kind kind,
                            bool traced);

/* Gives the fields the units of the row under the header. Returns false if there is none. */
bool nvprof_read_units(struct grid *grid, struct field *fields, size_t count,
                       const struct field *numeric);

/* A time or size that has its unit in the cell, or from that row. Any other is a fault. */
void nvprof_require_unit(struct row *row, const struct field *field);

/* Removes a trailing launch id, as in " [1165]". */
struct span without_launch_id(struct span name);

#endif

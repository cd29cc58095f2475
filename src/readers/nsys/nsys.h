/*
 * nsys.h - what the readers of Nsight Systems' tables share: titles, origins and statistics.
 */
#ifndef PROFSIFT_READERS_NSYS_NSYS_H
#define PROFSIFT_READERS_NSYS_NSYS_H

#include "readers/joblog.h"

struct nsys_report {
	const char *name, *old_name;
	const char *title;      /* part of the line above the table in old versions */
	enum part_kind kind;    /* PART_NOT_SHOWN for one that profsift does not count */
	const char *csv_header; /* what "csv:nohdr" leaves out */
};

/* Notes titles, and the stem in "Processing [X.sqlite]" or "[1/8] [===100%] X.nsys-rep". */
void nsys_notice(struct joblog *log, const struct line *line);

/* The log of a single "nsys profile" is known by its own name, which somebody chose. */
void nsys_settle_stems(struct joblog *log);

/* The report that the file's name states, or NULL. */
const struct nsys_report *nsys_report_of_file(const char *path);

/* The report that was last announced, or NULL. */
const struct nsys_report *nsys_announced_report(struct joblog *log);

/* The origin of the table at hand. It uses up the announcement. */
struct origin nsys_origin(struct joblog *log, const struct grid *grid);

/* Reads four fields in a row: the median, the minimum, the maximum and the standard deviation. */
void nsys_read_statistics(struct row *row, const struct field *first, struct timing *timing);

#endif

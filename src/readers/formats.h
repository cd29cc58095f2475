/*
 * formats.h - every format that profsift reads, other than the logs that rule files describe.
 *
 * A new format is one file that defines one of these, and one row in formats.c.
 */
#ifndef PROFSIFT_READERS_FORMATS_H
#define PROFSIFT_READERS_FORMATS_H

#include "input/database.h"
#include "readers/joblog.h"

/* A kind of file, known by its first bytes. Databases and text hold further formats, below. */
struct file_format {
	const char *name; /* NULL if it depends on what the file holds */
	/* The head is unpacked, and for text decoded. NULL accepts any. */
	bool (*probe)(const char *path, struct span head);
	/* For a format that its head alone cannot tell. May be NULL. */
	bool (*confirm)(const struct source *source, struct span head);
	void (*read)(const struct source *source, struct lines *lines);
	bool is_text;     /* so a binary file is never one */
	bool reads_path;  /* rather than the lines, so it cannot be compressed */
	bool takes_lines; /* and closes them */
};

struct database_format {
	const char *name;
	/* Returns false, having read nothing, unless the database is its own. */
	bool (*read)(const struct source *source, struct database *database);
};

extern const struct file_format nsys_report_format, ncu_report_format, ncu_source_format,
	digest_format, nvme_log_format, chrome_trace_format, rocprof_json_format;

extern const struct table_format nsys_stand_in_format, nsys_summary_format, nsys_trace_format,
	ncu_csv_format, ncu_text_format, nvprof_summary_format, nvprof_trace_format,
	nvprof_metrics_format, rocprof_stats_format, rocprof_trace_format, rocprof_counters_format,
	pytorch_format, inductor_format, history_format;

extern const struct database_format nsys_database_format, nvprof_database_format,
	rocprof_database_format, rocpd_database_format;

/* It ends in NULL. */
extern const struct table_format *const table_formats[];

/* Reads a file as the first format that knows it, and closes the lines. */
void read_any_format(const struct source *source, struct lines *lines);

void read_database(const struct source *source);

/* The number in a field of an NVMe sweep log's name, as in "bs256K" with the prefix "bs", or NAN.
 */
double nvme_setting(struct span field, const char *prefix);

#endif

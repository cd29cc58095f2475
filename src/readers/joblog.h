/*
 * joblog.h - the profiler tables in a text file, which may hold anything else as well.
 */
#ifndef PROFSIFT_READERS_JOBLOG_H
#define PROFSIFT_READERS_JOBLOG_H

#include "input/grid/grid.h"
#include "readers/source.h"

enum nvprof_section { NVPROF_GPU, NVPROF_API, NVPROF_NVTX, NVPROF_UNIFIED, NVPROF_OTHER };

/* What the lines above a table said about it. Each rank has its own. */
struct preamble {
	const char *nsys_stem;
	const char *nsys_capture; /* the report that "nsys profile" last wrote */
	bool nsys_capture_used;   /* a table has followed it */
	size_t nsys_title;        /* a report's index plus 1, for the next table only */
	bool nsys_options;        /* the next table was made with options, such as ":base" */
	size_t nvprof_run;        /* index in the log's nvprof_runs, plus 1 */
	enum nvprof_section nvprof_section;
	size_t nvprof_ordinal; /* of the section's tables, plus 1, where no run is known */
	const char *nvtx_domain;
	bool rocprof_recap; /* the next table repeats the others */
};

struct nvprof_run {
	int64_t pid;
	size_t ordinal;
	const char *rank, *command;
	bool announced, answered; /* its results were, and then its table came or was said not to */
};

struct joblog {
	const struct source *source;
	struct scan scan;
	VEC(struct preamble) preambles;
	VEC(struct nvprof_run) nvprof_runs;
	size_t false_headers;
	bool noted_near_miss;
	bool has_nsys_text;
	bool needs_nsys_stems; /* its own name cannot stand for the reports that it names */
};

/* One profiler's way of writing tables. A member may be NULL. */
struct table_format {
	const char *name;
	/* As "A,B|C": a header that lacks just one of these gets a note that says which. */
	const char *key_columns;
	/* Sees every line outside a table. */
	void (*notice)(struct joblog *log, const struct line *line);
	/* Called at the end of the file. */
	void (*finish)(struct joblog *log);
	/* Each returns false, having taken nothing, unless the table is its own. */
	bool (*read_lines)(struct joblog *log, const struct line *first);
	bool (*read_grid)(struct joblog *log, struct grid *grid);
};

/* Every table's header, or the line that stands for it, holds one of these. A NULL ends them. */
extern const char *const table_words[];

bool joblog_may_have_tables(struct span block);

/* Reads to the end. Returns whether there were lines outside the tables. */
bool joblog_read(const struct source *source, struct lines *lines);

/* The current rank's. It lasts until the scan moves on. */
struct preamble *joblog_preamble(struct joblog *log);

/* An origin for a table that starts on this line. Its ordinal is left to the reader. */
struct origin joblog_origin(struct joblog *log, enum tool tool, enum form form, size_t line);

enum form grid_form(const struct grid *grid);

/* Passes over a table that is known, but must not be counted. Returns true. */
bool joblog_pass_over(struct joblog *log, struct grid *grid, const char *why);

#endif

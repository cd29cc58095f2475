/*
 * records.h - the records of a digest and their cells, for the writer and the reader alike.
 *
 * Any change after a release is a new DIGEST_VERSION. The reader must go on reading the old ones,
 * so a record only gains cells, each with the version that brought it.
 */
#ifndef PROFSIFT_READERS_DIGEST_RECORDS_H
#define PROFSIFT_READERS_DIGEST_RECORDS_H

#include "model/trace/outline.h"
#include "readers/digest/cells.h"

#define DIGEST_MAGIC "profsift-digest"

enum { DIGEST_VERSION = 2 };

enum record_kind {
	RECORD_SOURCE,    /* struct stored_source */
	RECORD_NOTE,      /* struct stored_note */
	RECORD_PART,      /* struct part */
	RECORD_TIMING,    /* struct timing */
	RECORD_OP_TIMES,  /* struct op_times */
	RECORD_PROFILE,   /* struct profile */
	RECORD_READING,   /* struct stored_reading */
	RECORD_ADVICE,    /* struct advice */
	RECORD_OUTLINE,   /* struct outline */
	RECORD_STEP,      /* struct outline_step */
	RECORD_EXTENT,    /* struct stored_extent */
	RECORD_DEVICE,    /* struct outline_device */
	RECORD_GAPS,      /* struct outline_gaps */
	RECORD_NODE,      /* struct outline_node */
	RECORD_PROBLEM,   /* struct problem */
	RECORD_RESULT,    /* struct case_result */
	RECORD_ITERATION, /* struct iteration */
	RECORD_IO_RUN,    /* struct io_run */
	RECORD_HISTORY,   /* struct history_entry */
	RECORD_END,       /* struct stored_end */
	RECORD_KINDS,
};

struct stored_source {
	const char *path, *folder;
	int64_t size, modified_ns;
};

struct stored_note {
	size_t line;
	enum note_level level;
	const char *message;
};

struct stored_reading {
	struct metric_sum reading;
	struct metric metric;
};

struct stored_extent {
	enum extent_kind kind;
	struct extent extent;
};

struct stored_end {
	size_t records; /* between the first line and this one */
};

struct digest_record {
	const char *name; /* its first cell */
	const struct digest_cell *cells;
};

extern const struct digest_record digest_records[RECORD_KINDS];

#endif

/*
 * entry.h - one file of a workspace, and what was last read from it.
 */
#ifndef PROFSIFT_LOAD_ENTRY_H
#define PROFSIFT_LOAD_ENTRY_H

#include "model/log_slice.h"
#include "readers/nsys/export.h"
#include "readers/textfile.h"

/* An entry owns its file, reports and tail. */
struct entry {
	struct file file;
	struct reports reports; /* one, or as many as a digest stands in for; none before it is read */
	struct stamp stamp_read;
	struct request request; /* that it was read for */
	bool followed;
	unsigned run_needs; /* of RUN_NEEDS, all that was ever asked of it */
	struct tail *tail;
	struct log_cursor taken; /* by whoever follows it; zeroed when it is read anew */
	bool grew;               /* since it was first read, so it may well again */
	bool replaced;           /* its reports, by the last reading */
	bool passed_over;        /* it is not to be read */
	bool is_nsys_report, exported, wants_consent;
};

/* Everything in it is borrowed. */
struct read_context {
	struct names *names;
	struct name_cache *name_cache;
	const struct request *request;
	struct text_options text;
	struct export_policy export;
	int jobs;
	struct progress *progress;
};

bool entry_is_stale(const struct entry *entry, const struct read_context *context);

/* Recognises the file by its content and reads it. If cancelled, leaves the entry as it was. */
void entry_read(struct entry *entry, const struct read_context *context);

/* Reads an Nsight Systems report, which entry_read() only recognises. */
void entry_export(struct entry *entry, const struct read_context *context);

void entry_free(struct entry *entry);

#endif

/*
 * lines.h - a text file as clean lines, one by one or a block at a time.
 *
 * LF, CRLF and a bare CR all end a line, but only LF counts for its number, as in an editor.
 * What the reader returns lasts until it has to read on: until the next call that finds its
 * block used up.
 */
#ifndef PROFSIFT_INPUT_TEXT_LINES_H
#define PROFSIFT_INPUT_TEXT_LINES_H

#include "base/text/text.h"
#include "base/vec.h"
#include "input/stream.h"

enum { LINE_LIMIT = 16 * 1024 * 1024, SMALL_BLOCK = 256 * 1024, LARGE_BLOCK = 4 * 1024 * 1024 };

struct line {
	struct span text;
	size_t number;
	bool terminated;
};

/* A place between two lines of a file. */
struct bookmark {
	uint64_t offset;
	size_t lines_before;
};

struct lines_options {
	size_t block_size;
	struct bookmark start; /* from lines_bookmark() */
	bool hold_back;        /* leave out a last line that is not finished */
	struct progress *progress;
};

/* Something that could not be read. */
struct loss {
	size_t line;
	const char *cause; /* static */
};

struct losses {
	VEC_FIELDS(struct loss);
};

struct lines;

struct lines *lines_open(const char *path, const struct lines_options *options, struct error *err);
void lines_close(struct lines *lines);

/* The first bytes of the file as they are, after unpacking. Only valid before anything is read. */
struct span lines_head(const struct lines *lines);
/* The same as UTF-8, appended. */
void lines_decode_head(const struct lines *lines, struct text *out);
bool lines_is_binary(const struct lines *lines);
bool lines_is_compressed(const struct lines *lines);

/* What a file has cost its reader so far. */
struct expense {
	size_t kept_bytes;
	size_t bad_lines; /* that took a close look, and gave nothing */
};

struct gauge {
	struct expense (*read)(const void *context);
	const void *context; /* borrowed */
};

/* A repetitive compressed file ends early, as a bomb, once the gauge reads too much. */
void lines_set_gauge(struct lines *lines, struct gauge gauge);

/* Whether it was the memory that ended it. What was kept should then be thrown away. */
bool lines_overflowed(const struct lines *lines);

/* The whole lines at hand, or none at the end of the file. Only the file's last may lack an end. */
struct span lines_block(struct lines *lines);

/*
 * Fetches the next block's bytes early. One thread may do so while another works on the block at
 * hand and calls lines_skip() or lines_number().
 */
void lines_read_ahead(struct lines *lines);

/* Whether the block at hand has not been touched yet. */
bool lines_block_is_fresh(const struct lines *lines);

/* The number of the next line. */
size_t lines_number(const struct lines *lines);

/* Passes over the start of the block, which holds this many LFs. */
void lines_skip(struct lines *lines, size_t bytes, size_t newlines);

bool lines_peek(struct lines *lines, struct line *line);
bool lines_next(struct lines *lines, struct line *line);

/* Removes the first line from a block. Returns whether it ended in LF. */
bool line_take(struct span *block, bool may_have_cr, struct line *line);

/* Where reading could resume, once the block is used up. False for a file where it cannot. */
bool lines_bookmark(const struct lines *lines, struct bookmark *bookmark);

const struct losses *lines_losses(const struct lines *lines);

#endif

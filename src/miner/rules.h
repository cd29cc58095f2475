/*
 * rules.h - rule files: how to read one tuner's log. profsift-rules(5) describes the format.
 *
 * A rule file owns everything in it and never changes once parsed, so threads may share it.
 */
#ifndef PROFSIFT_MINER_RULES_H
#define PROFSIFT_MINER_RULES_H

#include "base/text/regex.h"

enum role {
	ROLE_PROBLEM,
	ROLE_CANDIDATE,
	ROLE_FASTEST,
	ROLE_SELECTED,
	ROLE_HOLD,
	ROLE_AMEND,
	ROLE_HEADER,
	ROLE_SAMPLE,
	ROLE_IGNORE,
	ROLE_MATCH,
	ROLE_COUNT,
};

enum rule_flag {
	FLAG_CLOSE = 1 << 0,
	FLAG_UNTIMED = 1 << 1,
	FLAG_STICKY = 1 << 2,
	FLAG_CLAIM = 1 << 3,
	FLAG_RESET = 1 << 4,
	FLAG_ONCE = 1 << 5,
	FLAG_AWAITS = 1 << 6,
	FLAG_CLOSED = 1 << 7,
	FLAG_OPEN = 1 << 8,
};

/* The texts come first. */
enum capture {
	CAPTURE_LABEL,
	CAPTURE_NAME,
	CAPTURE_ID,
	CAPTURE_GROUP,
	CAPTURE_KEY,
	CAPTURE_COLS,
	CAPTURE_UNIT,
	CAPTURE_INDEX,
	CAPTURE_ITER,
	CAPTURE_TIME,
	CAPTURE_TFLOPS,
	CAPTURE_GFLOPS,
	CAPTURE_BAD,
	CAPTURE_SKIP,
	CAPTURE_COUNT,
};

struct capture_group {
	size_t group;
	enum capture capture;
};

struct rule {
	enum role role;
	unsigned flags;
	size_t line;
	char *written; /* the pattern before its macros are expanded */
	struct regex *regex;
	VEC(struct capture_group) groups;
};

/* Which columns under a header rule give a field. */
struct column_rule {
	enum capture capture;
	struct strings headings;
	struct regex *test; /* for bad and skip: true where the cell matches */
};

struct example {
	size_t line;
	char *text;
	char *expected; /* "ROLE | field=value | ..." or "nothing" */
};

struct rule_file {
	char *path; /* NULL for a built-in one */
	char *source;
	char *name, *title, *yields_to;
	double time_scale;    /* ns in its time unit, or 0 */
	bool closes_by_habit; /* once one block closes, an open one is cut off */
	VEC(struct rule) rules;
	VEC(struct column_rule) columns;
	VEC(struct example) examples;
};

/* The name is used unless the file gives one. An error starts with "path:line: ". */
struct rule_file *rule_file_parse(const char *path, const char *name, struct span source,
                                  struct error *err);
struct rule_file *rule_file_read(const char *path, struct error *err);
void rule_file_free(struct rule_file *file);

const char *role_name(enum role role);

/* Appends a line for each example that does not give what it expects. */
void rule_file_check_examples(const struct rule_file *file, struct strings *failures);

/* Appends a rule file that does what a live pattern did. */
void rule_file_draft(struct text *out, const char *name, const struct regex *pattern);

#endif

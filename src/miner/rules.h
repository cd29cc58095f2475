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
	ROLE_RESULT,
	ROLE_UNREAD,
	ROLE_PREAMBLE,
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
	FLAG_BEFORE = 1 << 9,
	FLAG_AFTER = 1 << 10,
	FLAG_LISTED = 1 << 11,
	FLAG_WAKES = 1 << 12,
	FLAG_NUMBERED = 1 << 13,
	FLAG_REPEATS = 1 << 14,
	FLAG_RESULTS = 1 << 15,
	FLAG_COMMA = 1 << 16,
};

/* The texts come first, the commonest of them at the very start. */
enum capture {
	CAPTURE_NAME,
	CAPTURE_KEY,
	CAPTURE_LABEL,
	CAPTURE_DETAIL,
	CAPTURE_ID,
	CAPTURE_GROUP,
	CAPTURE_CONFIG,
	CAPTURE_COLS,
	CAPTURE_VALUE_UNIT,
	CAPTURE_IDENTIFYING, /* the parameters that say which problem or case it is */
	CAPTURE_INCIDENTAL,  /* the other parameters */
	CAPTURE_UNIT,
	CAPTURE_INDEX,
	CAPTURE_ITER,
	CAPTURE_TIME,
	CAPTURE_TFLOPS,
	CAPTURE_GFLOPS,
	CAPTURE_PFLOPS,
	CAPTURE_VALUE,
	CAPTURE_SD,
	CAPTURE_BAD,
	CAPTURE_SKIP,
	CAPTURE_FAILED,
	CAPTURE_COUNT,
};

struct capture_group {
	size_t group;
	enum capture capture;
};

/* A capture whose name means nothing to the engine. */
struct parameter_group {
	size_t group;
	const char *name; /* borrowed from its regex */
};

struct parameter_groups {
	VEC_FIELDS(struct parameter_group);
};

struct rule {
	enum role role;
	unsigned flags;
	size_t line;
	char *written; /* the pattern before its macros are expanded */
	struct regex *regex;
	VEC(struct capture_group) groups;
	struct parameter_groups parameters;
	VEC(struct span) literals; /* its regex's, the longest first: that one rules out most logs */
};

enum column_use {
	COLUMNS_FIRST,      /* the first that has a value gives the capture or the parameter */
	COLUMNS_JOINED,     /* all do, with blanks between */
	COLUMNS_PARAMETERS, /* each is a parameter under its own heading */
	COLUMNS_BEFORE,     /* so is each to the left of the first */
};

/* Which columns under a header rule give a field. */
struct column_rule {
	enum column_use use;
	enum capture capture; /* CAPTURE_COUNT for parameters */
	char *parameter;      /* its name, if it is a single one */
	struct strings headings;
	struct regex *test; /* a cell counts only if it matches */
	size_t test_group;  /* the part of the cell that is wanted, or 0 for all of it */
};

/* Finds parameters in a text that a rule has captured. */
struct extract_rule {
	enum capture from;
	struct regex *regex;
	struct parameter_groups parameters;
	size_t name_group, value_group; /* of a parameter that the log itself names, or 0 */
};

struct example {
	size_t line;
	char *text;
	char *expected; /* "ROLE | field=value | ..." or "nothing" */
};

enum better { BETTER_BY_UNIT, BETTER_HIGHER, BETTER_LOWER };

struct rule_file {
	char *path; /* NULL for a built-in one */
	char *source;
	char *name, *title, *yields_to, *value_unit;
	double time_scale; /* ns in its time unit, or 0 */
	enum better better;
	bool closes_by_habit; /* once one block closes, an open one is cut off */
	bool joins_by_key;    /* a problem's candidates may stand anywhere */
	bool has_results, has_waking_rules;
	struct strings identifying, incidental; /* names of parameters */
	VEC(struct rule) rules;
	VEC(struct column_rule) columns;
	VEC(struct extract_rule) extracts;
	VEC(struct example) examples;
};

/* The name is used unless the file gives one. An error starts with "path:line: ". */
struct rule_file *rule_file_parse(const char *path, const char *name, struct span source,
                                  struct error *err);
struct rule_file *rule_file_read(const char *path, struct error *err);
void rule_file_free(struct rule_file *file);

const char *role_name(enum role role);

/* Some rules count only after another has matched. A file is asleep until one that `wakes` has. */
static inline bool rule_can_come_first(const struct rule *rule, bool asleep)
{
	return asleep ? rule->flags & FLAG_WAKES : !(rule->flags & (FLAG_OPEN | FLAG_CLOSED));
}

/* Which of the two lists a parameter belongs in. `of_problem` is where it was found. */
enum capture rule_file_list_for(const struct rule_file *file, const char *name, bool of_problem);

/* Appends a line for each example that does not give what it expects. */
void rule_file_check_examples(const struct rule_file *file, struct strings *failures);

/* Appends a rule file that does what a live pattern did. */
void rule_file_draft(struct text *out, const char *name, const struct regex *pattern);

#endif

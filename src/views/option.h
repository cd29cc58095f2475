/*
 * option.h - the options that change what a view's table holds.
 *
 * An option is defined once, beside the views that list it. Parsing, checking, copying, help, the
 * completions, the screen's prompts and an export's command all walk those lists.
 */
#ifndef PROFSIFT_VIEWS_OPTION_H
#define PROFSIFT_VIEWS_OPTION_H

#include "base/error.h"
#include "base/text/text.h"
#include "base/vec.h"

enum option_type {
	OPTION_SWITCH,
	OPTION_TEXT,
	OPTION_PATTERN,
	OPTION_CHOICE, /* its number is the index in `choices`; the first is the default */
	OPTION_COUNT,  /* a whole number above zero */
	OPTION_INDEX,  /* a whole number from zero */
	OPTION_TIME,   /* its number is in ns */
	OPTION_PERCENT,
};

enum option_flag {
	OPTION_REPEATS = 1 << 0,  /* each use adds a value */
	OPTION_FILTER = 1 << 1,   /* it chooses events: links carry it on, and all panes share it */
	OPTION_INTERNAL = 1 << 2, /* no flag: only a link or the screen sets it */
	OPTION_NOT_IN_DIFF = 1 << 3,
	OPTION_ONLY_IN_DIFF = 1 << 4,
};

struct option_values;
struct scope;

/* Values to choose from, each with a few words about it. */
struct suggestions {
	struct strings values, details;
};

struct view_option {
	const char *name;     /* the flag, without its dashes */
	const char *argument; /* as help shows it; NULL for a switch */
	const char *help;
	const char *heading; /* in --help; NULL puts it under "For one view", after that view's name */
	enum option_type type;
	unsigned flags;
	unsigned needs;             /* of enum need, beyond those of the view */
	const char *const *choices; /* a NULL ends them */
	const char *noun;           /* what a choice is called in a message, as "grouping" */
	const char *where;          /* an internal option is spelled as a condition on this column */
	const char *prompt; /* the screen's `a` key asks for a view's first option that has one */
	/* Each may be NULL. check() sees the values with the new one among them. */
	bool (*check)(const struct option_values *values, struct error *err);
	void (*suggest)(const struct scope *scope, struct suggestions *suggestions);
	/* Makes `show` print a document in place of the table. */
	bool (*write)(const struct scope *scope, struct text *out, struct strings *remarks,
	              struct error *err);
};

/* For a view's list of options. */
#define OPTION_LIST(...) ((const struct view_option *const[]){__VA_ARGS__, NULL})

struct option_value {
	const struct view_option *option;
	char *text; /* as a command line gives it; "" for a switch */
	long double number;
};

/* The options that were given. It owns its texts; a zeroed one has none. */
struct option_values {
	VEC_FIELDS(struct option_value);
};

/* Parses, checks and stores a value. NULL removes the option. A failure changes nothing. */
bool option_parse(struct option_values *values, const struct view_option *option, const char *text,
                  struct error *err);

/* The same for a value that the program made, and so knows to be good. */
void option_set(struct option_values *values, const struct view_option *option, const char *text);
void option_set_number(struct option_values *values, const struct view_option *option,
                       int64_t number);

bool option_given(const struct option_values *values, const struct view_option *option);

/* The last value given, or else NULL or `otherwise`. */
const char *option_text(const struct option_values *values, const struct view_option *option);
long double option_number(const struct option_values *values, const struct view_option *option,
                          long double otherwise);

/* Whether a list, which may be NULL, has the option. */
bool option_is_listed(const struct view_option *const *list, const struct view_option *option);

/* Adds the values that have all these flags, in place of those of the same options. */
void options_merge(struct option_values *to, const struct option_values *from, unsigned flags);
void options_free(struct option_values *values);

/* Appends the flags that give the listed options these values. */
void options_to_argv(const struct option_values *values, const struct view_option *const *list,
                     struct strings *words);

/* Reads a flag's value as a whole number from 1 up to limit. */
bool parse_positive(const char *flag, const char *value, int64_t limit, int64_t *number,
                    struct error *err);

/* Fails unless the text is a valid pattern. */
bool check_pattern(const char *text, struct error *err);

void suggestions_free(struct suggestions *suggestions);

#endif

/*
 * regex.h - PCRE2 patterns, matched as bytes so that bad UTF-8 in a log costs nothing.
 *
 * A compiled regex may be shared between threads. A matcher holds one thread's scratch space and
 * the captures of its last match, which borrow the subject.
 */
#ifndef PROFSIFT_BASE_TEXT_REGEX_H
#define PROFSIFT_BASE_TEXT_REGEX_H

#include "base/error.h"
#include "base/text/text.h"
#include "base/vec.h"

struct regex;
struct matcher;

enum regex_case {
	REGEX_EXACT_CASE,
	REGEX_SMART_CASE, /* ignores case unless the pattern has a capital letter */
};

enum match {
	MATCH_NO,
	MATCH_YES,
	MATCH_GAVE_UP, /* PCRE2 reached a limit, so the answer is unknown */
};

/* NULL on a bad pattern. The error has three lines: the cause, the pattern, a caret. */
struct regex *regex_compile(const char *pattern, enum regex_case casing, struct error *err);
void regex_free(struct regex *regex);

const char *regex_pattern(const struct regex *regex);

/* Groups count from 1. The name is NULL for an unnamed one. */
size_t regex_group_count(const struct regex *regex);
const char *regex_group_name(const struct regex *regex, size_t group);

/* Literals that every match contains. There may be none. */
const struct strings *regex_literals(const struct regex *regex);

/* Appends a pattern that matches just this text. */
void regex_quote(struct text *pattern, struct span text);

struct matcher *matcher_new(void);
void matcher_free(struct matcher *matcher);
enum match matcher_run(struct matcher *matcher, const struct regex *regex, struct span subject);

/* Group 0 is the whole match. A group that took no part has NULL data. */
struct span matcher_group(const struct matcher *matcher, size_t group);

/* The same for a loop over many groups, without a call for each. */
struct captures {
	const char *subject;
	const size_t *offsets; /* of each group's start and end; SIZE_MAX if it took no part */
	size_t count;
};

struct captures matcher_captures(const struct matcher *matcher);

static inline struct span captures_group(struct captures captures, size_t group)
{
	const size_t *pair = captures.offsets + 2 * group;
	if (group >= captures.count || pair[0] == SIZE_MAX || pair[1] < pair[0])
		return span_at(NULL, 0);
	return span_at(captures.subject + pair[0], pair[1] - pair[0]);
}

/* Sets err to say that the pattern met PCRE2's limits, and returns false. */
bool regex_fail_limit(const struct regex *regex, struct error *err);

#endif

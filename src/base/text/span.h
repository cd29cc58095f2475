/*
 * span.h - a borrowed stretch of bytes with no terminator.
 *
 * Case is folded for ASCII only, whatever the locale.
 */
#ifndef PROFSIFT_BASE_TEXT_SPAN_H
#define PROFSIFT_BASE_TEXT_SPAN_H

#include <string.h>

#include "base/mem.h"

struct span {
	const char *data;
	size_t len;
};

#define NOT_FOUND SIZE_MAX

/* For printf's "%.*s". */
#define SPAN_ARG(span) (int)(span).len, (span).data ? (span).data : ""

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline char to_lower(char c)
{
	return (char)(is_upper(c) ? c + ('a' - 'A') : c);
}

static inline bool is_letter(char c)
{
	return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_alnum(char c)
{
	return is_letter(c) || is_digit(c);
}

static inline bool is_word(char c)
{
	return is_alnum(c) || c == '_';
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_one_of(char c, const char *set)
{
	while (*set && *set != c)
		set++;
	return *set;
}

static inline struct span span_at(const char *data, size_t len)
{
	return (struct span){.data = data, .len = len};
}

/* NULL gives the empty span. */
static inline struct span span_of(const char *text)
{
	return text ? span_at(text, strlen(text)) : span_at("", 0);
}

static inline struct span span_between(const char *from, const char *to)
{
	return span_at(from, (size_t)(to - from));
}

static inline const char *span_end(struct span span)
{
	return span.data + span.len;
}

/* The first len bytes, or all there are. */
static inline struct span span_head(struct span span, size_t len)
{
	return span_at(span.data, MIN(len, span.len));
}

/* What follows the first len bytes. */
static inline struct span span_after(struct span span, size_t len)
{
	if (len < span.len)
		return span_at(span.data + len, span.len - len);
	return span_at(span.len ? span_end(span) : span.data, 0);
}

/* The first and last byte, or NUL. */
static inline char span_first(struct span span)
{
	return (char)(span.len ? span.data[0] : '\0');
}

static inline char span_last(struct span span)
{
	return (char)(span.len ? span.data[span.len - 1] : '\0');
}

static inline bool span_equal(struct span a, struct span b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static inline bool span_is(struct span span, const char *text)
{
	return span_equal(span, span_of(text));
}

static inline bool span_starts(struct span span, const char *prefix)
{
	size_t len = strlen(prefix);
	return span.len >= len && (len == 0 || memcmp(span.data, prefix, len) == 0);
}

static inline bool span_ends(struct span span, const char *suffix)
{
	size_t len = strlen(suffix);
	return span.len >= len && span_is(span_after(span, span.len - len), suffix);
}

static inline struct span span_trim(struct span span)
{
	while (span.len && is_blank(span.data[span.len - 1]))
		span.len--;
	while (span.len && is_blank(span.data[0]))
		span = span_at(span.data + 1, span.len - 1);
	return span;
}

bool span_is_caseless(struct span span, const char *text);
bool span_starts_caseless(struct span span, const char *prefix);

/* Offsets, or NOT_FOUND. */
size_t span_find(struct span span, const char *text);
size_t span_find_last(struct span span, const char *text);
size_t span_find_caseless(struct span span, const char *text);
bool span_contains(struct span span, const char *text);

/* Each removes what it looks for, and says whether it was there. */
static inline bool span_skip(struct span *span, const char *prefix)
{
	if (!span_starts(*span, prefix))
		return false;
	*span = span_after(*span, strlen(prefix));
	return true;
}

static inline bool span_chop(struct span *span, const char *suffix)
{
	if (!span_ends(*span, suffix))
		return false;
	span->len -= strlen(suffix);
	return true;
}

/* Each removes a leading part of *rest and returns it. The separator is dropped too. */
struct span span_take_until(struct span *rest, const char *separator);
struct span span_take_word(struct span *rest);

static inline struct span span_take_while(struct span *rest, bool (*belongs)(char c))
{
	struct span taken = span_head(*rest, 0);
	while (taken.len < rest->len && belongs(rest->data[taken.len]))
		taken.len++;
	*rest = span_after(*rest, taken.len);
	return taken;
}

/* Removes and returns the last blank-separated word. */
struct span span_take_last_word(struct span *rest);

bool span_all_digits(struct span span);
size_t span_count(struct span span, char c);
uint64_t span_hash(struct span span);

/* A terminated copy that the caller frees. */
char *span_dup(struct span span) NEVER_NULL;

/* Like strcmp, but runs of digits compare as numbers, so that report2 precedes report10. */
int natural_compare(const char *a, const char *b);

/* Equality in which NULL equals only NULL. */
bool same_string(const char *a, const char *b);

size_t count_newlines(struct span text);

#endif

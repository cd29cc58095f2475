/*
 * text.h - a string under construction.
 *
 * A zeroed text is empty. It owns its bytes until text_take() or text_free().
 */
#ifndef PROFSIFT_BASE_TEXT_TEXT_H
#define PROFSIFT_BASE_TEXT_TEXT_H

#include "base/text/span.h"

struct text {
	char *data;
	size_t len;
	size_t capacity;
};

void text_add_span(struct text *text, struct span span);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char c);
void text_addf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_repeat(struct text *text, const char *string, int times);

/* Appends the separator unless the text is still empty. */
void text_separate(struct text *text, const char *separator);

/* Appends a word so that a POSIX shell reads it back unchanged. */
void text_add_shell_word(struct text *text, const char *word);

void text_truncate(struct text *text, size_t len);
void text_set(struct text *text, struct span span);

/* Both last until the text changes. */
const char *text_str(const struct text *text) NEVER_NULL;
struct span text_span(const struct text *text);

/* Hands the string to the caller and leaves the text empty. */
char *text_take(struct text *text) NEVER_NULL;
void text_free(struct text *text);

/* "s" unless count is 1. */
const char *plural(size_t count);

#endif

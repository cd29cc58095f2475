/*
 * error.h - why something failed, in words for the user.
 *
 * The caller supplies a zeroed error and releases it with error_clear().
 */
#ifndef PROFSIFT_BASE_ERROR_H
#define PROFSIFT_BASE_ERROR_H

#include "base/mem.h"

struct error {
	char *message;
};

/* Replaces the message, which the new one may quote. */
void error_set(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message and evaluates to false: `return fail(err, ...)`. */
#define fail(err, ...) (error_set(err, __VA_ARGS__), false)

void error_clear(struct error *err);

#endif

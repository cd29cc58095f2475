/*
 * error.h - why something failed: in words for the user, and as a code for the caller.
 *
 * The caller supplies a zeroed error and releases it with error_clear().
 */
#ifndef PROFSIFT_BASE_ERROR_H
#define PROFSIFT_BASE_ERROR_H

#include "base/mem.h"

enum error_code {
	ERROR_OTHER,
	ERROR_CANCELLED,
	ERROR_NO_DATA,      /* nothing is wrong, but the files hold no rows of that kind */
	ERROR_NEEDS_OPTION, /* `option` would mend it, and the message ends in advice that has its flag
	                     */
	ERROR_UNABLE,       /* the files lack what `option` needs; the message begins with its flag */
};

struct error {
	char *message;
	enum error_code code;
	const char *option; /* static, and without its dashes; may be NULL */
	size_t advice_len;  /* the message's last bytes, which only make sense on a command line */
};

/* Replaces the message, which the new one may quote, and resets the code. */
void error_set(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message and evaluates to false: `return fail(err, ...)`. */
#define fail(err, ...) (error_set(err, __VA_ARGS__), false)

/* The same with a code. */
#define fail_as(err, why, ...) (error_set(err, __VA_ARGS__), (err)->code = (why), false)

/* Appends "; " and advice to give this option, and makes the code ERROR_NEEDS_OPTION. */
void error_advise(struct error *err, const char *option, const char *format, ...) PRINTF_LIKE(3, 4);

void error_clear(struct error *err);

#endif

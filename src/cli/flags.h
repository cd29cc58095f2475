/*
 * flags.h - all the flags of a command, its own and its views', in one list.
 */
#ifndef PROFSIFT_CLI_FLAGS_H
#define PROFSIFT_CLI_FLAGS_H

#include "cli/command.h"

struct flag {
	struct option_spec spec;
	const char *heading;
	const struct view_option *of_view; /* NULL for a command's own */
	const char *view_name;             /* if only one view takes it */
};

struct flags {
	VEC_FIELDS(struct flag);
};

/* In the order of the command's groups. Free the result with vec_free(). */
struct flags command_flags(const struct command *command);

/* By its name without dashes, or by its letter unless that is NUL. NULL if there is none. */
const struct flag *flags_find(const struct flags *flags, struct span name, char letter);

/* Records the flag in the invocation, and stores its value. */
bool flag_apply(const struct flag *flag, struct invocation *invocation, const char *value,
                struct error *err);

#endif

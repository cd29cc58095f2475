/*
 * names.h - the names that all reports share, each stored once, so that they compare by address.
 *
 * The pool owns everything that it returns, until names_free(). Any thread may use it.
 */
#ifndef PROFSIFT_NAMES_NAMES_H
#define PROFSIFT_NAMES_NAMES_H

#include "base/text/span.h"

enum name_class { NAME_KERNEL, NAME_COPY, NAME_RANGE, NAME_PLAIN, NAME_CLASSES };

struct name {
	const char *text; /* as the file has it, but demangled and in valid UTF-8 */
	const char *key;  /* the same address for every spelling of one thing */
};

/* A metric as one file describes it. Only the name is never empty. */
struct metric {
	const char *name;
	const char *label;
	const char *section;
	const char *unit; /* a base unit */
};

/* Whether a metric has this name or label, and this unit unless that is NULL. */
bool metric_is(const struct metric *metric, const char *name, const char *unit);

struct names;

struct names *names_new(void);
void names_free(struct names *names);

const struct name *names_intern(struct names *names, enum name_class class,
                                struct span text) NEVER_NULL;

/* Any other shared string, in valid UTF-8. The empty string gives NULL. */
const char *names_string(struct names *names, struct span text);

const struct metric *names_metric(struct names *names, struct span name, struct span label,
                                  struct span section, struct span unit) NEVER_NULL;

#endif

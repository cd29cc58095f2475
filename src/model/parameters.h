/*
 * parameters.h - a list of named values in one string, such as the sizes of a problem.
 *
 * It is "name=value" items with tabs between them, so it can be interned, compared and stored like
 * any text. Digests hold it. A name is letters, digits and underscores, and comes once.
 */
#ifndef PROFSIFT_MODEL_PARAMETERS_H
#define PROFSIFT_MODEL_PARAMETERS_H

#include "base/text/text.h"

struct parameter {
	struct span name, value;
};

/* Removes the first item from a list. False at its end. */
bool parameters_next(struct span *list, struct parameter *parameter);

/* The value of that name, or an empty span. */
struct span parameters_find(struct span list, struct span name);

/* These leave out empty values, and names that the list has. "Array Size" becomes "Array_Size". */
void parameters_add(struct text *list, struct span name, struct span value);
void parameters_add_all(struct text *list, struct span more);

/* Adds what free text says as "k=v", "k: v", "k:1", "-k v" or "--k=v". */
void parameters_add_pairs(struct text *list, struct span text);

/* Appends the list as people read it: "m=64 n=32". */
void parameters_describe(struct text *out, struct span list);

#endif

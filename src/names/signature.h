/*
 * signature.h - the anatomy of a kernel's name, and its spelling made independent of the tool.
 */
#ifndef PROFSIFT_NAMES_SIGNATURE_H
#define PROFSIFT_NAMES_SIGNATURE_H

#include "base/text/text.h"

/* Pieces of "void scope::base<arguments>(parameters)". Any of them may be empty. */
struct signature {
	struct span scope;
	struct span base;
	struct span arguments;  /* with the brackets */
	struct span parameters; /* and whatever else follows */
};

/* Works on names that are cut off, too. A name with no such structure is all base. */
struct signature signature_parse(struct span name);

/* Appends a form in which "<(int)4, const float *>" and "<4, float const*>" are equal. */
void signature_key(struct text *key, struct span name);

/* The same without namespaces or parameters, which some tools drop when they print. */
void signature_loose_key(struct text *key, struct span name);

/* Whether the tool that printed this name cut it short. */
bool signature_is_cut(struct span name);

#endif

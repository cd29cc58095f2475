/*
 * prefix_learn.h - the prefix of a table's lines, found from the table itself.
 *
 * A header and its rows have nothing in common. So whatever they do share at their start was put
 * there by something else.
 */
#ifndef PROFSIFT_INPUT_TEXT_PREFIX_LEARN_H
#define PROFSIFT_INPUT_TEXT_PREFIX_LEARN_H

#include "input/text/prefix_shape.h"

/* So many lines after a header are enough to find its prefix. */
enum { PREFIX_WITNESSES = 64 };

struct sample_line {
	struct span text;
	bool opens; /* a table */
};

struct sample_lines {
	VEC_FIELDS(struct sample_line);
	bool (*opens)(struct span text); /* which an opener must still do without its prefix */
};

/* The length of the prefix that the opening line at this index shares with those after it, or 0. */
size_t prefix_shared(const struct sample_lines *lines, size_t opener);

/* Learns that prefix, or more about who prints it. Returns whether the shapes have changed. */
bool prefix_learn(struct prefix_shapes *shapes, const struct sample_lines *lines, size_t opener);

#endif

/*
 * prefix_shape.h - a prefix that nobody has listed, learnt from the lines that carry it.
 *
 * A table's header and its rows have nothing in common, and neither have a tuner's problem and its
 * results. So whatever they do share at their start was put there by something else. Its shape is
 * its words and punctuation, and it then fits other lines whose numbers or names differ.
 */
#ifndef PROFSIFT_INPUT_TEXT_PREFIX_SHAPE_H
#define PROFSIFT_INPUT_TEXT_PREFIX_SHAPE_H

#include "base/text/text.h"
#include "base/vec.h"

/* So many lines after a header are enough to find its prefix. */
enum { PREFIX_WITNESSES = 64 };

struct prefix_shape {
	char *example;
	uint32_t rank_words; /* a bit for each word that says who printed the line */
	bool any_words;      /* if not, only its numbers may differ */
	bool adds_no_blank;  /* so a blank after it is the line's own */
};

/* It owns the shapes. */
struct prefix_shapes {
	VEC_FIELDS(struct prefix_shape);
};

struct sample_line {
	struct span text;
	bool opens; /* a table or a problem */
};

struct sample_lines {
	VEC_FIELDS(struct sample_line);
	bool (*opens)(
		struct span text); /* if not NULL, an opener must still do so without its prefix */
};

/* The length of the prefix that the opening line at this index shares with those after it, or 0. */
size_t prefix_shared(const struct sample_lines *lines, size_t opener);

enum rank_proof {
	RANKS_OF_TABLES,   /* a word names a rank if its values take turns, or each opens a table */
	RANKS_OF_PROBLEMS, /* both must hold: a logger's own words differ from message to message */
};

/* Learns that prefix, or more about who prints it. Returns whether the shapes have changed. */
bool prefix_shapes_learn(struct prefix_shapes *shapes, const struct sample_lines *lines,
                         size_t opener, enum rank_proof proof);

/*
 * Removes the longest prefix that has one of the shapes, and appends the words that say who printed
 * the line to rank, as in "node2/4711". Returns the shape's index, or NOT_FOUND.
 */
size_t prefix_shapes_strip(const struct prefix_shapes *shapes, struct span *line,
                           struct text *rank);

void prefix_shapes_free(struct prefix_shapes *shapes);

#endif

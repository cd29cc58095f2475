/*
 * prefix_shape.h - a prefix that nobody has listed, known from one example.
 *
 * Its shape is its words and punctuation. It fits other lines whose numbers or names differ.
 */
#ifndef PROFSIFT_INPUT_TEXT_PREFIX_SHAPE_H
#define PROFSIFT_INPUT_TEXT_PREFIX_SHAPE_H

#include "base/text/text.h"
#include "base/vec.h"

enum { LONGEST_PREFIX = 256, PREFIX_WORDS = 32 };

/* A prefix ends in one of these, or before a blank. */
#define PREFIX_SEPARATORS ":|>])#+*"

/* A word or one punctuation mark, after any blanks. A time of day is one word. */
struct span prefix_take_token(struct span *rest);

/* Whether two words differ only in their numbers. */
bool prefix_words_are_alike(struct span a, struct span b);

/* Writers' clocks need not agree, so a time can come back as a rank does, and yet is none. */
bool prefix_word_is_clock(struct span word);

/* Where an example was found at the start of a line. The words borrow from that. */
struct prefix_fit {
	size_t len;
	struct span words[PREFIX_WORDS];
	size_t word_count; /* after a failure, of those that did fit */
};

bool prefix_fit(struct span example, bool any_words, struct span line, struct prefix_fit *fit);

/* Whether its punctuation alone is enough to know it by. */
bool prefix_is_marked(struct span example);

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

/* Takes over a shape, or adds what it knows to an equal one. Returns whether that is news. */
bool prefix_shapes_add(struct prefix_shapes *shapes, struct prefix_shape found);

/*
 * Removes the longest prefix that has one of the shapes, and appends the words that say who printed
 * the line to rank, as in "node2/4711". Returns the shape's index, or NOT_FOUND.
 */
size_t prefix_shapes_strip(const struct prefix_shapes *shapes, struct span *line,
                           struct text *rank);

void prefix_shapes_free(struct prefix_shapes *shapes);

#endif

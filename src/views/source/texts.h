/*
 * texts.h - the lines of source files: as a report has imported them, or from the user's folders.
 *
 * A report is untrusted, so a path in it only chooses among the files inside those folders.
 */
#ifndef PROFSIFT_VIEWS_SOURCE_TEXTS_H
#define PROFSIFT_VIEWS_SOURCE_TEXTS_H

#include "views/source/source.h"

struct source_text {
	VEC(struct span) lines; /* none if the text is not to be had */
	char *found;            /* the file that was read, or NULL */
	struct text content;    /* of that */
};

/* A zeroed one is empty. */
struct source_texts {
	struct idmap ids;
	VEC(struct source_text *) texts;
};

/* A file of the table's current kernel. It lasts until source_texts_free(). */
const struct source_text *source_text_of(struct source_texts *texts, const struct code_table *code,
                                         const char *path) NEVER_NULL;

/* A line's text with its indentation, or nothing. Remarks on how to get what is missing. */
struct span source_line_text(struct source_texts *texts, const struct code_table *code,
                             const struct source_line *line);

void source_texts_free(struct source_texts *texts);

#endif

/*
 * config_lines.h - the lines of a file that people write: rules, categories, benchmark options.
 */
#ifndef PROFSIFT_BASE_TEXT_CONFIG_LINES_H
#define PROFSIFT_BASE_TEXT_CONFIG_LINES_H

#include "base/text/span.h"

/* Set `rest` to the whole file, which it borrows, and zero the number. */
struct config_lines {
	struct span rest;
	size_t number; /* of the last line taken */
};

/* Passes over empty lines and # comments. A line keeps its blanks, but not a CR or a BOM. */
bool config_lines_next(struct config_lines *lines, struct span *line);

#endif

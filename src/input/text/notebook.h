/*
 * notebook.h - a program's output inside JSON strings, as Jupyter and Docker store it.
 */
#ifndef PROFSIFT_INPUT_TEXT_NOTEBOOK_H
#define PROFSIFT_INPUT_TEXT_NOTEBOOK_H

#include "base/text/span.h"

/* Judges a file by its first bytes. */
bool is_notebook(struct span head);

/*
 * Replaces whole lines by the output that they hold, in place, and returns the new length. Every
 * LF stays, so lines keep their numbers; a bare CR parts several that were stored on one.
 */
size_t notebook_unwrap(char *text, size_t len);

#endif

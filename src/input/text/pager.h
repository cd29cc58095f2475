/*
 * pager.h - any part of a large text file by line number, with little of it in memory.
 */
#ifndef PROFSIFT_INPUT_TEXT_PAGER_H
#define PROFSIFT_INPUT_TEXT_PAGER_H

#include "base/text/regex.h"
#include "input/text/lines.h"

struct pager;

struct pager *pager_open(const char *path, struct error *err);
void pager_close(struct pager *pager);

/* The line with this number, from 1, or NULL past the end. It lasts until the next call. */
const char *pager_line(struct pager *pager, size_t number);

/* Reads as far as a line, so that those around it come quickly. Past the end, gives the last. */
size_t pager_reach(struct pager *pager, size_t number, struct progress *progress);

/* The nearest matching line after or before `from`, going round the ends, or 0. */
size_t pager_search(struct pager *pager, const struct regex *regex, size_t from, bool forward,
                    struct progress *progress);

#endif

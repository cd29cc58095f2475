/*
 * column_words.h - what a column is called where there is room for words.
 */
#ifndef PROFSIFT_VIEWS_DISPLAY_COLUMN_WORDS_H
#define PROFSIFT_VIEWS_DISPLAY_COLUMN_WORDS_H

#include "table/table.h"

/* Its title, unless that is cut short to fit a table or leans on its neighbours. It is borrowed. */
const char *column_words(const struct column_spec *spec);

#endif

/*
 * html.h - the frame of an HTML page that needs no network and no script.
 */
#ifndef PROFSIFT_OUTPUT_HTML_H
#define PROFSIFT_OUTPUT_HTML_H

#include "base/text/text.h"

void html_begin_page(struct text *out, const char *title);
void html_end_page(struct text *out);

/* Appends an element that holds only text. The class may be NULL. */
void html_add_element(struct text *out, const char *tag, const char *class, const char *text);

#endif

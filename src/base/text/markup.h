/*
 * markup.h - untrusted text that stays text in HTML, SVG and Markdown.
 *
 * Control characters and bytes that are not UTF-8 are replaced.
 */
#ifndef PROFSIFT_BASE_TEXT_MARKUP_H
#define PROFSIFT_BASE_TEXT_MARKUP_H

#include "base/text/text.h"

/* For an element's content, or an attribute in double quotes. */
void html_add_text(struct text *out, struct span text);

/* For the inside of a line or of a table's cell. */
void markdown_add_text(struct text *out, struct span text);

#endif

/*
 * clean.h - what editors and terminals add to text, taken out again.
 */
#ifndef PROFSIFT_INPUT_TEXT_CLEAN_H
#define PROFSIFT_INPUT_TEXT_CLEAN_H

#include "base/text/text.h"

enum encoding { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE, ENCODING_BINARY };

/* Judges a file by its first bytes, and removes their byte order mark. UTF-16 needs one. */
enum encoding encoding_detect(struct span *head);

/* Converts to UTF-8, and leaves an odd last byte in *units. A surrogate becomes U+FFFD. */
void utf16_decode(struct text *out, struct span *units, enum encoding encoding);

/*
 * Removes ANSI sequences, NUL bytes, byte order marks and the CR of each CRLF, in place.
 * The no-break spaces of text copied from a web page become blanks. Returns the new length.
 * A bare CR stays, and sets *has_cr.
 */
size_t clean_text(char *text, size_t len, bool *has_cr);

#endif

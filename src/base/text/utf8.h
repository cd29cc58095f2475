/*
 * utf8.h - untrusted text made fit for a terminal, and measured in its columns.
 *
 * The program composes everything in UTF-8. Without a UTF-8 locale, each character is shown as one
 * ASCII stand-in, so layouts hold either way.
 */
#ifndef PROFSIFT_BASE_TEXT_UTF8_H
#define PROFSIFT_BASE_TEXT_UTF8_H

#include "base/text/text.h"
#include "base/vec.h"

#define ELLIPSIS "…"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { REPLACEMENT_CHARACTER = 0xfffd, BRAILLE_BLANK = 0x2800 };

/* Takes the character set from the environment. Call once, before any thread starts. */
void utf8_setup_locale(void);

/* Removes one character from text, which must not be empty. A stray byte gives U+FFFD. */
uint32_t utf8_take(struct span *text);
void utf8_put(struct text *out, uint32_t character);
bool utf8_is_ascii(struct span text);

/* Appends text with U+FFFD for each byte that is not UTF-8. */
void utf8_add_valid(struct text *out, struct span text);

/* Appends valid UTF-8 in which control characters are replaced. */
void utf8_add_printable(struct text *out, struct span text);

/* The same, reduced to ASCII if the locale cannot show more. */
void utf8_add_displayable(struct text *out, struct span text);

/* Writes text to standard error in the same way, apart from its line ends. */
void utf8_print_message(struct span text);

char utf8_ascii_stand_in(uint32_t character);

int utf8_width(struct span text);

/* The longest start or end of text that takes at most width columns. */
struct span utf8_head(struct span text, int width);
struct span utf8_tail(struct span text, int width);

enum cut { CUT_END, CUT_MIDDLE, CUT_START };

/* Appends at most width columns, with an ellipsis where something is left out. */
void utf8_add_fitted(struct text *out, struct span text, int width, enum cut cut);

/* Removes the mark with which a tool ends what it has cut short. False if there is none. */
bool utf8_chop_ellipsis(struct span *text);

/* Appends text to lines in pieces of at most width columns, broken after a blank if one is near. */
void utf8_wrap(struct strings *lines, struct span text, int width);

#endif

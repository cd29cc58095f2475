/*
 * terminal.h - taking over the terminal, reading keys from it, and giving it back.
 */
#ifndef PROFSIFT_TUI_TERM_TERMINAL_H
#define PROFSIFT_TUI_TERM_TERMINAL_H

#include <stdio.h>

#include "base/error.h"
#include "base/text/span.h"

#define CONTROL(letter) ((letter)&0x1f)

/* Any other key is its character. */
enum key_code {
	PRESS_NONE = 0, /* the time ran out, or the other descriptor has something to read */
	PRESS_TAB = '\t',
	PRESS_ENTER = '\n',
	PRESS_ESCAPE = 0x1b,
	PRESS_BACKSPACE = 0x7f,
	PRESS_UP = 0x110000,
	PRESS_DOWN,
	PRESS_LEFT,
	PRESS_RIGHT,
	PRESS_PAGE_UP,
	PRESS_PAGE_DOWN,
	PRESS_HOME,
	PRESS_END,
	PRESS_DELETE,
	PRESS_BACK_TAB,
	PRESS_RESIZE,
	PRESS_GONE, /* a signal asked us to stop, or the terminal has vanished */
};

struct terminal {
	void *screen;
	void *keyboard; /* a pad, since reading from a window would show what is drawn on it */
	FILE *input;
	bool asked_if_idle;
};

/* Keys come from the controlling terminal if standard input carries data. */
bool terminal_open(struct terminal *terminal, struct error *err);
void terminal_close(struct terminal *terminal);

/* Waits for a key. A negative timeout is none, and so is a negative descriptor. */
int terminal_key(struct terminal *terminal, int timeout_ms, int other_fd);

/*
 * The same, once every earlier key has been handled and drawn. A script can wait for this moment:
 * it sends "ESC [ 999 ~", which no keyboard does, and the window's title becomes "idle".
 */
int terminal_key_when_idle(struct terminal *terminal, int timeout_ms);

/* Redraws on ^L and suspends on ^Z, which work everywhere. Returns false for any other key. */
bool terminal_obey(int key);

/* Puts text on the clipboard of the user's own machine, with OSC 52. */
void terminal_copy(struct span text);

#endif

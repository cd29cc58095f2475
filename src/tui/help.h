/*
 * help.h - the help page and the line of hints, both written from the bindings.
 *
 * A widget, and before it the view that it shows, lists the keys to offer, the most useful first
 * and parted by "|": "Enter log|s|&". A bare key takes its meaning from its binding, and an empty
 * place stands for the key "|" itself.
 */
#ifndef PROFSIFT_TUI_HELP_H
#define PROFSIFT_TUI_HELP_H

#include "tui/app.h"

void act_help(struct app *app);

/* The hints that fit, then the ways to help and out. */
void draw_hints(const struct app *app, struct draw_pos pos);

#endif

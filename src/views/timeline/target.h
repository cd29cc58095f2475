/*
 * target.h - a row of another table, carried by a link's options, and found on a timeline.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_TARGET_H
#define PROFSIFT_VIEWS_TIMELINE_TARGET_H

#include "views/timeline/browser.h"

/* Each value is one cell, as "column=text". */
extern const struct view_option target_option;

/* Makes a new browser open on the scope's target, if it has one. */
void browser_find_target(struct browser *browser, const struct scope *scope);

#endif

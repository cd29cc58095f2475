/*
 * headline.h - the lines above the Overview's panes: the step, the split of the GPU's time, and the
 * top finding. They are worked out while no key is pending, so the panes never wait for them.
 */
#ifndef PROFSIFT_TUI_WIDGETS_HEADLINE_H
#define PROFSIFT_TUI_WIDGETS_HEADLINE_H

#include "tui/widgets/widget.h"

/* It follows the sets and event filters of a pane, which must outlive it. */
struct widget *headline_new(const struct pane *pane, const struct view *overview,
                            const struct view *findings);

/* How many lines it has to show: none until it is worked out. */
int headline_height(const struct widget *widget, int width);

#endif

/*
 * chart.h - a widget that draws its pane's rows as the chart that `plot` would write.
 */
#ifndef PROFSIFT_TUI_WIDGETS_CHART_H
#define PROFSIFT_TUI_WIDGETS_CHART_H

#include "tui/widgets/widget.h"

extern const struct widget_type chart_widget;

/* A chart of the same rows as a pane's. The column may be NULL, for the table's main measure. */
struct widget *chart_widget_new(const struct pane *from, const char *column);

#endif

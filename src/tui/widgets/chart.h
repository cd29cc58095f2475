/*
 * chart.h - a widget that draws a chart in character cells.
 */
#ifndef PROFSIFT_TUI_WIDGETS_CHART_H
#define PROFSIFT_TUI_WIDGETS_CHART_H

#include "chart/chart.h"
#include "tui/widgets/widget.h"

struct widget *chart_widget_new(const char *title, const struct chart *chart);

#endif

/*
 * source.h - a widget for source files, with each line's share of the samples in the margin.
 */
#ifndef PROFSIFT_TUI_WIDGETS_SOURCE_H
#define PROFSIFT_TUI_WIDGETS_SOURCE_H

#include "tui/widgets/widget.h"

extern const struct widget_type source_widget;

#endif

/*
 * plot_layout.h - which of a table's columns name a chart's categories and its series.
 */
#ifndef PROFSIFT_CHART_PLOT_LAYOUT_H
#define PROFSIFT_CHART_PLOT_LAYOUT_H

#include "chart/chart.h"
#include "table/table.h"

enum { LABEL_COLUMNS = 5 };

struct layout {
	const char *sign; /* the column by which a table is known */
	bool must_vary;
	bool summarised; /* the table's summary says more than the chart shows */
	enum chart_kind kind;
	const char *categories[LABEL_COLUMNS], *series[LABEL_COLUMNS];
	/* A second column that is drawn beside the default one, and what the legend calls the two. */
	const char *companion, *legend[2];
};

/* The layout is static. */
const struct layout *layout_of(const struct table *table);

/* Appends those of the named columns that vary, or else one that is filled. */
void layout_columns(const struct table *table, const char *const *names, struct indexes *columns);

#endif

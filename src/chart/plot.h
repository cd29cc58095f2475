/*
 * plot.h - the chart that suits one column of a selection.
 */
#ifndef PROFSIFT_CHART_PLOT_H
#define PROFSIFT_CHART_PLOT_H

#include "chart/chart.h"
#include "table/selection.h"

/* A clause of the subtitle, for a renderer that draws no error bars to leave out. */
#define ERROR_BARS_CLAUSE "Error bars: one standard deviation"

/* It borrows all that it points to. What is left zero is as suits the table. */
struct plot_options {
	const char *column; /* of the values */
	const char *kind;   /* "bars", "columns", "pie", "lines" or "points" */
	const char *x;      /* a column: of numbers for a numeric axis, or else of categories */
	const char *series; /* columns, joined by commas */
	bool log_x, log_y;
	bool linear_x;    /* even where a log scale would suit */
	bool all_rows;    /* otherwise a long table is cut to its first rows */
	size_t row_limit; /* how many those are; 0 for what fits a page */
	int label_width;  /* to which names are shortened */
	const struct progress *progress;
};

/* Appends the flags of `plot` that ask for the same. */
void plot_options_to_argv(const struct plot_options *options, struct strings *words);

/* Fills a zeroed chart, which the caller frees whatever the result. */
bool chart_from_selection(struct chart *chart, const struct selection *selection,
                          const struct plot_options *options, struct error *err);

/* Writes the file whole or not at all, in the format that its extension says. */
bool plot_to_file(const struct selection *selection, const struct plot_options *options,
                  const char *path, struct error *err);

#endif

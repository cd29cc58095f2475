/*
 * plot.h - the chart that suits one column of a selection.
 */
#ifndef PROFSIFT_CHART_PLOT_H
#define PROFSIFT_CHART_PLOT_H

#include "chart/chart.h"
#include "table/selection.h"

struct plot_options {
	const char *column; /* NULL for the table's main measure */
	const char *kind;   /* "bars", "columns", "pie" or "lines"; NULL for what suits the table */
	bool all_rows;      /* otherwise a long table is cut to its first rows */
	size_t row_limit;   /* how many those are; 0 for what fits a page */
	int label_width;    /* to which names are shortened; 0 for the usual */
};

/* Fills a zeroed chart, which the caller frees whatever the result. */
bool chart_from_selection(struct chart *chart, const struct selection *selection,
                          const struct plot_options *options, struct error *err);

/* Writes the file whole or not at all, in the format that its extension says. */
bool plot_to_file(const struct selection *selection, const struct plot_options *options,
                  const char *path, struct error *err);

#endif

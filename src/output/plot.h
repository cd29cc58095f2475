/*
 * plot.h - the chart that suits one column of a selection.
 */
#ifndef PROFSIFT_OUTPUT_PLOT_H
#define PROFSIFT_OUTPUT_PLOT_H

#include "output/chart.h"
#include "table/selection.h"

struct plot_options {
	const char *column; /* NULL for the table's main measure */
	const char *kind;   /* "bars", "columns", "pie" or "lines"; NULL for what suits the table */
	bool all_rows;      /* otherwise a long table is cut to its first rows */
};

/* Fills a zeroed chart, which the caller frees whatever the outcome. */
bool plot_selection(struct chart *chart, const struct selection *selection,
                    const struct plot_options *options, struct error *err);

/* The same, written to a file. */
bool plot_to_file(const struct selection *selection, const struct plot_options *options,
                  const char *path, struct error *err);

#endif

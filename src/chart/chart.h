/*
 * chart.h - a chart described by its data, and written as SVG or PDF.
 *
 * A chart owns its strings and arrays. Values are in base units, and NAN is missing: it gets no
 * bar, no slice and no point, and is never drawn as zero.
 */
#ifndef PROFSIFT_CHART_CHART_H
#define PROFSIFT_CHART_CHART_H

#include "base/error.h"
#include "base/stats.h"
#include "table/table.h"

struct series {
	char *name;
	struct doubles values; /* one for each category */
	struct doubles errors; /* half the length of each error bar; may be empty */
	/* In a chart with a numeric x axis, these stand in for the categories. */
	struct doubles xs;
	struct strings labels; /* of its first points */
};

/* A reference line, such as a roof. It is cut off at the axes, and named along its last stretch. */
struct guide {
	char *label; /* may be NULL */
	struct doubles xs, ys;
};

struct chart {
	enum chart_kind kind;
	char *title;
	char *subtitle;       /* may be NULL */
	char *value_label;    /* without the unit, which follows from the quantity */
	char *category_label; /* may be NULL */
	enum quantity quantity;
	double axis_top; /* the value axis reaches at least this far; 0 leaves it to the data */
	struct strings categories;
	struct strings
		category_notes; /* small print under each category, lines parted by \n; may be empty */
	VEC(struct series) series;
	/* With has_x, each series is a set of points, which CHART_LINES joins in their order. */
	bool has_x;
	enum quantity x_quantity; /* category_label names that axis */
	struct doubles x_reach;   /* it takes in these values too */
	bool log_x, log_y;        /* on these, what is not above zero is missing */
	VEC(struct guide) guides;
	const struct pictures *pictures; /* borrowed, and drawn in place of all else; may be NULL */
	size_t omitted_rows;             /* of its table, for which there was no room */
};

/* The pointer lasts until the next series is added. */
struct series *chart_add_series(struct chart *chart, const char *name);
/* Adds a point to a series of a chart with has_x. Only its first points may have labels. */
void series_add_point(struct series *series, double x, double y, const char *label);

/* The caller adds its corners. The pointer lasts until the next guide is added. */
struct guide *chart_add_guide(struct chart *chart, const char *label);

void chart_free(struct chart *chart);

/* Appends the chart as an SVG file. */
void chart_add_svg(struct text *out, const struct chart *chart);

/* Whether a file name ends in .svg or .pdf. */
bool chart_is_target(const char *path);

/* Writes the format that the name's extension says, whole or not at all. */
bool chart_write(const struct chart *chart, const char *path, struct error *err);

#endif

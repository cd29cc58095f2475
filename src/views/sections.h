/*
 * sections.h - what `profsift report` holds, in order. A section without data is left out.
 */
#ifndef PROFSIFT_VIEWS_SECTIONS_H
#define PROFSIFT_VIEWS_SECTIONS_H

#include "views/view.h"

enum section_place {
	SECTION_FIRST,  /* of all the files */
	SECTION_OF_SET, /* once for each set */
	SECTION_LAST,
};

/* Each of its strings but the heading may be NULL. */
struct section {
	const char *heading; /* NULL ends the list */
	const struct view *view;
	enum section_place place;
	const struct view_option *option;        /* a switch that it is asked with */
	const struct view_option *steady_option; /* tried first: --steps steady, or a switch */
	const char *steady_heading;              /* if that gave data */
	const char *where, *sort;
	size_t top;        /* 0 for all rows */
	bool may_be_empty; /* its remarks then say why */
	bool has_chart;
	const char *chart_kind, *chart_where; /* where they differ from the table's */
	bool needs_several;                   /* a single row says nothing */
};

extern const struct section report_sections[];

/* The caller frees it. The set may be NULL. */
struct link section_link(const struct section *section, const char *set, bool is_steady);

#endif

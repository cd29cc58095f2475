/*
 * printer.h - what the formats share: a selection, and a buffer that drains into a file.
 */
#ifndef PROFSIFT_OUTPUT_PRINTER_H
#define PROFSIFT_OUTPUT_PRINTER_H

#include <stdio.h>

#include "output/print.h"

struct printer {
	const struct selection *selection;
	const struct print_options *options;
	struct text *out;
	FILE *stream; /* NULL to keep everything in the text */
};

/* Ends a line. Returns false once writing has failed, so that there is no point in going on. */
bool printer_end_line(struct printer *printer);

void print_delimited(struct printer *printer);
void print_json(struct printer *printer);
void print_columns(struct printer *printer);
void print_markdown(struct printer *printer);
void print_html(struct printer *printer);

/* The table alone, for a page that has more. */
void print_html_table(struct printer *printer);

#endif

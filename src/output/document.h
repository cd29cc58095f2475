/*
 * document.h - headings, tables and charts in one HTML or Markdown file that needs no other.
 *
 * All text that it is given stays text.
 */
#ifndef PROFSIFT_OUTPUT_DOCUMENT_H
#define PROFSIFT_OUTPUT_DOCUMENT_H

#include "chart/chart.h"
#include "output/print.h"

struct document {
	enum format format; /* FORMAT_HTML or FORMAT_MARKDOWN */
	struct text content;
};

void document_start(struct document *document, enum format format, const char *title);

/* The title is of level 1. */
void document_add_heading(struct document *document, int level, const char *text);
void document_add_paragraph(struct document *document, const char *text);
void document_add_table(struct document *document, const struct selection *selection);
void document_add_chart(struct document *document, const struct chart *chart);

/* Ends it, and writes it whole or not at all, or to standard output if the path is NULL. */
bool document_write(struct document *document, const char *path, struct error *err);
void document_free(struct document *document);

#endif

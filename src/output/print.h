/*
 * print.h - a selection written as text, CSV, TSV, Markdown, JSON or its log's own lines.
 */
#ifndef PROFSIFT_OUTPUT_PRINT_H
#define PROFSIFT_OUTPUT_PRINT_H

#include "table/selection.h"

enum format {
	FORMAT_TEXT,
	FORMAT_CSV,
	FORMAT_TSV,
	FORMAT_MARKDOWN,
	FORMAT_JSON,
	FORMAT_HTML,
	FORMAT_LINES,
	FORMAT_COUNT
};

const char *format_name(enum format format);
bool format_named(const char *name, enum format *format, struct error *err);

/* The format that a file name's extension stands for, or `otherwise`. */
enum format format_of_path(const char *path, enum format otherwise);

/* Whether it has scaled units and a caption with the remarks, as opposed to plain data. */
static inline bool format_is_for_people(enum format format)
{
	return format == FORMAT_TEXT || format == FORMAT_MARKDOWN || format == FORMAT_HTML;
}

struct print_options {
	enum format format;
	int width;      /* that text should fit in; 0 for no limit */
	bool streamed;  /* more rows may follow, so JSON is one object a line */
	bool continued; /* these rows follow others, so they get no heading */
};

/* Writes to a file, whole or not at all, or to standard output if the path is NULL. */
bool print_to_file(const struct selection *selection, const struct print_options *options,
                   const char *path, struct error *err);

/* In any format but FORMAT_LINES, which can fail. */
void print_to_text(const struct selection *selection, const struct print_options *options,
                   struct text *out);

#endif

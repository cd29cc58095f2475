/*
 * parser.h - what the two halves of the rule files' parser share: rules.c reads the lines, and
 * captures.c the patterns in them.
 *
 * A function that fails sets the parser's error, without the file and line.
 */
#ifndef PROFSIFT_MINER_PARSER_H
#define PROFSIFT_MINER_PARSER_H

#include "miner/rules.h"

struct parser {
	struct rule_file *file;
	size_t line;
	bool versioned;
	size_t needs_time_unit; /* the line of the first rule that does */
	struct strings macro_names, macro_texts;
	struct error *err;
};

void parser_add_builtin_macros(struct parser *parser);

/* Expands the macros first. The caller frees the result. */
struct regex *parser_compile(struct parser *parser, struct span pattern);

/* Sorts the named groups of the rule's regex into captures and parameters. */
bool parser_find_captures(struct parser *parser, struct rule *rule);

/* Each reads a line of the form "KEYWORD ARGUMENT: VALUE". */
bool parse_define(struct parser *parser, struct span name, struct span value);
bool parse_column(struct parser *parser, struct span field, struct span value);
bool parse_extract(struct parser *parser, struct span field, struct span value);

#endif

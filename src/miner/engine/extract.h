/*
 * extract.h - a rule file's `extract` rules, which find parameters in captured texts.
 *
 * Logs repeat their names, so each answer is remembered. All strings are the report's own.
 */
#ifndef PROFSIFT_MINER_ENGINE_EXTRACT_H
#define PROFSIFT_MINER_ENGINE_EXTRACT_H

#include "miner/rules.h"
#include "model/report.h"

/* It borrows the file and the report. Zero the rest. */
struct extractor {
	const struct rule_file *file;
	struct report *report;
	struct matcher *matcher;
	struct idmap asked;
	VEC(const char *) answers;
};

void extractor_free(struct extractor *extractor);

/* The list, and after it what the rules find in the text. Either may be NULL. */
const char *extract_parameters(struct extractor *extractor, const char *list, enum capture from,
                               const char *text);

/* A list as people read it, to stand in for a name or a label. */
const char *extractor_describe(struct extractor *extractor, const char *list);

#endif

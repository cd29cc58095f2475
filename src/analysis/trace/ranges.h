/*
 * ranges.h - the ranges that a pattern names, and what happened inside them.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_RANGES_H
#define PROFSIFT_ANALYSIS_TRACE_RANGES_H

#include "base/text/regex.h"
#include "model/trace/trace.h"

/*
 * For each of a trace's labels, whether it is that of a range, or if asked, of an operator, and
 * matches. The caller frees it.
 */
bool *ranges_match(const struct trace *trace, const char *pattern, bool operators_too,
                   struct error *err);

/* For each event, whether it is one of those ranges or inside one. The caller frees it. */
bool *ranges_hold(const struct trace *trace, const bool *matches);

#endif

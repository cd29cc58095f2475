/*
 * ncu.h - what the readers of Nsight Compute's CSV, text and binary reports share.
 */
#ifndef PROFSIFT_READERS_NCU_NCU_H
#define PROFSIFT_READERS_NCU_NCU_H

#include "base/text/units.h"
#include "model/metrics_recorder.h"
#include "readers/events.h"
#include "readers/source.h"

/* A metric as it is printed, and the factor that takes its values to base units. */
struct printed_metric {
	const struct metric *metric;
	long double scale;
};

/* It must not move between ncu_start() and ncu_finish(). */
struct ncu_reader {
	const struct source *source;
	struct recorder recorder;
	struct metrics_recorder launches;
	enum number_style style;
	struct strpool spellings;
	VEC(struct printed_metric) metrics;
	struct text scratch;
	const char *device;
	double sms, threads_per_sm;
};

void ncu_start(struct ncu_reader *reader, const struct source *source, struct origin origin,
               enum part_kind kind);
void ncu_finish(struct ncu_reader *reader);

/* Ends the last launch and opens the next. `calls` is UNKNOWN, except on a summary page. */
void ncu_begin(struct ncu_reader *reader, struct span kernel, int64_t calls, size_t line);

struct printed_metric ncu_metric(struct ncu_reader *reader, struct span section, struct span name,
                                 struct span unit);

/* Takes a value, or a minimum, a maximum and an average. Returns NULL, or why it cannot. */
const char *ncu_add_printed(struct ncu_reader *reader, struct printed_metric printed,
                            const struct span *values, size_t count);

void ncu_add(struct ncu_reader *reader, const struct metric *metric, struct measurement value);

void ncu_add_advice(struct ncu_reader *reader, struct span section, struct span level,
                    struct span text, double speedup_pct, bool local);

/* Like number_style_of(), but knows that the raw page prints six decimals with a point anywhere. */
enum number_style ncu_style_of(struct span text, enum number_style otherwise);

/* A report stores no units, so they follow from each metric's name. */
const char *ncu_unit_of(struct span name, struct text *scratch);

#endif

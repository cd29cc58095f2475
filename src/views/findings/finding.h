/*
 * finding.h - what the rules of the findings view share.
 *
 * A rule reads the tables of other views and adds what an expert would sign. A false or trivial
 * finding costs more trust than a missing one, so a rule that is in doubt adds nothing.
 */
#ifndef PROFSIFT_VIEWS_FINDINGS_FINDING_H
#define PROFSIFT_VIEWS_FINDINGS_FINDING_H

#include "views/findings/basis.h"

/* What is under this share of its basis is no finding. */
#define LEAST_IMPACT_PCT 5.0

/* Nor is time on a timeline that comes to less than this in all. */
#define LEAST_IMPACT_NS 1e6

/* It owns its strings and its link. */
struct finding {
	char *set;        /* or log */
	const char *kind; /* static */
	struct text title, advice;
	double impact, impact_pct; /* NAN where the harm is not time */
	struct link evidence;
};

struct findings {
	VEC_FIELDS(struct finding);
	const char *kind; /* of the rule that is running */
};

/* Adds one for the caller to word and to link. It lasts until the next is added. */
struct finding *findings_add(struct findings *findings, const char *set, double impact,
                             double whole);

/* Whether this time is enough of the whole to be a finding. False if either is NAN. */
bool is_at_stake(double impact, double whole);

/* The same for time on each GPU of a timeline. */
bool is_at_stake_in(const struct basis *basis, double impact);

/* These append "21 ms a step (12%)" or "1.2 s (12% of the span)", and "1.2 s (12% of WHOLE)". */
void add_impact_in(struct text *out, const struct basis *basis, double impact);
void add_impact_of(struct text *out, double impact, double whole, const char *whole_name);

/* The one of all the set's kernels or other names, as a table would show it. */
void add_short_name(struct text *out, const struct table *table, size_t row, const char *column);

/* A remedy for names that hold a word, in any case. A NULL word ends a list. */
struct remedy {
	const char *word, *advice;
};

/* The first that fits, or else the advice of the list's end. The name may be NULL. */
const char *remedy_for(const struct remedy *remedies, const char *name);

/* The rules. */
void find_idle(struct findings *findings, const struct basis *basis);
void find_straggler(struct findings *findings, const struct basis *basis);
void find_communication(struct findings *findings, const struct basis *basis);
void find_copies(struct findings *findings, const struct basis *basis);
void find_slow_kernels(struct findings *findings, const struct basis *basis);
void find_unused_tensor_cores(struct findings *findings, const struct basis *basis);
void find_noise(struct findings *findings, const struct basis *basis);
void find_poor_picks(struct findings *findings, struct asker *asker);

/* Appends what a row of `gaps --by-cause` was waiting for: "while the host is in X". */
void add_gap_cause(struct text *out, const struct table *totals, size_t row);
const char *gap_advice(const struct table *totals, size_t row);

#endif

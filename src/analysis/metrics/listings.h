/*
 * listings.h - the listing of each kernel over several runs.
 *
 * A run's counts are means over the kernel's launches, and the result is the mean over the runs
 * that have the kernel. It borrows from the runs.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_LISTINGS_H
#define PROFSIFT_ANALYSIS_METRICS_LISTINGS_H

#include "analysis/tally.h"
#include "model/listing.h"

struct listed_kernel {
	const struct listing *listing;
	struct listing *merged;  /* owned: the same, if it comes from several runs */
	const struct part *part; /* where it first appears */
	double total_ns;         /* NAN if the runs have no times */
};

struct listed_kernels {
	VEC_FIELDS(struct listed_kernel);
};

/* In order of first appearance. */
struct listed_kernels listed_kernels_make(const struct runs *runs);
void listed_kernels_free(struct listed_kernels *kernels);

/* The listing of a kernel that any tool may have named, or NULL. */
const struct listing *runs_find_listing(const struct runs *runs, const struct name *name);

/*
 * The text of each instruction, or NULL. What a report lacks comes from any export of the same
 * launches that the model has. The caller frees the array.
 */
const char **instruction_texts(const struct listing *listing, const struct model *model);

#endif

/*
 * array.h - the pending units digested by a Slurm job array.
 *
 * The script, each task's list and its log are in a hidden folder within the output, which is
 * removed if every task did its share.
 */
#ifndef PROFSIFT_JOBS_DIGEST_ARRAY_H
#define PROFSIFT_JOBS_DIGEST_ARRAY_H

#include "jobs/digest/local.h"

/* Everything in it is borrowed. */
struct array_options {
	const struct strings *task_command; /* which gets the path of a shard's list as a last word */
	const struct strings *sbatch_options;
	size_t shard_limit;
};

/*
 * Submits, waits, and checks the digests. Appends a line to `failures` for each shard that left
 * a unit pending. A stop signal cancels the job, and is a failure that err describes.
 */
bool digest_through_slurm(struct digest_units *units, const struct digest_options *options,
                          const struct array_options *array_options,
                          const struct digest_watcher *watcher, struct strings *failures,
                          struct error *err);

#endif

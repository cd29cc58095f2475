/*
 * progress.h - a way to watch long work from another thread, and to stop it.
 */
#ifndef PROFSIFT_BASE_PROGRESS_H
#define PROFSIFT_BASE_PROGRESS_H

#include <stdatomic.h>

#include "base/error.h"

/* Shared between the threads that work and one that watches. A zeroed one is ready. */
struct progress {
	_Atomic uint64_t done;
	_Atomic uint64_t total;
	atomic_bool cancelled;
};

/* All of these accept NULL, for work that nobody watches. */
void progress_expect(struct progress *progress, uint64_t amount);
void progress_advance(struct progress *progress, uint64_t amount);
bool progress_cancelled(const struct progress *progress);
double progress_fraction(const struct progress *progress);

/* Fails with ERROR_CANCELLED once the work is cancelled. */
bool progress_check(const struct progress *progress, struct error *err);

#endif

/*
 * workers.h - independent tasks spread over threads, and a way to watch and stop long work.
 */
#ifndef PROFSIFT_BASE_WORKERS_H
#define PROFSIFT_BASE_WORKERS_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/mem.h"

enum { JOBS_LIMIT = 256 };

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

/* As many threads as this process may use, but few enough for a shared login node. */
int workers_default_jobs(void);

/*
 * Calls task once for each index below count, in rising order of start, and returns when all are
 * done. `worker` is below jobs and 0 on the calling thread; no two concurrent calls share one.
 */
void workers_run(size_t count, int jobs, void (*task)(void *context, size_t index, int worker),
                 void *context);

/* Work with a parallel stage, then a serial one. */
struct stages {
	void (*task)(void *context, size_t index, int worker); /* as for workers_run() */
	void (*finish)(void *context, size_t index); /* after its task; in order, on the caller */
	void (*aside)(void *context);                /* once, beside all the rest */
};

/* Finishes early tasks while later ones still run. */
void workers_run_staged(size_t count, int jobs, const struct stages *stages, void *context);

/* Starts a thread that leaves signals to the main one. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Returns early on a signal. */
void sleep_milliseconds(int milliseconds);

#endif

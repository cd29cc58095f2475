/*
 * workers.h - independent tasks spread over threads.
 */
#ifndef PROFSIFT_BASE_WORKERS_H
#define PROFSIFT_BASE_WORKERS_H

#include <pthread.h>

#include "base/progress.h"

enum { JOBS_LIMIT = 256 };

/* As many threads as this process may use, but few enough for a shared login node. */
int workers_default_jobs(void);

/* How many threads each of `count` tasks may use: the large ones share them, if there are any. */
int workers_per_task(int jobs, size_t count, size_t large);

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

/*
 * A serial stage that each task of workers_run() does itself, in the order of their indexes. It
 * suits tasks whose results are larger than what they are added to, as they stay in one cache.
 */
struct turns {
	pthread_mutex_t lock;
	pthread_cond_t passed;
	size_t next;
};

void turns_init(struct turns *turns);
void turns_free(struct turns *turns);

/* Every index from 0 up must wait for its turn, and then pass it on. */
void turns_wait(struct turns *turns, size_t index);
void turns_pass(struct turns *turns);

/* Starts a thread that leaves signals to the main one. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

#endif

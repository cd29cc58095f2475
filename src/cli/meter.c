/* Loading, with its progress on standard error. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/batch.h"

enum { TICK_NS = 200 * 1000 * 1000, QUIET_TICKS = 5 };

struct meter {
	struct progress progress;
	pthread_mutex_t lock;
	pthread_cond_t wake;
	bool done;
};

static void *show_progress(void *argument)
{
	struct meter *meter = argument;
	int ticks = 0;
	pthread_mutex_lock(&meter->lock);
	for (; !meter->done; ticks++) {
		if (ticks >= QUIET_TICKS)
			fprintf(stderr, "\rprofsift: reading, %3.0f%%",
			        100 * progress_fraction(&meter->progress));
		struct timespec until;
		clock_gettime(CLOCK_REALTIME, &until);
		until.tv_sec += (until.tv_nsec + TICK_NS) / 1000000000;
		until.tv_nsec = (until.tv_nsec + TICK_NS) % 1000000000;
		pthread_cond_timedwait(&meter->wake, &meter->lock, &until);
	}
	pthread_mutex_unlock(&meter->lock);
	if (ticks > QUIET_TICKS)
		fprintf(stderr, "\r%24s\r", "");
	return NULL;
}

bool batch_load(struct workspace *workspace, const struct query *query, struct error *err)
{
	struct meter meter = {.lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
	pthread_t thread;
	bool metered = isatty(STDERR_FILENO) && thread_start(&thread, show_progress, &meter);
	bool loaded = workspace_load(workspace, query, false, &meter.progress, err);
	if (metered) {
		pthread_mutex_lock(&meter.lock);
		meter.done = true;
		pthread_cond_signal(&meter.wake);
		pthread_mutex_unlock(&meter.lock);
		pthread_join(thread, NULL);
	}

	/* After a signal, what was loaded is not all there is. */
	return loaded && progress_check(&meter.progress, err);
}

#include "base/workers.h"

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_JOBS_LIMIT = 8, THREAD_STACK_BYTES = 2 * 1024 * 1024 };

void progress_expect(struct progress *progress, uint64_t amount)
{
	if (progress)
		progress->total += amount;
}

void progress_advance(struct progress *progress, uint64_t amount)
{
	if (progress)
		progress->done += amount;
}

bool progress_cancelled(const struct progress *progress)
{
	return progress && progress->cancelled;
}

double progress_fraction(const struct progress *progress)
{
	uint64_t total = progress ? progress->total : 0;
	if (!total)
		return 0;
	uint64_t done = progress->done;
	return (double)MIN(done, total) / (double)total;
}

int workers_default_jobs(void)
{
	long usable = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
	cpu_set_t allowed;
	if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
		usable = CPU_COUNT(&allowed);
#endif
	return (int)MAX(1, MIN(usable, DEFAULT_JOBS_LIMIT));
}

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
	sigset_t all, previous;
	pthread_attr_t attributes;
	sigfillset(&all);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
	pthread_sigmask(SIG_BLOCK, &all, &previous);
	bool started = pthread_create(thread, &attributes, run, argument) == 0;
	pthread_sigmask(SIG_SETMASK, &previous, NULL);
	pthread_attr_destroy(&attributes);
	return started;
}

struct crew {
	void (*task)(void *context, size_t index, int worker);
	void *context;
	size_t count;
	atomic_size_t next_index;
	atomic_int next_worker;
};

static void *work(void *argument)
{
	struct crew *crew = argument;
	int worker = crew->next_worker++;
	for (size_t index; (index = crew->next_index++) < crew->count;)
		crew->task(crew->context, index, worker);
	return NULL;
}

void workers_run(size_t count, int jobs, void (*task)(void *context, size_t index, int worker),
                 void *context)
{
	struct crew crew = {.task = task, .context = context, .count = count};
	pthread_t threads[JOBS_LIMIT];
	size_t wanted = MIN(count, (size_t)MIN(jobs, JOBS_LIMIT)), started = 0;
	/* Where threads are refused, those that did start do all the work. */
	while (started + 1 < wanted && thread_start(&threads[started], work, &crew))
		started++;
	work(&crew);
	while (started > 0)
		pthread_join(threads[--started], NULL);
}

struct pipeline {
	const struct stages *stages;
	void *context;
	pthread_mutex_t lock;
	bool *ready; /* by index, and one more that stays false */
	size_t finished;
};

/* Whoever completes the task that is next in order finishes it, and any that wait behind it. */
static void run_stages(void *context, size_t number, int worker)
{
	struct pipeline *pipeline = context;
	if (number == 0) {
		pipeline->stages->aside(pipeline->context);
		return;
	}
	size_t index = number - 1;
	pipeline->stages->task(pipeline->context, index, worker);
	pthread_mutex_lock(&pipeline->lock);
	pipeline->ready[index] = true;
	for (; pipeline->finished == index && pipeline->ready[index]; pipeline->finished = ++index) {
		pthread_mutex_unlock(&pipeline->lock);
		pipeline->stages->finish(pipeline->context, index);
		pthread_mutex_lock(&pipeline->lock);
	}
	pthread_mutex_unlock(&pipeline->lock);
}

void workers_run_staged(size_t count, int jobs, const struct stages *stages, void *context)
{
	struct pipeline pipeline = {
		.stages = stages, .context = context, .ready = xcalloc(count + 1, sizeof(bool))};
	pthread_mutex_init(&pipeline.lock, NULL);
	workers_run(count + 1, count > 1 ? jobs : 1, run_stages, &pipeline);
	pthread_mutex_destroy(&pipeline.lock);
	free(pipeline.ready);
}

double clock_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_milliseconds(int milliseconds)
{
	struct timespec pause = {.tv_sec = milliseconds / 1000,
	                         .tv_nsec = milliseconds % 1000 * 1000000L};
	nanosleep(&pause, NULL);
}

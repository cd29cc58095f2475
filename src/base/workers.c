#include "base/workers.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

enum { DEFAULT_JOBS_LIMIT = 8, THREAD_STACK_BYTES = 2 * 1024 * 1024 };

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

int workers_per_task(int jobs, size_t count, size_t large)
{
	size_t sharers = MAX(large ? large : count, 1);
	return (int)MAX((size_t)jobs / sharers, 1);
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

struct pool {
	void (*task)(void *context, size_t index, int worker);
	void *context;
	size_t count;
	atomic_size_t next_index;
	atomic_int helpers;
};

static void work(struct pool *pool, int worker)
{
	for (size_t index; (index = pool->next_index++) < pool->count;)
		pool->task(pool->context, index, worker);
}

static void *help(void *argument)
{
	struct pool *pool = argument;
	work(pool, ++pool->helpers);
	return NULL;
}

void workers_run(size_t count, int jobs, void (*task)(void *context, size_t index, int worker),
                 void *context)
{
	struct pool pool = {.task = task, .context = context, .count = count};
	pthread_t threads[JOBS_LIMIT];
	size_t wanted = MIN(count, (size_t)MIN(jobs, JOBS_LIMIT)), started = 0;

	/* Where threads are refused, those that did start do all the work. */
	while (started + 1 < wanted && thread_start(&threads[started], help, &pool))
		started++;
	work(&pool, 0);
	while (started > 0)
		pthread_join(threads[--started], NULL);
}

struct pipeline {
	const struct stages *stages;
	void *context;
	atomic_bool *ready; /* by index, and one more that stays false */
	size_t finished;
};

static void finish_ready(struct pipeline *pipeline)
{
	while (pipeline->ready[pipeline->finished])
		pipeline->stages->finish(pipeline->context, pipeline->finished++);
}

/* Only the caller finishes tasks, so that what they add to stays in one core's cache. */
static void run_stages(void *context, size_t number, int worker)
{
	struct pipeline *pipeline = context;
	if (number == 0) {
		pipeline->stages->aside(pipeline->context);
	} else {
		pipeline->stages->task(pipeline->context, number - 1, worker);
		pipeline->ready[number - 1] = true;
	}

	if (worker == 0)
		finish_ready(pipeline);
}

void workers_run_staged(size_t count, int jobs, const struct stages *stages, void *context)
{
	struct pipeline pipeline = {
		.stages = stages, .context = context, .ready = xcalloc(count + 1, sizeof(atomic_bool))};
	workers_run(count + 1, count > 1 ? jobs : 1, run_stages, &pipeline);
	finish_ready(&pipeline);
	free(pipeline.ready);
}

void turns_init(struct turns *turns)
{
	pthread_mutex_init(&turns->lock, NULL);
	pthread_cond_init(&turns->passed, NULL);
	turns->next = 0;
}

void turns_free(struct turns *turns)
{
	pthread_mutex_destroy(&turns->lock);
	pthread_cond_destroy(&turns->passed);
}

void turns_wait(struct turns *turns, size_t index)
{
	pthread_mutex_lock(&turns->lock);
	while (turns->next != index)
		pthread_cond_wait(&turns->passed, &turns->lock);
	pthread_mutex_unlock(&turns->lock);
}

void turns_pass(struct turns *turns)
{
	pthread_mutex_lock(&turns->lock);
	turns->next++;
	pthread_mutex_unlock(&turns->lock);
	pthread_cond_broadcast(&turns->passed);
}

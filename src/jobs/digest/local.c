#include "jobs/digest/local.h"

#include "base/os/clock.h"
#include "base/os/signals.h"
#include "base/text/units.h"

enum { WATCH_MS = 10, LARGE_UNIT = 8 * 1024 * 1024, UNITS_A_POOL = 64 };

/* Runs mostly repeat their names, which are slow to parse. Those that do not must not pile up. */
struct pool {
	struct names *names;
	size_t units;
};

struct pass {
	const char *verb;
	void (*work)(struct digest_unit *unit, const struct digest_options *options);
	struct digest_options options; /* with the threads that one unit may use */
	int jobs;
	struct pool *pools; /* one for each thread */
	VEC(struct digest_unit *) units;
	struct progress progress;
	atomic_size_t done;
	atomic_bool finished;
};

static void work_on_unit(void *context, size_t index, int worker)
{
	struct pass *pass = context;
	struct pool *pool = &pass->pools[worker];
	if (pool->units++ % UNITS_A_POOL == 0) {
		names_free(pool->names);
		pool->names = names_new();
	}

	struct digest_options options = pass->options;
	options.names = pool->names;
	if (!signals_stop())
		pass->work(pass->units.items[index], &options);
	pass->done++;
}

static void *work_on_all(void *context)
{
	struct pass *pass = context;
	pass->pools = xcalloc((size_t)pass->jobs, sizeof *pass->pools);
	workers_run(pass->units.count, pass->jobs, work_on_unit, pass);
	for (int i = 0; i < pass->jobs; i++)
		names_free(pass->pools[i].names);
	free(pass->pools);
	pass->finished = true;
	return NULL;
}

static void watch(struct pass *pass, const struct digest_watcher *watcher)
{
	struct text status = {0};
	for (; !pass->finished; sleep_milliseconds(WATCH_MS)) {
		uint64_t bytes = pass->progress.done;
		text_truncate(&status, 0);
		text_addf(&status, "%s: %zu of %zu", pass->verb, (size_t)pass->done, pass->units.count);
		if (bytes)
			text_addf(&status, ", %s read", quantity_text(QUANTITY_BYTES, bytes).text);
		watcher->tell(watcher->context, text_str(&status), false);
	}
	text_free(&status);
}

/* As in loading, threads go to separate units first, and into one unit where large ones are few. */
static void run_pass(struct pass *pass, struct digest_units *units,
                     const struct digest_watcher *watcher)
{
	size_t large = 0;
	vec_each(unit, units) {
		if (unit->state == UNIT_PENDING) {
			vec_add(&pass->units, unit);
			large += digest_unit_size(unit) > LARGE_UNIT;
		}
	}

	pass->jobs = pass->options.jobs;
	pass->options.jobs = workers_per_task(pass->jobs, pass->units.count, large);
	pass->options.progress = &pass->progress;

	pthread_t thread;
	if (thread_start(&thread, work_on_all, pass)) {
		watch(pass, watcher);
		pthread_join(thread, NULL);
	} else {
		work_on_all(pass);
	}
	vec_free(&pass->units);
}

void digest_check_all(struct digest_units *units, const struct digest_options *options,
                      const struct digest_watcher *watcher)
{
	struct pass pass = {.verb = "checking", .work = digest_unit_check, .options = *options};
	run_pass(&pass, units, watcher);
}

void digest_make_all(struct digest_units *units, const struct digest_options *options,
                     const struct digest_watcher *watcher)
{
	struct pass pass = {.verb = "digesting", .work = digest_unit_make, .options = *options};
	run_pass(&pass, units, watcher);
}

#include "jobs/digest_local.h"

#include "base/signals.h"
#include "base/units.h"

enum { WATCH_MS = 10, LARGE_UNIT = 8 * 1024 * 1024 };

struct pass {
	const char *verb;
	void (*work)(struct digest_unit *unit, const struct digest_options *options);
	struct digest_options options; /* with the threads that one unit may use */
	int jobs;
	VEC(struct digest_unit *) units;
	struct progress progress;
	atomic_size_t done;
	atomic_bool finished;
};

static void work_on_unit(void *context, size_t index, int worker)
{
	(void)worker;
	struct pass *pass = context;
	if (!signals_stop())
		pass->work(pass->units.items[index], &pass->options);
	pass->done++;
}

static void *work_on_all(void *context)
{
	struct pass *pass = context;
	workers_run(pass->units.count, pass->jobs, work_on_unit, pass);
	pass->finished = true;
	return NULL;
}

static void watch(struct pass *pass, const struct digest_watcher *watcher)
{
	struct text status = {0};
	for (; !pass->finished; sleep_milliseconds(WATCH_MS)) {
		uint64_t bytes = pass->progress.done;
		if (signals_stop())
			pass->progress.cancelled = true;
		text_truncate(&status, 0);
		text_addf(&status, "%s: %zu of %zu", pass->verb, (size_t)pass->done, pass->units.count);
		if (bytes)
			text_addf(&status, ", %s read", quantity_words(QUANTITY_BYTES, bytes).text);
		watcher->tell(watcher->context, text_str(&status));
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
	size_t sharers = MAX(large ? large : pass->units.count, 1);
	pass->jobs = pass->options.jobs;
	pass->options.jobs = (int)MAX((size_t)pass->jobs / sharers, 1);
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

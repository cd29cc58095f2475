#include "tui/task.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "tui/tabs.h"

enum { TICK_MS = 100 };

/* Work that is over sooner than this shows no progress, and takes no key as a reply to it. */
#define NOTICEABLE_SECONDS 0.15

struct runner {
	struct task *task;
	int wake[2];
	atomic_bool done;
};

static void *run(void *argument)
{
	struct runner *runner = argument;
	runner->task->work(runner->task->context, &runner->task->progress);
	runner->done = true;
	close(runner->wake[1]);
	return NULL;
}

static void take_key(struct app *app, struct task *task, int key, bool noticed)
{
	bool replies = noticed && !app->typed_ahead.count;
	bool stops = key == CONTROL('C') || (replies && (key == 'q' || key == PRESS_ESCAPE));
	/* A ^C is meant for the program if the user cannot have seen the task. */
	bool quits = key == 'q' ? !can_go_back(app) : key == CONTROL('C') && !noticed;
	if (key == PRESS_GONE || (stops && !app->prompt)) {
		app->quitting |= key == PRESS_GONE || quits;
		app->typed_ahead.count = 0;
		task->progress.cancelled = true;
	} else if (key != PRESS_NONE && key != PRESS_RESIZE && !terminal_obey(key)) {
		vec_add(&app->typed_ahead, key);
		if (task->yields_to_keys)
			task->progress.cancelled = true;
	}
}

bool task_run(struct app *app, struct task *task)
{
	struct runner runner = {.task = task, .wake = {-1, -1}};
	pthread_t thread;
	double start = clock_seconds();
	if (app->quitting || (task->yields_to_keys && app->typed_ahead.count))
		return false;
	app->task = task;
	bool threaded = pipe2(runner.wake, O_CLOEXEC) == 0 && thread_start(&thread, run, &runner);
	if (!threaded)
		run(&runner);
	for (int key = PRESS_NONE; !runner.done && !app->quitting;) {
		bool noticed = clock_seconds() - start > NOTICEABLE_SECONDS;
		task->visible |= noticed;
		if (task->visible || key == PRESS_RESIZE)
			app_draw(app);
		key = terminal_key(&app->terminal, TICK_MS, runner.wake[0]);
		take_key(app, task, key, clock_seconds() - start > NOTICEABLE_SECONDS);
	}
	if (threaded)
		pthread_join(thread, NULL);
	close(runner.wake[0]);
	app->task = NULL;
	return !task->progress.cancelled;
}

#include "tui/task.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "tui/frame.h"
#include "tui/tabs.h"

enum { TICK_MS = 20 };

/* Progress shows once the user has waited this long, be it for one task or for several. */
#define PATIENT_SECONDS 0.05

/* Work that is over sooner than this takes no key as a reply to it. */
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

/* A key replies to a task only if the user pressed it after the progress was shown. */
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

static void watch(struct app *app, const struct runner *runner)
{
	struct task *task = runner->task;
	double start = clock_seconds();
	bool noticed = false;

	for (int key = PRESS_NONE; !runner->done && !app->quitting;) {
		double now = clock_seconds();
		noticed |= key == PRESS_NONE && now - start > NOTICEABLE_SECONDS;
		task->visible |= now - app->waiting_since > PATIENT_SECONDS;
		if (key == PRESS_RESIZE)
			frame_draw_bare(app);
		if (task->visible)
			frame_show_progress(app, task);

		key = terminal_key(&app->terminal, TICK_MS, runner->wake[0]);
		take_key(app, task, key, noticed);
	}
}

bool task_run(struct app *app, struct task *task)
{
	if (app->quitting || (task->yields_to_keys && app->typed_ahead.count))
		return false;
	frame_draw_page(app);

	struct runner runner = {.task = task, .wake = {-1, -1}};
	pthread_t thread;
	if (pipe2(runner.wake, O_CLOEXEC) == 0 && thread_start(&thread, run, &runner)) {
		watch(app, &runner);
		pthread_join(thread, NULL);
	} else {
		run(&runner);
	}

	close(runner.wake[0]);
	return !task->progress.cancelled;
}

bool task_do(struct app *app, const char *label, task_work *work, void *context)
{
	return task_run(app, &(struct task){.label = label, .work = work, .context = context});
}

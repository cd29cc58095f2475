/*
 * task.h - work on another thread, while the screen shows progress and listens for keys.
 *
 * The page is drawn once, before the work starts, and not again until it is over. So the work has
 * the workspace and the widgets to itself.
 */
#ifndef PROFSIFT_TUI_TASK_H
#define PROFSIFT_TUI_TASK_H

#include "tui/app.h"

typedef void task_work(void *context, struct progress *progress);

struct task {
	const char *label;
	task_work *work;
	void *context;
	bool yields_to_keys; /* any key cancels it; otherwise Esc does, and other keys wait */
	bool visible;        /* set beforehand to show progress from the start */
	struct progress progress;
};

/* Returns when the work is over: false if it was cancelled, in which case it may not have begun. */
bool task_run(struct app *app, struct task *task);

/* The same for a task with no more to it. */
bool task_do(struct app *app, const char *label, task_work *work, void *context);

#endif

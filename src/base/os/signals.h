/*
 * signals.h - signals that would end the program, put off while it has something to clean up.
 *
 * Whoever has a temporary file or a child takes a hold, on any thread. While there is one, such a
 * signal only sets a flag, which also cancels all watched work. With none, it ends the program.
 */
#ifndef PROFSIFT_BASE_OS_SIGNALS_H
#define PROFSIFT_BASE_OS_SIGNALS_H

#include <stdbool.h>

/* Holds are counted. If a signal came meanwhile, releasing the last one dies of it. */
void signals_hold(void);
void signals_release(void);

/*
 * A hold that is never released, for a command that ends in its own way. It hears SIGINT and
 * SIGQUIT even in the background of a script, where they start out ignored.
 */
void signals_catch_stop(void);

/* The first signal that asked the program to stop, or 0. */
int signals_stop(void);

/* If a signal asked the program to stop, dies of it, so that the parent sees why. */
void signals_reraise(void);

#endif

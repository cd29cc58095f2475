/*
 * signals.h - signals turned into flags, for commands that must clean up before they end.
 */
#ifndef PROFSIFT_BASE_SIGNALS_H
#define PROFSIFT_BASE_SIGNALS_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT only set the flag, unless they were ignored. */
void signals_catch_stop(void);

/* The signal that asked the program to stop, or 0. */
int signals_stop(void);

/* If a signal asked the program to stop, dies of it, so that the parent sees why. */
void signals_reraise(void);

#endif

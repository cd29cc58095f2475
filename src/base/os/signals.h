/*
 * signals.h - signals turned into flags, for commands that must clean up before they end.
 */
#ifndef PROFSIFT_BASE_OS_SIGNALS_H
#define PROFSIFT_BASE_OS_SIGNALS_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM, SIGQUIT and, except under nohup, SIGHUP only set the flag. */
void signals_catch_stop(void);

/* The signal that asked the program to stop, or 0. */
int signals_stop(void);

/* If a signal asked the program to stop, dies of it, so that the parent sees why. */
void signals_reraise(void);

#endif

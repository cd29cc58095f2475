/*
 * clock.h - elapsed time, and waiting.
 */
#ifndef PROFSIFT_BASE_OS_CLOCK_H
#define PROFSIFT_BASE_OS_CLOCK_H

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Returns early on a signal. */
void sleep_milliseconds(int milliseconds);

#endif

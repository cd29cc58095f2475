/*
 * trace.h - a table with one row for each event, read on several threads when it is large.
 */
#ifndef PROFSIFT_READERS_TRACE_H
#define PROFSIFT_READERS_TRACE_H

#include "readers/joblog.h"

/*
 * Turns a row into an event. It may run on any thread, so it changes nothing but its arguments.
 * It leaves the event's name NULL for a row that is to be ignored.
 */
typedef void parse_event(const void *layout, struct row *row, struct name_cache *names,
                         struct event *event);

void read_trace(const struct source *source, struct grid *grid, struct recorder *recorder,
                parse_event *parse, const void *layout);

/* Sets an event's times from a start, which may be missing, and a duration. */
void row_start_and_duration(struct row *row, const struct field *start,
                            const struct field *duration, struct event *event);

/* The same from two timestamps. */
void row_start_and_end(struct row *row, const struct field *start, const struct field *end,
                       struct event *event);

/* A number that only describes an event, so that a bad one is unknown rather than a fault. */
int64_t row_detail(struct row *row, const struct field *field);

/* Reads three fields in a row, for x, y and z. */
void row_axes(struct row *row, const struct field *first, uint32_t axes[3]);

/* Reads "(128, 1, 1)" or "(128 1 1)". */
void parse_axes(struct span text, uint32_t axes[3]);

/* Whether anything will look at the shapes and streams of launches. */
bool wants_launch_details(const struct request *request);

#endif

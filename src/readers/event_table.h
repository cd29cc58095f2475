/*
 * event_table.h - a table with one row for each event, read on several threads when it is large.
 */
#ifndef PROFSIFT_READERS_EVENT_TABLE_H
#define PROFSIFT_READERS_EVENT_TABLE_H

#include "readers/events.h"
#include "readers/joblog.h"
#include "readers/name_cache.h"

/*
 * Turns a row into an event. It may run on any thread, so it changes nothing but its arguments.
 * It leaves the event's name NULL for a row that is to be ignored.
 */
typedef void parse_event(const void *layout, struct row *row, struct name_cache *names,
                         struct event *event);

void read_trace(const struct source *source, struct grid *grid, struct recorder *recorder,
                parse_event *parse, const void *layout);

#endif

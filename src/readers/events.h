/*
 * events.h - an event's times and shape, from a table's row or a database's, checked for sense.
 */
#ifndef PROFSIFT_READERS_EVENTS_H
#define PROFSIFT_READERS_EVENTS_H

#include "input/database.h"
#include "input/grid/row.h"
#include "model/recorder.h"

/* Sets an event's times from two timestamps. Returns NULL, or why they are impossible. */
const char *event_set_times(struct event *event, int64_t start, int64_t end);

/* A size of a grid or block. Zero stands for unknown. */
static inline uint32_t axis_of(int64_t size)
{
	return size > 0 && size <= UINT32_MAX ? (uint32_t)size : 0;
}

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

/* Reads the first two columns as start and end. Rejects the row if they are impossible. */
bool cursor_times(struct cursor *cursor, struct event *event);

/* Reads two columns: a copy's kinds of memory, in numbers of which these two matter. */
enum paging cursor_paging(struct cursor *cursor, int first, int64_t pageable, int64_t unknown);

/* The same from two fields in a row, in words. */
enum paging row_paging(struct row *row, const struct field *first);

/* Reads six columns: the grid's sizes, then the block's. */
struct shape cursor_shape(struct cursor *cursor, int first);

#endif

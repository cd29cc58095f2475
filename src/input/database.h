/*
 * database.h - an SQLite file, read without locking it or writing anything beside it.
 *
 * An error goes into the report's notes, and costs only the rows not yet read.
 */
#ifndef PROFSIFT_INPUT_DATABASE_H
#define PROFSIFT_INPUT_DATABASE_H

#include "base/workers.h"
#include "model/report.h"

struct database;
struct cursor;

/* NULL if it cannot be opened. The database borrows the report and progress. */
struct database *database_open(const char *path, struct report *report, struct progress *progress);
void database_close(struct database *database);

/* Whether it has tables, and none is damaged. This reads the whole file. */
bool database_is_intact(const char *path);

/* A table's name may also end in _V2 or _V3, and a view counts as a table. */
bool database_has_table(struct database *database, const char *table);
bool database_has_column(struct database *database, const char *table, const char *column);

/* Names, in one note, the tables that have rows and that a reader says it leaves out. */
void database_note_tables(struct database *database,
                          bool (*is_left_out)(struct database *database, const char *table));

/*
 * Reads the columns, up to a NULL. "a|b" takes the first that exists. One that the table lacks,
 * or "", reads as missing. Returns NULL if there is no such table; cursor_next() accepts that.
 */
struct cursor *database_select(struct database *database, const char *table,
                               const char *const *columns);

/* For a table whose rows matter only where another refers to them, so a lost one is no warning. */
void cursor_set_optional(struct cursor *cursor);

/* Passes over a row with a value above 16 MiB. At the end, frees the cursor and returns false. */
bool cursor_next(struct cursor *cursor);

/* Frees a cursor before its end. */
void cursor_stop(struct cursor *cursor);

/* UNKNOWN, NAN and the empty span stand for missing. Text lasts until the next row. */
int64_t cursor_integer(struct cursor *cursor, int column);
double cursor_real(struct cursor *cursor, int column);
struct span cursor_text(struct cursor *cursor, int column);
struct span cursor_bytes(struct cursor *cursor, int column); /* text with any NULs in it */

/* The number of the current row, from 1. */
size_t cursor_row(const struct cursor *cursor);

/* Notes that the current row is lost. */
void cursor_reject(struct cursor *cursor, const char *cause);

#endif

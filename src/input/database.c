#include "input/database.h"

#include <sqlite3.h>
#include <sys/stat.h>

#include "base/os/path.h"
#include "base/text/number.h"

enum {
	STEPS_PER_CHECK = 100000,
	STEPS_PER_BYTE = 200, /* far more than any real file needs, so that a looping view ends */
	BYTES_PER_ROW = 64,   /* a guess, for the progress bar */
	ROWS_PER_REPORT = 4096,
	VALUE_LIMIT = 16 * 1024 * 1024,
	LARGE_VALUES_LIMIT = 1024, /* in one table */
};

struct database {
	sqlite3 *handle;
	struct report *report;
	struct progress *progress;
	uint64_t checks_left;
	struct strings tables;
};

struct cursor {
	struct database *database;
	sqlite3_stmt *statement;
	const char *table;
	size_t row;
	size_t large_values;
	bool optional;
};

static uint64_t size_of(const char *path, const char *suffix)
{
	struct stat info;
	char *name = xasprintf("%s%s", path, suffix);
	uint64_t size = stat(name, &info) == 0 ? (uint64_t)info.st_size : 0;
	free(name);
	return size;
}

static int should_stop(void *context)
{
	struct database *database = context;
	if (database->checks_left)
		database->checks_left--;
	return progress_cancelled(database->progress) || !database->checks_left;
}

static bool connect(struct database *database, const char *path, const char *mode)
{
	struct text uri = {0};
	text_add(&uri, "file://");
	for (const char *c = path; *c; c++)
		text_addf(&uri, is_word(*c) || *c == '/' ? "%c" : "%%%02X", (unsigned char)*c);

	text_addf(&uri, "?%s", mode);
	sqlite3_close(database->handle);
	int status =
		sqlite3_open_v2(text_str(&uri), &database->handle,
	                    SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);

	text_free(&uri);
	if (status != SQLITE_OK)
		return false;

	sqlite3_limit(database->handle, SQLITE_LIMIT_LENGTH, VALUE_LIMIT);
	sqlite3_progress_handler(database->handle, STEPS_PER_CHECK, should_stop, database);

	/* The first of these lets SQLite read what is left of a file that was cut off. */
	sqlite3_exec(database->handle, "PRAGMA writable_schema=ON; PRAGMA trusted_schema=OFF", NULL,
	             NULL, NULL);

	/* Tables are scanned once, so more pages would only crowd our rows out of the CPU's cache. */
	sqlite3_exec(database->handle, "PRAGMA cache_size=32", NULL, NULL, NULL);

	sqlite3_stmt *listing = NULL;
	status = sqlite3_prepare_v2(database->handle,
	                            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')",
	                            -1, &listing, NULL);

	while (listing && (status = sqlite3_step(listing)) == SQLITE_ROW)
		vec_add(&database->tables,
		        span_dup(span_of((const char *)sqlite3_column_text(listing, 0))));
	sqlite3_finalize(listing);
	return status == SQLITE_DONE;
}

static struct database *open_resolved(const char *path, struct report *report,
                                      struct progress *progress)
{
	struct database *database = xcalloc(1, sizeof *database);
	uint64_t logged = size_of(path, "-wal");
	database->report = report;
	database->progress = progress;
	database->checks_left = (size_of(path, "") + logged) * STEPS_PER_BYTE / STEPS_PER_CHECK + 100;

	/* A write-ahead log can be read only through its index, which we will not create. */
	if (logged && size_of(path, "-shm") && connect(database, path, "mode=ro&readonly_shm=1"))
		return database;

	if (connect(database, path, "immutable=1")) {
		if (logged || size_of(path, "-journal"))
			report_warn(
				report, 0,
				"the database has an unfinished write beside it, so its latest rows may be missing");
		return database;
	}

	report_warn(report, 0, "the database cannot be read: %s", sqlite3_errmsg(database->handle));
	database_close(database);
	return NULL;
}

/* SQLite keeps its logs beside the file itself, not beside a link to it. */
struct database *database_open(const char *path, struct report *report, struct progress *progress)
{
	char *resolved = path_resolve(path);
	struct database *database = open_resolved(resolved, report, progress);
	free(resolved);
	return database;
}

bool database_is_intact(const char *path)
{
	struct database database = {.checks_left = UINT64_MAX};
	sqlite3_stmt *check = NULL;
	char *resolved = path_resolve(path);

	bool intact = connect(&database, resolved, "immutable=1") && database.tables.count &&
	              sqlite3_prepare_v2(database.handle, "PRAGMA quick_check(1)", -1, &check, NULL) ==
	                  SQLITE_OK &&
	              sqlite3_step(check) == SQLITE_ROW &&
	              same_string((const char *)sqlite3_column_text(check, 0), "ok");

	sqlite3_finalize(check);
	sqlite3_close(database.handle);
	strings_free(&database.tables);
	free(resolved);
	return intact;
}

void database_close(struct database *database)
{
	if (!database)
		return;
	sqlite3_close(database->handle);
	strings_free(&database->tables);
	free(database);
}

static const char *find_table(const struct database *database, const char *table)
{
	static const char *const suffixes[] = {"", "_V3", "_V2"};
	for (size_t i = 0; i < ARRAY_LEN(suffixes); i++) {
		vec_each(name, &database->tables) {
			struct span stem = span_of(*name);
			if (span_chop(&stem, suffixes[i]) && span_is_caseless(stem, table))
				return *name;
		}
	}
	return NULL;
}

bool database_has_table(struct database *database, const char *table)
{
	return find_table(database, table);
}

static void list_columns(struct database *database, const char *table, struct strings *columns)
{
	sqlite3_stmt *statement = NULL;
	char *sql = xasprintf("SELECT * FROM \"%s\"", table);
	sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL);
	for (int i = 0; i < sqlite3_column_count(statement); i++)
		vec_add(columns, span_dup(span_of(sqlite3_column_name(statement, i))));
	sqlite3_finalize(statement);
	free(sql);
}

static const char *choose_column(const struct strings *present, const char *choices)
{
	for (struct span rest = span_of(choices); rest.len;) {
		struct span choice = span_take_until(&rest, "|");
		vec_each(column, present)
			if (span_is_caseless(choice, *column))
				return *column;
	}
	return NULL;
}

bool database_has_column(struct database *database, const char *table, const char *column)
{
	struct strings present = {0};
	const char *name = find_table(database, table);
	if (name)
		list_columns(database, name, &present);
	bool found = choose_column(&present, column);
	strings_free(&present);
	return found;
}

struct cursor *database_select(struct database *database, const char *table,
                               const char *const *columns)
{
	const char *name = find_table(database, table);
	if (!name)
		return NULL;

	struct strings present = {0};
	struct text sql = {0};
	list_columns(database, name, &present);

	for (; *columns; columns++) {
		const char *column = choose_column(&present, *columns);
		text_add(&sql, sql.len ? ", " : "SELECT ");
		if (column)
			text_addf(&sql, "\"%s\"", column);
		else
			text_add(&sql, "NULL");
	}

	text_addf(&sql, " FROM \"%s\" LIMIT -1 OFFSET coalesce(?, 0)", name);
	struct cursor *cursor = xcalloc(1, sizeof *cursor);
	*cursor = (struct cursor){.database = database, .table = name};
	if (sqlite3_prepare_v2(database->handle, text_str(&sql), -1, &cursor->statement, NULL) !=
	    SQLITE_OK) {
		report_warn(database->report, 0, "%s cannot be read: %s", name,
		            sqlite3_errmsg(database->handle));
		free(cursor);
		cursor = NULL;
	}

	text_free(&sql);
	strings_free(&present);
	return cursor;
}

void cursor_stop(struct cursor *cursor)
{
	sqlite3_finalize(cursor->statement);
	free(cursor);
}

void cursor_set_optional(struct cursor *cursor)
{
	if (cursor)
		cursor->optional = true;
}

/* SQLite cannot step past such a row, but it does not look into those before an offset. */
static int step_past_large_values(struct cursor *cursor)
{
	int status;
	while ((status = sqlite3_step(cursor->statement)) == SQLITE_TOOBIG &&
	       ++cursor->large_values <= LARGE_VALUES_LIMIT) {
		cursor->row++;
		(cursor->optional ? report_info : report_warn)(
			cursor->database->report, cursor->row,
			"row %zu of %s skipped: it has a value above the limit of 16 MiB", cursor->row,
			cursor->table);

		sqlite3_reset(cursor->statement);
		sqlite3_bind_int64(cursor->statement, 1, (int64_t)cursor->row);
	}
	return status;
}

bool cursor_next(struct cursor *cursor)
{
	if (!cursor)
		return false;

	struct database *database = cursor->database;
	int status = step_past_large_values(cursor);
	if (status == SQLITE_ROW) {
		if (++cursor->row % ROWS_PER_REPORT == 0)
			progress_advance(database->progress, ROWS_PER_REPORT * BYTES_PER_ROW);
		return true;
	}

	if (status != SQLITE_DONE && !progress_cancelled(database->progress))
		report_warn(database->report, 0, "%s is read only up to row %zu: %s", cursor->table,
		            cursor->row, sqlite3_errmsg(database->handle));
	cursor_stop(cursor);
	return false;
}

/* A view that this SQLite will not run may have rows, and costs nothing that would be shown. */
static bool may_have_rows(struct database *database, const char *table)
{
	sqlite3_stmt *statement = NULL;
	char *sql = xasprintf("SELECT NULL FROM \"%s\"", table);
	sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL);
	bool is_empty = statement && sqlite3_step(statement) == SQLITE_DONE;

	sqlite3_finalize(statement);
	free(sql);
	return !is_empty;
}

void database_note_tables(struct database *database,
                          bool (*is_left_out)(struct database *database, const char *table))
{
	struct text names = {0};
	vec_each(table, &database->tables) {
		if (is_left_out(database, *table) && may_have_rows(database, *table)) {
			text_separate(&names, ", ");
			text_add(&names, *table);
		}
	}

	if (names.len)
		report_info(database->report, 0, "not read, as profsift has no view of them: %s",
		            text_str(&names));
	text_free(&names);
}

size_t cursor_row(const struct cursor *cursor)
{
	return cursor->row;
}

int64_t cursor_integer(struct cursor *cursor, int column)
{
	sqlite3_value *value = sqlite3_column_value(cursor->statement, column);
	int type = sqlite3_value_type(value);
	int64_t integer;
	if (type == SQLITE_INTEGER)
		return sqlite3_value_int64(value);
	if (type == SQLITE_FLOAT && number_is_integer(sqlite3_value_double(value)))
		return sqlite3_value_int64(value);
	return type == SQLITE_TEXT && number_parse_int(cursor_text(cursor, column), &integer) ? integer
	                                                                                      : UNKNOWN;
}

double cursor_real(struct cursor *cursor, int column)
{
	int type = sqlite3_column_type(cursor->statement, column);
	long double value = NAN;
	if (type == SQLITE_TEXT)
		number_parse(cursor_text(cursor, column), STYLE_POINT, 1, &value);
	return type == SQLITE_INTEGER || type == SQLITE_FLOAT
	           ? sqlite3_column_double(cursor->statement, column)
	           : (double)value;
}

struct span cursor_text(struct cursor *cursor, int column)
{
	return span_of((const char *)sqlite3_column_text(cursor->statement, column));
}

struct span cursor_bytes(struct cursor *cursor, int column)
{
	const char *bytes = sqlite3_column_blob(cursor->statement, column);
	return bytes ? span_at(bytes, (size_t)sqlite3_column_bytes(cursor->statement, column))
	             : span_of("");
}

void cursor_reject(struct cursor *cursor, const char *cause)
{
	report_warn(cursor->database->report, cursor->row, "row %zu of %s skipped: %s", cursor->row,
	            cursor->table, cause);
}

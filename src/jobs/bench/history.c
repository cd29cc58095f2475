#include "jobs/bench/history.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/text/utf8.h"
#include "input/grid/cells.h"
#include "output/print.h"

#define HEADER                                                                                     \
	"commit,cc,set,name,events,throughput,throughput_sd,rec_throughput_ns,"                        \
	"rec_throughput_sd_ns,latency_ns,latency_sd_ns"

/* A line as the file has it, and its first two cells. */
struct record {
	char *line;
	char *commit, *cc;
};

/* The first is the header. */
struct records {
	VEC_FIELDS(struct record);
};

static void records_free(struct records *records)
{
	vec_each(record, records) {
		free(record->line);
		free(record->commit);
		free(record->cc);
	}
	vec_free(records);
}

static bool is_header(const struct cells *cells)
{
	struct span rest = span_of(HEADER);
	vec_each(cell, cells)
		if (!span_equal(*cell, span_take_until(&rest, ",")))
			return false;
	return !rest.len;
}

/* False if the first line is not our header. */
static bool read_lines(FILE *file, struct records *records)
{
	struct splitter splitter;
	splitter_init(&splitter, ',');
	struct cells cells = {0};
	char *line = NULL;
	bool ours = true;

	for (size_t room = 0; ours && getline(&line, &room, file) > 0;) {
		struct span content = span_of(line);
		span_skip(&content, BYTE_ORDER_MARK);
		bool terminated = span_chop(&content, "\n");
		span_chop(&content, "\r");
		splitter_split(&splitter, content, &cells);
		ours = records->count > 0 || is_header(&cells);
		struct record record = {.line = xasprintf("%s%s", line, terminated ? "" : "\n"),
		                        .commit = span_dup(cell_at(&cells, 0)),
		                        .cc = span_dup(cell_at(&cells, 1))};
		vec_add(records, record);
	}

	free(line);
	vec_free(&cells);
	splitter_free(&splitter);
	return ours;
}

static bool read_records(const char *path, struct records *records, struct error *err)
{
	struct stat info;
	if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
		return fail(err, "%s: not a regular file", path);

	FILE *file = fopen(path, "re");
	if (!file)
		return errno == ENOENT || fail(err, "%s: %s", path, strerror(errno));

	bool ours = read_lines(file, records);
	int cause = ferror(file) ? errno : 0;
	fclose(file);
	if (cause)
		return fail(err, "%s: %s", path, strerror(cause));

	return ours || fail(err, "%s: not a history that profsift bench wrote; name a new file", path);
}

static bool has_key(const struct record *record, struct history_key key)
{
	return strcmp(record->commit, key.commit) == 0 && strcmp(record->cc, key.cc) == 0;
}

bool history_check(const char *path, struct error *err)
{
	struct records records = {0};
	bool readable = read_records(path, &records, err);
	records_free(&records);

	return readable && outfile_check(path, err);
}

bool history_find(const char *path, struct history_key key, struct text *rows, struct error *err)
{
	struct records records = {0};
	bool readable = read_records(path, &records, err);
	vec_each(record, &records)
		if (has_key(record, key))
			text_add(rows, record->line);
	records_free(&records);
	return readable;
}

void history_add_header(struct text *out)
{
	text_add(out, HEADER "\n");
}

static void add_constant_column(struct table *table, const char *name, const char *value)
{
	size_t column = table_add_column(table, &(struct column_spec){.name = name});
	for (size_t row = 0; row < table->row_count; row++)
		table_set_text(table, column, row, span_of(value));
}

bool history_add_rows(struct text *rows, struct history_key key, struct table *costs,
                      struct error *err)
{
	add_constant_column(costs, "commit", key.commit);
	add_constant_column(costs, "cc", key.cc);
	struct select_options select = {0};
	strings_split(&select.columns, HEADER, ",");

	struct selection selection;
	bool selected = selection_make(&selection, costs, &select, err);
	if (selected) {
		struct print_options options = {.format = FORMAT_CSV, .continued = true};
		print_to_text(&selection, &options, rows);
		selection_free(&selection);
	}

	select_options_free(&select);
	return selected;
}

static bool is_still_named(int fd, const char *path)
{
	struct stat held, named;
	return fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
	       held.st_ino == named.st_ino;
}

/*
 * Returns a descriptor that holds the lock until it is closed, or -1. The lock is on the file
 * itself, so none is left behind; but whoever held it before may have replaced that file.
 */
static int lock_file(const char *path, struct error *err)
{
	for (;;) {
		int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
		/* Some cluster file systems are mounted without locks. A lone sweep is safe there. */
		bool locked = fd >= 0 && (flock(fd, LOCK_EX) == 0 || errno == ENOSYS || errno == ENOLCK);
		if (locked && is_still_named(fd, path))
			return fd;
		if (!locked)
			error_set(err, "cannot lock %s: %s", path, strerror(errno));
		if (fd >= 0)
			close(fd);
		if (!locked)
			return -1;
	}
}

static bool belongs_after(const struct record *record, struct history_key key,
                          const struct strings *later_commits)
{
	if (strcmp(record->commit, key.commit) == 0)
		return natural_compare(record->cc, key.cc) >= 0;
	return strings_contain(later_commits, record->commit);
}

bool history_store(const char *path, struct history_key key, struct span rows,
                   const struct strings *later_commits, struct error *err)
{
	int lock = lock_file(path, err);
	if (lock < 0)
		return false;

	struct records records = {0};
	bool readable = read_records(path, &records, err);
	struct text content = {0};
	if (!records.count)
		history_add_header(&content);

	vec_each(record, &records) {
		if (rows.len && belongs_after(record, key, later_commits)) {
			text_add_span(&content, rows);
			rows.len = 0;
		}
		if (!has_key(record, key))
			text_add(&content, record->line);
	}

	text_add_span(&content, rows);
	bool stored = readable && outfile_write(path, text_span(&content), err);
	text_free(&content);
	records_free(&records);
	close(lock);
	return stored;
}

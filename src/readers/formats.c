#include "readers/formats.h"

#include "readers/textfile.h"

const struct table_format *const table_formats[] = {
	&nsys_stand_in_format,    &nsys_summary_format,   &nsys_trace_format,
	&ncu_csv_format,          &ncu_text_format,       &nvprof_summary_format,
	&nvprof_trace_format,     &nvprof_metrics_format, &rocprof_stats_format,
	&rocprof_counters_format, &rocprof_trace_format,  &pytorch_format,
	&inductor_format,         &history_format,        NULL,
};

static const struct database_format *const database_formats[] = {
	&nvprof_database_format,
	&nsys_database_format,
	&rocpd_database_format,
	&rocprof_database_format,
	NULL,
};

void read_database(const struct source *source)
{
	struct database *database = database_open(source->path, source->report, source->progress);
	const struct database_format *const *format = database_formats;
	while (database && *format && !(*format)->read(source, database))
		format++;
	if (database && *format)
		source->report->format = (*format)->name;
	database_close(database);
}

static bool is_sqlite(const char *path, struct span head)
{
	(void)path;
	return span_starts(head, "SQLite format 3");
}

static void read_sqlite(const struct source *source, struct lines *lines)
{
	(void)lines;
	read_database(source);
}

static void read_text(const struct source *source, struct lines *lines)
{
	source->extras->tail = textfile_read(source, lines, source->text);
}

static const struct file_format sqlite_format = {
	.probe = is_sqlite, .read = read_sqlite, .reads_path = true};
static const struct file_format text_format = {
	.read = read_text, .is_text = true, .takes_lines = true};

static const struct file_format *const formats[] = {
	&sqlite_format,     &nsys_report_format,  &ncu_report_format,
	&digest_format,     &rocprof_json_format, &chrome_trace_format,
	&ncu_source_format, &nvme_log_format,     &text_format,
};

static bool is_of_format(const struct file_format *format, const struct source *source,
                         struct span head)
{
	return (!format->probe || format->probe(source->report->path, head)) &&
	       (!format->confirm || format->confirm(source, head));
}

static const struct file_format *find_format(const struct source *source, struct lines *lines)
{
	struct text decoded = {0};
	lines_decode_head(lines, &decoded);

	const struct file_format *found = NULL;
	for (size_t i = 0; i < ARRAY_LEN(formats) && !found; i++) {
		const struct file_format *format = formats[i];
		if (format->is_text && lines_is_binary(lines))
			continue;
		if (is_of_format(format, source, format->is_text ? text_span(&decoded) : lines_head(lines)))
			found = format;
	}
	text_free(&decoded);
	return found;
}

void read_any_format(const struct source *source, struct lines *lines)
{
	const struct file_format *format = find_format(source, lines);
	if (format && format->reads_path && lines_is_compressed(lines)) {
		report_warn(source->report, 0,
		            "this kind of file cannot be read while compressed; unpack it first");
	} else if (format) {
		source->report->format = format->name;
		format->read(source, lines);
	}

	if (!format || !format->takes_lines)
		lines_close(lines);
}

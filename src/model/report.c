#include "model/report.h"

enum { NOTE_LIMIT = 10000 };

struct report *report_new(const char *path, const char *folder)
{
	struct report *report = xcalloc(1, sizeof *report);
	report->path = xstrdup(path);
	report->folder = xstrdup(folder);
	return report;
}

void report_drop_data(struct report *report)
{
	vec_each(part, &report->parts)
		part_free(*part);
	vec_free(&report->parts);
	vec_free(&report->problems);
	vec_free(&report->candidates);
	vec_free(&report->results);
	vec_free(&report->preamble);
	vec_free(&report->iterations);
	vec_free(&report->matches);
	vec_free(&report->captures);
	vec_free(&report->history);
}

void report_free(struct report *report)
{
	if (!report)
		return;
	report_drop_data(report);
	report_free(report->excerpt);
	vec_free(&report->marks);
	vec_free(&report->table_counts);
	idmap_free(&report->table_ids);
	notes_free(&report->notes);
	strpool_free(&report->strings);
	free(report->path);
	free(report->folder);
	free(report->digest);
	free(report);
}

void reports_free(struct reports *reports)
{
	vec_each(report, reports)
		report_free(*report);
	vec_free(reports);
}

bool report_has_data(const struct report *report)
{
	return report->parts.count || report->problems.count || report->results.count ||
	       report->iterations.count || report->matches.count || report->history.count ||
	       report->io.present;
}

size_t report_size(const struct report *report)
{
	size_t size = vec_bytes(&report->problems) + vec_bytes(&report->candidates) +
	              vec_bytes(&report->results) + vec_bytes(&report->preamble) +
	              vec_bytes(&report->iterations) + vec_bytes(&report->matches) +
	              vec_bytes(&report->captures) + vec_bytes(&report->history);
	vec_each(part, &report->parts)
		size += part_size(*part);
	return size;
}

const char *report_string(struct report *report, struct span text)
{
	return text.len ? strpool_intern_valid(&report->strings, text) : NULL;
}

size_t report_next_ordinal(struct report *report, unsigned table, const struct origin *origin)
{
	unsigned likeness = table << 8 | origin->tool << 4 | origin->form << 2 |
	                    (unsigned)origin->traced << 1 | origin->second_best;
	size_t id = idmap_add(&report->table_ids, KEY(origin->stem, origin->rank, likeness));
	if (id == report->table_counts.count)
		vec_add(&report->table_counts, 0);
	return report->table_counts.items[id]++;
}

struct part *report_add_part(struct report *report, enum part_kind kind,
                             const struct origin *origin)
{
	struct part *part = part_new(kind, origin);
	part->report = report;
	vec_add(&report->parts, part);
	return part;
}

void report_warn(struct report *report, size_t line, const char *format, ...)
{
	if (report->notes.count >= NOTE_LIMIT) {
		report->unlisted_warnings++;
		return;
	}
	va_list values;
	va_start(values, format);
	notes_add(&report->notes, report->path, line, NOTE_WARNING, xvasprintf(format, values));
	va_end(values);
}

void report_info(struct report *report, size_t line, const char *format, ...)
{
	if (report->notes.count >= NOTE_LIMIT / 2)
		return;
	va_list values;
	va_start(values, format);
	notes_add(&report->notes, report->path, line, NOTE_INFO, xvasprintf(format, values));
	va_end(values);
}

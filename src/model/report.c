#include "model/report.h"

#include "base/utf8.h"

enum { NOTE_LIMIT = 10000 };

struct report *report_new(const char *path, const char *folder)
{
	struct report *report = xcalloc(1, sizeof *report);
	report->path = xstrdup(path);
	report->folder = xstrdup(folder);
	return report;
}

void report_free(struct report *report)
{
	if (!report)
		return;
	vec_each(part, &report->parts)
		part_free(*part);
	vec_free(&report->parts);
	vec_free(&report->problems);
	vec_free(&report->candidates);
	vec_free(&report->iterations);
	vec_free(&report->matches);
	vec_free(&report->captures);
	vec_free(&report->history);
	vec_free(&report->table_counts);
	idmap_free(&report->table_ids);
	notes_free(&report->notes);
	strpool_free(&report->strings);
	free(report->path);
	free(report->folder);
	free(report->digest);
	free(report);
}

bool report_has_data(const struct report *report)
{
	return report->parts.count || report->problems.count || report->iterations.count ||
	       report->matches.count || report->history.count || report->io.present;
}

const char *report_string(struct report *report, struct span text)
{
	if (utf8_is_ascii(text))
		return text.len ? strpool_intern(&report->strings, text) : NULL;
	struct text valid = {0};
	utf8_add_valid(&valid, text);
	const char *string = strpool_intern(&report->strings, text_span(&valid));
	text_free(&valid);
	return string;
}

size_t report_next_ordinal(struct report *report, enum part_kind kind, const struct origin *origin)
{
	unsigned table = kind << 8 | origin->tool << 4 | origin->form << 2 |
	                 (unsigned)origin->traced << 1 | origin->second_best;
	size_t id = idmap_add(&report->table_ids, KEY(origin->stem, origin->rank, table));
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

void notes_add(struct notes *notes, const char *file, size_t line, enum note_level level,
               char *message)
{
	struct note *note = vec_push(notes, (struct note){.file = file, .line = line, .level = level});
	note->message = message;
}

void notes_free(struct notes *notes)
{
	vec_each(note, notes)
		free(note->message);
	vec_free(notes);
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

void report_mention(struct report *report, size_t line, const char *format, ...)
{
	if (report->notes.count >= NOTE_LIMIT / 2)
		return;
	va_list values;
	va_start(values, format);
	notes_add(&report->notes, report->path, line, NOTE_INFO, xvasprintf(format, values));
	va_end(values);
}

double problem_loss_pct(const struct problem *problem)
{
	double fastest = problem->fastest.time_ns;
	return fastest > 0 ? 100 * (problem->selected.time_ns - fastest) / fastest : NAN;
}

const char *problem_status_name(enum problem_status status)
{
	static const char *const names[] = {[PROBLEM_OK] = "ok",
	                                    [PROBLEM_WRONG] = "wrong",
	                                    [PROBLEM_NONE] = "none",
	                                    [PROBLEM_CUT] = "cut"};
	return names[status];
}

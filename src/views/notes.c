/* Everything that was skipped or doubted. */
#include "views/grouping.h"

enum { FILE_NAME, LINE, LEVEL, MESSAGE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = {.name = "file",
                   .title = "File",
                   .flags = COLUMN_KEY | COLUMN_PATH,
                   .priority = 1,
                   .role = ROLE_FILE},
	[LINE] = LINE_COLUMN(1),
	[LEVEL] = {.name = "level", .title = "Level", .flags = COLUMN_STATUS, .priority = 1},
	[MESSAGE] = {.name = "message",
                 .title = "Message",
                 .flags = COLUMN_KEY,
                 .priority = 1,
                 .role = ROLE_IDENTITY},
};

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->chart.categories = "file,line";

	struct notes notes = {0};
	size_t warnings = model_warning_count(scope->model);
	model_notes(scope->model, &notes);
	vec_each(note, &notes) {
		table_add_row(table);
		table_put_text(table, FILE_NAME, note->file);
		table_put_number(table, LINE, note->line ? (long double)note->line : NAN);
		table_put_text(table, LEVEL, note->level == NOTE_WARNING ? "warning" : "info");
		table_put_text(table, MESSAGE, note->message);
	}
	text_addf(&table->summary, "%zu · %zu warning%s", notes.count, warnings, plural(warnings));
	vec_free(&notes);
	return table;
}

static bool open_text(const struct table *table, size_t row, struct link *link)
{
	if (!same_string(table_text(table, MESSAGE, row), UNRECOGNISED_TEXT))
		return false;

	link->file = xstrdup(table_text(table, FILE_NAME, row));
	link->line = 1;
	return true;
}

const struct view notes_view = {
	.name = "notes",
	.title = "Notes",
	.summary = "warnings, and the files that were skipped",
	.flags = VIEW_OF_NOTES,
	.hints = "Enter open|m",
	.screen_sort = "level:desc",
	.build = build,
	.open = open_text,
};

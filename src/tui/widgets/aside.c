#include "tui/widgets/aside.h"

#include "tui/refresh.h"
#include "tui/widgets/sheet.h"

struct aside {
	const struct pane *pane;
	struct widget *sheet; /* NULL if there is no more to say */
	size_t row;
	unsigned revision; /* of the pane */
};

static bool follow_cursor(struct app *app, struct widget *widget)
{
	struct aside *aside = widget->state;
	const struct pane *pane = aside->pane;
	size_t row = pane->generation == app->workspace->generation ? pane_row(pane) : NOT_FOUND;
	if (aside->row == row && aside->revision == pane->revision)
		return false;

	struct sheet sheet = {0};
	if (row != NOT_FOUND && !explain_row(app, pane, true, &sheet)) {
		sheet_free(&sheet);
		return false;
	}

	widget_free(aside->sheet);
	aside->sheet = sheet.count ? sheet_widget_new("More on this row", &sheet) : NULL;
	aside->row = row;
	aside->revision = pane->revision;
	return true;
}

static void draw(struct widget *widget, bool focused)
{
	const struct aside *aside = widget->state;
	aside->sheet->area = widget->area;
	aside->sheet->type->draw(aside->sheet, focused);
}

static void release(struct widget *widget)
{
	struct aside *aside = widget->state;
	widget_free(aside->sheet);
	free(aside);
}

static const struct widget_type aside_widget = {
	.idle = follow_cursor, .draw = draw, .release = release};

struct widget *aside_new(const struct pane *pane)
{
	struct aside *aside = xcalloc(1, sizeof *aside);
	aside->pane = pane;

	struct widget *widget = widget_new(&aside_widget, aside);
	widget->passive = true;
	return widget;
}

bool aside_is_empty(const struct widget *aside)
{
	return !((const struct aside *)aside->state)->sheet;
}

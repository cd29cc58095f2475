#include "tui/dialogs/picker.h"

#include "base/text/fuzzy.h"
#include "base/text/utf8.h"
#include "tui/dialogs/prompt.h"
#include "tui/widgets/scroll.h"
#include "views/grouping.h"

/* Enough to put a column with no values below any that fits as well. */
enum { EMPTY_PENALTY = 250 };

struct picker {
	const char *title;
	struct choices *choices;
	bool ticking, ticked_any;
	struct ranking shown;
	size_t cursor, top;
	int height;
};

struct choice *choices_add(struct choices *choices, const char *name, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *detail = xvasprintf(format, values);
	va_end(values);
	return vec_push(choices, (struct choice){.name = xstrdup(name), .detail = detail});
}

void choices_free(struct choices *choices)
{
	vec_each(choice, choices) {
		free(choice->name);
		free(choice->detail);
	}
	vec_free(choices);
}

static void draw(struct widget *widget, bool focused)
{
	struct picker *picker = widget->state;
	char *position = xasprintf("%zu/%zu", picker->shown.count, picker->choices->count);
	struct area inside = paint_box(widget->area, picker->title, position, focused);
	size_t height = (size_t)(picker->height = MAX(inside.height, 1));
	int name_width = 0;
	picker->top = top_showing(picker->top, picker->cursor, inside.height);
	size_t end = MIN(picker->top + height, picker->shown.count);
	for (size_t i = picker->top; i < end; i++)
		name_width =
			MAX(name_width,
		        utf8_width(span_of(picker->choices->items[picker->shown.items[i].index].name)));
	name_width = MIN(name_width, inside.width * 3 / 5);

	for (size_t i = picker->top; i < end; i++) {
		const struct choice *choice = &picker->choices->items[picker->shown.items[i].index];
		struct draw_pos pos = draw_pos_at(inside, (int)(i - picker->top));
		unsigned row = i == picker->cursor ? INK_REVERSE : INK_PLAIN;
		struct draw_pos background = pos;
		draw_fill(&background, " ", pos.right, row);
		pos.right--;
		const char *tick = choice->ticked ? " [x] " : " [ ] ";
		draw_write(&pos, picker->ticking ? tick : " ", row);

		int start = pos.x;
		struct text name = {0};
		int room = *choice->detail ? name_width : pos.right - start;
		utf8_add_fitted(&name, span_of(choice->name), MAX(room, 1), CUT_MIDDLE);
		draw_write(&pos, text_str(&name), row | (choice->dimmed ? INK_DIM : INK_BOLD));
		text_free(&name);

		pos.x = start + name_width + COLUMN_GAP;
		draw_write(&pos, choice->detail, row | (choice->dimmed ? INK_DIM : INK_PLAIN));
	}
	free(position);
}

static void narrow(struct app *app, struct prompt *prompt)
{
	struct picker *picker = prompt->context;
	const char *query = text_str(&prompt->text);
	(void)app;
	picker->shown.count = picker->cursor = 0;
	for (size_t i = 0; i < picker->choices->count; i++) {
		const struct choice *choice = &picker->choices->items[i];
		int by_name = fuzzy_score(query, choice->name),
			by_detail = fuzzy_score(query, choice->detail);
		/* Among equals, the shorter name has less in it that was not asked for. */
		double score = MAX(by_name, by_detail - 1) - (double)strlen(choice->name) / 1000;
		score -= choice->dimmed && picker->ticking ? EMPTY_PENALTY : 0;
		if (by_name >= 0 || by_detail >= 0)
			vec_add(&picker->shown,
			        (struct weighted){.index = i, .weight = *query ? score : -choice->dimmed});
	}
	ranking_sort(&picker->shown);
}

static void toggle(struct picker *picker)
{
	if (picker->ticking && picker->shown.count) {
		picker->choices->items[picker->shown.items[picker->cursor].index].ticked ^= true;
		picker->ticked_any = true;
	}
}

static bool intercept(struct app *app, struct prompt *prompt, int key)
{
	struct picker *picker = prompt->context;
	bool untyped = !prompt->text.len;
	(void)app;
	if (key == PRESS_TAB || (key == ' ' && untyped)) {
		toggle(picker);
		return true;
	}

	bool down = key == PRESS_DOWN || key == CONTROL('N') || (untyped && key == 'j');
	bool up = key == PRESS_UP || key == CONTROL('P') || (untyped && key == 'k' && picker->cursor);
	ptrdiff_t lines = down - up;
	if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP)
		lines = key == PRESS_PAGE_DOWN ? picker->height : -picker->height;
	picker->cursor = moved_within(picker->cursor, lines, picker->shown.count);
	return lines;
}

static const struct widget_type picker_widget = {.draw = draw};

/* Returns false on Esc. Otherwise sets the index under the cursor, which may be NOT_FOUND. */
static bool run(struct app *app, struct picker *picker, size_t *index)
{
	struct prompt prompt = {.label = "Find: ",
	                        .kind = PROMPT_WORD,
	                        .context = picker,
	                        .changed = narrow,
	                        .intercept = intercept};
	narrow(app, &prompt);
	for (size_t i = 0; i < picker->shown.count; i++)
		picker->cursor = picker->shown.items[i].index == *index ? i : picker->cursor;
	app_push(app, page_of(widget_new(&picker_widget, picker)));
	bool accepted = prompt_run(app, &prompt);
	app_pop(app);
	*index = picker->shown.count ? picker->shown.items[picker->cursor].index : NOT_FOUND;
	vec_free(&picker->shown);
	prompt_free(&prompt);
	return accepted;
}

size_t pick_one(struct app *app, const char *title, struct choices *choices, size_t start)
{
	struct picker picker = {.title = title, .choices = choices};
	size_t index = start;
	return run(app, &picker, &index) ? index : NOT_FOUND;
}

bool pick_many(struct app *app, const char *title, struct choices *choices)
{
	struct picker picker = {.title = title, .choices = choices, .ticking = true};
	size_t index = NOT_FOUND;
	bool accepted = run(app, &picker, &index);
	if (accepted && index != NOT_FOUND && !picker.ticked_any)
		choices->items[index].ticked ^= true;
	return accepted;
}

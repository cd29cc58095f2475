#include "tui/dialogs/prompt.h"

#include "base/text/utf8.h"

enum { TEXT_LIMIT = 8192 };

static bool is_continuation(char c)
{
	return (c & 0xc0) == 0x80;
}

static size_t step(const struct prompt *prompt, int direction)
{
	size_t at = prompt->cursor;
	if (direction < 0 ? at == 0 : at == prompt->text.len)
		return at;
	do
		at += (size_t)direction;
	while (at > 0 && is_continuation(text_str(&prompt->text)[at]));
	return at;
}

static size_t word_start(const struct prompt *prompt)
{
	struct span before = span_head(text_span(&prompt->text), prompt->cursor);
	const char *breaks = prompt->kind == PROMPT_PATH ? " /" : " ";
	while (is_one_of(span_last(before), breaks))
		before.len--;
	while (before.len && !is_one_of(span_last(before), breaks))
		before.len--;
	return before.len;
}

static void replace(struct prompt *prompt, size_t from, size_t to, struct span with)
{
	char *after = span_dup(span_after(text_span(&prompt->text), to));
	text_truncate(&prompt->text, from);
	text_add_span(&prompt->text, with);
	prompt->cursor = prompt->text.len;
	text_add(&prompt->text, after);
	free(after);
}

void prompt_insert(struct prompt *prompt, struct span text)
{
	replace(prompt, prompt->cursor, prompt->cursor, text);
}

static void recall(const struct strings *history, struct prompt *prompt, bool older)
{
	if (older ? prompt->recalled == history->count : prompt->recalled == 0)
		return;
	prompt->recalled += older ? 1 : (size_t)-1;
	replace(prompt, 0, prompt->text.len,
	        span_of(prompt->recalled ? history->items[history->count - prompt->recalled] : ""));
}

static void edit(struct app *app, struct prompt *prompt, int key)
{
	size_t at = prompt->cursor, end = prompt->text.len;
	const struct {
		int key, other_key;
		bool deletes;
		size_t target;
	} motions[] = {
		{PRESS_LEFT, CONTROL('B'), false, step(prompt, -1)},
		{PRESS_RIGHT, CONTROL('F'), false, step(prompt, 1)},
		{PRESS_HOME, CONTROL('A'), false, 0},
		{PRESS_END, CONTROL('E'), false, end},
		{PRESS_BACKSPACE, PRESS_BACKSPACE, true, step(prompt, -1)},
		{PRESS_DELETE, CONTROL('D'), true, step(prompt, 1)},
		{CONTROL('U'), CONTROL('U'), true, 0},
		{CONTROL('K'), CONTROL('K'), true, end},
		{CONTROL('W'), CONTROL('W'), true, word_start(prompt)},
	};
	for (size_t i = 0; i < ARRAY_LEN(motions); i++) {
		if (key != motions[i].key && key != motions[i].other_key)
			continue;
		prompt->cursor = motions[i].target;
		if (motions[i].deletes)
			replace(prompt, MIN(at, prompt->cursor), MAX(at, prompt->cursor), span_of(""));
		return;
	}
	struct text character = {0};
	if (key == PRESS_UP || key == PRESS_DOWN || key == CONTROL('P') || key == CONTROL('N'))
		recall(&app->histories[prompt->kind], prompt, key == PRESS_UP || key == CONTROL('P'));
	else if (key >= ' ' && key < PRESS_UP && end < TEXT_LIMIT)
		utf8_put(&character, (uint32_t)key);
	if (character.len)
		prompt_insert(prompt, text_span(&character));
	text_free(&character);
}

bool prompt_run(struct app *app, struct prompt *prompt)
{
	struct text before = {0};
	struct strings *history = &app->histories[prompt->kind];
	int key;
	prompt->cursor = prompt->text.len;
	app->prompt = prompt;
	while ((key = app_key(app, -1)) != PRESS_ENTER && key != PRESS_ESCAPE && key != CONTROL('C') &&
	       key != PRESS_GONE) {
		text_set(&before, text_span(&prompt->text));
		if (!terminal_obey(key) && !(prompt->intercept && prompt->intercept(app, prompt, key)))
			edit(app, prompt, key);
		if (prompt->changed &&
		    (prompt->behind || !span_equal(text_span(&before), text_span(&prompt->text))))
			prompt->changed(app, prompt);
	}
	app->prompt = NULL;
	text_free(&before);
	if (key == PRESS_ENTER && prompt->text.len &&
	    (!history->count || strcmp(*vec_last(history), text_str(&prompt->text)) != 0))
		strings_add(history, text_str(&prompt->text));
	return key == PRESS_ENTER;
}

void prompt_free(struct prompt *prompt)
{
	text_free(&prompt->text);
}

char *ask(struct app *app, const char *label)
{
	struct prompt prompt = {.label = label, .kind = PROMPT_WORD};
	char *answer = prompt_run(app, &prompt) && prompt.text.len ? text_take(&prompt.text) : NULL;
	prompt_free(&prompt);
	return answer;
}

bool confirm(struct app *app, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *question = xvasprintf(format, values), *label = xasprintf("%s (y/n) ", question);
	va_end(values);
	struct prompt prompt = {.label = label};
	int key;
	/* cppcheck-suppress autoVariables ; cleared below */
	app->prompt = &prompt;
	while ((key = app_key(app, -1)) == PRESS_RESIZE || terminal_obey(key))
		continue;
	app->prompt = NULL;
	free(label);
	free(question);
	return key == 'y' || key == 'Y';
}

int prompt_draw(const struct prompt *prompt, struct draw_pos pos)
{
	struct text label = {0};
	utf8_add_fitted(&label, span_of(prompt->label),
	                prompt->text.len ? pos.right / 2 : pos.right - 2, CUT_START);
	draw_writef(&pos, INK_ACCENT | INK_BOLD, " %s", text_str(&label));
	struct span before = utf8_tail(span_head(text_span(&prompt->text), prompt->cursor),
	                               MAX(pos.right - pos.x - 2, 0));
	draw_writef(&pos, INK_PLAIN, "%.*s", SPAN_ARG(before));
	int cursor_x = pos.x;
	draw_write(&pos, text_str(&prompt->text) + prompt->cursor, INK_PLAIN);
	text_free(&label);
	return cursor_x;
}

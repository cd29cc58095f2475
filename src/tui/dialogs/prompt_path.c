/* Asking for a path. */
#include "base/os/path.h"
#include "base/text/utf8.h"
#include "tui/dialogs/prompt.h"

enum { COMPLETIONS_LISTED = 12 };

/* What a folder holds that begins so, with a slash after each folder. */
static struct strings completions(const char *path)
{
	struct strings names = {0}, found = {0};
	char *folder = span_dup(path_folder(path));
	const char *start = path_base(path);
	path_list(folder, &names);
	vec_each(name, &names) {
		if (!span_starts(span_of(*name), start) || (**name == '.' && *start != '.'))
			continue;
		char *full = path_join(folder, *name);
		strings_addf(&found, "%s%s", *name, path_is_folder(full) ? "/" : "");
		free(full);
	}
	strings_free(&names);
	free(folder);
	return found;
}

static struct span common_start(const struct strings *names)
{
	struct span common = span_of(names->count ? names->items[0] : "");
	vec_each(name, names) {
		size_t same = 0;
		for (struct span a = common, b = span_of(*name);
		     a.len && b.len && utf8_take(&a) == utf8_take(&b);)
			same = common.len - a.len;
		common.len = same;
	}
	return common;
}

static bool complete(struct app *app, struct prompt *prompt, int key)
{
	if (key != PRESS_TAB)
		return false;
	char *typed = span_dup(span_head(text_span(&prompt->text), prompt->cursor));
	char *path = path_expand_home(typed);
	struct strings names = completions(path);
	struct text list = {0};
	prompt_insert(prompt, span_after(common_start(&names), strlen(path_base(path))));
	for (size_t i = 0; i < MIN(names.count, COMPLETIONS_LISTED); i++)
		text_addf(&list, "%s  ", names.items[i]);
	if (names.count > 1)
		app_say(app, "%s%s", text_str(&list), names.count > COMPLETIONS_LISTED ? ELLIPSIS : "");
	text_free(&list);
	strings_free(&names);
	free(path);
	free(typed);
	return true;
}

static bool may_replace(struct app *app, const char *path)
{
	struct error err = {0};
	if (!workspace_may_write(app->workspace, path, &err)) {
		app_complain(app, &err);
		return false;
	}
	return !path_exists(path) || path_is_folder(path) ||
	       confirm(app, "%s exists. Overwrite it?", path);
}

char *ask_for_path(struct app *app, const char *label, const char *suggestion)
{
	struct prompt prompt = {.label = label, .kind = PROMPT_PATH, .intercept = complete};
	char *path = NULL;
	text_add(&prompt.text, suggestion);
	if (prompt_run(app, &prompt) && prompt.text.len) {
		const char *typed = text_str(&prompt.text);
		/* Standard output is the screen, so "-" can only be a file. */
		path = path_expand_home(strcmp(typed, "-") == 0 ? "./-" : typed);
	}
	prompt_free(&prompt);
	return path;
}

char *ask_for_target(struct app *app, const char *label, const char *suggestion)
{
	char *path = ask_for_path(app, label, suggestion);
	if (path && !may_replace(app, path))
		string_replace(&path, NULL);
	return path;
}

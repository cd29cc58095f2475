/* Mining the logs with a pattern while it is typed, and saving it as a rule file. */
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "tui/actions/actions.h"
#include "tui/frame.h"
#include "tui/tabs.h"
#include "tui/task.h"
#include "tui/view_page.h"
#include "tui/widgets/prompt.h"
#include "workspace/preview.h"

#define ADVICE                                                                                     \
	"Type a regex. Each group becomes a column, as in\ncost:(?<time>\\S+ms), tflops:(?<tflops>[\\d.]+)"

struct preview {
	const struct workspace *workspace;
	const char *pattern;
	struct table *table;
	struct error err;
};

static void preview_job(void *context, struct progress *progress)
{
	struct preview *preview = context;
	preview->table =
		workspace_preview(preview->workspace, preview->pattern, progress, &preview->err);
}

/* A pattern that is half typed leaves the last good table in place. */
static void preview_as_typed(struct app *app, struct prompt *prompt)
{
	struct pane *pane = prompt->context;
	struct preview preview = {.workspace = app->workspace, .pattern = text_str(&prompt->text)};
	if (!prompt->text.len) {
		pane_set_error(pane, ADVICE);
		return;
	}

	frame_show(app);
	prompt->behind = !task_run(app, &(struct task){.label = "Matching",
	                                               .work = preview_job,
	                                               .context = &preview,
	                                               .yields_to_keys = true});
	if (preview.table) {
		pane_set_answer(pane, preview.table, NULL, &preview.err);
		pane->cursor = 0;
	} else if (preview.err.message) {
		app_say(app, "%.*s", (int)strcspn(preview.err.message, "\n"), preview.err.message);
	}
	error_clear(&preview.err);
}

static void show_all_matches(struct app *app, const char *pattern)
{
	struct error err = {0};
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, &err);
	if (!regex) {
		app_complain(app, &err);
		return;
	}
	regex_free(regex);
	string_replace(&app->workspace->settings.pattern, pattern);
	open_view(app, view_flagged(VIEW_OF_PATTERN));
	const struct pane *pane = app_pane(app);
	if (pane->table && pane->table->row_count && app->banner.warnings)
		app_say(app, "There are warnings, which may be about this pattern: press ! to see them.");
}

void act_mine(struct app *app)
{
	if (!workspace_has_text(app->workspace)) {
		app_say(app, "There are no text files to mine.");
		return;
	}
	struct page *page = view_page_new(view_flagged(VIEW_OF_PATTERN));
	struct prompt prompt = {.label = "Pattern: ",
	                        .kind = PROMPT_PATTERN,
	                        .context = page_main_pane(page),
	                        .changed = preview_as_typed};
	text_add(&prompt.text, app->workspace->settings.pattern);
	prompt.cursor = prompt.text.len;
	app_push(app, page);
	/* cppcheck-suppress autoVariables ; prompt_run() clears it */
	app->prompt = &prompt;
	preview_as_typed(app, &prompt);
	bool accepted = prompt_run(app, &prompt) && prompt.text.len;
	app_pop(app);
	if (accepted)
		show_all_matches(app, text_str(&prompt.text));
	prompt_free(&prompt);
}

static bool save_rules(const char *path, const char *pattern, struct error *err)
{
	struct span base = span_of(path_base(path));
	char *name = span_dup(span_head(base, span_find_last(base, "."))),
		 *folder = span_dup(path_folder(path));
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, err);
	struct text content = {0};
	if (regex)
		rule_file_draft(&content, *name ? name : "mine", regex);
	bool saved =
		regex && path_make_folders(folder, err) && outfile_write(path, text_span(&content), err);
	text_free(&content);
	regex_free(regex);
	free(folder);
	free(name);
	return saved;
}

void act_save_pattern(struct app *app)
{
	const char *pattern = app->workspace->settings.pattern;
	struct error err = {0};
	if (!pattern) {
		app_say(app, "Press m and type a pattern first.");
		return;
	}
	char *folder = ruleset_user_folder(),
		 *suggestion = path_join(folder ? folder : "", "mine.rules");
	char *path = ask_for_target(app, "Save rules as: ", suggestion);
	if (path) {
		if (save_rules(path, pattern, &err))
			app_say(
				app,
				"Saved %s. It fills the matches view; profsift-rules(5) says how to go further.",
				path);
		else
			app_complain(app, &err);
	}
	free(path);
	free(suggestion);
	free(folder);
}

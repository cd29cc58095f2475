/* Mining the logs with a pattern while it is typed, and saving it as a rule file. */
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/prompt.h"
#include "tui/frame.h"
#include "tui/tabs.h"
#include "tui/task.h"
#include "tui/widgets/log.h"
#include "workspace/preview.h"

#define ADVICE                                                                                     \
	"Type a regex. Each group becomes a column, as in\ncost:(?<time>\\S+ms), tflops:(?<tflops>[\\d.]+)"

enum { HITS, LOG };
enum { HITS_PERCENT = 40, LEAST_HEIGHT_FOR_LOG = 12 };

static void layout(struct page *page, struct area area)
{
	if (area.height < LEAST_HEIGHT_FOR_LOG) {
		page->widgets.items[HITS]->area = area;
		return;
	}

	page->widgets.items[HITS]->area = area_take_top(&area, area.height * HITS_PERCENT / 100);
	page->widgets.items[LOG]->area = area;
}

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
	const struct page *page = prompt->context;
	struct pane *pane = page->widgets.items[HITS]->pane;
	struct widget *log = page->widgets.items[LOG];
	struct preview preview = {.workspace = app->workspace, .pattern = text_str(&prompt->text)};
	if (!prompt->text.len) {
		pane_set_error(pane, ADVICE);
		log_light(log, NULL);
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
		log_light(log, preview.pattern);
		if (pane->table->row_count && !log_shows_match(log))
			log_go_to(app, log, log_place_of(page->widgets.items[HITS]));
	} else if (preview.err.message) {
		app_say(app, "%.*s", (int)strcspn(preview.err.message, "\n"), preview.err.message);
	}
	error_clear(&preview.err);
}

static bool scroll_log(struct app *app, struct prompt *prompt, int key)
{
	struct widget *log = ((struct page *)prompt->context)->widgets.items[LOG];
	if (key != PRESS_PAGE_DOWN && key != PRESS_PAGE_UP)
		return false;

	if (log_place_of(log).path)
		log->type->scroll(app, log,
		                  key == PRESS_PAGE_DOWN ? log->visible_lines : -log->visible_lines, true);
	return true;
}

/* It starts on the log that the cursor points to. */
static struct page *open_mining_page(struct app *app)
{
	struct log_place place = log_place_of(app_widget(app));
	if (!workspace_is_text(app->workspace, place.path))
		place = (struct log_place){.path = workspace_first_text(app->workspace)};

	struct page *page = page_new(layout);
	vec_add(&page->widgets, widget_for_view(view_flagged(VIEW_OF_PATTERN)));
	vec_add(&page->widgets, log_widget_new());
	page->widgets.items[LOG]->passive = true;

	app_push(app, page);
	log_go_to(app, page->widgets.items[LOG], place);
	return page;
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

	struct prompt prompt = {.label = "Pattern: ",
	                        .kind = PROMPT_PATTERN,
	                        .context = open_mining_page(app),
	                        .intercept = scroll_log,
	                        .changed = preview_as_typed};
	text_add(&prompt.text, app->workspace->settings.pattern);
	prompt.cursor = prompt.text.len;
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

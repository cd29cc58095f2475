/* The timeline's keys. Each does nothing while there is no timeline. */
#include "tui/actions/actions.h"
#include "tui/tabs.h"
#include "tui/task.h"
#include "tui/widgets/sheet.h"
#include "tui/widgets/timeline.h"
#include "views/timeline/timeline.h"

/* A binding's argument: one of these, negated for the other direction. */
enum move {
	MOVE_EVENT = 1,
	MOVE_EVERY_EVENT,
	MOVE_PAN,
	MOVE_END,
	MOVE_ZOOM,
	MOVE_FIT,
	MOVE_FIT_ALL,
	MOVE_GAP,
	MOVE_STEP,
	MOVE_CROSS,
	MOVE_MEASURE,
};

static void act(struct app *app, int argument)
{
	struct browser *browser = app_browser(app);
	int direction = argument < 0 ? -1 : 1;
	if (!browser)
		return;

	switch (abs(argument)) {
	case MOVE_EVENT:
	case MOVE_EVERY_EVENT:
		browser_step(browser, direction, abs(argument) == MOVE_EVERY_EVENT);
		break;
	case MOVE_PAN:
		browser_pan(browser, direction);
		break;
	case MOVE_END:
		browser_go_to_end(browser, direction);
		break;
	case MOVE_ZOOM:
		browser_zoom(browser, direction);
		break;
	case MOVE_FIT:
		browser_fit_cursor(browser);
		break;
	case MOVE_FIT_ALL:
		browser_fit_all(browser);
		break;
	case MOVE_GAP:
		if (!browser_next_gap(browser, direction))
			app_say(app, "No %s gap is listed.", direction < 0 ? "longer" : "further");
		break;
	case MOVE_STEP:
		if (!browser_run(browser)->steps.count)
			app_say(app, "No steps were found. Put a range around each, or start with --step.");
		else if (!browser_next_step(browser, direction))
			app_say(app, "There is no %s step.", direction < 0 ? "earlier" : "later");
		break;
	case MOVE_CROSS:
		if (!browser_cross(browser))
			app_say(app, "o goes between GPU work and the call that launched it; this has none.");
		break;
	default:
		browser_measure(browser);
	}
}

void timeline_scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	(void)widget;
	(void)by_page;
	if (app_browser(app))
		browser_move_rows(app_browser(app), lines);
}

struct search_job {
	struct browser *browser;
	const struct regex *regex; /* NULL to go on with the last */
	int direction;
	bool found;
};

static void search(void *context, struct progress *progress)
{
	struct search_job *job = context;
	struct browser *browser = job->browser;
	(void)progress;
	if (job->regex)
		browser->is_searching = timeline_search(&browser->timeline, job->regex);
	job->found = browser->is_searching && browser_next_found(browser, job->direction);
}

bool timeline_find(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct search_job job = {.browser = app_browser(app), .direction = direction};
	(void)widget;
	if (!job.browser)
		return true;
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return false;

	if (!job.browser->is_searching || !same_string(job.browser->pattern, pattern))
		job.regex = regex;
	if (task_do(app, "Searching", search, &job))
		string_replace(&job.browser->pattern, pattern);
	regex_free(regex);
	return job.found || fail(err, "No event matches %s.", pattern);
}

static struct description describe_cursor(const struct app *app)
{
	struct description description = {0};
	if (app_browser(app))
		browser_describe(app_browser(app), &description);
	return description;
}

static void search_name(struct app *app)
{
	struct description description = describe_cursor(app);
	if (description.name) {
		free(app->search);
		app->search = exact_pattern(description.name);
		act_search_again(app, 1);
	}
	description_free(&description);
}

static void copy_name(struct app *app)
{
	struct description description = describe_cursor(app);
	if (description.name)
		copy_text(app, span_of(description.name), description.name);
	description_free(&description);
}

static void show_details(struct app *app)
{
	struct description description = describe_cursor(app);
	if (!description.title)
		return;

	struct sheet sheet = {0};
	if (description.name)
		sheet_pair(&sheet, "Name", "%s", description.name);
	sheet_pair(&sheet, "Where", "%s", description.when);
	vec_each(pair, &description.sheet)
		sheet_pair(&sheet, pair->label, "%s", pair->value);
	app_push(app, page_named(page_of(sheet_widget_new(description.title, &sheet)), "details"));

	sheet_free(&sheet);
	description_free(&description);
}

static void fold_or_explain(struct app *app)
{
	if (app_browser(app) && !browser_fold(app_browser(app)))
		show_details(app);
}

static void escape(struct app *app)
{
	struct browser *browser = app_browser(app);
	if (browser && browser->is_measuring)
		browser->is_measuring = false;
	else if (browser && browser->is_searching)
		browser->is_searching = false;
	else if (!browser || can_go_back(app) || !browser_undo(browser))
		act_escape(app);
}

static void undo(struct app *app)
{
	if (app_browser(app))
		browser_undo(app_browser(app));
}

static void ask_for_period(struct option_values *options, struct period period)
{
	options_widen(options);
	option_set_number(options, &from_option, MAX(period.start, 0));
	option_set_number(options, &to_option, MAX(period.end, MAX(period.start, 0) + 1));
}

/* The tables count each run on its own clock, so the window is given on that of the cursor's. */
static void narrow_tables(struct app *app)
{
	const struct browser *browser = app_browser(app);
	if (!browser)
		return;

	const struct timeline *timeline = &browser->timeline;
	const struct timeline_run *run = run_of_row(timeline, cursor_row(timeline, browser->at.cursor));
	struct period period = browser_stretch_of_run(browser, run);
	char *words = period_text(period);
	char *caveat = timeline->runs.count > 1
	                   ? xasprintf(", on each run's own clock as on that of %s", run->label)
	                   : xstrdup("");

	ask_for_period(&app->filters, period);
	string_replace(&app->banner.range, words);
	string_replace(&app->set, browser->set);
	open_tab(app, 0);
	app_say(app, "Only what starts from %s%s. Press z or Esc to widen.", words, caveat);
	free(words);
	free(caveat);
}

/* What is taken away is the view's own table, of the time in view. */
static void take_away(struct app *app, int key)
{
	const struct browser *browser = app_browser(app);
	if (!browser)
		return;

	struct option_values *options = &app_pane(app)->query.options, kept = *options;
	*options = (struct option_values){0};
	options_merge(options, &kept, OPTION_FILTER);
	option_set(options, &steps_option, NULL);
	option_set(options, &path_option, NULL);
	ask_for_period(options, browser_stretch(browser));

	if (key == 'e')
		act_export(app);
	else
		act_copy_view(app);
	options_free(options);
	*options = kept;
}

#define BOTH_WAYS(move, back, other_back, on, other_on, ...)                                       \
	{.keys = {(on), (other_on)}, .run_with = act, .argument = (move), __VA_ARGS__},                \
	{                                                                                              \
		.keys = {(back), (other_back)}, .run_with = act, .argument = -(move)                       \
	}

static const struct binding bindings[] = {
	BOTH_WAYS(MOVE_EVENT, 'h', PRESS_LEFT, 'l', PRESS_RIGHT, .hint = "h/l event", .label = "h l",
              .help = "Previous, next event or gap that can be seen"),
	BOTH_WAYS(MOVE_EVERY_EVENT, '<', 0, '>', 0, .label = "< >",
              .help = "Previous, next event or gap, however narrow"),
	BOTH_WAYS(MOVE_PAN, 'H', 0, 'L', 0, .hint = "H/L pan", .label = "H L",
              .help = "Pan by half a screen"),
	BOTH_WAYS(MOVE_END, 'g', PRESS_HOME, 'G', PRESS_END, .label = "g G",
              .help = "The track's first event, and its last"),
	BOTH_WAYS(MOVE_ZOOM, '-', '_', '+', 0, .hint = "+/- zoom", .label = "+ -",
              .help = "Zoom in, out, about the cursor"),
	{.keys = {'f'},
     .run_with = act,
     .argument = MOVE_FIT,
     .hint = "f fit",
     .label = "f =",
     .help = "Fit the cursor or the measured span; fit the whole run"},
	{.keys = {'='}, .run_with = act, .argument = MOVE_FIT_ALL},
	BOTH_WAYS(MOVE_GAP, '[', 0, ']', 0, .hint = "] gap", .label = "] [",
              .help = "The GPUs' longest gap, then the next; back"),
	BOTH_WAYS(MOVE_STEP, '{', 0, '}', 0, .hint = "} step", .label = "} {",
              .help = "The same place in the next, previous step"),
	{.keys = {'o'},
     .run_with = act,
     .argument = MOVE_CROSS,
     .hint = "o call",
     .label = "o",
     .help = "From GPU work to the call that launched it, and back"},
	{.keys = {' '},
     .run_with = act,
     .argument = MOVE_MEASURE,
     .hint = "Space measure",
     .label = "Space",
     .help = "Measure from here to wherever the cursor goes"},
	SEARCH_BINDINGS,
	{.keys = {'#'},
     .run = search_name,
     .label = "#",
     .help = "Search for the name under the cursor"},
	{.keys = {PRESS_ENTER},
     .run = fold_or_explain,
     .hint = "Enter fold",
     .label = "Enter",
     .help = "Fold or unfold the track, or else show the details"},
	{.keys = {'i'}, .run = show_details},
	{.keys = {PRESS_BACKSPACE}, .run = undo, .label = "Backspace", .help = "Undo the last jump"},
	{.keys = {PRESS_ESCAPE}, .run = escape},
	{.keys = {'z'},
     .run = narrow_tables,
     .hint = "z narrow",
     .label = "z",
     .help = "Narrow every table to the window, or to the measured span"},
	{.keys = {'y'}, .run = copy_name},
	{.keys = {'e'}, .run_with = take_away, .argument = 'e'},
	{.keys = {'Y'}, .run_with = take_away, .argument = 'Y'},
};

const struct key_group timeline_keys = KEY_GROUP("The timeline", bindings);

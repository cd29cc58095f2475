#include "tui/widgets/log.h"

#include "base/text/utf8.h"
#include "input/text/pager.h"
#include "tui/actions/actions.h"
#include "tui/task.h"
#include "tui/widgets/scroll.h"
#include "workspace/preview.h"

enum { PAN_STEP = 20, LINES_ABOVE = 3 };

struct log_state {
	char *path;
	struct pager *pager;
	size_t cursor, top; /* line numbers */
	int shift;
	bool reached; /* the pager has been at the cursor, so the lines around it are quick to get */
	struct regex *lit; /* whose matches stand out; may be NULL */
	struct matcher *matcher;
};

static bool is_lit(const struct log_state *state, const char *line)
{
	return state->lit && matcher_run(state->matcher, state->lit, span_of(line)) == MATCH_YES;
}

/* Draws the line from `*at` up to `end`, if that is still to come. */
static void draw_piece(struct draw_pos *pos, const char **at, const char *end, unsigned ink)
{
	if (end <= *at)
		return;

	draw_writef(pos, ink, "%.*s", (int)(end - *at), *at);
	*at = end;
}

/* A match is underlined, and its captures are reversed as well. */
static void draw_line(const struct log_state *state, struct draw_pos *pos, const char *line,
                      unsigned ink)
{
	const char *at = line + utf8_head(span_of(line), state->shift).len;
	unsigned lit_ink = ink | INK_ACCENT | INK_BOLD | INK_UNDERLINE;

	if (is_lit(state, line)) {
		struct span whole = matcher_group(state->matcher, 0);

		draw_piece(pos, &at, whole.data, ink);
		for (size_t group = 1; group <= regex_group_count(state->lit); group++) {
			struct span capture = matcher_group(state->matcher, group);
			if (!capture.len)
				continue;

			draw_piece(pos, &at, capture.data, lit_ink);
			draw_piece(pos, &at, span_end(capture), lit_ink ^ INK_REVERSE);
		}
		draw_piece(pos, &at, span_end(whole), lit_ink);
	}
	draw_write(pos, at, ink);
}

static void draw(struct widget *widget, bool focused)
{
	struct area area = widget->area;
	struct log_state *state = widget->state;
	widget->visible_lines = MAX(area.height - 2, 1);
	size_t height = (size_t)widget->visible_lines;
	state->top = top_showing(state->top, state->cursor, widget->visible_lines);

	struct text title = {0};
	utf8_add_fitted(&title, span_of(state->path), area.width - 20, CUT_START);
	text_addf(&title, ":%zu", state->cursor);
	struct area inside = paint_box(area, text_str(&title), state->shift ? "‹" : NULL, focused);

	int digits = snprintf(NULL, 0, "%zu", state->top + height);
	for (int i = 0; i < inside.height && state->reached; i++) {
		size_t number = state->top + (size_t)i;
		const char *text = pager_line(state->pager, number);
		struct draw_pos pos = draw_pos_at(inside, i);
		unsigned ink = number == state->cursor && !widget->passive ? INK_REVERSE : INK_PLAIN;
		if (!text)
			break;
		struct draw_pos background = pos;
		draw_fill(&background, " ", pos.right, ink);
		pos.right--;
		draw_writef(&pos, ink ? ink : INK_DIM, " %*zu%s ", digits, number,
		            is_lit(state, text) ? "▸" : " ");
		draw_line(state, &pos, text, ink);
	}
	text_free(&title);
}

struct log_job {
	struct log_state *state;
	const struct regex *regex; /* NULL to go to a line */
	bool forward;
	size_t line; /* the one that is wanted, then the one that was found */
};

/* Either may read through the whole of a large log. */
static void find_line(void *context, struct progress *progress)
{
	struct log_job *job = context;
	struct pager *pager = job->state->pager;
	if (job->regex)
		job->line = pager_search(pager, job->regex, job->state->cursor, job->forward, progress);
	else
		job->line = pager_reach(pager, job->line, progress);
}

/* Returns false if it was cancelled. */
static bool move_cursor(struct app *app, struct log_job *job)
{
	bool finished = task_do(app, job->regex ? "Searching" : "Reading", find_line, job);
	job->state->reached |= finished;
	if (finished && job->line)
		job->state->cursor = job->line;
	return finished;
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct log_state *state = widget->state;
	(void)by_page;
	move_cursor(app,
	            &(struct log_job){.state = state,
	                              .line = moved_within(state->cursor - 1, lines, SIZE_MAX) + 1});
}

static void pan(struct widget *widget, int direction)
{
	struct log_state *state = widget->state;
	state->shift = MAX(state->shift + direction * PAN_STEP, 0);
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return false;

	struct log_job job = {.state = widget->state, .regex = regex, .forward = direction >= 0};
	bool finished = move_cursor(app, &job);
	regex_free(regex);
	if (!finished)
		return fail(err, "Cancelled.");
	return job.line || fail(err, "No line matches %s.", pattern);
}

static void release(struct widget *widget)
{
	struct log_state *state = widget->state;
	pager_close(state->pager);
	regex_free(state->lit);
	matcher_free(state->matcher);
	free(state->path);
	free(state);
}

static const struct binding bindings[] = {SEARCH_BINDINGS};

static const struct widget_type log_widget = {
	.keys = KEY_GROUP(NULL, bindings),
	.hints = "/|n|h/l|g/G",
	.draw = draw,
	.scroll = scroll,
	.pan = pan,
	.search = search,
	.release = release,
};

struct widget *log_widget_new(void)
{
	struct log_state *state = xcalloc(1, sizeof *state);

	state->matcher = matcher_new();
	return widget_new(&log_widget, state);
}

static bool open_file(struct app *app, struct log_state *state, const char *path)
{
	struct error err = {0};
	const char *source = workspace_source_of(app->workspace, path);
	struct pager *pager = source ? pager_open(source, &err) : NULL;
	if (!pager) {
		error_set(&err, "%s cannot be shown: %s", path,
		          err.message ? err.message : "it is not among the open files");
		app_complain(app, &err);
		return false;
	}

	pager_close(state->pager);
	state->pager = pager;
	string_replace(&state->path, path);
	return true;
}

bool log_go_to(struct app *app, struct widget *widget, struct log_place place)
{
	struct log_state *state = widget->state;
	if (!same_string(state->path, place.path) && !open_file(app, state, place.path))
		return false;

	state->reached = false;
	state->cursor = MAX(place.line, 1);
	state->top = place.line > LINES_ABOVE ? place.line - LINES_ABOVE : 1;
	return move_cursor(app, &(struct log_job){.state = state, .line = state->cursor});
}

void log_light(struct widget *widget, const char *pattern)
{
	struct log_state *state = widget->state;
	struct error ignored = {0};

	regex_free(state->lit);
	state->lit = pattern && *pattern ? regex_compile(pattern, REGEX_EXACT_CASE, &ignored) : NULL;
	error_clear(&ignored);
}

bool log_shows_match(const struct widget *widget)
{
	const struct log_state *state = widget->state;

	for (int i = 0; state->reached && i < widget->visible_lines; i++) {
		const char *line = pager_line(state->pager, state->top + (size_t)i);
		if (line && is_lit(state, line))
			return true;
	}
	return false;
}

struct log_place log_place_of(const struct widget *widget)
{
	if (widget->type == &log_widget) {
		const struct log_state *state = widget->state;
		return (struct log_place){.path = state->path, .line = state->cursor};
	}

	const struct pane *pane = widget->pane;
	if (!pane || pane_row(pane) == NOT_FOUND)
		return (struct log_place){0};

	const struct table *table = pane->table;
	long double line = table_number(table, table_column_in_role(table, ROLE_LINE), pane_row(pane));
	return (struct log_place){
		.path = table_text(table, table_column_in_role(table, ROLE_FILE), pane_row(pane)),
		.line = isnan(line) ? 1 : (size_t)line};
}

void open_log(struct app *app, const char *path, size_t line)
{
	struct widget *widget = log_widget_new();

	log_light(widget, app->workspace->settings.pattern);
	app_push(app, page_named(page_of(widget), "line %zu", MAX(line, 1)));
	if (!log_go_to(app, widget, (struct log_place){.path = path, .line = line}))
		app_pop(app);
}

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
};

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
		unsigned ink = number == state->cursor ? INK_REVERSE : INK_PLAIN;
		if (!text)
			break;
		struct draw_pos background = pos;
		draw_fill(&background, " ", pos.right, ink);
		pos.right--;
		draw_writef(&pos, ink ? ink : INK_DIM, " %*zu  ", digits, number);
		draw_write(&pos, text + utf8_head(span_of(text), state->shift).len, ink);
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

void open_log(struct app *app, const char *path, size_t line)
{
	struct error err = {0};
	const char *source = workspace_source_of(app->workspace, path);
	struct pager *pager = source ? pager_open(source, &err) : NULL;
	if (!pager) {
		error_set(&err, "%s cannot be shown: %s", path,
		          err.message ? err.message : "it is not among the open files");
		app_complain(app, &err);
		return;
	}

	struct log_state *state = xmalloc(sizeof *state);
	*state = (struct log_state){.path = xstrdup(path),
	                            .pager = pager,
	                            .cursor = MAX(line, 1),
	                            .top = line > LINES_ABOVE ? line - LINES_ABOVE : 1};
	app_push(app, page_named(page_of(widget_new(&log_widget, state)), "line %zu", state->cursor));
	if (!move_cursor(app, &(struct log_job){.state = state, .line = state->cursor}))
		app_pop(app);
}

/* A log around one line, with only a window of it in memory. */
#include "base/text/utf8.h"
#include "input/text/pager.h"
#include "tui/task.h"
#include "tui/widgets/pages.h"
#include "tui/widgets/scroll.h"
#include "workspace/preview.h"

enum { PAN_STEP = 20, LINES_ABOVE = 3 };

struct log_state {
	char *path;
	struct pager *pager;
	size_t cursor, top; /* line numbers */
	int shift;
	bool busy; /* another thread has the pager */
};

static void draw(struct page *page, struct area area)
{
	struct log_state *state = page->state;
	page->visible_lines = MAX(area.height - 2, 1);
	size_t height = (size_t)page->visible_lines;
	state->top = top_showing(state->top, state->cursor, page->visible_lines);
	struct text title = {0};
	utf8_add_fitted(&title, span_of(state->path), area.width - 20, CUT_START);
	text_addf(&title, ":%zu", state->cursor);
	struct area inside = paint_box(area, text_str(&title), state->shift ? "‹" : NULL, true);
	int digits = snprintf(NULL, 0, "%zu", state->top + height);
	for (int i = 0; i < inside.height && !state->busy; i++) {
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
	struct task task = {
		.label = job->regex ? "Searching" : "Reading", .work = find_line, .context = job};
	job->state->busy = true;
	bool finished = task_run(app, &task);
	job->state->busy = false;
	if (finished && job->line)
		job->state->cursor = job->line;
	return finished;
}

static void scroll(struct app *app, struct page *page, ptrdiff_t lines)
{
	struct log_state *state = page->state;
	move_cursor(app,
	            &(struct log_job){.state = state,
	                              .line = moved_within(state->cursor - 1, lines, SIZE_MAX) + 1});
}

static void pan(struct page *page, int direction)
{
	struct log_state *state = page->state;
	state->shift = MAX(state->shift + direction * PAN_STEP, 0);
}

static bool search(struct app *app, struct page *page, const struct regex *regex, int direction)
{
	struct log_job job = {.state = page->state, .regex = regex, .forward = direction >= 0};
	if (move_cursor(app, &job))
		return job.line;
	app_say(app, "Cancelled.");
	return true;
}

static void release(struct page *page)
{
	struct log_state *state = page->state;
	pager_close(state->pager);
	free(state->path);
	free(state);
}

static const struct page_type log_type = {
	.draw = draw,
	.scroll = scroll,
	.pan = pan,
	.search = search,
	.release = release,
	.hints = "/ search|n next|h/l sideways|g/G ends",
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
	app_push(app, page_new(&log_type, state));
	move_cursor(app, &(struct log_job){.state = state, .line = state->cursor});
}

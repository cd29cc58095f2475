#include "tui/widgets/headline.h"

#include <ctype.h>

#include "base/text/utf8.h"
#include "tui/task.h"

enum {
	MARGIN = 1,
	BULLET_WIDTH = 2,
	FINDING_LINES = 2,
	PHASE_WIDTH = 22,
	NARROWEST_BAR = 10,
	WIDEST_BAR = 100
};

/* Events take memory, so more input than this is not read for them unasked. */
#define MOST_BYTES_UNASKED 8e9

struct headline {
	const struct pane *pane;
	const struct view *overview_view, *findings_view;
	struct table *overview, *findings; /* may be NULL */
	bool is_too_large;
	char *subject; /* the sets and filters that they are of, as flags; NULL if not worked out */
	unsigned generation;
};

static const struct slice {
	const char *name, *character;
	unsigned ink;
} slices[] = {
	{"compute", "█", INK_BAR},
	{"comm", "▓", INK_ACCENT},
	{"copy", "▒", INK_WARN},
	{"idle", "░", INK_DIM},
};

static void query_for(struct query *query, const struct headline *headline, const struct view *view)
{
	query_from_link(query, &(struct link){.view = view}, &headline->pane->query);
}

static char *subject_of(const struct headline *headline)
{
	struct strings words = {0};
	struct query query;
	query_for(&query, headline, headline->overview_view);
	query_to_argv(&query, &(struct settings){0}, &words);

	char *subject = strings_join(&words, "\n");
	strings_free(&words);
	query_free(&query);
	return subject;
}

static void forget(struct headline *headline)
{
	table_free(headline->overview);
	table_free(headline->findings);
	free(headline->subject);
	headline->overview = headline->findings = NULL;
	headline->subject = NULL;
	headline->is_too_large = false;
}

/* What was said of another set must not stand above this one's panes, even for a frame. */
static bool drop_if_moved(struct app *app, struct widget *widget)
{
	struct headline *headline = widget->state;
	char *subject = subject_of(headline);
	bool moved = headline->subject && strcmp(subject, headline->subject) != 0;
	(void)app;

	if (moved)
		forget(headline);
	free(subject);
	return moved;
}

struct headline_job {
	struct workspace *workspace;
	struct headline made;
};

static struct table *ask(struct headline_job *job, const struct view *view,
                         struct progress *progress)
{
	struct error ignored = {0};
	struct query query;
	query_for(&query, &job->made, view);

	job->made.is_too_large = !workspace_is_ready(job->workspace, &query) &&
	                         workspace_input_bytes(job->workspace) > MOST_BYTES_UNASKED;
	struct table *table = job->made.is_too_large
	                          ? NULL
	                          : workspace_answer(job->workspace, &query, progress, &ignored);

	error_clear(&ignored);
	query_free(&query);
	return table;
}

static void work_out(void *context, struct progress *progress)
{
	struct headline_job *job = context;
	job->made.overview = ask(job, job->made.overview_view, progress);
	if (job->made.overview)
		job->made.findings = ask(job, job->made.findings_view, progress);
}

static bool catch_up(struct app *app, struct widget *widget)
{
	struct headline *headline = widget->state;
	if (app->partly_loaded || app->prompt ||
	    (headline->subject && headline->generation == app->workspace->generation))
		return false;

	struct headline_job job = {.workspace = app->workspace,
	                           .made = {.pane = headline->pane,
	                                    .overview_view = headline->overview_view,
	                                    .findings_view = headline->findings_view}};
	struct task task = {.label = "Looking for what to fix first",
	                    .work = work_out,
	                    .context = &job,
	                    .yields_to_keys = true};
	if (!task_run(app, &task)) {
		forget(&job.made);
		return false;
	}

	forget(headline);
	*headline = job.made;
	headline->subject = subject_of(headline);
	headline->generation = app->workspace->generation;
	return true;
}

static const char *text_at(const struct table *table, size_t row, const char *column)
{
	return table_text(table, table_column_named(table, column), row);
}

static void add_cell(struct text *out, const struct table *table, size_t row, const char *column,
                     int width)
{
	struct readable readable = {.table = table};
	readable_cell(&readable, table_column_named(table, column), row, width, out);
	readable_free(&readable);
}

static bool has_cell(const struct table *table, size_t row, const char *column)
{
	return table_type(table, table_column_named(table, column), row) != CELL_MISSING;
}

/* The first row of the overview that is of this part, or NOT_FOUND. */
static size_t find_part(const struct table *overview, const char *part)
{
	for (size_t row = 0; overview && row < overview->row_count; row++)
		if (same_string(text_at(overview, row, "part"), part))
			return row;
	return NOT_FOUND;
}

static void draw_phases(const struct table *overview, struct draw_pos pos)
{
	struct text phase = {0};
	size_t first = find_part(overview, "phase");

	for (size_t row = first; same_string(text_at(overview, row, "part"), "phase"); row++) {
		text_set(&phase, span_of(row == first ? "   GPU: " : " · "));
		add_cell(&phase, overview, row, "name", MAX(PHASE_WIDTH, pos.right / 5));
		text_add_char(&phase, ' ');
		add_cell(&phase, overview, row, "time_ns", 0);

		if (pos.x + utf8_width(text_span(&phase)) > pos.right)
			break;
		draw_write(&pos, text_str(&phase), INK_PLAIN);
	}
	text_free(&phase);
}

static void draw_whole(const struct table *overview, size_t row, struct draw_pos pos)
{
	struct text text = {0};
	text_addf(&text, "%s ", text_at(overview, row, "name"));
	text.data[0] = (char)toupper((unsigned char)text.data[0]);
	add_cell(&text, overview, row, "time_ns", 0);
	draw_write(&pos, text_str(&text), INK_BOLD);

	text_truncate(&text, 0);
	if (has_cell(overview, row, "sd_ns")) {
		text_add(&text, " ±");
		add_cell(&text, overview, row, "sd_ns", 0);
	}
	if (has_cell(overview, row, "steps")) {
		text_add(&text, " × ");
		add_cell(&text, overview, row, "steps", 0);
	}
	draw_write(&pos, text_str(&text), INK_PLAIN);

	draw_phases(overview, pos);
	text_free(&text);
}

static const struct slice *slice_named(const char *name)
{
	size_t i = 0;
	while (i + 1 < ARRAY_LEN(slices) && !same_string(slices[i].name, name))
		i++;
	return &slices[i];
}

static double share_at(const struct table *overview, size_t row)
{
	return (double)table_number(overview, table_column_named(overview, "share_pct"), row);
}

/* Each part's character stands before its name, so the bar reads without colour. */
static void draw_split(const struct table *overview, size_t first, struct draw_pos pos)
{
	const char *part = text_at(overview, first, "part");
	bool is_sum = strcmp(part, "sum") == 0;
	struct strings labels = {0};
	int room = pos.right - pos.x - (is_sum ? (int)strlen("Summed GPU time ") : 0);

	size_t end = first;
	for (; same_string(text_at(overview, end, "part"), part); end++) {
		strings_addf(&labels, " %s %.0f%%", text_at(overview, end, "name"),
		             share_at(overview, end));
		if (share_at(overview, end) >= 0.5)
			room -= (int)strlen(*vec_last(&labels)) + COLUMN_GAP + 1;
	}

	if (is_sum)
		draw_write(&pos, "Summed GPU time ", INK_BOLD);
	int left = pos.x, cells = room >= NARROWEST_BAR ? MIN(room, WIDEST_BAR) : 0;
	double filled = 0;
	for (size_t row = first; row < end; row++) {
		const struct slice *slice = slice_named(text_at(overview, row, "name"));
		filled += fmax(share_at(overview, row), 0) / 100;
		draw_fill(&pos, slice->character, left + (int)round(filled * cells), slice->ink);
	}

	for (size_t row = first; row < end; row++) {
		const struct slice *slice = slice_named(text_at(overview, row, "name"));
		if (share_at(overview, row) >= 0.5) {
			draw_writef(&pos, slice->ink, "  %s", slice->character);
			draw_write(&pos, labels.items[row - first], INK_PLAIN);
		}
	}
	strings_free(&labels);
}

/* A single sum is all of itself, which says nothing. */
static size_t find_split(const struct table *overview)
{
	size_t sum = find_part(overview, "sum");
	if (sum != NOT_FOUND && overview->row_count > 1)
		return sum;
	return find_part(overview, "split");
}

static bool has_finding(const struct headline *headline)
{
	return headline->findings && headline->findings->row_count;
}

static struct strings top_finding_lines(const struct headline *headline, int width)
{
	struct strings lines = {0};
	if (has_finding(headline))
		wrap_lines(&lines, span_of(text_at(headline->findings, 0, "title")),
		           width - 2 * MARGIN - BULLET_WIDTH);
	return lines;
}

static void draw_top_finding(const struct headline *headline, struct area area, int first_line)
{
	struct strings lines = top_finding_lines(headline, area.width + 2 * MARGIN);
	struct draw_pos pos = {0};
	for (int i = 0; i < MIN((int)lines.count, FINDING_LINES); i++) {
		pos = draw_pos_at(area, first_line + i);
		draw_write(&pos, i ? "  " : "▸ ", INK_WARN | INK_BOLD);
		draw_write(&pos, lines.items[i], INK_BOLD);
	}

	size_t others = headline->findings->row_count - 1;
	char *more = others ? xasprintf("[0] %zu more", others) : xstrdup("[0] advice");
	if (pos.x + COLUMN_GAP + (int)strlen(more) <= pos.right) {
		pos.x = pos.right - (int)strlen(more);
		draw_write(&pos, more, INK_DIM);
	}

	free(more);
	strings_free(&lines);
}

static void draw(struct widget *widget, bool focused)
{
	const struct headline *headline = widget->state;
	size_t whole = find_part(headline->overview, "whole"), split = find_split(headline->overview);
	struct area area = widget->area;
	int line = 0;
	(void)focused;

	area.left += MARGIN;
	area.width -= 2 * MARGIN;
	if (whole != NOT_FOUND)
		draw_whole(headline->overview, whole, draw_pos_at(area, line++));
	if (split != NOT_FOUND)
		draw_split(headline->overview, split, draw_pos_at(area, line++));

	struct draw_pos pos = draw_pos_at(area, line);
	if (has_finding(headline))
		draw_top_finding(headline, area, line);
	else if (headline->is_too_large)
		draw_write(&pos,
		           "Press 0 to load the events of these large files, and see what to fix first.",
		           INK_DIM);
}

int headline_height(const struct widget *widget, int width)
{
	const struct headline *headline = widget->state;
	struct strings lines = top_finding_lines(headline, width);
	int finding_lines = MIN((int)lines.count, FINDING_LINES);
	strings_free(&lines);

	return (find_part(headline->overview, "whole") != NOT_FOUND) +
	       (find_split(headline->overview) != NOT_FOUND) +
	       MAX(finding_lines, headline->is_too_large);
}

static void release(struct widget *widget)
{
	forget(widget->state);
	free(widget->state);
}

static const struct widget_type headline_widget = {
	.refresh = drop_if_moved, .idle = catch_up, .draw = draw, .release = release};

struct widget *headline_new(const struct pane *pane, const struct view *overview,
                            const struct view *findings)
{
	struct headline *headline = xmalloc(sizeof *headline);
	*headline =
		(struct headline){.pane = pane, .overview_view = overview, .findings_view = findings};

	struct widget *widget = widget_new(&headline_widget, headline);
	widget->passive = true;
	return widget;
}

#include "views/timeline/target.h"

#include "names/range_names.h"
#include "views/timeline/timeline.h"

const struct view_option target_option = {
	.name = "target",
	.argument = "CELL",
	.type = OPTION_TEXT,
	.flags = OPTION_INTERNAL | OPTION_REPEATS,
};

enum { RUN, DEVICE, STREAM, NAME, GRID, BLOCK, CAUSE, STEP, START, DURATION, CELLS };

static const char *const columns[CELLS] = {
	[RUN] = "run",        [DEVICE] = "device",        [STREAM] = "stream", [NAME] = "name",
	[GRID] = "grid",      [BLOCK] = "block",          [CAUSE] = "cause",   [STEP] = "step",
	[START] = "start_ns", [DURATION] = "duration_ns",
};

bool link_to_timeline(const struct table *table, size_t row, struct link *link)
{
	const char *set = table_text(table, table_column_in_role(table, ROLE_SET), row);
	if (!table_text(table, table_column_named(table, columns[NAME]), row) &&
	    table_column_named(table, columns[START]) == NOT_FOUND)
		return false;

	link->view = &timeline_view;
	string_replace(&link->set, set);
	option_set(&link->options, &browse_option, "");
	for (size_t i = 0; i < CELLS; i++) {
		size_t column = table_column_named(table, columns[i]);
		enum cell_type type = column == NOT_FOUND ? CELL_MISSING : table_type(table, column, row);
		if (type == CELL_MISSING)
			continue;

		char *cell = type == CELL_TEXT
		                 ? xasprintf("%s=%s", columns[i], table_text(table, column, row))
		                 : xasprintf("%s=%.0Lf", columns[i], table_number(table, column, row));
		option_set(&link->options, &target_option, cell);
		free(cell);
	}
	return true;
}

struct target {
	const char *cells[CELLS]; /* each may be NULL */
	struct categories *categories;
};

/* UNKNOWN unless the cell is a whole number. */
static int64_t number_in(const struct target *target, size_t cell)
{
	int64_t number;
	return number_parse_int(span_of(target->cells[cell]), &number) ? number : UNKNOWN;
}

static bool has_dimensions(const char *wanted, const uint32_t axes[3])
{
	return !wanted || strcmp(wanted, dimensions_text(axes).text) == 0;
}

/* A row of a grouped table has only a part of a name, or a category. */
static bool is_named(const struct target *target, const struct label *label, bool loosely)
{
	const char *name = target->cells[NAME];
	if (!has_dimensions(target->cells[GRID], label->shape.grid) ||
	    !has_dimensions(target->cells[BLOCK], label->shape.block))
		return false;
	if (!loosely)
		return strcmp(name, label->name->text) == 0 || span_is(range_folded(label->name), name);
	if (label->kind == EVENT_KERNEL)
		return strstr(label->name->text, name) ||
		       strcmp(name, category_of(target->categories, label->name)) == 0;

	struct text base = {0};
	range_base(&base, label->name);
	bool is_equal = strcmp(name, text_str(&base)) == 0;
	text_free(&base);
	return is_equal;
}

/* Among those that the run's filter keeps. */
static const struct trace_event *longest_named(const struct target *target, const struct run *run,
                                               bool loosely)
{
	const struct trace *trace = run->events;
	bool *named = xcalloc(trace->labels.count, sizeof *named);
	for (size_t i = 0; i < trace->labels.count; i++)
		named[i] = is_named(target, &trace->labels.items[i], loosely);

	int64_t start = number_in(target, START), stream = number_in(target, STREAM);
	const struct trace_event *longest = NULL;
	vec_each(event, &trace->events) {
		if (!named[event->label] || !is_timed(event) || !run_keeps(run, event) ||
		    (start != UNKNOWN && event->start != start) ||
		    (stream != UNKNOWN && track_of(trace, event)->id != stream))
			continue;
		if (!longest || event->duration > longest->duration)
			longest = event;
	}
	free(named);
	return longest;
}

static bool is_of_run(const struct target *target, const struct timeline_run *run)
{
	return !target->cells[RUN] || strcmp(target->cells[RUN], run->name) == 0;
}

static bool find_event(struct browser *browser, const struct target *target, const struct set *set,
                       bool loosely)
{
	const struct timeline *timeline = &browser->timeline;
	int64_t longest = -1;
	vec_each(run, &set->runs) {
		for (size_t i = 0; i < timeline->runs.count; i++) {
			if (timeline->runs.items[i].trace != (*run)->events ||
			    !is_of_run(target, &timeline->runs.items[i]))
				continue;
			const struct trace_event *event = longest_named(target, *run, loosely);
			if (event && event->duration > longest &&
			    cursor_to_event(timeline, &browser->at.cursor, i, event))
				longest = event->duration;
		}
	}
	return longest >= 0;
}

/* A gap has the cursor put on it. Anything else with a start is only a stretch of time. */
static void find_stretch(struct browser *browser, const struct target *target)
{
	const struct timeline *timeline = &browser->timeline;
	int64_t device = number_in(target, DEVICE), duration = number_in(target, DURATION);
	for (size_t i = 0; i < timeline->rows.count; i++) {
		const struct timeline_row *row = &timeline->rows.items[i];
		const struct timeline_run *run = run_of_row(timeline, row);
		if (row->depth || !is_of_run(target, run) ||
		    (device != UNKNOWN &&
		     (row->kind != ROW_DEVICE || run->trace->devices.items[row->device].number != device)))
			continue;

		int64_t start = number_in(target, START) + run->shift;
		browser->opening = (struct period){start, start + MAX(duration, 1)};
		browser->at.cursor = cursor_at(timeline, i, start, 1);
		browser->has_target = target->cells[CAUSE];
		browser->keeps_run = true;
		return;
	}
}

void browser_find_target(struct browser *browser, const struct scope *scope)
{
	struct target target = {.categories = scope->categories};
	vec_each(value, scope->options) {
		struct span cell = span_of(value->text), column = span_take_until(&cell, "=");
		for (size_t i = 0; value->option == &target_option && i < CELLS; i++)
			if (span_is(column, columns[i]))
				target.cells[i] = value->text + column.len + 1;
	}

	const struct set *set = scope->sets.items[0];
	if (target.cells[NAME] && !target.cells[STEP])
		browser->has_target =
			find_event(browser, &target, set, false) || find_event(browser, &target, set, true);

	if (target.cells[START] && !browser->has_target)
		find_stretch(browser, &target);
	else if (target.cells[NAME] && !target.cells[START])
		string_replace(&browser->remark, browser->has_target
		                                     ? "This is the longest of its name."
		                                     : "No event on the timeline has that name.");
}

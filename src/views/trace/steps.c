/* Each step of a program's loop, and where the GPU's time went in it. */
#include "views/compare/comparison.h"
#include "views/trace/shared.h"

enum {
	SET,
	RUN,
	STEP,
	NAME,
	START,
	DURATION,
	KERNELS,
	COMPUTE,
	EXPOSED_COMM,
	EXPOSED_COPY,
	IDLE,
	HOST,
	STATUS,
	PID,
	SOURCE,
	RANK,
	COLUMNS
};

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(0),
	[STEP] = {.name = "step",
              .title = "Step",
              .quantity = QUANTITY_ID,
              .priority = 1,
              .role = ROLE_IDENTITY,
              .combine = COMBINE_SAME},
	[NAME] = {.name = "name",
              .title = "Name",
              .flags = COLUMN_KEY | COLUMN_LABEL | COLUMN_CONTEXT,
              .priority = 10},
	[START] = {.name = "start_ns",
               .title = "Start",
               .quantity = QUANTITY_TIME,
               .priority = 9,
               .combine = COMBINE_MIN},
	[DURATION] = {.name = "duration_ns",
                  .title = "Duration",
                  .quantity = QUANTITY_TIME,
                  .flags = COLUMN_MEASURE,
                  .priority = 1,
                  .combine = COMBINE_SUM},
	[KERNELS] = {.name = "kernels",
                 .title = "Launches",
                 .quantity = QUANTITY_COUNT,
                 .priority = 8,
                 .combine = COMBINE_SUM},
	[COMPUTE] = TIME_COLUMN("busy_compute_ns", "Computing", 4),
	[EXPOSED_COMM] = TIME_COLUMN("exposed_comm_ns", "Comm only", 5),
	[EXPOSED_COPY] = TIME_COLUMN("exposed_copy_ns", "Copy only", 6),
	[IDLE] = TIME_COLUMN("idle_ns", "Idle", 3),
	[HOST] = TIME_COLUMN("host_ns", "Host", 7),
	[STATUS] = {.name = "status",
                .title = "Status",
                .flags = COLUMN_EXTRA | COLUMN_STATUS,
                .priority = 2},
	[PID] = {.name = "pid",
             .title = "Process",
             .quantity = QUANTITY_ID,
             .flags = COLUMN_EXTRA | COLUMN_CONTEXT,
             .priority = 2,
             .role = ROLE_IDENTITY,
             .combine = COMBINE_SAME},
	[SOURCE] = {.name = "source", .title = "Found by", .flags = COLUMN_EXTRA},
	[RANK] = RANK_COLUMN,
};

static const char *const source_names[] = {[STEPS_BY_PATTERN] = "marker",
                                           [STEPS_BY_PROFILER] = "marker",
                                           [STEPS_BY_REPEAT] = "repeat",
                                           [STEPS_GUESSED] = "guess"};

static const char *const status_names[] = {[STEP_WARM_UP] = "warm-up", [STEP_STUB] = "stub"};

static void put_step(struct table *table, const struct run *run, const struct step *step)
{
	table_put_integer(table, STEP, step->number);
	table_put_text(table, NAME, step->name);
	table_put_integer(table, START, step->time.start);
	table_put_integer(table, DURATION, step->time.end - step->time.start);
	table_put_text(table, STATUS, status_names[step->status]);

	if (step->devices) {
		table_put_number(table, KERNELS, step->kernels);
		put_split(table, &step->split);
	}
	if (step->process == NO_INDEX)
		return;

	table_put_integer(table, HOST, step->marker.end - step->marker.start);
	if (run_step_pid(run, step) != UNKNOWN)
		table_put_integer(table, PID, run_step_pid(run, step));
}

/* Adds the durations of the steady steps that it lists. */
static bool add_run(struct table *table, const struct scope *scope, const struct set *set,
                    const struct run *run, struct doubles *steady, struct error *err)
{
	struct steps steps;
	if (!scope_find_steps(scope, run, &steps, table, err))
		return false;
	run_choose_steps(run, &scope->filter, scope->categories, &steps);

	vec_each(step, &steps) {
		table_add_row(table);
		table_put_text(table, SET, set->name);
		table_put_text(table, RUN, run->name);
		put_rank(table, RANK, run);
		table_put_text(table, SOURCE, source_names[steps.markers.rule]);
		put_step(table, run, step);
		if (step->devices > 1)
			remark_once(table, xstrdup("a step's four parts are summed over its GPUs"));
		if (step->status == STEP_STEADY)
			vec_add(steady, (double)(step->time.end - step->time.start));
	}

	if (steps.count && steps.markers.rule != STEPS_GUESSED)
		remark_on_missing_calls(table, run, "work counts in the step in which it starts");
	steps_free(&steps);
	return true;
}

static void fail_no_steps(const struct scope *scope, struct error *err)
{
	if (filter_drops_events(&scope->filter))
		error_set(err, "no data for the steps view in this range");
	else
		error_set(err, "no data for the steps view: " NO_STEPS);
	err->code = ERROR_NO_DATA;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->reading_order =
		"step,set,run,rank,pid,duration_ns,status,busy_compute_ns,exposed_comm_ns,"
		"exposed_copy_ns,idle_ns,host_ns,kernels,start_ns,name";
	table->chart =
		(struct chart_layout){.kind = CHART_LINES, .categories = "step", .series = "set,run,pid"};

	struct doubles steady = {0};
	bool valid = true;
	vec_each(set, &scope->sets)
		vec_each(run, &(*set)->runs)
			if (valid && run_has_events_or_outline(*run) && !progress_cancelled(scope->progress))
				valid = add_run(table, scope, *set, *run, &steady, err);

	text_addf(&table->summary, "%zu", table->row_count);
	if (steady.count && scope->sets.count == 1)
		text_addf(&table->summary, " · typically %s",
		          quantity_text(QUANTITY_TIME, median_of_doubles(&steady)).text);
	vec_free(&steady);

	if (valid && table->row_count)
		return table;
	if (valid)
		fail_no_steps(scope, err);
	table_free(table);
	return NULL;
}

static bool open_tree(const struct table *table, size_t row, struct link *link)
{
	int64_t step = (int64_t)table_number(table, STEP, row);
	link_to_run(link, &tree_view, table, row);
	option_set_number(&link->options, &steps_option, step);
	link->caption = xasprintf("step %lld", (long long)step);
	return true;
}

const struct view steps_view = {
	.name = "steps",
	.title = "Steps",
	.summary = "each step's time, split into compute, communication, copies and idle",
	TIMELINE_VIEW,
	.options = OPTION_LIST(EVENT_FILTERS),
	.hints = "Enter tree",
	.set_has = set_has_timeline,
	.build = build,
	.compare = compare_steps,
	.open = open_tree,
};

/* What to fix first: sentences with numbers, ranked by the time at stake. */
#include "views/columns.h"
#include "views/findings/finding.h"

enum { SET, KIND, TITLE, IMPACT, IMPACT_SHARE, ADVICE, COMMAND, COLUMNS };

/* Findings may overlap, so their times are never added. */
static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[KIND] = {.name = "kind", .title = "Kind", .priority = 3},
	[TITLE] = {.name = "title",
               .title = "Finding",
               .flags = COLUMN_KEY | COLUMN_PROSE,
               .priority = 1,
               .role = ROLE_IDENTITY},
	[IMPACT] = {.name = "impact_ns",
                .title = "At most",
                .quantity = QUANTITY_TIME,
                .flags = COLUMN_MEASURE,
                .priority = 1},
	[IMPACT_SHARE] = {.name = "impact_pct",
                      .title = "Share",
                      .quantity = QUANTITY_PERCENT,
                      .flags = COLUMN_BAR,
                      .priority = 2},
	[ADVICE] = {.name = "advice", .title = "Advice", .flags = COLUMN_PROSE},
	[COMMAND] = {.name = "command", .title = "Evidence", .flags = COLUMN_COMMAND},
};

static const struct rule {
	const char *kind;
	void (*of_set)(struct findings *findings, const struct basis *basis);
	void (*of_logs)(struct findings *findings, struct asker *asker);
} rules[] = {
	{.kind = "straggler", .of_set = find_straggler},
	{.kind = "idle", .of_set = find_idle},
	{.kind = "communication", .of_set = find_communication},
	{.kind = "copies", .of_set = find_copies},
	{.kind = "kernel", .of_set = find_slow_kernels},
	{.kind = "kernel", .of_set = find_unused_tensor_cores},
	{.kind = "noise", .of_set = find_noise},
	{.kind = "tuning", .of_logs = find_poor_picks},
};

/* What the sets lack, by which more could be found. */
struct evidence {
	bool has_timeline;
	struct strings guessed, stepless; /* the names of sets that have findings */
};

static void judge_set(struct findings *findings, struct asker *asker, const struct asked_set *set,
                      struct evidence *evidence)
{
	struct basis basis;
	basis_find(&basis, asker, set);

	size_t before = findings->count;
	for (size_t i = 0; i < ARRAY_LEN(rules); i++) {
		findings->kind = rules[i].kind;
		if (rules[i].of_set)
			rules[i].of_set(findings, &basis);
	}

	evidence->has_timeline |= basis.devices != NULL;
	if (findings->count > before && basis.is_guessed)
		strings_add(&evidence->guessed, set->name);
	if (findings->count > before && basis.devices && !basis.steps && !asker->options->count)
		strings_add(&evidence->stepless, set->name);
	basis_free(&basis);
}

static void judge_logs(struct findings *findings, struct asker *asker)
{
	for (size_t i = 0; i < ARRAY_LEN(rules); i++) {
		findings->kind = rules[i].kind;
		if (rules[i].of_logs)
			rules[i].of_logs(findings, asker);
	}
}

static bool has_metrics(struct asker *asker)
{
	struct link link = {.view = &metrics_view};
	struct table *metrics = asker->answer(asker, &link);
	bool has_limits = column_moments(metrics, "compute_pct").count;
	table_free(metrics);
	return has_limits;
}

static void remark_on_sets(struct strings *remarks, const struct asker *asker,
                           const struct strings *sets, const char *remark)
{
	if (!sets->count)
		return;

	if (sets->count == asker->sets.count)
		strings_addf(remarks, "%s.", remark);
	else if (sets->count == 1)
		strings_addf(remarks, "%s (set %s).", remark, sets->items[0]);
	else
		strings_addf(remarks, "%s (%s and %zu more).", remark, sets->items[0], sets->count - 1);
}

static void add_remarks(struct table *table, struct asker *asker, const struct evidence *evidence)
{
	struct strings *remarks = &table->remarks;
	if (table->row_count)
		strings_add(remarks, "Each time is an upper bound on the gain, and findings may overlap.");
	else
		strings_addf(remarks, "No rule finds a loss of %.0f%% or more in these files.",
		             LEAST_IMPACT_PCT);

	remark_on_sets(remarks, asker, &evidence->guessed,
	               "The steps are a guess, from kernels that repeat");
	remark_on_sets(
		remarks, asker, &evidence->stepless,
		"Without steps, start-up counts too: put a range around each step, or give --from");

	if (!evidence->has_timeline && (asker->sets.count || !table->row_count))
		strings_add(remarks, "To judge idle time, copies and communication, capture a timeline: "
		                     "nsys profile --export sqlite, rocprofv3 --sys-trace, or PyTorch's "
		                     "export_chrome_trace().");
	if (!table->row_count && !has_metrics(asker))
		strings_add(remarks, "To judge kernels against their limits, capture ncu --set full.");
}

/* What costs no time comes last. */
static int compare_findings(const void *a, const void *b)
{
	const struct finding *x = a, *y = b;
	double first = fmax(x->impact, -1), second = fmax(y->impact, -1);
	if (first != second)
		return COMPARE(second, first);

	int order = strcmp(x->set, y->set);
	return order ? order : strcmp(text_str(&x->title), text_str(&y->title));
}

static void release_findings(void *attachment)
{
	struct findings *findings = attachment;
	vec_each(finding, findings) {
		free(finding->set);
		text_free(&finding->title);
		text_free(&finding->advice);
		link_free(&finding->evidence);
	}
	vec_free(findings);
	free(findings);
}

static void put_finding(struct table *table, struct asker *asker, const struct finding *finding)
{
	char *command = asker->command(asker, &finding->evidence);
	table_add_row(table);
	table_put_text(table, SET, finding->set);
	table_put_text(table, KIND, finding->kind);
	table_put_span(table, TITLE, text_span(&finding->title));
	table_put_number(table, IMPACT, round(finding->impact));
	table_put_number(table, IMPACT_SHARE, finding->impact_pct);
	table_put_span(table, ADVICE, text_span(&finding->advice));
	table_put_text(table, COMMAND, command);
	free(command);
}

static struct table *compose(struct asker *asker)
{
	struct findings *findings = xcalloc(1, sizeof *findings);
	struct evidence evidence = {0};
	vec_each(set, &asker->sets)
		judge_set(findings, asker, set, &evidence);
	if (asker->has_logs)
		judge_logs(findings, asker);
	vec_sort(findings, compare_findings);

	struct table *table = table_new(findings_view.title, columns, COLUMNS);
	table->attachment = findings;
	table->release = release_findings;
	table->chart = (struct chart_layout){.categories = "set,title"};
	vec_each(finding, findings)
		put_finding(table, asker, finding);

	text_addf(&table->summary, "%zu", table->row_count);
	add_remarks(table, asker, &evidence);
	strings_free(&evidence.guessed);
	strings_free(&evidence.stepless);
	return table;
}

static bool open_evidence(const struct table *table, size_t row, struct link *link)
{
	const struct findings *findings = table->attachment;
	const struct link *evidence = &findings->items[row].evidence;

	link->view = evidence->view;
	options_merge(&link->options, &evidence->options, 0);
	select_options_copy(&link->select, &evidence->select);
	string_replace(&link->set, evidence->set);
	string_replace(&link->caption, evidence->caption);
	return true;
}

static bool has_runs(const struct set *set)
{
	return set->runs.count;
}

static bool is_log(const struct report *report)
{
	return report->problems.count || (!report->parts.count && report_has_data(report));
}

const struct view findings_view = {
	.name = "findings",
	.title = "Findings",
	.summary = "what to fix first, by the time at stake",
	.flags = VIEW_OF_SETS | VIEW_SPANS_SETS,
	.needs = NEED_EVENTS,
	.abilities = CAN_WINDOW | CAN_RANGE,
	.options = OPTION_LIST(EVENT_FILTERS),
	.hints = "Enter evidence|e",
	.widget = "passages",
	.set_has = has_runs,
	.report_has = is_log,
	.compose = compose,
	.open = open_evidence,
};

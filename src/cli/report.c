/* profsift report: findings, tables and charts in one file to send. */
#include "base/os/path.h"
#include "chart/plot.h"
#include "cli/batch.h"
#include "cli/diff.h"
#include "names/shorten.h"
#include "output/document.h"
#include "views/sections.h"
#include "workspace/choose_sets.h"

/* More sets than this would bury the reader; the first sections still cover them all. */
enum { MOST_SETS = 6, DIFF_ROWS = 12 };

struct writer {
	const struct invocation *invocation;
	struct workspace *workspace;
	struct document document;
};

/* A line needs two points. */
static bool draws_something(const struct chart *chart)
{
	vec_each(series, &chart->series)
		if (series->values.count > 1)
			return true;
	return chart->kind != CHART_LINES;
}

static void add_chart(struct document *document, const struct table *table,
                      const struct select_options *shown, const struct section *section)
{
	struct plot_options options = {.kind = section->chart_kind, .label_width = SHORT_NAME_WIDTH};
	struct select_options select;
	struct selection selection;
	struct chart chart = {0};
	struct error unfit = {0};

	/* A line is drawn through all the rows, of which the table has only the first. */
	select_options_copy(&select, shown);
	if (table->chart.kind == CHART_LINES || table->chart.kind == CHART_POINTS)
		select.top = 0;
	if (section->chart_where)
		strings_add(&select.where, section->chart_where);

	if (selection_make(&selection, table, &select, &unfit)) {
		bool is_worth_it = selection.rows.count > 1 || table->chart.kind == CHART_POINTS;
		if (is_worth_it && chart_from_selection(&chart, &selection, &options, &unfit) &&
		    draws_something(&chart))
			document_add_chart(document, &chart);
		selection_free(&selection);
	}

	select_options_free(&select);
	chart_free(&chart);
	error_clear(&unfit);
}

/* False if the view has nothing to say. */
static bool add_answer(struct writer *writer, const struct query *query, int level,
                       const struct section *section, struct error *err)
{
	struct table *table = workspace_answer(writer->workspace, query, NULL, err);
	struct selection selection;
	if (!table || !selection_make(&selection, table, &query->select, err)) {
		table_free(table);
		return false;
	}

	bool has_content = selection.rows.count > section->needs_several || section->may_be_empty;
	if (has_content) {
		document_add_heading(&writer->document, level, section->heading);
		document_add_table(&writer->document, &selection);
	}
	if (has_content && section->has_chart)
		add_chart(&writer->document, table, &query->select, section);

	selection_free(&selection);
	table_free(table);
	return has_content;
}

static bool try_section(struct writer *writer, const struct section *section, const char *set,
                        bool is_steady)
{
	struct link link = section_link(section, set, is_steady);
	struct error no_data = {0};
	struct query query;
	query_from_link(&query, &link, &writer->invocation->query);

	struct section shown = *section;
	if (is_steady)
		shown.heading = section->steady_heading;
	bool added = add_answer(writer, &query, set ? 3 : 2, &shown, &no_data);

	error_clear(&no_data);
	query_free(&query);
	link_free(&link);
	return added;
}

static void add_sections(struct writer *writer, enum section_place place, const char *set)
{
	bool has_own_steps = option_given(&writer->invocation->query.options, &steps_option);
	for (const struct section *section = report_sections; section->heading; section++) {
		if (section->place != place)
			continue;
		if (!section->steady_option || has_own_steps || !try_section(writer, section, set, true))
			try_section(writer, section, set, false);
	}
}

static void add_machine(struct document *document, const struct set *set)
{
	struct text line = {0};
	struct span device = set_device(set);
	text_addf(&line, "%s: %zu %s%s", set->name, set->runs.count, set_member_noun(set),
	          plural(set->runs.count));
	if (device.len)
		text_addf(&line, " on %.*s", SPAN_ARG(device));
	text_addf(&line, ", from %s.", tool_name(set->tool));

	document_add_paragraph(document, text_str(&line));
	text_free(&line);
}

/* The names are copied, since a section may load more, which replaces the model. */
static bool introduce_sets(struct writer *writer, struct strings *names, struct error *err)
{
	struct sets sets = {0};
	bool valid =
		choose_sets(&writer->workspace->model, &writer->invocation->query.sets, &sets, err);
	bool has_more = false;

	vec_each(set, &sets) {
		if (names->count < MOST_SETS && !strings_contain(names, (*set)->name))
			strings_add(names, (*set)->name);
		if (strings_contain(names, (*set)->name))
			add_machine(&writer->document, *set);
		else
			has_more = true;
	}

	if (has_more)
		document_add_paragraph(&writer->document,
		                       "Only these sets are shown in detail. --set chooses others.");
	vec_free(&sets);
	return valid;
}

static void add_set(struct writer *writer, const char *name)
{
	char *heading = xasprintf("Set %s", name);
	document_add_heading(&writer->document, 2, heading);
	add_sections(writer, SECTION_OF_SET, name);
	free(heading);
}

static bool add_comparison(struct writer *writer, const char *base_path, struct error *err)
{
	static const struct section section = {.heading = "What changed", .has_chart = true};
	const char *view = invocation_value(writer->invocation, "view");
	struct settings settings;
	settings_copy(&settings, &writer->invocation->settings);
	strings_free(&settings.paths);
	strings_add(&settings.paths, base_path);
	struct workspace *base = workspace_open(&settings, writer->workspace->names, err);
	settings_free(&settings);

	struct query query;
	query_copy(&query, &writer->invocation->query);
	query.is_diff = true;
	query.select.top = DIFF_ROWS;
	query.sides[BASE].workspace = base;
	query.sides[NEW].workspace = writer->workspace;

	bool valid = base && batch_load(base, &query, err) &&
	             workspace_may_write(base, writer->invocation->output, err);
	if (valid) {
		batch_warn(base);
		query.view = view ? view_named(view, err)
		                  : diff_default_view(&base->model, &writer->workspace->model);
		valid = query.view && query_check(&query, &writer->invocation->settings, err) &&
		        (add_answer(writer, &query, 2, &section, err) || !err->message);
	}

	query_free(&query);
	workspace_close(base);
	return valid;
}

static bool write_report(struct writer *writer, struct error *err)
{
	const struct invocation *invocation = writer->invocation;
	const char *base = invocation_value(invocation, "base");
	char *paths = strings_join(&invocation->settings.paths, ", ");
	char *title = xasprintf("Profile of %s", paths);
	document_start(&writer->document, invocation->format, title);
	free(title);
	free(paths);

	struct strings sets = {0};
	bool valid = introduce_sets(writer, &sets, err) && (!base || add_comparison(writer, base, err));
	if (valid) {
		add_sections(writer, SECTION_FIRST, NULL);
		vec_each(set, &sets)
			add_set(writer, *set);
		add_sections(writer, SECTION_LAST, NULL);
		document_add_paragraph(&writer->document, "Written by profsift " PACKAGE_VERSION ".");
		valid = document_write(&writer->document, invocation->output, err);
	}

	strings_free(&sets);
	document_free(&writer->document);
	return valid;
}

static int run_report(struct invocation *invocation, struct error *err)
{
	if (!invocation->output && !invocation->format_given)
		invocation->format = FORMAT_MARKDOWN;
	if (invocation->format != FORMAT_HTML && invocation->format != FORMAT_MARKDOWN) {
		error_set(err, "a report is HTML or Markdown: give -o a name that ends in .html or .md");
		return STATUS_ERROR;
	}
	if (!query_check(&invocation->query, &invocation->settings, err))
		return STATUS_ERROR;

	struct workspace *workspace = batch_open(invocation, 0, err);
	struct writer writer = {.invocation = invocation, .workspace = workspace};
	bool written =
		workspace && (workspace_first_view(workspace) || workspace_fail_empty(workspace, err)) &&
		workspace_may_write(workspace, invocation->output, err) && write_report(&writer, err);

	int status = written ? batch_status(invocation, workspace, err) : STATUS_ERROR;
	workspace_close(workspace);
	return status;
}

static const struct option_group report_options = {
	.title = "Reports",
	.options =
		(const struct option_spec[]){
			{.name = "base",
             .argument = "PATH",
             .help = "add a comparison with this earlier result"},
			{0},
		},
	.listed = OPTION_LIST(EVENT_FILTERS),
};

const struct command report_command = {
	.name = "report",
	.usage = "[OPTION]... PATH... -o FILE",
	.summary = "Write findings, tables and charts as one HTML or Markdown file.",
	.groups =
		(const struct option_group *const[]){&destination_options, &report_options, &side_options,
                                             &run_options, &rule_options, &loading_options, NULL},
	.view = &findings_view,
	.run = run_report,
};

/* The key that changes how a view gathers launches into rows. */
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/dialogs/prompt.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/task.h"

static unsigned abilities_of(const struct set *set, enum part_kind kind)
{
	const struct run *run = set && set->runs.count ? set->runs.items[0] : NULL;
	const struct part *source = !run                ? NULL
	                            : run->traces[kind] ? run->traces[kind]
	                            : run->parts[kind]  ? run->parts[kind]
	                                                : run->parts[PART_COUNTERS];
	return source ? source->origin.abilities : 0;
}

/* Passes over the groupings that the set's files cannot give. */
static void next_grouping(struct app *app, struct pane *pane)
{
	const struct set *set = shown_set(app);
	enum part_kind kind = pane->query.view->kind;
	unsigned abilities = abilities_of(set, kind);
	enum group_by group = options_group(&pane->query.options);
	unsigned choices = kind == PART_NVTX ? GROUP_BASE + 1 : GROUP_KINDS;
	do
		group = (group + 1) % choices;
	while (filter_abilities(&(struct event_filter){.grain = group_grain(group)}, kind) &
	       ~abilities);
	option_set_number(&pane->query.options, &group_option, group);

	if (set)
		string_replace(&app->set, set->name);
	pane->cursor = 0;
}

static void next_choice(struct pane *pane, const struct view_option *option)
{
	int64_t next = (int64_t)option_number(&pane->query.options, option, 0) + 1;
	option_set_number(&pane->query.options, option, option->choices[next] ? next : 0);
}

static void ask_for_value(struct app *app, struct pane *pane, const struct view_option *option)
{
	struct error err = {0};
	char *label = xasprintf("%s: ", option->prompt);
	struct prompt prompt = {.label = label, .kind = PROMPT_WORD};

	/* An empty answer removes the option. */
	bool answered = prompt_run(app, &prompt);
	const char *answer = prompt.text.len ? text_str(&prompt.text) : NULL;
	if (answered && !option_parse(&pane->query.options, option, answer, &err))
		app_complain(app, &err);

	prompt_free(&prompt);
	free(label);
}

struct suggest_job {
	struct workspace *workspace;
	const struct query *query;
	const struct view_option *option;
	struct suggestions suggestions;
};

static void suggest(void *context, struct progress *progress)
{
	struct suggest_job *job = context;
	workspace_suggest(job->workspace, job->query, job->option, progress, &job->suggestions);
}

static void pick_value(struct app *app, struct pane *pane, const struct view_option *option)
{
	struct suggest_job job = {.workspace = app->workspace, .query = &pane->query, .option = option};
	struct choices choices = {0};
	task_do(app, "Working", suggest, &job);
	for (size_t i = 0; i < job.suggestions.values.count; i++)
		choices_add(&choices, job.suggestions.values.items[i], "%s",
		            job.suggestions.details.items[i]);

	size_t chosen = pick_one(app, option->prompt, &choices, 0);
	if (chosen != NOT_FOUND)
		option_set(&pane->query.options, option, choices.items[chosen].name);
	choices_free(&choices);
	suggestions_free(&job.suggestions);
}

static const struct view_option *option_to_ask(const struct view *view)
{
	for (const struct view_option *const *option = view->options; option && *option; option++)
		if ((*option)->prompt)
			return *option;
	return NULL;
}

void act_regroup(struct app *app)
{
	struct pane *pane = app_pane(app);
	const struct view_option *option = pane ? option_to_ask(pane->query.view) : NULL;
	if (!option) {
		app_say(app, "Only views of kernels can be grouped.");
		return;
	}

	if (option == &group_option)
		next_grouping(app, pane);
	else if (option->type == OPTION_CHOICE)
		next_choice(pane, option);
	else if (option->suggest)
		pick_value(app, pane, option);
	else
		ask_for_value(app, pane, option);

	pane->generation = 0;
	refresh_page(app);
}

/* The key that changes how a view gathers launches into rows. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/prompt.h"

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
	/* The model has one grain at a time, and the Overview's other panes need the coarsest. */
	unsigned abilities = page_pane_count(app_page(app)) > 1 ? 0 : abilities_of(set, kind);
	enum group_by *group = &pane->query.options.group;
	do
		*group = (*group + 1) % GROUP_KINDS;
	while (request_abilities(&(struct request){.grain = group_grain(*group)}, kind) & ~abilities);
	if (set)
		string_replace(&app->set, set->name);
	pane->cursor = 0;
}

static void ask_for_kernel(struct app *app, struct pane *pane)
{
	char *answer = ask(app, "Kernel (busiest, last or a regex): ");
	if (answer)
		string_replace(&pane->query.options.kernel, answer);
	free(answer);
}

/* A marker runs once for each event, so the kernels launched least often come first. */
static struct choices marker_choices(const struct app *app, const struct pane *pane)
{
	struct choices choices = {0};
	struct error ignored = {0};
	struct pane kernels;
	pane_start(&kernels, &kernels_view);
	kernels.query.options.group = GROUP_BASE;
	strings_add_all(&kernels.query.sets, &pane->query.sets);
	string_replace(&kernels.query.select.sort, "calls:asc");
	pane_set_table(&kernels, workspace_table(app->workspace, &kernels.query, &ignored), NULL);
	for (; pane_row(&kernels) != NOT_FOUND; kernels.cursor++) {
		long double calls = pane_number(&kernels, "calls");
		choices_add(&choices, pane_text(&kernels, "name"), "%.0Lf launch%s", calls,
		            calls == 1 ? "" : "es");
	}
	pane_free(&kernels);
	error_clear(&ignored);
	return choices;
}

static void pick_marker(struct app *app, struct pane *pane)
{
	struct choices choices = marker_choices(app, pane);
	size_t chosen = pick_one(app, "Choose the kernel that begins each event", &choices, 0);
	if (chosen != NOT_FOUND)
		string_replace(&pane->query.options.marker, choices.items[chosen].name);
	choices_free(&choices);
}

void act_regroup(struct app *app)
{
	struct pane *pane = app_pane(app);
	unsigned accepts = pane ? pane->query.view->accepts : 0;
	if (accepts & ACCEPTS_GROUP) {
		next_grouping(app, pane);
	} else if (accepts & ACCEPTS_KERNEL) {
		ask_for_kernel(app, pane);
	} else if (accepts & ACCEPTS_MARKER) {
		pick_marker(app, pane);
	} else {
		app_say(app, "Only views of kernels can be grouped.");
		return;
	}
	pane->generation = 0;
	refresh_page(app);
}

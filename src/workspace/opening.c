#include "workspace/opening.h"

#include "workspace/baseline.h"

enum { MOST_SETS_ONE_BY_ONE = 8 };

/* Of one run: more repeats do not make a set matter more. */
static long double gpu_time(const struct set *set)
{
	struct moments totals = {0};
	vec_each(run, &set->runs)
		moments_add(&totals, run_total(*run, PART_KERNELS));
	return totals.count ? moments_mean(&totals) : 0;
}

const struct set *workspace_opening_set(const struct workspace *workspace)
{
	const struct sets *sets = &workspace->model.sets;
	const struct set *chosen = NULL;
	if (workspace->settings.paths.count > 1)
		chosen = workspace_base_set(workspace, sets);
	if (chosen)
		return chosen;

	long double most = -1;
	vec_each(set, sets) {
		long double time = gpu_time(*set);
		if (time > most) {
			chosen = *set;
			most = time;
		}
	}
	return chosen;
}

bool workspace_opens_side_by_side(const struct workspace *workspace, const struct view *view)
{
	size_t count = 0;
	vec_each(set, &workspace->model.sets)
		count += view_has_set(view, *set);

	return count > (view->flags & VIEW_SETS_AS_ROWS ? 1 : MOST_SETS_ONE_BY_ONE);
}

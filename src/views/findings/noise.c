/* Repeats that differ too much to trust. */
#include "views/findings/finding.h"

/* Runs may have different numbers of steady steps, so each is known by its mean step. */
static struct moments mean_steps(const struct basis *basis)
{
	const struct table *steps = basis->steps;
	struct moments means = {0}, run = {0};

	for (size_t row = 0; row < steps->row_count; row++) {
		if (basis_has_step(basis, row))
			moments_add(&run, number_at(steps, row, "duration_ns"));
		if (text_at(steps, row, "run") != text_at(steps, row + 1, "run")) {
			moments_add(&means, moments_mean(&run));
			run = (struct moments){0};
		}
	}
	return means;
}

static struct moments kernel_totals(const struct basis *basis)
{
	struct table *runs = basis_ask(basis, &runs_view);
	struct moments totals = column_moments(runs, "kernel_ns");
	table_free(runs);
	return totals;
}

void find_noise(struct findings *findings, const struct basis *basis)
{
	if (basis->set->ranked || basis->set->runs < 2)
		return;

	struct moments times = basis->steps ? mean_steps(basis) : kernel_totals(basis);
	double sd = moments_sd(&times), steps = fmax(basis->step_count, 1);
	if (!is_at_stake(sd, times.mean))
		return;

	struct finding *finding =
		findings_add(findings, basis->set->name, sd * steps, times.mean * steps);
	text_addf(&finding->title, "%zu repeats differ by ±", times.count);
	add_impact_of(&finding->title, sd, times.mean, basis->steps ? "a step" : "kernel time");
	text_add(&finding->advice,
	         "A smaller change than that cannot be seen. Check that the runs did the same work, "
	         "lock the clocks, take the GPU alone, or leave out a stray run with --exclude-run.");
	finding->evidence = basis_link(basis, basis->steps ? &steps_view : &runs_view);
	if (!basis->steps)
		return;

	strings_add(&finding->evidence.select.group_by, "run");
}

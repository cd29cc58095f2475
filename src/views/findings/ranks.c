/* Stragglers, and the communication that is left when the wait for them is taken out. */
#include "views/findings/finding.h"

#define SLOW_GPU_ADVICE                                                                             \
	"If it has the same work, suspect its GPU: look at its clocks, power and temperature, or move " \
	"the rank to another. If it has more, balance the shards or batches."

struct straggler {
	size_t row;  /* of the devices; NOT_FOUND if there is none */
	double wait; /* of each other device, where no computing hid it */
};

/* Repeats do not wait for each other. */
static bool work_together(const struct basis *basis, size_t row, size_t other)
{
	return row != other && (basis->set->ranked || text_at(basis->devices, row, "run") ==
	                                                  text_at(basis->devices, other, "run"));
}

/* How much more of something a device has than the mean of those that it works with. */
static double excess(const struct basis *basis, size_t row, const char *column)
{
	struct moments others = {0};
	for (size_t other = 0; other < basis->devices->row_count; other++)
		if (work_together(basis, row, other))
			moments_add(&others, number_at(basis->devices, other, column));
	return number_at(basis->devices, row, column) - (double)moments_mean(&others);
}

static struct straggler straggler_of(const struct basis *basis)
{
	struct straggler worst = {.row = NOT_FOUND};
	for (size_t row = 0; basis->devices && row < basis->devices->row_count; row++) {
		if (same_string(text_at(basis->devices, row, "status"), "ok"))
			continue;

		double wait = -excess(basis, row, "comm_ns"),
			   exposed = -excess(basis, row, "exposed_comm_ns");
		if (wait > worst.wait && exposed > worst.wait)
			worst = (struct straggler){.row = row, .wait = fmin(wait, exposed)};
	}
	return worst;
}

static void add_run_name(struct text *out, const struct table *table, size_t row)
{
	double rank = number_at(table, row, "rank");
	if (isnan(rank))
		add_short_name(out, table, row, "run");
	else
		text_addf(out, "rank %.0f", rank);
}

static void add_device_name(struct text *out, const struct table *devices, size_t row)
{
	bool has_runs = table_column_varies(devices, table_column_named(devices, "run"));
	size_t neighbour = row ? row - 1 : row + 1;
	bool shares_run = text_at(devices, row, "run") == text_at(devices, neighbour, "run") ||
	                  text_at(devices, row, "run") == text_at(devices, row + 1, "run");

	if (shares_run)
		text_addf(out, "GPU %.0f%s", number_at(devices, row, "device"), has_runs ? " of " : "");
	if (has_runs)
		add_run_name(out, devices, row);
}

/* Words the late device's largest total of gaps. False if that is not most of the wait. */
static bool blame_gaps(struct finding *finding, const struct basis *basis,
                       const struct straggler *straggler)
{
	struct link link = basis_link(basis, &gaps_view);
	option_set(&link.options, &by_cause_option, "");
	option_set(&link.options, &per_run_option, "");
	struct table *totals = basis->asker->answer(basis->asker, &link);
	link_free(&link);

	const char *run = text_at(basis->devices, straggler->row, "run");
	size_t row = 0;
	while (totals && row < totals->row_count && !same_string(text_at(totals, row, "run"), run))
		row++;

	bool explains = totals && number_at(totals, row, "duration_ns") >= straggler->wait / 2;
	if (explains) {
		text_add(&finding->title, ", which idles ");
		add_gap_cause(&finding->title, totals, row);
		text_add(&finding->advice, gap_advice(totals, row));
	}
	table_free(totals);
	return explains;
}

/* The exposed communication that would be left if no device waited, or else all of it. */
static double exposed_transfer(const struct basis *basis, double exposed)
{
	struct moments transfers = column_moments(basis->devices, "transfer_ns");
	return fmin(exposed, (double)moments_mean(&transfers));
}

static void add_late_advice(struct finding *finding, const struct basis *basis, const char *advice)
{
	if (basis->steps && basis->step_count <= 1) {
		text_add(&finding->title, " in the only step");
		advice = "Ranks start their profilers at different moments, and that looks the same. "
				 "Record several steps before you blame a rank.";
	}
	text_add(&finding->advice, advice);
}

/* Each collective waits for some device, but the totals single none out. */
static void find_late_by_turns(struct findings *findings, const struct basis *basis)
{
	double exposed = column_moments(basis->devices, "exposed_comm_ns").mean;
	double wait = exposed - exposed_transfer(basis, exposed);
	if (!is_at_stake_in(basis, wait))
		return;

	struct finding *finding = findings_add(findings, basis->set->name, wait, basis->span);
	add_impact_in(&finding->title, basis, wait);
	text_add(&finding->title, " waiting for GPUs that come late by turns");
	add_late_advice(finding, basis,
	                "No one GPU is to blame. Look for work that varies: batches of uneven size, "
	                "the loader, garbage collection, or processes that share cores.");
	finding->evidence = basis_link(basis, &timeline_view);
}

static void find_late_device(struct findings *findings, const struct basis *basis)
{
	struct straggler straggler = straggler_of(basis);
	if (!is_at_stake_in(basis, straggler.wait)) {
		find_late_by_turns(findings, basis);
		return;
	}

	struct finding *finding = findings_add(findings, basis->set->name, straggler.wait, basis->span);
	add_impact_in(&finding->title, basis, straggler.wait);
	text_add(&finding->title, " waiting for ");
	add_device_name(&finding->title, basis->devices, straggler.row);
	finding->evidence = basis_link(basis, &devices_view);
	string_replace(&finding->evidence.select.sort, "wait_ns:asc");

	bool idles = excess(basis, straggler.row, "idle_ns") >= straggler.wait / 2;
	if (excess(basis, straggler.row, "busy_compute_ns") >= straggler.wait / 2) {
		text_add(&finding->title, ", which computes longer");
		text_add(&finding->advice, SLOW_GPU_ADVICE);
	} else if (!idles || !blame_gaps(finding, basis, &straggler)) {
		text_add(&finding->title, ", which comes late");
		add_late_advice(finding, basis,
		                "The others wait for it inside their collectives. Compare its gaps and "
		                "copies with theirs, and check its CPU binding.");
	}
}

/* Without a timeline, only the sums of the kernels tell. */
static void find_slow_rank(struct findings *findings, const struct basis *basis)
{
	struct table *runs = basis_ask(basis, &runs_view);
	size_t row = largest_row(runs, "compute_ns");
	if (row == NOT_FOUND || !same_string(text_at(runs, row, "status"), "slow")) {
		table_free(runs);
		return;
	}

	double slower_pct = number_at(runs, row, "vs_median_pct");
	double impact = number_at(runs, row, "compute_ns") * slower_pct / (100 + slower_pct);
	double whole = number_at(runs, row, "kernel_ns");
	if (is_at_stake(impact, whole)) {
		struct finding *finding = findings_add(findings, basis->set->name, impact, whole);
		add_run_name(&finding->title, runs, row);
		text_add(&finding->title, " computes ");
		add_impact_of(&finding->title, impact, whole, "kernel time");
		text_add(&finding->title, " longer than the median rank");
		text_add(&finding->advice, SLOW_GPU_ADVICE);
		finding->evidence = basis_link(basis, &runs_view);
	}
	table_free(runs);
}

void find_straggler(struct findings *findings, const struct basis *basis)
{
	if (column_sum(basis->devices, "comm_ns") > 0)
		find_late_device(findings, basis);
	else if (basis->set->ranked)
		find_slow_rank(findings, basis);
}

/* Where there is next to no computing, as in a test of the network, none could hide it. */
void find_communication(struct findings *findings, const struct basis *basis)
{
	struct moments exposed = column_moments(basis->devices, "exposed_comm_ns");
	struct moments compute = column_moments(basis->devices, "busy_compute_ns");
	struct straggler straggler = straggler_of(basis);
	bool has_straggler = is_at_stake_in(basis, straggler.wait);

	double impact = (double)moments_mean(&exposed);
	if (has_straggler)
		impact = number_at(basis->devices, straggler.row, "exposed_comm_ns");
	impact = exposed_transfer(basis, impact);
	if (!is_at_stake_in(basis, impact) || !is_at_stake(compute.mean, basis->span))
		return;

	struct finding *finding = findings_add(findings, basis->set->name, impact, basis->span);
	add_impact_in(&finding->title, basis, impact);
	text_add(&finding->title, " in communication that no computing hides");
	bool lacks_ranks = exposed.count == 1 || exposed.count < basis->set->job_ranks;
	if (!lacks_ranks && column_moments(basis->devices, "transfer_ns").count)
		text_add(&finding->title, ", not counting waits");

	text_add(&finding->advice, "Start collectives earlier, on a stream of their own (smaller "
	                           "buckets, prefetched shards), or send less, or less often.");
	if (lacks_ranks)
		text_add(&finding->advice, " This includes waiting for other ranks: open all their traces "
		                           "together to tell.");
	finding->evidence = basis_link(basis, &devices_view);
}

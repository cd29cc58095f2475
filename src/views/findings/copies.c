/* Copies that no kernel hides. */
#include "views/findings/finding.h"

/* Without a timeline kernels may hide the copies, so only a large share is worth a word. */
#define LEAST_SUMMED_PCT 25.0

#define KEEP_ON_GPU                                                                                \
	"Keep the data on the GPU between kernels, or copy it on another stream while they run."

static const struct remedy remedies[] = {
	{"unified",
     "Keep unified memory on one side for longer, and prefetch whatever still moves on demand (cudaMemPrefetchAsync)."},
	{"memset",
     "Clear only what is read before it is written, or let the kernel that uses it do so."},
	{"Device-to-Device", "Work in place, or let a kernel write its result where it is needed."},
	{"DtoD", "Work in place, or let a kernel write its result where it is needed."},
	{NULL, KEEP_ON_GPU},
};

static void describe_largest(struct finding *finding, const struct basis *basis,
                             const struct table *copies, size_t row)
{
	double bytes = number_at(copies, row, "total_bytes") / fmax(basis->step_count, 1);
	double rate = number_at(copies, row, "bytes_per_s");
	double pageable_pct = number_at(copies, row, "pageable_pct");
	bool is_all = number_at(copies, row, "total_ns") >= 0.9 * column_sum(copies, "total_ns");

	text_add(&finding->title, is_all ? ": " : "; the costliest: ");
	if (bytes > 0)
		text_addf(&finding->title, "%s ", quantity_text(QUANTITY_BYTES, bytes).text);
	add_short_name(&finding->title, copies, row, "name");
	if (rate > 0)
		text_addf(&finding->title, " at %s", quantity_text(QUANTITY_BYTE_RATE, rate).text);

	if (pageable_pct >= 50) {
		if (!span_contains(span_of(text_at(copies, row, "name")), "Pageable"))
			text_add(&finding->title, ", pageable");
		text_add(&finding->advice, "Pin the host's buffers (cudaMallocHost, pin_memory=True): only "
		                           "then is a copy asynchronous and at full speed. ");
	}
	text_add(&finding->advice, remedy_for(remedies, text_at(copies, row, "name")));
	finding->evidence = basis_link(basis, &memory_view);
}

static struct finding *find_exposed(struct findings *findings, const struct basis *basis)
{
	struct moments exposed = column_moments(basis->devices, "exposed_copy_ns");
	if (!is_at_stake_in(basis, exposed.mean) ||
	    !(column_sum(basis->devices, "busy_compute_ns") > 0))
		return NULL;

	struct finding *finding = findings_add(findings, basis->set->name, exposed.mean, basis->span);
	add_impact_in(&finding->title, basis, exposed.mean);
	text_add(&finding->title, " in copies that no kernel hides");
	return finding;
}

static struct finding *find_summed(struct findings *findings, const struct basis *basis)
{
	struct table *runs = basis_ask(basis, &runs_view);
	struct moments kernels = column_moments(runs, "kernel_ns");
	struct moments copies = column_moments(runs, "memory_ns");
	double whole = kernels.mean + copies.mean;
	table_free(runs);

	if (!(kernels.mean > 0) || copies.mean < LEAST_IMPACT_NS ||
	    100 * copies.mean < LEAST_SUMMED_PCT * whole)
		return NULL;

	struct finding *finding = findings_add(findings, basis->set->name, copies.mean, whole);
	add_impact_of(&finding->title, copies.mean, whole, "summed GPU time");
	text_add(&finding->title, " in copies");
	return finding;
}

/* A program without kernels is a test of the copies themselves. */
void find_copies(struct findings *findings, const struct basis *basis)
{
	struct finding *finding =
		basis->devices ? find_exposed(findings, basis) : find_summed(findings, basis);
	if (!finding)
		return;

	struct table *copies = basis_ask(basis, &memory_view);
	size_t row = largest_row(copies, "total_ns");
	if (row != NOT_FOUND) {
		describe_largest(finding, basis, copies, row);
	} else {
		text_add(&finding->advice, KEEP_ON_GPU);
		finding->evidence = basis_link(basis, basis->devices ? &devices_view : &runs_view);
	}
	table_free(copies);
}

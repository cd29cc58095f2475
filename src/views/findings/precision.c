/* Matrix products and convolutions in FP32, on a GPU whose tensor cores stand by. */
#include "base/text/regex.h"
#include "views/findings/finding.h"

/* NVIDIA's libraries put the architecture in a name, so these exist only beside tensor cores. */
#define FP32_KERNELS                                                                               \
	"\\b(?:volta|turing|ampere)_s(?:gemm|cudnn)_|cutlass_\\d+_simt_sgemm|"                         \
	"\\bsm\\d+_xmma_\\w+_f32f32_f32f32_f32_"

/* A program that calls SGEMM itself may mean to; under PyTorch it is merely the default. */
static bool is_pytorch(const struct table *kernels)
{
	for (size_t row = 0; row < kernels->row_count; row++)
		if (span_contains(span_of(text_at(kernels, row, "name")), "at::native::"))
			return true;
	return false;
}

/* The share of all kernel time. It is the same for one GPU as for the sum of several. */
static double fp32_share(const struct table *kernels)
{
	struct error never = {0};
	struct regex *regex = regex_compile(FP32_KERNELS, REGEX_EXACT_CASE, &never);
	struct matcher *matcher = matcher_new();

	double share = 0;
	for (size_t row = 0; row < kernels->row_count; row++)
		if (matcher_run(matcher, regex, span_of(text_at(kernels, row, "name"))) == MATCH_YES)
			share += number_at(kernels, row, "share_pct") / 100;

	matcher_free(matcher);
	regex_free(regex);
	return share;
}

static struct finding *start_finding(struct findings *findings, const struct basis *basis,
                                     double share)
{
	struct table *runs = basis_ask(basis, &runs_view);
	double kernel_time = column_moments(runs, "kernel_ns").mean;
	table_free(runs);

	double impact = share * kernel_time, whole = kernel_time;
	if (basis->devices) {
		/* Kernels on several streams can add up to more than the time that they fill. */
		double compute = column_moments(basis->devices, "busy_compute_ns").mean;
		impact = fmin(impact / basis_gpus(basis), compute);
		whole = basis->span;
	}
	if (impact < LEAST_IMPACT_NS || !is_at_stake(impact, whole))
		return NULL;

	struct finding *finding = findings_add(findings, basis->set->name, impact, whole);
	if (basis->devices)
		add_impact_in(&finding->title, basis, impact);
	else
		add_impact_of(&finding->title, impact, whole, "kernel time");
	return finding;
}

void find_unused_tensor_cores(struct findings *findings, const struct basis *basis)
{
	struct table *kernels = basis_ask(basis, &kernels_view);
	double share = kernels && is_pytorch(kernels) ? fp32_share(kernels) : 0;
	table_free(kernels);

	struct finding *finding = share > 0 ? start_finding(findings, basis, share) : NULL;
	if (!finding)
		return;

	text_add(&finding->title, " in FP32 library kernels that use no tensor cores");
	text_add(&finding->advice,
	         "If the model bears less precision, run it under torch.autocast. From Ampere on, "
	         "TF32 is one line: torch.set_float32_matmul_precision(\"high\").");
	finding->evidence = basis_link(basis, &kernels_view);
	strings_add(&finding->evidence.select.match, "sgemm|scudnn|f32f32_f32f32");
}

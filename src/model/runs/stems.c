#include "model/runs/stems.h"

#include "base/os/path.h"
#include "base/text/number.h"

enum { PROCESS_ID_LIMIT = 4194304 };

/* Options may follow these, as in "_cuda_gpu_kern_sum_base". */
static const char *const nsys_reports[] = {
	"cuda_gpu_kern_sum",
	"cuda_gpu_kern_gb_sum",
	"cuda_gpu_sum",
	"cuda_api_gpu_sum",
	"cuda_api_sum",
	"cuda_gpu_mem_time_sum",
	"cuda_gpu_mem_size_sum",
	"nvtx_sum",
	"nvtx_pushpop_sum",
	"nvtx_startend_sum",
	"osrt_sum",
	"cuda_gpu_trace",
	"cuda_api_trace",
	"gpukernsum",
	"gpukerngbsum",
	"gpusum",
	"apigpusum",
	"cudaapisum",
	"gpumemtimesum",
	"gpumemsizesum",
	"nvtxsum",
	"nvtxppsum",
	"nvtxsesum",
	"osrtsum",
	"gputrace",
	"cudaapitrace",
};

/* rocprof, nvprof and ncu. Where one ends another, the longer comes first. */
static const char *const other_reports[] = {
	"kernel_stats",
	"hip_api_stats",
	"hsa_api_stats",
	"hip_stats",
	"hsa_stats",
	"memory_copy_stats",
	"copy_stats",
	"marker_api_stats",
	"domain_stats",
	"kernels_summary",
	"memory_copies_summary",
	"hip_summary",
	"hsa_summary",
	"markers_summary",
	"kernel_trace",
	"hcc_ops_trace",
	"hip_api_trace",
	"hsa_api_trace",
	"marker_api_trace",
	"memory_copy_trace",
	"counter_collection",
	"results",
	"gpu_trace",
	"api_trace",
	"metrics",
	"events",
	"details",
	"raw",
	"summary",
	"stats",
};

struct span name_without_extension(const char *path)
{
	struct span name = span_of(path_base(path));
	if (!span_chop(&name, ".gz"))
		span_chop(&name, ".zst");

	/* PyTorch, JAX and TensorBoard write these. */
	if (span_chop(&name, ".pt.trace.json") || span_chop(&name, ".trace.json"))
		return name;

	size_t dot = span_find_last(name, ".");
	/* In "train.0" and "lr0.5_x" the dot starts no extension. */
	if (dot != NOT_FOUND && dot > 0 && !is_digit(span_first(span_after(name, dot + 1))))
		name.len = dot;
	return name;
}

static bool is_report_option(struct span rest)
{
	while (span_take_while(&rest, is_joint).len)
		if (!span_skip(&rest, "base") && !span_skip(&rest, "mangled") &&
		    !span_skip(&rest, "nvtx-name"))
			return false;
	return !rest.len;
}

static bool chop_nsys_report(struct span *name)
{
	for (size_t i = 0; i < ARRAY_LEN(nsys_reports); i++) {
		size_t at = span_find_last(*name, nsys_reports[i]);
		if (at != NOT_FOUND && (at == 0 || is_joint(name->data[at - 1])) &&
		    is_report_option(span_after(*name, at + strlen(nsys_reports[i])))) {
			name->len = at ? at - 1 : 0;
			return true;
		}
	}
	return false;
}

struct span stem_of(const char *path)
{
	struct span name = name_without_extension(path);

	/* nsys adds the report's name even to an --output that already ends with it. */
	if (chop_nsys_report(&name)) {
		chop_nsys_report(&name);
		return name;
	}

	for (size_t i = 0; i < ARRAY_LEN(other_reports); i++) {
		struct span stem = name;
		if (span_chop(&stem, other_reports[i]) && (!stem.len || is_joint(span_last(stem)))) {
			stem = span_head(stem, stem.len ? stem.len - 1 : 0);
			/* "results.stats.csv" belongs with "results.csv". */
			if (span_chop(&stem, "_results") || span_is(stem, "results"))
				return span_is(stem, "results") ? span_head(stem, 0) : stem;
			return stem;
		}
	}
	return name;
}

struct span leading_process_id(struct span stem)
{
	struct span digits = span_take_while(&stem, is_digit);
	int64_t id;
	bool plausible = number_parse_int(digits, &id) && id <= PROCESS_ID_LIMIT &&
	                 (!stem.len || is_one_of(*stem.data, "_-"));
	return span_head(digits, plausible ? digits.len : 0);
}

size_t shared_folder_length(const char *folder, size_t len, const char *other)
{
	while (len > 0 && (strncmp(folder, other, len) != 0 || (folder[len] && folder[len] != '/') ||
	                   (other[len] && other[len] != '/')))
		len--;
	return len;
}

const char *folder_below(const char *folder, size_t shared)
{
	return folder + shared + (folder[shared] == '/');
}

struct span shared_words(struct span a, struct span b)
{
	size_t len = 0;
	while (len < MIN(a.len, b.len) && a.data[len] == b.data[len])
		len++;

	while (len > 0 && is_alnum(a.data[len - 1]) &&
	       (is_alnum(span_first(span_after(a, len))) || is_alnum(span_first(span_after(b, len)))))
		len--;
	while (len > 0 && is_one_of(a.data[len - 1], "_.-/: ("))
		len--;

	return span_head(a, len);
}

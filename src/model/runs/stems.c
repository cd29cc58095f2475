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
	size_t dot = span_find_last(name, ".");
	/* In "train.0" and "lr0.5_x" the dot starts no extension. */
	if (dot != NOT_FOUND && dot > 0 && !is_digit(span_first(span_after(name, dot + 1))))
		name.len = dot;
	return name;
}

static bool is_joint(char c)
{
	return is_one_of(c, "_.-");
}

static bool is_report_option(struct span rest)
{
	while (span_take_while(&rest, is_joint).len)
		if (!span_skip(&rest, "base") && !span_skip(&rest, "mangled") &&
		    !span_skip(&rest, "nvtx-name"))
			return false;
	return !rest.len;
}

struct span stem_of(const char *path)
{
	struct span name = name_without_extension(path);
	for (size_t i = 0; i < ARRAY_LEN(nsys_reports); i++) {
		size_t at = span_find_last(name, nsys_reports[i]);
		if (at != NOT_FOUND && (at == 0 || is_joint(name.data[at - 1])) &&
		    is_report_option(span_after(name, at + strlen(nsys_reports[i]))))
			return span_head(name, at ? at - 1 : 0);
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

static unsigned numbering_of(struct span word)
{
	static const char *const repeats[] = {"report",     "run",   "rep", "repeat",
	                                      "repetition", "trial", "try", "attempt"};
	static const char *const ranks[] = {"rank", "pid", "procid"};
	for (size_t i = 0; i < ARRAY_LEN(repeats); i++)
		if (span_is_caseless(word, repeats[i]))
			return NUMBERED_REPEAT;
	for (size_t i = 0; i < ARRAY_LEN(ranks); i++)
		if (span_is_caseless(word, ranks[i]))
			return NUMBERED_RANK;
	return 0;
}

static bool is_not_letter(char c)
{
	return !is_letter(c);
}

unsigned mask_numbers(struct text *out, struct span text)
{
	unsigned found = 0;
	while (text.len) {
		text_add_span(out, span_take_while(&text, is_not_letter));
		struct span word = span_take_while(&text, is_letter);
		text_add_span(out, word);
		struct span after = span_after(text, is_one_of(span_first(text), "_.-= "));
		unsigned numbering = numbering_of(word);
		/* "run128x128" and "run2d" hold sizes. */
		if (numbering && span_take_while(&after, is_digit).len && !is_letter(span_first(after))) {
			text_add_char(out, NUMBER_MASK);
			text = after;
			found |= numbering;
		}
	}
	return found;
}

struct span leading_process_id(struct span stem)
{
	struct span digits = span_take_while(&stem, is_digit);
	int64_t id;
	bool plausible = number_parse_int(digits, &id) && id <= PROCESS_ID_LIMIT &&
	                 (!stem.len || is_one_of(*stem.data, "_-"));
	return span_head(digits, plausible ? digits.len : 0);
}

static void add_component(struct text *out, struct span component)
{
	struct text kept = {0};
	for (size_t i = 0; i < component.len; i++) {
		if (component.data[i] != NUMBER_MASK) {
			text_add_char(&kept, component.data[i]);
			continue;
		}
		while (is_letter(span_last(text_span(&kept))))
			text_truncate(&kept, kept.len - 1);
		if (is_joint(span_last(text_span(&kept))))
			text_truncate(&kept, kept.len - 1);
	}
	struct span name = text_span(&kept);
	span_take_while(&name, is_joint);
	if (name.len) {
		text_separate(out, "/");
		text_add_span(out, name);
	}
	text_free(&kept);
}

void add_unmasked(struct text *out, struct span masked)
{
	while (masked.len)
		add_component(out, span_take_until(&masked, "/"));
}

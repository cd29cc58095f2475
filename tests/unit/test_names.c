/* The names of kernels, copies and files. */
#include "unit.h"

#include "model/runs/name_fields.h"
#include "model/runs/stems.h"
#include "names/copies.h"
#include "names/signature.h"

static void assert_span(struct span got, const char *want)
{
	if (!span_is(got, want))
		fail_msg("'%.*s' is not '%s'", SPAN_ARG(got), want);
}

static void signatures_are_taken_apart(void **state)
{
	static const char *const cases[][3] = {
		{"void ns::inner::gemm<4, a<b>>(float *)", "gemm", "<4, a<b>>"},
		{"(anonymous namespace)::fill(int)", "fill", ""},
		{"ns::outer<int>::run<(1>2)>()", "run", "<(1>2)>"},
		{"std::enable_if<true, void>::type ns::scan<int>(int)", "scan", "<int>"},
		{"void cut<float, …", "cut", "<float, …"},
		{"[CUDA memset]", "[CUDA memset]", ""},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct signature signature = signature_parse(span_of(cases[i][0]));
		assert_span(signature.base, cases[i][1]);
		assert_span(signature.arguments, cases[i][2]);
	}
}

static bool same_key(const char *a, const char *b)
{
	struct text x = {0}, y = {0};
	signature_key(&x, span_of(a));
	signature_key(&y, span_of(b));
	bool same = span_equal(text_span(&x), text_span(&y));
	text_free(&x);
	text_free(&y);
	return same;
}

static void spellings_of_one_kernel_meet(void **state)
{
	(void)state;
	assert_true(same_key("void f<(int)4, const float *>(T2)", "f<4, float const*>(float const*)"));
	assert_true(same_key("f<int=256, bool=1>()", "f<256u, true>()"));
	assert_true(same_key("<unnamed>::f(int)", "(anonymous namespace)::f(int)"));
	assert_true(same_key("f<g::[lambda() (instance 1)]>()", "f<g::{lambda()#1}>()"));
	assert_true(same_key("f(void)", "f()"));
}

static void different_kernels_stay_apart(void **state)
{
	(void)state;
	assert_false(same_key("f<4>()", "f<8>()"));
	assert_false(same_key("f<1, 23>()", "f<12, 3>()"));
	assert_false(same_key("a::f()", "b::f()"));
	assert_false(same_key("f(float *)", "f(const float *)"));
}

static void copies_have_one_label(void **state)
{
	static const char *const cases[][2] = {
		{"[CUDA memcpy HtoD]", "Host→Device"},
		{"MEMORY_COPY_HOST_TO_DEVICE", "Host→Device"},
		{"CopyDeviceToHost", "Device→Host"},
		{"[CUDA Unified Memory memcpy DtoH]", "Unified Device→Host"},
		{"[CUDA memcpy Unified Device-to-Host]", "Unified Device→Host"},
		{"CopyKernel", ""},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct text label = {0};
		copy_label(&label, span_of(cases[i][0]));
		assert_span(text_span(&label), cases[i][1]);
		text_free(&label);
	}
}

static void stems_lose_the_report_suffix(void **state)
{
	static const char *const cases[][2] = {
		{"out/a_cuda_gpu_kern_sum.csv.gz", "a"},
		{"a_kernsum.csv_cuda_api_sum.csv", "a_kernsum.csv"},
		{"a_cuda_gpu_kern_sum_nvtx-name_base.csv", "a"},
		{".-_gpukernsum.csv", ".-"},
		{"lr0.5_x.sqlite", "lr0.5_x"},
		{"train.0", "train.0"},
		{"41_hip_api_stats.csv", "41"},
		{"results.hip_stats.csv", ""},
		{"results.db", ""},
		{"draw.csv", "draw"},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++)
		assert_span(stem_of(cases[i][0]), cases[i][1]);
}

static void only_repeats_and_ranks_are_masked(void **state)
{
	static const struct {
		const char *name, *unmasked;
	} cases[] = {
		{"report3_lulesh", "lulesh"}, {"run-2/gem_rank7", "gem"}, {"size1024", "size1024"},
		{"run128x128", "run128x128"}, {"overrun2", "overrun2"},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct text masked = {0}, shown = {0};
		mask_counters(&masked, span_of(cases[i].name));
		add_unmasked(&shown, text_span(&masked));
		assert_span(text_span(&shown), cases[i].unmasked);
		text_free(&masked);
		text_free(&shown);
	}
	assert_span(leading_process_id(span_of("41233_job")), "41233");
	assert_span(leading_process_id(span_of("20260326_job")), "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(signatures_are_taken_apart),
		cmocka_unit_test(spellings_of_one_kernel_meet),
		cmocka_unit_test(different_kernels_stay_apart),
		cmocka_unit_test(copies_have_one_label),
		cmocka_unit_test(stems_lose_the_report_suffix),
		cmocka_unit_test(only_repeats_and_ranks_are_masked),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

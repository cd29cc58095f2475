#include "unit.h"

#include "base/strpool.h"
#include "base/text/utf8.h"
#include "names/shorten.h"

/* Below this, even a hash has no room to tell a few dozen names apart. */
enum { NARROWEST = 5, WIDEST = 70 };

static struct strings shortened(const struct strings *names, enum shortening how, int width)
{
	VEC(struct span) spans = {0};
	struct strings labels = {0};
	vec_each(name, names)
		vec_add(&spans, span_of(*name));
	shorten_names(spans.items, spans.count, how, width, &labels);
	vec_free(&spans);
	return labels;
}

/* Both lists are parted by "|". */
static void expect(const char *list, enum shortening how, int width, const char *wanted)
{
	struct strings names = {0};
	strings_split(&names, list, "|");
	struct strings labels = shortened(&names, how, width);
	char *joined = strings_join(&labels, "|");
	assert_string_equal(joined, wanted);
	free(joined);
	strings_free(&labels);
	strings_free(&names);
}

static void a_lone_kernel_is_its_function_name(void **state)
{
	(void)state;
	expect("void a::b::scan<float, (int)4>(T1 *, int)|(anonymous namespace)::fill(int)",
	       SHORTEN_KERNELS, 40, "scan|fill");
}

static void instances_get_the_token_that_differs(void **state)
{
	(void)state;
	expect("void map<4, ops::Add<float>>(int)|void map<4, ops::Mul<float>>(int)", SHORTEN_KERNELS,
	       40, "map<Add>|map<Mul>");
	expect("void tile<64, 8>()|void tile<64, 16>()", SHORTEN_KERNELS, 40, "tile<8>|tile<16>");
}

static void a_token_loses_its_boilerplate_unless_that_tells(void **state)
{
	(void)state;
	expect("void map_kernel<GeluBackwardCUDAKernelImpl>()|void map_kernel<CUDAFunctor_add>()",
	       SHORTEN_KERNELS, 40, "map<GeluBackward>|map<add>");
	expect("void strided_mapping_kernel<4, Add>(Array<char *, 3>, int)|"
	       "void strided_mapping_kernel<4, AddFunctor>(Array<char *, 3>, int)",
	       SHORTEN_KERNELS, 40, "strided_mapping_kernel<Add>|strided_mapping_kernel<AddFunctor>");
}

static void a_general_kernel_keeps_its_operation(void **state)
{
	(void)state;
	expect("void at::elementwise_kernel<128, gpu_kernel_impl<at::BUnaryFunctor<float, "
	       "at::MulFunctor<float>>>>(int)",
	       SHORTEN_KERNELS, 40, "elementwise<Mul>");
	expect("void elementwise_kernel<BinaryFunctor<float, MulFunctor<float>>>(int)|"
	       "void elementwise_kernel<BinaryFunctor<Half, MulFunctor<float>>>(int)|"
	       "void elementwise_kernel<CUDAFunctorOnSelf_add<long>>(int)|"
	       "void reduce_kernel<512, ReduceOp<float, func_wrapper_t<float, sum_functor<float>>>>()",
	       SHORTEN_KERNELS, 40,
	       "elementwise<Mul>|elementwise<Mul,Half>|elementwise<add>|reduce<sum>");
}

static void a_bland_name_gives_way_to_its_scope_or_argument(void **state)
{
	(void)state;
	expect("std::enable_if<!T7, void>::type internal::gemvx::kernel<int, float, 7>(Params)|"
	       "void cutlass::Kernel2<cutlass_80_gemm_64x64_nn>(T1::Params)|"
	       "void cutlass::device_kernel<flash::AttentionForward<64>>(T1::Params)|"
	       "void kernel<float>(float *)",
	       SHORTEN_KERNELS, 40, "gemvx|cutlass_80_gemm_64x64_nn|AttentionForward|kernel");
}

static void a_name_keeps_its_start_where_that_tells(void **state)
{
	(void)state;
	expect(
		"void vectorized_elementwise_kernel<GeluBackward>()|"
		"void vectorized_elementwise_kernel<Fill>()|vectorized_layer_norm_kernel",
		SHORTEN_KERNELS, 30,
		"vectorized_elem…<GeluBackward>|vectorized_elementwise<Fill>|vectorized_layer_norm_kernel");
	expect("__hipRegisterFatBinary|__hipRegisterFunction", SHORTEN_LABELS, 20,
	       "hipRegisterFatBinary|hipRegisterFunction");
}

static void a_long_name_keeps_its_telling_piece_and_whole_words(void **state)
{
	(void)state;
	expect("igemm_wrw_gtcx_nchw_fp32_bt64x64_wt16x16|igemm_wrw_gtcx_nchw_fp32_bt32x32_wt16x16",
	       SHORTEN_KERNELS, 20, "igemm_wrw…bt64x64|igemm_wrw…bt32x32");
	expect("igemm_wrw_gtcx_nchw_fp32_bt64x64_wt16x16|igemm_wrw_gtcx_nchw_fp32_bt32x32_wt16x16",
	       SHORTEN_KERNELS, 12, "…bt64x64|…bt32x32");
}

static void a_label_stays_whole_where_it_fits(void **state)
{
	(void)state;
	expect("aten::add|mm(8x8, 8x8)", SHORTEN_LABELS, 40, "aten::add|mm(8x8, 8x8)");
	expect("autograd::engine::evaluate_function: ReluBackward0|"
	       "autograd::engine::evaluate_function: torch::autograd::AccumulateGrad",
	       SHORTEN_LABELS, 36, "…ReluBackward0|…torch::autograd::AccumulateGrad");
	expect("GemmXdl<256, 128, 64, 32> Pipeline: v2", SHORTEN_LABELS, 20, "GemmXdl<256, 128, 6…");
}

static struct strings lookalikes(void)
{
	static const char *const functors[] = {"BinaryFunctorAdd", "BinaryFunctorMul", "Größe变换"},
							 *const types[] = {"float", "double", "c10::Half"};
	struct strings names = {0};
	for (size_t i = 0; i < ARRAY_LEN(functors); i++) {
		for (size_t j = 0; j < ARRAY_LEN(types); j++) {
			strings_addf(&names, "void at::native::elementwise_kernel<4, at::%s<%s>>(int, T2)",
			             functors[i], types[j]);
			strings_addf(&names, "sm90_xmma_gemm_bf16bf16_f32_tn_tilesize%dx%dx64_execute_kernel",
			             64 << i, 64 << j);
			strings_addf(&names, "%0200d%zu%0200d%zu%0200d", 0, i, 0, j, 0);
		}
	}
	strings_split(&names,
	              "a::f(int)|b::f(int)|a::f(int *)|a::f(int &)|f|<>|(|[CUDA memcpy HtoD]|"
	              "[CUDA memcpy Host-to-Device]",
	              "|");
	return names;
}

static void names_are_distinct_at_every_width(void **state)
{
	(void)state;
	struct strings names = lookalikes();
	for (enum shortening how = SHORTEN_KERNELS; how <= SHORTEN_LABELS; how++) {
		for (int width = NARROWEST; width <= WIDEST; width++) {
			struct strings labels = shortened(&names, how, width);
			struct strpool seen = {0};
			vec_each(label, &labels) {
				assert_in_range(utf8_width(span_of(*label)), 1, width);
				strpool_add(&seen, span_of(*label));
			}
			assert_int_equal(strpool_count(&seen), names.count);
			strpool_free(&seen);
			strings_free(&labels);
		}
	}
	strings_free(&names);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_lone_kernel_is_its_function_name),
		cmocka_unit_test(instances_get_the_token_that_differs),
		cmocka_unit_test(a_token_loses_its_boilerplate_unless_that_tells),
		cmocka_unit_test(a_general_kernel_keeps_its_operation),
		cmocka_unit_test(a_bland_name_gives_way_to_its_scope_or_argument),
		cmocka_unit_test(a_name_keeps_its_start_where_that_tells),
		cmocka_unit_test(a_long_name_keeps_its_telling_piece_and_whole_words),
		cmocka_unit_test(a_label_stays_whole_where_it_fits),
		cmocka_unit_test(names_are_distinct_at_every_width),
	};
	utf8_setup_locale();
	return cmocka_run_group_tests(tests, NULL, NULL);
}

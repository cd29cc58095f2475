#include "names/operation.h"

static const char *const bland_bases[] = {"kernel",        "Kernel",        "Kernel2",
                                          "device_kernel", "static_kernel", NULL};
static const char *const bland_scopes[] = {"cutlass", "detail", "details", "impl",    "internal",
                                           "cuda",    "gpu",    "kernel",  "kernels", NULL};
static const char *const plain_types[] = {"void", "bool",  "char",   "short",    "int",
                                          "long", "float", "double", "unsigned", "__half",
                                          "true", "false", "const",  NULL};

static const char *const general_kernels[] = {"elementwise", "reduce_kernel", "multi_tensor_apply",
                                              NULL};
static const char *const functor_endings[] = {
	"Functor", "_functor", "Ops", "KernelImpl", "_kernel_impl", "_kernel_cuda", "_kernel", NULL};

/* Words that start so only fix an operand of the functor that follows, or loop over it. */
static const char *const wrappers[] = {"AUnaryFunctor", "BUnaryFunctor", "BinaryFunctor",
                                       "gpu_",          "_cuda_",        NULL};

static bool is_listed(struct span word, const char *const *list,
                      bool (*test)(struct span word, const char *entry))
{
	while (*list && !test(word, *list))
		list++;
	return *list;
}

static bool is_not_word(char c)
{
	return !is_word(c);
}

static bool is_qualified_name(char c)
{
	return is_word(c) || c == ':';
}

/* What follows the last "::", without leading underscores. Nothing unless that is one word. */
static struct span last_component(struct span name)
{
	span_chop(&name, "::");
	size_t joint = span_find_last(name, "::");
	struct span rest = joint == NOT_FOUND ? name : span_after(name, joint + 2);
	while (span_skip(&rest, "_"))
		continue;

	struct span word = span_take_while(&rest, is_word);
	return rest.len || !is_letter(span_first(word)) ? span_of("") : word;
}

struct span signature_telling_base(const struct signature *signature)
{
	if (!is_listed(signature->base, bland_bases, span_is))
		return signature->base;

	struct span scope = last_component(signature->scope);
	if (scope.len && !is_listed(scope, bland_scopes, span_is))
		return scope;

	/* CUTLASS passes the real kernel as the first argument. */
	struct span arguments = span_after(signature->arguments, 1);
	struct span first = span_take_while(&arguments, is_qualified_name);
	if (last_component(first).len && !is_listed(first, plain_types, span_is))
		return last_component(first);
	return signature->base;
}

struct span word_gist(struct span word)
{
	static const char *const endings[] = {"Impl", "Kernel", "CUDA",    "Cuda",  "Functor",
	                                      "Ops",  "_impl",  "_kernel", "_cuda", "_functor"};
	struct span rest = word;
	if (span_starts(rest, "CUDAFunctor") && span_contains(rest, "_"))
		span_take_until(&rest, "_");
	for (size_t len = 0; len != rest.len;) {
		len = rest.len;
		for (size_t i = 0; i < ARRAY_LEN(endings); i++)
			span_chop(&rest, endings[i]);
	}
	return rest.len ? rest : word;
}

struct span signature_functor(const struct signature *signature)
{
	struct span rest = signature->arguments;
	if (!is_listed(signature->base, general_kernels, span_contains))
		return span_of("");

	while (span_take_while(&rest, is_not_word), rest.len) {
		struct span word = span_take_while(&rest, is_word);
		bool is_functor =
			is_listed(word, functor_endings, span_ends) || span_starts(word, "CUDAFunctor");
		if (is_functor && !is_listed(word, wrappers, span_starts))
			return word_gist(word);
	}
	return span_of("");
}

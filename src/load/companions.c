#include "load/companions.h"

enum { MANY_FILES = 1000 };

#define KERNEL_SUMMARY "_cuda_gpu_kern_sum.csv"

static const char *const companions[] = {"_cuda_api_sum.csv", "_cuda_gpu_mem_time_sum.csv",
                                         "_cuda_gpu_mem_size_sum.csv", "_osrt_sum.csv"};

void pass_over_companions(struct entry *entries, size_t count)
{
	if (count < MANY_FILES)
		return;

	struct strpool runs = {0};
	for (size_t i = 0; i < count; i++) {
		struct span run = span_of(entries[i].file.path);
		if (entries[i].file.stamp.size && span_chop(&run, KERNEL_SUMMARY))
			strpool_add(&runs, run);
	}

	for (size_t i = 0; i < count; i++) {
		for (size_t kind = 0; kind < ARRAY_LEN(companions); kind++) {
			struct span run = span_of(entries[i].file.path);
			if (span_chop(&run, companions[kind]))
				entries[i].passed_over = strpool_find(&runs, run) != NOT_FOUND;
		}
	}

	strpool_free(&runs);
}

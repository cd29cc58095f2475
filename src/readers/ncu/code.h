/*
 * code.h - the listings of a binary Nsight Compute report: its sampled addresses joined with the
 * instructions and line tables of its cubins.
 *
 * Give it every module's messages and every launch first, then the cubins, then finish. So only one
 * cubin is in memory at a time. Without NEED_LISTINGS, a listing has nothing but its name.
 */
#ifndef PROFSIFT_READERS_NCU_CODE_H
#define PROFSIFT_READERS_NCU_CODE_H

#include "readers/ncu/modules.h"
#include "readers/ncu/sampled.h"
#include "readers/source.h"

/* It is ready once its source is set. */
struct ncu_code {
	const struct source *source;
	struct ncu_modules modules;
	struct sampled_kernels kernels;
	struct idmap listing_ids;
	struct listings listings;
};

static inline bool ncu_code_is_wanted(const struct ncu_code *code)
{
	return code->source->request->needs & NEED_LISTINGS;
}

/* False if some of the launch's counters are damaged. */
bool ncu_code_add_launch(struct ncu_code *code, const struct sampled_launch *launch);

/* Lists the kernels of a module. */
void ncu_code_add_cubin(struct ncu_code *code, uint64_t reference, struct span bytes);

/* Hands the listings over, with those of kernels whose cubin never came, and frees the rest. */
struct listings ncu_code_finish(struct ncu_code *code);

#endif

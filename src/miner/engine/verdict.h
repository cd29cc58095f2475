/*
 * verdict.h - which of a block's records is the fastest and which was selected.
 */
#ifndef PROFSIFT_MINER_ENGINE_VERDICT_H
#define PROFSIFT_MINER_ENGINE_VERDICT_H

#include "miner/engine/block.h"
#include "miner/engine/extract.h"

/* Writes the block's problem into its slot in the extractor's report, and its candidates if wanted.
 */
void block_settle(const struct block *block, struct extractor *extractor, bool keep_candidates);

#endif

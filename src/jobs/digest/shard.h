/*
 * shard.h - the pending units dealt out to the tasks of an array, and the files that tell
 * each task its share.
 */
#ifndef PROFSIFT_JOBS_DIGEST_SHARD_H
#define PROFSIFT_JOBS_DIGEST_SHARD_H

#include "jobs/digest/plan.h"

/* It borrows its units. */
struct shard {
	VEC(const struct digest_unit *) units;
	uint64_t weight;
};

struct shards {
	VEC_FIELDS(struct shard);
};

/* Makes at most `limit` shards, none empty, of about equal size. */
void shards_deal(struct shards *shards, const struct digest_units *units, size_t limit);
void shards_free(struct shards *shards);

bool shard_write(const struct shard *shard, const char *path, struct error *err);

/* Appends the units, all pending. Their paths are relative to where the array was submitted. */
bool shard_read(const char *path, struct digest_units *units, struct error *err);

#endif

/*
 * table.h - one view of files that a benchmark wrote, as `profsift show` would build it.
 */
#ifndef PROFSIFT_JOBS_BENCH_TABLE_H
#define PROFSIFT_JOBS_BENCH_TABLE_H

#include "workspace/query.h"

/* Appends what the readers warn of. Returns rows that the caller frees, or NULL with err set. */
struct table *bench_table(const char *path, const struct query *query, struct strings *warnings,
                          struct error *err);

#endif

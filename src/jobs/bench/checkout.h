/*
 * checkout.h - one commit and its submodules, checked out away from the user's files.
 *
 * The copy borrows the repository's objects, so it is quick to make and needs no network, unless
 * the repository lacks a submodule's commit.
 */
#ifndef PROFSIFT_JOBS_BENCH_CHECKOUT_H
#define PROFSIFT_JOBS_BENCH_CHECKOUT_H

#include "jobs/bench/step.h"

/* `repository` is the top of a checkout, which is only read. `copy` must be absent or empty. */
bool checkout_copy(struct step *step, const char *repository, const char *commit, const char *copy,
                   struct error *err);

#endif

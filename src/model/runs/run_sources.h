/*
 * run_sources.h - of the several forms in which a run's table may exist, the one that counts.
 */
#ifndef PROFSIFT_MODEL_RUNS_RUN_SOURCES_H
#define PROFSIFT_MODEL_RUNS_RUN_SOURCES_H

#include "model/model.h"

/* The run borrows the part, if it is the best of its kind so far. */
void run_offer_part(struct run *run, const struct part *part);

/*
 * After the last offer: drops the tables that others contain, gathers the events that count, and
 * notes the files left unused.
 */
void run_settle_sources(struct run *run, struct notes *notes);

#endif

/*
 * activity.h - how long a run's GPUs were busy, with overlapping work counted once.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_ACTIVITY_H
#define PROFSIFT_ANALYSIS_TRACE_ACTIVITY_H

#include "model/model.h"

/* Of the events that the run keeps, or as its digest states it. */
struct activity run_activity(const struct run *run);

#endif

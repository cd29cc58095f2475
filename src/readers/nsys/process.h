/*
 * process.h - what an Nsight Systems export says of the process that it profiled.
 */
#ifndef PROFSIFT_READERS_NSYS_PROCESS_H
#define PROFSIFT_READERS_NSYS_PROCESS_H

#include "input/database.h"
#include "readers/source.h"

/* Fills in what the export has of the origin's command and rank. */
void nsys_read_process(const struct source *source, struct database *database,
                       struct origin *origin);

#endif

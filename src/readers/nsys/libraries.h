/*
 * libraries.h - the calls to MPI, cuBLAS, cuDNN and OpenACC in an Nsight Systems export.
 *
 * They may have CUDA's calls inside them, so they are listed with those but not added to them.
 */
#ifndef PROFSIFT_READERS_NSYS_LIBRARIES_H
#define PROFSIFT_READERS_NSYS_LIBRARIES_H

#include "readers/lookup.h"

void library_calls_record(struct recorder *recorder, struct database *database,
                          struct lookup *strings);

bool is_library_table(const char *table);

#endif

/*
 * program.h - where the program to profile is, once it has been built.
 */
#ifndef PROFSIFT_JOBS_BENCH_PROGRAM_H
#define PROFSIFT_JOBS_BENCH_PROGRAM_H

#include "base/error.h"

/*
 * A name is searched for all through the build folder. A relative path is tried from there, then
 * from the current folder. Returns an absolute path that the caller frees, or NULL with err set.
 */
char *program_locate(const char *program, const char *build_folder, struct error *err);

#endif

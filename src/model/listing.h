/*
 * listing.h - a kernel's instructions, with their counters, source lines and advice.
 *
 * A listing owns its arrays, and a zeroed one is empty. Its names and strings belong to the shared
 * pool of names.h, so they compare by address.
 */
#ifndef PROFSIFT_MODEL_LISTING_H
#define PROFSIFT_MODEL_LISTING_H

#include "base/idmap.h"
#include "model/part.h"

enum counter {
	COUNTER_SAMPLES,
	COUNTER_EXECUTIONS, /* by warps */
	COUNTER_THREADS,    /* executions by threads whose predicate was on */
	COUNTER_SECTORS,    /* of global memory */
	COUNTER_EXCESS_SECTORS,
	COUNTER_WAVEFRONTS, /* of shared memory */
	COUNTER_EXCESS_WAVEFRONTS,
	COUNTERS,
};

struct stall_count {
	const char *reason;
	double samples;
};

/* Sums over launches. listing_mean() divides them. */
struct counts {
	double of[COUNTERS];
	VEC(struct stall_count) stalls;
};

/* What an instruction does with memory, as Nsight Compute encodes it. */
enum { SPACE_GLOBAL = 4, SPACE_LOCAL = 8, SPACE_SHARED = 16 };
enum { ACCESS_LOAD = 2, ACCESS_STORE = 4 };

struct access {
	uint16_t spaces, operations, bits;
};

/* One name can stand for several builds, as when a tuner compiles a kernel again and again. */
struct function {
	const struct name *name; /* NULL for samples that fell outside every function */
	uint64_t build;          /* a hash of its code */
};

struct instruction {
	size_t function;
	uint64_t offset;
	uint64_t address; /* in the first launch */
	const char *text; /* may be NULL */
	struct access access;
	struct counts counts;
};

struct source_line {
	const char *path;
	uint32_t number;
	const char *text; /* only from an export, which has no whole files */
};

/* A report gives an instruction one line. An export lists it under each level of inlining. */
struct placement {
	size_t instruction, line;
};

struct source_file {
	const char *path, *text;
};

/* The profiler's advice on one instruction or one line. The other index is NOT_FOUND. */
struct listing_marker {
	size_t instruction, line;
	const char *text;
};

struct listing {
	const struct name *name;
	double launches[COUNTERS]; /* that had each counter */
	VEC(struct function) functions;
	VEC(struct instruction) instructions;
	VEC(struct source_line) lines;
	VEC(struct placement) placements;
	VEC(struct source_file) files;
	VEC(struct listing_marker) markers;
	struct idmap function_ids, instruction_ids, line_ids; /* until listing_seal() */
};

/* Each returns the index of what is there already, or else of what it appends. */
size_t listing_function(struct listing *listing, struct function function);
size_t listing_instruction(struct listing *listing, size_t function, uint64_t offset,
                           uint64_t address);
size_t listing_line(struct listing *listing, struct source_line line);

void listing_add_file(struct listing *listing, struct source_file file);

/* Adds the means of another listing of the kernel, as one more launch. */
void listing_add(struct listing *listing, const struct listing *more);

/* Gives back what only adding needs. */
void listing_seal(struct listing *listing);
void listing_free(struct listing *listing);
void listings_free(struct listings *listings);
size_t listing_size(const struct listing *listing);

/* Per launch, or NAN if no launch had the counter. */
double listing_mean(const struct listing *listing, const struct counts *counts,
                    enum counter counter);

void counts_add_stall(struct counts *counts, const char *reason, double samples);
void counts_add(struct counts *counts, const struct counts *more);
void counts_free(struct counts *counts);

#endif

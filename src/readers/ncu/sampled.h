/*
 * sampled.h - the counters of a binary Nsight Compute report by load address, added up over the
 * launches of each kernel. code.h then finds the instructions at those addresses.
 *
 * Names and strings belong to the shared pool of names.h. A zeroed list is empty.
 */
#ifndef PROFSIFT_READERS_NCU_SAMPLED_H
#define PROFSIFT_READERS_NCU_SAMPLED_H

#include "input/protobuf.h"
#include "model/listing.h"

/* A metric of one launch that is given for each instruction. */
struct instanced_metric {
	struct span name, message;
	bool has_instances;
	bool is_zero; /* over the whole launch */
};

/* It borrows from the launch's message. */
struct sampled_launch {
	const struct name *name;
	struct span mangled;
	uint64_t reference; /* of its module */
	VEC(struct instanced_metric) metrics;
	VEC(struct span) markers;
	VEC(struct span) advice; /* the texts of its rules */
};

struct sampled_address {
	uint64_t address;
	struct access access;
	struct counts counts;
};

/* Advice on the line of a file, or with no path, on the instruction at an address. */
struct sampled_marker {
	const char *text, *path;
	uint64_t place;
};

/* The launches of one kernel whose code was at the same addresses. */
struct sampled_kernel {
	const struct name *name;
	const char *mangled;
	uint64_t reference;
	VEC(uint64_t) entries; /* of the kernel and the functions that it calls, ascending */
	double launches[COUNTERS];
	struct idmap address_ids;
	VEC(struct sampled_address) addresses;
	VEC(struct sampled_marker) markers;
	bool is_listed; /* its counters have gone into a listing */
};

struct sampled_kernels {
	VEC_FIELDS(struct sampled_kernel);
	struct idmap ids;
};

bool metric_is_instanced(struct span name);

/* Whether it has samples or executions for its instructions. */
bool launch_is_sampled(const struct sampled_launch *launch);

/* False if some of its counters are damaged. The rest count. */
bool sampled_add(struct sampled_kernels *kernels, struct names *names,
                 const struct sampled_launch *launch);

/* Leaves its name and reference. */
void sampled_kernel_clear(struct sampled_kernel *kernel);
void sampled_kernels_free(struct sampled_kernels *kernels);

#endif

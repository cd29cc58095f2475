/*
 * modules.h - the loaded modules of a binary Nsight Compute report: where their functions were
 * loaded, and the source files that were imported with them.
 *
 * A report tells of one module in several messages, which share a reference. Strings belong to the
 * shared pool of names.h. A zeroed list is empty.
 */
#ifndef PROFSIFT_READERS_NCU_MODULES_H
#define PROFSIFT_READERS_NCU_MODULES_H

#include "input/protobuf.h"
#include "model/listing.h"

struct loaded_function {
	const char *name; /* mangled */
	uint64_t symbol;  /* its index in the cubin, since names repeat */
};

struct ncu_modules {
	struct idmap function_ids, file_ids;
	VEC(struct loaded_function) functions;
	VEC(const char *) texts;
};

/* The module that a message tells of, and its cubin, which most messages lack. */
uint64_t module_reference(struct wire message);
struct span module_cubin(struct wire message);

void ncu_modules_add(struct ncu_modules *modules, struct names *names, struct wire message);
void ncu_modules_free(struct ncu_modules *modules);

/* Both give NULL if the report does not say. The path must be one from shared_source_path(). */
const struct loaded_function *module_function_at(const struct ncu_modules *modules,
                                                 uint64_t reference, uint64_t address);
const char *module_file_text(const struct ncu_modules *modules, uint64_t reference,
                             const char *path);

/* The pool's copy of a path, in the one spelling that line tables use. NULL if it is empty. */
const char *shared_source_path(struct names *names, struct span path);

#endif

/*
 * elf.h - the sections, symbols and relocations of a cubin, which is a little-endian ELF64 file.
 *
 * Everything here borrows the file's bytes, and has been checked to lie within them.
 */
#ifndef PROFSIFT_INPUT_CUBIN_ELF_H
#define PROFSIFT_INPUT_CUBIN_ELF_H

#include "base/text/span.h"
#include "base/vec.h"

struct elf_section {
	struct span name, bytes;
	uint32_t type, link;
};

struct elf {
	VEC(struct elf_section) sections;
	struct span symbols, symbol_names;
};

struct elf_symbol {
	struct span name;
	uint64_t value;   /* its offset in the section */
	uint64_t address; /* where it was loaded, if the cubin says; else 0 */
	uint32_t section;
	bool is_function;
};

struct elf_relocation {
	uint64_t offset, symbol;
	uint64_t addend; /* only of a section with addends */
};

/* Returns NULL, or what is wrong with the file, as in "is cut off". Close it either way. */
const char *elf_open(struct elf *elf, struct span file);
void elf_close(struct elf *elf);

/* NULL if there is none. */
const struct elf_section *elf_section_named(const struct elf *elf, const char *name);

size_t elf_symbol_count(const struct elf *elf);

/* False if there is no such symbol, or it lies in no section. */
bool elf_symbol(const struct elf *elf, uint64_t index, struct elf_symbol *symbol);

bool elf_has_addends(const struct elf_section *relocations);

/* False past the last. */
bool elf_relocation(const struct elf_section *relocations, size_t index,
                    struct elf_relocation *relocation);

#endif

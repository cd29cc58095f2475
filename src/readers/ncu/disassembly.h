/*
 * disassembly.h - the text of a cubin's instructions, from NVIDIA's nvdisasm if it is on the path.
 *
 * A report holds only machine code, whose encoding is not published. The texts belong to the shared
 * pool of names.h. A zeroed disassembly is empty.
 */
#ifndef PROFSIFT_READERS_NCU_DISASSEMBLY_H
#define PROFSIFT_READERS_NCU_DISASSEMBLY_H

#include "input/cubin/elf.h"
#include "readers/source.h"

struct disassembly {
	struct idmap ids;
	VEC(const char *) texts;
};

/* Of the functions with these symbol indexes. If nvdisasm fails, the report gets a note. */
void disassemble(struct disassembly *disassembly, const struct source *source, struct span cubin,
                 const struct elf *elf, const struct indexes *symbols);
void disassembly_free(struct disassembly *disassembly);

/* NULL if there is none. */
const char *disassembly_text(const struct disassembly *disassembly, uint32_t section,
                             uint64_t offset);

/* The pool's copy of an instruction, with single blanks and no semicolon. NULL for "???". */
const char *shared_instruction_text(struct names *names, struct span text);

/* Plain hexadecimal digits within 64 bits. */
bool parse_hex(struct span digits, uint64_t *value);

#endif

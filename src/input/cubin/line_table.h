/*
 * line_table.h - the source line of each instruction of a cubin, from its DWARF 2 line program.
 *
 * Every function of a cubin starts at address 0 of a section of its own, so an address says nothing
 * without its section. That is why a debugging library's lookup cannot serve.
 * The table owns all that it holds, and a zeroed one is empty.
 */
#ifndef PROFSIFT_INPUT_CUBIN_LINE_TABLE_H
#define PROFSIFT_INPUT_CUBIN_LINE_TABLE_H

#include "base/strpool.h"
#include "base/text/text.h"
#include "input/cubin/elf.h"

/* Instructions from `start` up to `end`, and their innermost inlined line. */
struct line_range {
	uint64_t start, end;
	uint32_t section;
	uint32_t path; /* id among the table's paths */
	uint32_t line;
};

struct line_table {
	VEC(struct line_range) ranges;
	struct strpool paths;
};

/*
 * Returns NULL, or what is wrong with the table, as in "is damaged". A damaged unit gives no lines,
 * and the others keep theirs. A cubin with no table gives an empty one.
 */
const char *line_table_read(struct line_table *table, const struct elf *elf);
void line_table_free(struct line_table *table);

/* NULL if the instruction has no line. */
const struct line_range *line_table_find(const struct line_table *table, uint32_t section,
                                         uint64_t offset);

/* Appends a path as the table spells them: with "/" for "\", and without "//" and "./". */
void source_path_write(struct text *out, struct span path);

#endif

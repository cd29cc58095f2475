/* Any bytes as the line table of a sound cubin, in which every operand has a relocation. */
#include <elf.h>

#include "input/cubin/line_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_ranges(const struct line_table *table)
{
	vec_each(range, &table->ranges) {
		const struct line_range *found = line_table_find(table, range->section, range->start);
		if (range->start >= range->end || !range->line ||
		    range->path >= strpool_count(&table->paths) || !found || found->start != range->start)
			abort();
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const Elf64_Sym symbols[] = {{.st_shndx = 1}, {.st_shndx = 2, .st_value = 32}};
	VEC(Elf64_Rel) relocations = {0};
	for (size_t offset = 0; offset < size; offset++)
		vec_add(&relocations,
		        (Elf64_Rel){.r_offset = offset, .r_info = ELF64_R_INFO(offset % 2, 0)});

	struct elf elf = {.symbols = span_at((const char *)symbols, sizeof symbols)};
	vec_add(&elf.sections, (struct elf_section){0});
	vec_add(&elf.sections, (struct elf_section){.name = span_of(".debug_line"),
	                                            .bytes = span_at((const char *)data, size)});
	vec_add(&elf.sections, (struct elf_section){.name = span_of(".rel.debug_line"),
	                                            .bytes = span_at((const char *)relocations.items,
	                                                             size * sizeof(Elf64_Rel)),
	                                            .type = SHT_REL});

	struct line_table table = {0};
	line_table_read(&table, &elf);
	check_ranges(&table);

	line_table_free(&table);
	elf_close(&elf);
	vec_free(&relocations);
	return 0;
}

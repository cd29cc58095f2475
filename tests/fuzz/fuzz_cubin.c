/* Any bytes as a cubin: its sections, its symbols and its line table. */
#include "input/cubin/line_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool lies_within(struct span part, struct span file)
{
	return !part.len || (part.data >= file.data && span_end(part) <= span_end(file));
}

static void check_symbols(const struct elf *elf, struct span file)
{
	struct elf_symbol symbol;
	for (size_t i = 0; i < elf_symbol_count(elf); i++)
		if (elf_symbol(elf, i, &symbol) &&
		    (!lies_within(symbol.name, file) ||
		     !lies_within(elf->sections.items[symbol.section].bytes, file)))
			abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span file = span_at((const char *)data, size);
	struct elf elf;
	struct line_table table = {0};
	if (!elf_open(&elf, file)) {
		check_symbols(&elf, file);
		line_table_read(&table, &elf);
	}

	line_table_free(&table);
	elf_close(&elf);
	return 0;
}

#include "input/cubin/elf.h"

#include <elf.h>

#include "input/protobuf.h"

/* A member of a record that is known to be whole. The bytes may have any alignment. */
#define MEMBER(record, type, member)                                                               \
	little_endian((record) + offsetof(type, member), sizeof(((type *)NULL)->member))

enum { NAME_LIMIT = 64 * 1024 };

static bool slice(struct span file, uint64_t offset, uint64_t size, struct span *part)
{
	if (offset > file.len || size > file.len - offset)
		return false;

	*part = span_at(file.data + offset, size);
	return true;
}

static struct span string_at(struct span strings, uint64_t offset)
{
	struct span rest = span_head(span_after(strings, offset), NAME_LIMIT);
	return rest.len ? span_head(rest, strnlen(rest.data, rest.len)) : span_of("");
}

static struct span linked_bytes(const struct elf *elf, uint64_t index)
{
	return index < elf->sections.count ? elf->sections.items[index].bytes : span_of("");
}

/* A section that lies outside the file is left empty: NVIDIA's shared memory has a size only. */
static struct elf_section read_section(struct span file, const char *header)
{
	struct elf_section section = {.name = span_of(""),
	                              .bytes = span_of(""),
	                              .type = (uint32_t)MEMBER(header, Elf64_Shdr, sh_type),
	                              .link = (uint32_t)MEMBER(header, Elf64_Shdr, sh_link)};
	if (section.type != SHT_NOBITS)
		slice(file, MEMBER(header, Elf64_Shdr, sh_offset), MEMBER(header, Elf64_Shdr, sh_size),
		      &section.bytes);
	return section;
}

const char *elf_open(struct elf *elf, struct span file)
{
	*elf = (struct elf){0};
	if (file.len < sizeof(Elf64_Ehdr) || !span_starts(file, ELFMAG))
		return "is not an ELF file";
	if (file.data[EI_CLASS] != ELFCLASS64 || file.data[EI_DATA] != ELFDATA2LSB)
		return "is not little-endian ELF64";

	uint64_t count = MEMBER(file.data, Elf64_Ehdr, e_shnum);
	uint64_t stride = MEMBER(file.data, Elf64_Ehdr, e_shentsize);
	struct span headers;
	if (stride < sizeof(Elf64_Shdr) ||
	    !slice(file, MEMBER(file.data, Elf64_Ehdr, e_shoff), count * stride, &headers))
		return "has a damaged list of sections";

	for (size_t i = 0; i < count; i++)
		vec_add(&elf->sections, read_section(file, headers.data + i * stride));

	struct span names = linked_bytes(elf, MEMBER(file.data, Elf64_Ehdr, e_shstrndx));
	for (size_t i = 0; i < count; i++)
		elf->sections.items[i].name =
			string_at(names, MEMBER(headers.data + i * stride, Elf64_Shdr, sh_name));

	const struct elf_section *symbols = elf_section_named(elf, ".symtab");
	if (!symbols || !symbols->bytes.len)
		return "has no symbols";

	elf->symbols = symbols->bytes;
	elf->symbol_names = linked_bytes(elf, symbols->link);
	return NULL;
}

void elf_close(struct elf *elf)
{
	vec_free(&elf->sections);
}

const struct elf_section *elf_section_named(const struct elf *elf, const char *name)
{
	vec_each(section, &elf->sections)
		if (span_is(section->name, name))
			return section;
	return NULL;
}

size_t elf_symbol_count(const struct elf *elf)
{
	return elf->symbols.len / sizeof(Elf64_Sym);
}

bool elf_symbol(const struct elf *elf, uint64_t index, struct elf_symbol *symbol)
{
	if (index >= elf_symbol_count(elf))
		return false;

	const char *entry = elf->symbols.data + index * sizeof(Elf64_Sym);
	*symbol = (struct elf_symbol){
		.name = string_at(elf->symbol_names, MEMBER(entry, Elf64_Sym, st_name)),
		.value = MEMBER(entry, Elf64_Sym, st_value),
		.section = (uint32_t)MEMBER(entry, Elf64_Sym, st_shndx),
		.is_function = ELF64_ST_TYPE(MEMBER(entry, Elf64_Sym, st_info)) == STT_FUNC,
	};
	if (symbol->section == SHN_UNDEF || symbol->section >= elf->sections.count)
		return false;

	/* Up to 2021.2, a report holds the cubin as the driver had relocated it. */
	if (symbol->value > elf->sections.items[symbol->section].bytes.len) {
		symbol->address = symbol->value;
		symbol->value = 0;
	}
	return true;
}

bool elf_has_addends(const struct elf_section *relocations)
{
	return relocations->type == SHT_RELA;
}

bool elf_relocation(const struct elf_section *relocations, size_t index,
                    struct elf_relocation *relocation)
{
	bool has_addends = elf_has_addends(relocations);
	size_t size = has_addends ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
	if (index >= relocations->bytes.len / size)
		return false;

	const char *entry = relocations->bytes.data + index * size;
	*relocation = (struct elf_relocation){
		.offset = MEMBER(entry, Elf64_Rel, r_offset),
		.symbol = ELF64_R_SYM(MEMBER(entry, Elf64_Rel, r_info)),
		.addend = has_addends ? MEMBER(entry, Elf64_Rela, r_addend) : 0,
	};
	return true;
}

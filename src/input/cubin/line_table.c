#include "input/cubin/line_table.h"

#include "base/idmap.h"
#include "input/protobuf.h"

#define DAMAGED "is damaged"

enum { DWARF_VERSION = 2, PATH_LIMIT = 4096, LAST_OPCODE = 255 };

enum opcode {
	OP_EXTENDED,
	OP_COPY,
	OP_ADVANCE_PC,
	OP_ADVANCE_LINE,
	OP_SET_FILE,
	OP_CONST_ADD_PC = 8,
	OP_FIXED_ADVANCE_PC,
};

enum extended_opcode { OP_END_SEQUENCE = 1, OP_SET_ADDRESS, OP_DEFINE_FILE };

/* Reading past the end gives zeros, and sets `damaged`. */
struct cursor {
	struct span rest;
	bool damaged;
};

/* Where the relocations say that each operand of OP_SET_ADDRESS points. */
struct targets {
	const struct elf_section *section;
	struct idmap offsets;
	VEC(struct elf_relocation) relocations; /* by id */
};

/* The state of the line program. */
struct row {
	uint64_t address, file, line;
	uint32_t section; /* 0 until a relocation names it */
};

struct unit {
	struct line_table *table;
	const struct elf *elf;
	const struct targets *targets;
	const char *origin; /* the start of .debug_line, from which relocations count */
	struct cursor cursor;

	uint64_t instruction_size, line_range, opcode_base;
	int line_base;
	struct span operand_counts;
	VEC(struct span) folders;
	struct indexes files; /* ids among the table's paths */

	struct row row, last_row;
};

static const struct row first_row = {.file = 1, .line = 1};

static struct span take_bytes(struct cursor *cursor, uint64_t count)
{
	struct span bytes = span_head(cursor->rest, count);
	cursor->damaged |= bytes.len < count;
	cursor->rest = span_after(cursor->rest, count);
	return bytes;
}

static uint64_t take_fixed(struct cursor *cursor, size_t size)
{
	struct span bytes = take_bytes(cursor, size);
	return little_endian(bytes.data, bytes.len);
}

/* A signed number comes back in two's complement, so that adding it wraps to the right sum. */
static uint64_t take_leb128(struct cursor *cursor, bool is_signed)
{
	uint64_t value = 0;
	for (unsigned shift = 0; shift < 64; shift += 7) {
		uint64_t byte = take_fixed(cursor, 1);
		value |= (byte & 0x7f) << shift;
		if (byte & 0x80)
			continue;

		if (is_signed && byte & 0x40 && shift + 7 < 64)
			value |= UINT64_MAX << (shift + 7);
		return value;
	}
	cursor->damaged = true;
	return 0;
}

static struct span take_string(struct cursor *cursor)
{
	size_t len = cursor->rest.len ? strnlen(cursor->rest.data, cursor->rest.len) : 0;
	cursor->damaged |= len > PATH_LIMIT;
	return span_head(take_bytes(cursor, len + 1), len);
}

static bool is_slash(char c)
{
	return c == '/' || c == '\\';
}

static bool is_not_slash(char c)
{
	return !is_slash(c);
}

void source_path_write(struct text *out, struct span path)
{
	if (span_take_while(&path, is_slash).len)
		text_add_char(out, '/');

	while (path.len) {
		struct span name = span_take_while(&path, is_not_slash);
		span_take_while(&path, is_slash);
		if (span_is(name, "."))
			continue;

		text_add_span(out, name);
		if (path.len)
			text_add_char(out, '/');
	}
}

static bool is_absolute(struct span path)
{
	return is_slash(span_first(path)) || (path.len > 2 && path.data[1] == ':');
}

/* False at the empty name that ends the list. */
static bool take_file(struct unit *unit, struct cursor *cursor)
{
	struct span name = take_string(cursor);
	if (!name.len)
		return false;

	uint64_t folder = take_leb128(cursor, false);
	take_leb128(cursor, false); /* time */
	take_leb128(cursor, false); /* size */
	cursor->damaged |= folder > unit->folders.count;
	if (cursor->damaged)
		return false;

	struct text joined = {0}, path = {0};
	if (folder && !is_absolute(name))
		text_addf(&joined, "%.*s/", SPAN_ARG(unit->folders.items[folder - 1]));
	text_add_span(&joined, name);
	source_path_write(&path, text_span(&joined));
	vec_add(&unit->files, strpool_add(&unit->table->paths, text_span(&path)));

	text_free(&joined);
	text_free(&path);
	return true;
}

/* NVIDIA appends fields of its own, so the program starts where the header's length says. */
static void take_header(struct unit *unit)
{
	struct cursor header = {.rest = take_bytes(&unit->cursor, take_fixed(&unit->cursor, 4))};

	unit->instruction_size = take_fixed(&header, 1);
	take_fixed(&header, 1); /* default_is_stmt */
	unit->line_base = (int)(take_fixed(&header, 1) ^ 0x80) - 0x80;
	unit->line_range = take_fixed(&header, 1);
	unit->opcode_base = take_fixed(&header, 1);
	unit->operand_counts = take_bytes(&header, MAX(unit->opcode_base, 1) - 1);

	for (struct span folder; (folder = take_string(&header)).len;)
		vec_add(&unit->folders, folder);
	while (take_file(unit, &header))
		continue;

	unit->cursor.damaged |=
		header.damaged || !unit->instruction_size || !unit->line_range || !unit->opcode_base;
}

/* The row before ends here. Of several rows at one address, only the last covers anything. */
static void emit_row(struct unit *unit)
{
	struct row last = unit->last_row;
	unit->last_row = unit->row;
	unit->cursor.damaged |= !unit->row.section;
	if (last.section != unit->row.section || last.address >= unit->row.address || !last.line)
		return;

	if (!last.file || last.file > unit->files.count || last.line > INT32_MAX) {
		unit->cursor.damaged = true;
		return;
	}
	vec_add(&unit->table->ranges,
	        (struct line_range){.start = last.address,
	                            .end = unit->row.address,
	                            .section = last.section,
	                            .path = (uint32_t)unit->files.items[last.file - 1],
	                            .line = (uint32_t)last.line});
}

static void set_address(struct unit *unit, struct span operand)
{
	const struct targets *targets = unit->targets;
	size_t id = idmap_find(&targets->offsets, KEY(operand.data - unit->origin, 0, 0));
	struct elf_symbol symbol;
	if (id == NOT_FOUND || operand.len > sizeof(uint64_t) ||
	    !elf_symbol(unit->elf, targets->relocations.items[id].symbol, &symbol)) {
		/* The linker leaves the sequences of functions that it has dropped. */
		unit->row.section = UINT32_MAX;
		unit->row.address = 0;
		return;
	}

	/* In a cubin that was loaded, the operand includes the symbol's address already. */
	uint64_t addend = little_endian(operand.data, operand.len);
	if (elf_has_addends(targets->section))
		addend = targets->relocations.items[id].addend;
	else if (addend >= symbol.address)
		addend -= symbol.address;

	unit->row.section = symbol.section;
	unit->row.address = symbol.value + addend;
}

static void run_extended(struct unit *unit)
{
	struct cursor body = {.rest = take_bytes(&unit->cursor, take_leb128(&unit->cursor, false))};
	uint64_t opcode = take_fixed(&body, 1);

	if (opcode == OP_END_SEQUENCE) {
		emit_row(unit);
		unit->row = unit->last_row = first_row;
	} else if (opcode == OP_SET_ADDRESS) {
		set_address(unit, body.rest);
	} else if (opcode == OP_DEFINE_FILE) {
		take_file(unit, &body);
	}
	unit->cursor.damaged |= body.damaged;
}

static uint64_t special_advance(const struct unit *unit, uint64_t opcode)
{
	return (opcode - unit->opcode_base) / unit->line_range * unit->instruction_size;
}

static void run_opcode(struct unit *unit)
{
	struct cursor *cursor = &unit->cursor;
	struct row *row = &unit->row;
	uint64_t opcode = take_fixed(cursor, 1);

	if (opcode >= unit->opcode_base) {
		row->address += special_advance(unit, opcode);
		row->line += (uint64_t)unit->line_base + (opcode - unit->opcode_base) % unit->line_range;
		emit_row(unit);
		return;
	}

	switch (opcode) {
	case OP_EXTENDED:
		run_extended(unit);
		break;
	case OP_COPY:
		emit_row(unit);
		break;
	case OP_ADVANCE_PC:
		row->address += take_leb128(cursor, false) * unit->instruction_size;
		break;
	case OP_ADVANCE_LINE:
		row->line += take_leb128(cursor, true);
		break;
	case OP_SET_FILE:
		row->file = take_leb128(cursor, false);
		break;
	case OP_CONST_ADD_PC:
		row->address += special_advance(unit, LAST_OPCODE);
		break;
	case OP_FIXED_ADVANCE_PC:
		row->address += take_fixed(cursor, 2);
		break;
	default:
		for (int left = (unsigned char)unit->operand_counts.data[opcode - 1]; left > 0; left--)
			take_leb128(cursor, false);
	}
}

static const char *read_unit(struct unit *unit)
{
	if (take_fixed(&unit->cursor, 2) != DWARF_VERSION)
		return unit->cursor.damaged ? DAMAGED : "is not DWARF version 2";

	size_t ranges_before = unit->table->ranges.count;
	take_header(unit);
	unit->row = unit->last_row = first_row;
	while (unit->cursor.rest.len && !unit->cursor.damaged)
		run_opcode(unit);

	vec_free(&unit->folders);
	vec_free(&unit->files);
	if (!unit->cursor.damaged)
		return NULL;

	/* Rows before the damage was noticed may be wrong already. */
	unit->table->ranges.count = ranges_before;
	return DAMAGED;
}

static struct targets read_targets(const struct elf *elf)
{
	/* Hopper's cubins were the first with addends, and some have both sections, one empty. */
	struct targets targets = {.section = elf_section_named(elf, ".rela.debug_line")};
	if (!targets.section || !targets.section->bytes.len)
		targets.section = elf_section_named(elf, ".rel.debug_line");

	struct elf_relocation relocation;
	for (size_t i = 0; targets.section && elf_relocation(targets.section, i, &relocation); i++)
		if (idmap_add(&targets.offsets, KEY(relocation.offset, 0, 0)) == targets.relocations.count)
			vec_add(&targets.relocations, relocation);
	return targets;
}

static int compare_ranges(const void *a, const void *b)
{
	const struct line_range *x = a, *y = b;
	if (x->section != y->section)
		return COMPARE(x->section, y->section);
	return COMPARE(x->start, y->start);
}

const char *line_table_read(struct line_table *table, const struct elf *elf)
{
	const struct elf_section *section = elf_section_named(elf, ".debug_line");
	if (!section)
		return NULL;

	struct targets targets = read_targets(elf);
	struct cursor units = {.rest = section->bytes};
	const char *fault = NULL;
	while (units.rest.len) {
		struct unit unit = {
			.table = table, .elf = elf, .targets = &targets, .origin = section->bytes.data};
		unit.cursor.rest = take_bytes(&units, take_fixed(&units, 4));
		const char *unit_fault = units.damaged ? DAMAGED : read_unit(&unit);
		if (!fault)
			fault = unit_fault;
	}
	if (!fault && table->ranges.count && !targets.relocations.count)
		fault = "has no relocations";

	vec_sort(&table->ranges, compare_ranges);
	idmap_free(&targets.offsets);
	vec_free(&targets.relocations);
	return fault;
}

void line_table_free(struct line_table *table)
{
	vec_free(&table->ranges);
	strpool_free(&table->paths);
}

const struct line_range *line_table_find(const struct line_table *table, uint32_t section,
                                         uint64_t offset)
{
	const struct line_range wanted = {.section = section, .start = offset};
	size_t low = 0, high = table->ranges.count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (compare_ranges(&table->ranges.items[middle], &wanted) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	if (!low)
		return NULL;

	const struct line_range *range = &table->ranges.items[low - 1];
	return range->section == section && offset < range->end ? range : NULL;
}

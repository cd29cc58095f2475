#include "readers/ncu/code.h"

#include "input/cubin/line_table.h"
#include "readers/ncu/disassembly.h"

/* From Volta on. */
enum { INSTRUCTION_BYTES = 16 };

/* One that is missing or damaged has no sections. */
struct cubin {
	struct span bytes;
	struct elf elf;
	struct line_table lines;
	VEC(const char *) paths; /* those of the line table, in the shared pool */
	struct disassembly disassembly;
};

/* A function where it was loaded. Without its code, it reaches up to the next one. */
struct placed_function {
	uint64_t start, end;
	size_t function;  /* in the listing */
	uint32_t section; /* of the cubin, or 0 */
};

struct lister {
	struct ncu_code *code;
	struct cubin *cubin;
	const struct sampled_kernel *kernel;
	struct listing *listing;
	VEC(struct placed_function) functions; /* ascending */
	size_t unknown_functions;
};

static struct listing *listing_named(struct ncu_code *code, const struct name *name)
{
	size_t id = idmap_add(&code->listing_ids, KEY(name, 0, 0));
	if (id == code->listings.count)
		vec_add(&code->listings, (struct listing){.name = name});
	return &code->listings.items[id];
}

bool ncu_code_add_launch(struct ncu_code *code, const struct sampled_launch *launch)
{
	if (!launch_is_sampled(launch))
		return true;

	listing_named(code, launch->name);
	return !ncu_code_is_wanted(code) || sampled_add(&code->kernels, code->source->names, launch);
}

/* Up to 2021.2 there are no relocations: a symbol has its address, or else the kernel's name. */
static size_t find_symbol(const struct lister *lister, uint64_t entry, struct elf_symbol *symbol)
{
	const struct elf *elf = &lister->cubin->elf;
	const struct sampled_kernel *kernel = lister->kernel;
	const struct loaded_function *loaded =
		module_function_at(&lister->code->modules, kernel->reference, entry);
	if (loaded)
		return elf_symbol(elf, loaded->symbol, symbol) ? loaded->symbol : NOT_FOUND;

	for (size_t i = 0; i < elf_symbol_count(elf); i++) {
		if (!elf_symbol(elf, i, symbol) || !symbol->is_function)
			continue;
		if (kernel->entries.count == 1 ? span_is(symbol->name, kernel->mangled)
		                               : symbol->address == entry)
			return i;
	}
	return NOT_FOUND;
}

static const struct name *function_name(const struct lister *lister, struct span mangled)
{
	if (span_is(mangled, lister->kernel->mangled))
		return lister->kernel->name;
	return mangled.len ? names_intern(lister->code->source->names, NAME_KERNEL, mangled) : NULL;
}

static size_t add_line(const struct lister *lister, const char *path, uint32_t number)
{
	size_t known = lister->listing->lines.count;
	size_t line =
		listing_line(lister->listing, (struct source_line){.path = path, .number = number});
	const char *text = module_file_text(&lister->code->modules, lister->kernel->reference, path);
	if (line == known && text)
		listing_add_file(lister->listing, (struct source_file){.path = path, .text = text});
	return line;
}

static size_t add_instruction(const struct lister *lister, const struct placed_function *placed,
                              uint64_t address)
{
	struct listing *listing = lister->listing;
	const struct cubin *cubin = lister->cubin;
	uint64_t offset = address - placed->start;
	size_t known = listing->instructions.count;
	size_t id = listing_instruction(listing, placed->function, offset, address);
	if (id < known || !placed->section)
		return id;

	listing->instructions.items[id].text =
		disassembly_text(&cubin->disassembly, placed->section, offset);
	const struct line_range *range = line_table_find(&cubin->lines, placed->section, offset);
	if (range && cubin->paths.items[range->path]) {
		size_t line = add_line(lister, cubin->paths.items[range->path], range->line);
		vec_add(&listing->placements, (struct placement){.instruction = id, .line = line});
	}
	return id;
}

static void place_unknown_function(struct lister *lister, uint64_t entry, uint64_t next_entry)
{
	const struct sampled_kernel *kernel = lister->kernel;
	const struct loaded_function *loaded =
		module_function_at(&lister->code->modules, kernel->reference, entry);
	struct function function = {.name = kernel->name};
	if (kernel->entries.count > 1)
		function.name = function_name(lister, span_of(loaded ? loaded->name : NULL));
	if (!function.name)
		function.build = entry;

	vec_add(&lister->functions,
	        (struct placed_function){.start = entry,
	                                 .end = next_entry,
	                                 .function = listing_function(lister->listing, function)});
	lister->unknown_functions++;
}

static void place_function(struct lister *lister, uint64_t entry, uint64_t next_entry)
{
	struct elf_symbol symbol;
	size_t index = find_symbol(lister, entry, &symbol);
	if (index == NOT_FOUND) {
		place_unknown_function(lister, entry, next_entry);
		return;
	}

	/* A function that lies inside its caller's section is listed with that. */
	struct span code = lister->cubin->elf.sections.items[symbol.section].bytes;
	uint64_t start = entry - MIN(symbol.value, entry);
	if (lister->functions.count && vec_last(&lister->functions)->section == symbol.section)
		return;

	struct function function = {.name = function_name(lister, symbol.name),
	                            .build = span_hash(code)};
	vec_add(&lister->functions,
	        (struct placed_function){.start = start,
	                                 .end = start + MIN(code.len, UINT64_MAX - start),
	                                 .function = listing_function(lister->listing, function),
	                                 .section = symbol.section});
}

static void list_functions(struct lister *lister)
{
	const uint64_t *entries = lister->kernel->entries.items;
	size_t count = lister->kernel->entries.count;
	for (size_t i = 0; i < count; i++)
		place_function(lister, entries[i], i + 1 < count ? entries[i + 1] : UINT64_MAX);

	vec_each(placed, &lister->functions) {
		uint64_t size = placed->section ? placed->end - placed->start : 0;
		for (uint64_t offset = 0; offset < size; offset += INSTRUCTION_BYTES)
			add_instruction(lister, placed, placed->start + offset);
	}
}

static size_t instruction_at(const struct lister *lister, uint64_t address)
{
	vec_each(placed, &lister->functions)
		if (address >= placed->start && address < placed->end)
			return add_instruction(lister, placed, address);

	size_t nowhere = listing_function(lister->listing, (struct function){0});
	return listing_instruction(lister->listing, nowhere, address, address);
}

static void list_markers(const struct lister *lister)
{
	vec_each(from, &lister->kernel->markers) {
		struct listing_marker marker = {
			.instruction = NOT_FOUND, .line = NOT_FOUND, .text = from->text};
		if (from->path)
			marker.line = add_line(lister, from->path, (uint32_t)from->place);
		else
			marker.instruction = instruction_at(lister, from->place);
		vec_add(&lister->listing->markers, marker);
	}
}

/* Returns how many of its functions the cubin lacks. */
static size_t list_kernel(struct ncu_code *code, struct cubin *cubin, struct sampled_kernel *kernel)
{
	struct listing *listing = listing_named(code, kernel->name);
	struct lister lister = {.code = code, .cubin = cubin, .kernel = kernel, .listing = listing};
	list_functions(&lister);

	vec_each(at, &kernel->addresses) {
		size_t id = instruction_at(&lister, at->address);
		struct instruction *instruction = &listing->instructions.items[id];
		counts_add(&instruction->counts, &at->counts);
		if (at->access.spaces || at->access.operations)
			instruction->access = at->access;
	}
	for (size_t counter = 0; counter < COUNTERS; counter++)
		listing->launches[counter] += kernel->launches[counter];
	if (!listing->markers.count)
		list_markers(&lister);

	vec_free(&lister.functions);
	sampled_kernel_clear(kernel);
	kernel->is_listed = true;
	return lister.unknown_functions;
}

static bool is_waiting_for(const struct sampled_kernel *kernel, uint64_t reference)
{
	return !kernel->is_listed && kernel->reference == reference;
}

/* A library's cubin can hold thousands of functions, so nvdisasm is given those that ran. */
static void disassemble_sampled(struct ncu_code *code, struct cubin *cubin, uint64_t reference)
{
	struct indexes symbols = {0};
	vec_each(kernel, &code->kernels) {
		if (!is_waiting_for(kernel, reference))
			continue;

		struct lister lister = {.code = code, .cubin = cubin, .kernel = kernel};
		struct elf_symbol symbol;
		vec_each(entry, &kernel->entries) {
			size_t index = find_symbol(&lister, *entry, &symbol);
			if (index != NOT_FOUND)
				vec_add(&symbols, index);
		}
	}
	disassemble(&cubin->disassembly, code->source, cubin->bytes, &cubin->elf, &symbols);
	vec_free(&symbols);
}

static bool open_cubin(const struct source *source, struct cubin *cubin, const char *kernel)
{
	const char *fault = elf_open(&cubin->elf, cubin->bytes);
	if (fault) {
		report_warn(source->report, 0, "no source lines for %s: its cubin %s", kernel, fault);
		return false;
	}

	fault = line_table_read(&cubin->lines, &cubin->elf);
	if (fault)
		report_warn(source->report, 0, "source lines are missing for %s: its line table %s", kernel,
		            fault);
	for (size_t i = 0; i < strpool_count(&cubin->lines.paths); i++)
		vec_add(&cubin->paths, names_string(source->names, strpool_get(&cubin->lines.paths, i)));
	return true;
}

void ncu_code_add_cubin(struct ncu_code *code, uint64_t reference, struct span bytes)
{
	const struct sampled_kernel *first = NULL;
	vec_each(kernel, &code->kernels)
		if (!first && is_waiting_for(kernel, reference))
			first = kernel;
	if (!first)
		return;

	const struct source *source = code->source;
	struct cubin cubin = {.bytes = bytes};
	bool is_open = open_cubin(source, &cubin, first->name->text);
	if (is_open && source->request->needs & NEED_DISASSEMBLY)
		disassemble_sampled(code, &cubin, reference);

	vec_each(kernel, &code->kernels)
		if (is_waiting_for(kernel, reference) && list_kernel(code, &cubin, kernel) && is_open)
			report_warn(source->report, 0,
			            "source lines are missing for %s: its cubin lacks a function that ran",
			            kernel->name->text);

	elf_close(&cubin.elf);
	line_table_free(&cubin.lines);
	vec_free(&cubin.paths);
	disassembly_free(&cubin.disassembly);
}

struct listings ncu_code_finish(struct ncu_code *code)
{
	vec_each(kernel, &code->kernels) {
		if (kernel->is_listed)
			continue;

		list_kernel(code, &(struct cubin){0}, kernel);
		report_warn(code->source->report, 0, "no source lines for %s: the report lacks its cubin",
		            kernel->name->text);
	}
	vec_each(listing, &code->listings)
		listing_seal(listing);

	ncu_modules_free(&code->modules);
	sampled_kernels_free(&code->kernels);
	idmap_free(&code->listing_ids);
	return code->listings;
}

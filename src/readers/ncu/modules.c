#include "readers/ncu/modules.h"

#include "input/cubin/line_table.h"

enum { SOURCE_REFERENCE = 1, SOURCE_CUBIN = 4, SOURCE_FILES = 8, SOURCE_RELOCATIONS };
enum { LIST_ITEM = 1 };
enum { FILE_PATH = 1, FILE_TEXT };
enum { FUNCTION_NAME = 1, FUNCTION_ADDRESS, FUNCTION_SYMBOL };

uint64_t module_reference(struct wire message)
{
	return wire_find(message, SOURCE_REFERENCE).value;
}

struct span module_cubin(struct wire message)
{
	return wire_find(message, SOURCE_CUBIN).bytes;
}

const char *shared_source_path(struct names *names, struct span path)
{
	struct text spelling = {0};
	source_path_write(&spelling, path);
	const char *shared = names_string(names, text_span(&spelling));
	text_free(&spelling);
	return shared;
}

static void add_file(struct ncu_modules *modules, struct names *names, uint64_t reference,
                     struct wire file)
{
	const char *path = shared_source_path(names, wire_find(file, FILE_PATH).bytes);
	const char *text = names_string(names, wire_find(file, FILE_TEXT).bytes);
	if (text && idmap_add(&modules->file_ids, KEY(reference, path, 0)) == modules->texts.count)
		vec_add(&modules->texts, text);
}

static void add_function(struct ncu_modules *modules, struct names *names, uint64_t reference,
                         struct wire function)
{
	uint64_t address = wire_find(function, FUNCTION_ADDRESS).value;
	if (idmap_add(&modules->function_ids, KEY(reference, address, 0)) < modules->functions.count)
		return;

	vec_add(&modules->functions,
	        (struct loaded_function){
				.name = names_string(names, wire_find(function, FUNCTION_NAME).bytes),
				.symbol = wire_find(function, FUNCTION_SYMBOL).value});
}

void ncu_modules_add(struct ncu_modules *modules, struct names *names, struct wire message)
{
	uint64_t reference = module_reference(message);
	for (struct wire_field field, item; wire_next(&message, &field);) {
		if (field.number != SOURCE_FILES && field.number != SOURCE_RELOCATIONS)
			continue;

		struct wire list = wire_inside(&message, field.bytes);
		while (wire_next(&list, &item)) {
			if (item.number != LIST_ITEM)
				continue;
			if (field.number == SOURCE_FILES)
				add_file(modules, names, reference, wire_inside(&list, item.bytes));
			else
				add_function(modules, names, reference, wire_inside(&list, item.bytes));
		}
	}
}

void ncu_modules_free(struct ncu_modules *modules)
{
	idmap_free(&modules->function_ids);
	idmap_free(&modules->file_ids);
	vec_free(&modules->functions);
	vec_free(&modules->texts);
}

const struct loaded_function *module_function_at(const struct ncu_modules *modules,
                                                 uint64_t reference, uint64_t address)
{
	size_t id = idmap_find(&modules->function_ids, KEY(reference, address, 0));
	return id == NOT_FOUND ? NULL : &modules->functions.items[id];
}

const char *module_file_text(const struct ncu_modules *modules, uint64_t reference,
                             const char *path)
{
	size_t id = idmap_find(&modules->file_ids, KEY(reference, path, 0));
	return id == NOT_FOUND ? NULL : modules->texts.items[id];
}

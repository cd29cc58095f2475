#include "model/runs/log_sets.h"

#include "model/runs/name_keys.h"
#include "model/runs/stems.h"

size_t *log_sets_find(const struct report *const *logs, size_t count)
{
	size_t shared = count ? strlen(logs[0]->folder) : 0;
	for (size_t i = 1; i < count; i++)
		shared = shared_folder_length(logs[0]->folder, shared, logs[i]->folder);

	struct strpool strings = {0};
	struct name_key *keys = xcalloc(count, sizeof *keys);
	for (size_t i = 0; i < count; i++)
		keys[i] = (struct name_key){
			.folder = folder_below(logs[i]->folder, shared),
			.stem = strpool_intern(&strings, name_without_extension(logs[i]->path)),
			.tool = TOOL_COUNT,
		};
	name_keys_make(keys, count, &strings);

	struct idmap ids = {0};
	size_t *sets = xcalloc(count, sizeof *sets);
	for (size_t i = 0; i < count; i++)
		sets[i] = idmap_add(&ids, KEY(keys[i].masked_folder, keys[i].masked_stem, 0));

	idmap_free(&ids);
	free(keys);
	strpool_free(&strings);
	return sets;
}

#include "base/sort.h"

#include <string.h>

struct sorter {
	id_precedes *precedes;
	const void *context;
	struct ids scratch;
};

static void merge(struct sorter *sorter, uint32_t *ids, size_t middle, size_t count)
{
	vec_reserve(&sorter->scratch, middle);
	uint32_t *first = memcpy(sorter->scratch.items, ids, middle * sizeof *ids);

	size_t left = 0, right = middle, out = 0;
	while (left < middle && right < count) {
		if (sorter->precedes(sorter->context, ids[right], first[left]))
			ids[out++] = ids[right++];
		else
			ids[out++] = first[left++];
	}
	memcpy(ids + out, first + left, (middle - left) * sizeof *ids);
}

static void merge_sort(struct sorter *sorter, uint32_t *ids, size_t count)
{
	if (count < 2)
		return;

	size_t middle = count / 2;
	merge_sort(sorter, ids, middle);
	merge_sort(sorter, ids + middle, count - middle);
	if (sorter->precedes(sorter->context, ids[middle], ids[middle - 1]))
		merge(sorter, ids, middle, count);
}

void sort_ids(uint32_t *ids, size_t count, id_precedes *precedes, const void *context)
{
	struct sorter sorter = {.precedes = precedes, .context = context};
	merge_sort(&sorter, ids, count);
	vec_free(&sorter.scratch);
}

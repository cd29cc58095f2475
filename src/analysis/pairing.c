#include "analysis/pairing.h"

#include "base/idmap.h"
#include "names/name_index.h"

void pairing_add(struct pairing *pairing, enum side side, const struct name *name, size_t identity)
{
	vec_add(&pairing->sides[side],
	        (struct pairing_row){.name = name, .identity = identity, .partner = NOT_FOUND});
}

static void join(struct pairing *pairing, size_t base, size_t new)
{
	pairing->sides[BASE].items[base].partner = new;
	pairing->sides[NEW].items[new].partner = base;
}

static void pair_identities(struct pairing *pairing)
{
	struct idmap base_rows = {0};
	vec_each(row, &pairing->sides[BASE])
		idmap_add(&base_rows, KEY(row->identity, 0, 0));
	for (size_t i = 0; i < pairing->sides[NEW].count; i++) {
		size_t base = idmap_find(&base_rows, KEY(pairing->sides[NEW].items[i].identity, 0, 0));
		if (base < pairing->sides[BASE].count)
			join(pairing, base, i);
	}
	idmap_free(&base_rows);
}

static void pair_similar_names(struct pairing *pairing)
{
	struct name_index single[SIDES] = {0};
	struct indexes places[SIDES] = {0};
	for (size_t side = 0; side < SIDES; side++) {
		for (size_t i = 0; i < pairing->sides[side].count; i++) {
			if (pairing->sides[side].items[i].partner == NOT_FOUND) {
				name_index_add(&single[side], pairing->sides[side].items[i].name);
				vec_add(&places[side], i);
			}
		}
	}

	for (size_t i = 0; i < places[BASE].count && !progress_cancelled(pairing->progress); i++) {
		size_t other = name_index_find(&single[NEW], single[BASE].names.items[i]);
		if (other < places[NEW].count &&
		    name_index_find(&single[BASE], single[NEW].names.items[other]) == i)
			join(pairing, places[BASE].items[i], places[NEW].items[other]);
	}

	for (size_t side = 0; side < SIDES; side++) {
		name_index_free(&single[side]);
		vec_free(&places[side]);
	}
}

struct row_pairs pairing_finish(struct pairing *pairing, bool by_similar_name)
{
	pair_identities(pairing);
	if (by_similar_name)
		pair_similar_names(pairing);

	struct row_pairs pairs = {0};
	for (size_t i = 0; i < pairing->sides[BASE].count; i++)
		vec_add(&pairs, (struct row_pair){{i, pairing->sides[BASE].items[i].partner}});
	for (size_t i = 0; i < pairing->sides[NEW].count; i++)
		if (pairing->sides[NEW].items[i].partner == NOT_FOUND)
			vec_add(&pairs, (struct row_pair){{NOT_FOUND, i}});
	vec_free(&pairing->sides[BASE]);
	vec_free(&pairing->sides[NEW]);
	return pairs;
}

#include "analysis/metrics/listings.h"

#include "names/name_index.h"

static void merge(struct listed_kernel *kernel, const struct listing *more)
{
	if (!kernel->merged) {
		kernel->merged = xcalloc(1, sizeof *kernel->merged);
		kernel->merged->name = kernel->listing->name;
		listing_add(kernel->merged, kernel->listing);
		kernel->listing = kernel->merged;
	}
	listing_add(kernel->merged, more);
}

struct listed_kernels listed_kernels_make(const struct runs *runs)
{
	struct matching matching = {.group = GROUP_NAME};
	struct tally times;
	tally_survey(&matching, runs, PART_KERNELS);
	tally_make(&times, &matching, runs, PART_KERNELS);

	struct listed_kernels kernels = {0};
	struct idmap ids = {0};
	vec_each(run, runs) {
		const struct part *part = (*run)->parts[PART_LISTINGS];
		matching_next_table(&matching);
		for (size_t i = 0; part && i < part->listings.count; i++) {
			const struct listing *listing = &part->listings.items[i];
			const char *label;
			size_t identity = matching_identify(&matching, listing->name, NULL, &label);
			size_t id = idmap_add(&ids, KEY(identity, 0, 0));
			if (id < kernels.count) {
				merge(&kernels.items[id], listing);
				continue;
			}

			struct listed_kernel kernel = {.listing = listing, .part = part, .total_ns = NAN};
			const struct tally_row *row = tally_find(&times, identity);
			if (row) {
				struct row_statistics statistics = tally_statistics(row);
				kernel.total_ns = (double)moments_mean(&statistics.totals);
			}
			vec_add(&kernels, kernel);
		}
	}

	idmap_free(&ids);
	tally_free(&times);
	matching_free(&matching);
	return kernels;
}

void listed_kernels_free(struct listed_kernels *kernels)
{
	vec_each(kernel, kernels) {
		if (kernel->merged)
			listing_free(kernel->merged);
		free(kernel->merged);
	}
	vec_free(kernels);
}

static const struct listing *find_in_part(const struct part *part, const struct name *name)
{
	struct name_index index = {0};
	vec_each(listing, &part->listings)
		name_index_add(&index, listing->name);

	size_t found = name_index_find(&index, name);
	name_index_free(&index);
	return found == NOT_FOUND ? NULL : &part->listings.items[found];
}

const struct listing *runs_find_listing(const struct runs *runs, const struct name *name)
{
	vec_each(run, runs) {
		const struct part *part = (*run)->parts[PART_LISTINGS];
		const struct listing *listing = part ? find_in_part(part, name) : NULL;
		if (listing)
			return listing;
	}
	return NULL;
}

/* Another build may be loaded at the same addresses, so the executions must agree as well. */
static bool is_export_of(const struct listing *export, const struct listing *listing,
                         const struct idmap *addresses, const struct indexes *ids)
{
	vec_each(instruction, &export->instructions) {
		size_t place = idmap_find(addresses, KEY(instruction->address, 0, 0));
		if (place == NOT_FOUND)
			return false;

		const struct counts *own = &listing->instructions.items[ids->items[place]].counts;
		double expected = listing_mean(listing, own, COUNTER_EXECUTIONS);
		double exported = listing_mean(export, &instruction->counts, COUNTER_EXECUTIONS);
		if (fabs(expected - exported) > 1e-9 * expected)
			return false;
	}
	return true;
}

const char **instruction_texts(const struct listing *listing, const struct model *model)
{
	const char **texts = xcalloc(listing->instructions.count, sizeof *texts);
	struct idmap addresses = {0};
	struct indexes ids = {0};
	for (size_t id = 0; id < listing->instructions.count; id++) {
		texts[id] = listing->instructions.items[id].text;
		if (idmap_add(&addresses, KEY(listing->instructions.items[id].address, 0, 0)) == ids.count)
			vec_add(&ids, id);
	}

	vec_each(report, &model->reports) {
		vec_each(part, &(*report)->parts) {
			vec_each(export, &(*part)->listings) {
				if ((*part)->origin.form != FORM_CSV ||
				    !is_export_of(export, listing, &addresses, &ids))
					continue;

				vec_each(instruction, &export->instructions) {
					size_t id = ids.items[idmap_find(&addresses, KEY(instruction->address, 0, 0))];
					if (!texts[id])
						texts[id] = instruction->text;
				}
			}
		}
	}

	idmap_free(&addresses);
	vec_free(&ids);
	return texts;
}

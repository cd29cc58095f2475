/* Any bytes as a binary Nsight Compute report or its source page: lines must add up to kernels. */
#include "as_file.h"

#include "analysis/metrics/hot_lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_listing(const struct listing *listing, bool is_export)
{
	struct hot_lines lines = hot_lines_of(listing);
	size_t instructions = 0;
	vec_each(line, &lines) {
		instructions += line->instructions;
		for (size_t counter = 0; counter < COUNTERS; counter++)
			if (!(line->counts.of[counter] >= 0))
				abort();
	}

	/* Only an export lists an instruction under several lines. */
	if (instructions < listing->instructions.count ||
	    (instructions > listing->instructions.count && !is_export))
		abort();
	hot_lines_free(&lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct names *names = names_new();
	struct entry entry = read_as_file(span_at((const char *)data, size), names);
	vec_each(part, &entry.reports.items[0]->parts)
		vec_each(listing, &(*part)->listings)
			check_listing(listing, (*part)->origin.form == FORM_CSV);

	entry_free(&entry);
	names_free(names);
	return 0;
}

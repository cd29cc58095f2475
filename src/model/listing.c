#include "model/listing.h"

#include <math.h>

/* Nsight Compute knows about twenty reasons. */
enum { REASON_LIMIT = 64 };

size_t listing_function(struct listing *listing, struct function function)
{
	const char *key = function.name ? function.name->key : NULL;
	size_t id = idmap_add(&listing->function_ids, KEY(key, function.build, 0));
	if (id == listing->functions.count)
		vec_add(&listing->functions, function);
	return id;
}

size_t listing_instruction(struct listing *listing, size_t function, uint64_t offset,
                           uint64_t address)
{
	size_t id = idmap_add(&listing->instruction_ids, KEY(function, offset, 0));
	if (id == listing->instructions.count)
		vec_add(&listing->instructions,
		        (struct instruction){.function = function, .offset = offset, .address = address});
	return id;
}

size_t listing_line(struct listing *listing, struct source_line line)
{
	size_t id = idmap_add(&listing->line_ids, KEY(line.path, line.number, 0));
	if (id == listing->lines.count)
		vec_add(&listing->lines, line);
	return id;
}

void listing_add_file(struct listing *listing, struct source_file file)
{
	vec_each(known, &listing->files)
		if (known->path == file.path)
			return;
	vec_add(&listing->files, file);
}

void counts_add_stall(struct counts *counts, const char *reason, double samples)
{
	if (!(samples > 0))
		return;

	vec_each(stall, &counts->stalls) {
		if (stall->reason == reason) {
			stall->samples += samples;
			return;
		}
	}
	if (counts->stalls.count < REASON_LIMIT)
		vec_add(&counts->stalls, (struct stall_count){.reason = reason, .samples = samples});
}

static void add_scaled(struct counts *counts, const struct counts *more, const double *divisors)
{
	for (size_t counter = 0; counter < COUNTERS; counter++)
		if (divisors[counter] > 0)
			counts->of[counter] += more->of[counter] / divisors[counter];

	vec_each(stall, &more->stalls)
		counts_add_stall(counts, stall->reason,
		                 stall->samples / fmax(divisors[COUNTER_SAMPLES], 1));
}

void counts_add(struct counts *counts, const struct counts *more)
{
	for (size_t counter = 0; counter < COUNTERS; counter++)
		counts->of[counter] += more->of[counter];

	vec_each(stall, &more->stalls)
		counts_add_stall(counts, stall->reason, stall->samples);
}

void counts_free(struct counts *counts)
{
	vec_free(&counts->stalls);
}

static size_t adopt_instruction(struct listing *listing, const struct listing *from, size_t index)
{
	const struct instruction *instruction = &from->instructions.items[index];
	size_t function = listing_function(listing, from->functions.items[instruction->function]);
	return listing_instruction(listing, function, instruction->offset, instruction->address);
}

static void adopt_markers(struct listing *listing, const struct listing *from)
{
	vec_each(marker, &from->markers) {
		struct listing_marker copy = *marker;
		if (marker->instruction != NOT_FOUND)
			copy.instruction = adopt_instruction(listing, from, marker->instruction);
		else
			copy.line = listing_line(listing, from->lines.items[marker->line]);
		vec_add(&listing->markers, copy);
	}
}

void listing_add(struct listing *listing, const struct listing *more)
{
	size_t known = listing->instructions.count;
	for (size_t i = 0; i < more->instructions.count; i++) {
		const struct instruction *from = &more->instructions.items[i];
		size_t id = adopt_instruction(listing, more, i);
		struct instruction *to = &listing->instructions.items[id];
		if (!to->text)
			to->text = from->text;
		if (!to->access.spaces && !to->access.operations)
			to->access = from->access;
		add_scaled(&to->counts, &from->counts, more->launches);
	}

	vec_each(placement, &more->placements) {
		size_t id = adopt_instruction(listing, more, placement->instruction);
		if (id < known)
			continue;

		size_t line = listing_line(listing, more->lines.items[placement->line]);
		vec_add(&listing->placements, (struct placement){.instruction = id, .line = line});
	}

	vec_each(file, &more->files)
		listing_add_file(listing, *file);
	if (!listing->markers.count)
		adopt_markers(listing, more);
	for (size_t counter = 0; counter < COUNTERS; counter++)
		listing->launches[counter] += more->launches[counter] > 0;
}

void listing_seal(struct listing *listing)
{
	idmap_free(&listing->function_ids);
	idmap_free(&listing->instruction_ids);
	idmap_free(&listing->line_ids);

	vec_each(instruction, &listing->instructions)
		vec_shrink(&instruction->counts.stalls);
	vec_shrink(&listing->instructions);
	vec_shrink(&listing->placements);
}

void listing_free(struct listing *listing)
{
	vec_each(instruction, &listing->instructions)
		counts_free(&instruction->counts);

	vec_free(&listing->functions);
	vec_free(&listing->instructions);
	vec_free(&listing->lines);
	vec_free(&listing->placements);
	vec_free(&listing->files);
	vec_free(&listing->markers);
	idmap_free(&listing->function_ids);
	idmap_free(&listing->instruction_ids);
	idmap_free(&listing->line_ids);
}

void listings_free(struct listings *listings)
{
	vec_each(listing, listings)
		listing_free(listing);
	vec_free(listings);
}

size_t listing_size(const struct listing *listing)
{
	return sizeof *listing + vec_bytes(&listing->instructions) + vec_bytes(&listing->lines) +
	       vec_bytes(&listing->placements);
}

double listing_mean(const struct listing *listing, const struct counts *counts,
                    enum counter counter)
{
	double launches = listing->launches[counter];
	return launches > 0 ? counts->of[counter] / launches : NAN;
}

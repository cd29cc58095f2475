/*
 * held.h - fields that wait for a later line, with their own copies of the texts.
 */
#ifndef PROFSIFT_MINER_ENGINE_HELD_H
#define PROFSIFT_MINER_ENGINE_HELD_H

#include "miner/engine/fields.h"

/* Clear a zeroed one before use. */
struct held {
	struct fields fields;
	struct text texts[TEXT_FIELDS];
	size_t line; /* of the first that was added, or 0 while nothing is held */
	bool claim;
};

void held_clear(struct held *held);
void held_free(struct held *held);

/* The newer value of a field or parameter replaces the older, but keys are appended. */
void held_add(struct held *held, const struct fields *fields, size_t line);

#endif

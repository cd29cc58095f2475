/*
 * protobuf.h - the protocol buffer wire format, with every length checked.
 *
 * Nothing here recurses, so deep nesting costs no stack. Fields borrow the message's bytes.
 */
#ifndef PROFSIFT_INPUT_PROTOBUF_H
#define PROFSIFT_INPUT_PROTOBUF_H

#include "base/text/span.h"

enum wire_type { WIRE_VARINT = 0, WIRE_64_BITS = 1, WIRE_BYTES = 2, WIRE_32_BITS = 5 };

struct wire_field {
	uint64_t number;
	enum wire_type type;
	uint64_t value;    /* of a varint, or the bits of a fixed-size field */
	struct span bytes; /* of a string or a nested message */
};

struct wire {
	struct span rest;
	bool *damaged; /* set when a message does not parse */
};

bool wire_next(struct wire *wire, struct wire_field *field);

/* A reader of the message inside a field. */
struct wire wire_inside(const struct wire *outer, struct span bytes);

/* The last field with this number, or a zeroed one. */
struct wire_field wire_find(struct wire wire, uint64_t number);

/* NAN unless the field has that size. */
double wire_double(const struct wire_field *field);
double wire_float(const struct wire_field *field);

uint64_t little_endian(const char *bytes, size_t count);

#endif

#include "input/protobuf.h"

#include <math.h>

uint64_t little_endian(const char *bytes, size_t count)
{
	uint64_t value = 0;
	while (count-- > 0)
		value = value << 8 | (unsigned char)bytes[count];
	return value;
}

static bool take_varint(struct span *rest, uint64_t *value)
{
	*value = 0;
	for (size_t i = 0; i < MIN(rest->len, 10); i++) {
		*value |= (uint64_t)(rest->data[i] & 0x7f) << (7 * i);
		if (!(rest->data[i] & 0x80)) {
			*rest = span_after(*rest, i + 1);
			return true;
		}
	}
	return false;
}

static bool take_field(struct span *rest, struct wire_field *field)
{
	uint64_t key, len;
	if (!take_varint(rest, &key))
		return false;

	*field = (struct wire_field){
		.number = key >> 3, .type = (enum wire_type)(key & 7), .bytes = span_of("")};
	if (field->type == WIRE_VARINT)
		return take_varint(rest, &field->value);

	if (field->type == WIRE_64_BITS || field->type == WIRE_32_BITS)
		len = field->type == WIRE_64_BITS ? 8 : 4;
	else if (field->type != WIRE_BYTES || !take_varint(rest, &len))
		return false;
	if (len > rest->len)
		return false;

	if (field->type == WIRE_BYTES)
		field->bytes = span_head(*rest, len);
	else
		field->value = little_endian(rest->data, len);

	*rest = span_after(*rest, len);
	return true;
}

bool wire_next(struct wire *wire, struct wire_field *field)
{
	if (!wire->rest.len)
		return false;
	if (take_field(&wire->rest, field))
		return true;
	*wire->damaged = true;
	wire->rest.len = 0;
	return false;
}

struct wire wire_inside(const struct wire *outer, struct span bytes)
{
	return (struct wire){.rest = bytes, .damaged = outer->damaged};
}

struct wire_field wire_find(struct wire wire, uint64_t number)
{
	struct wire_field found = {.bytes = span_of("")};
	for (struct wire_field field; wire_next(&wire, &field);)
		if (field.number == number)
			found = field;
	return found;
}

double wire_double(const struct wire_field *field)
{
	double value;
	memcpy(&value, &field->value, sizeof value);
	return field->type == WIRE_64_BITS ? value : NAN;
}

double wire_float(const struct wire_field *field)
{
	uint32_t bits = (uint32_t)field->value;
	float value;
	memcpy(&value, &bits, sizeof value);
	return field->type == WIRE_32_BITS ? value : NAN;
}

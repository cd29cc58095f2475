/*
 * units.h - units as tools spell them, and quantities as people like to read them.
 *
 * Inside the program every quantity is in its base unit: ns, bytes, bytes/s, Hz or percent.
 */
#ifndef PROFSIFT_BASE_TEXT_UNITS_H
#define PROFSIFT_BASE_TEXT_UNITS_H

#include "base/text/number.h"

enum quantity {
	QUANTITY_TEXT,
	QUANTITY_NUMBER,
	QUANTITY_COUNT,
	QUANTITY_ID, /* a line or stream number: never rounded */
	QUANTITY_TIME,
	QUANTITY_BYTES,
	QUANTITY_BYTE_RATE,
	QUANTITY_FREQUENCY,
	QUANTITY_PERCENT,
	QUANTITY_FLOP_RATE,
};

/* What KB, MB and GB mean. KiB and its kin are always binary. */
enum size_base { SIZES_DECIMAL = 1000, SIZES_BINARY = 1024 };

struct unit {
	enum quantity quantity;
	long double scale; /* base units in one of this */
};

/* Knows times, sizes, rates of sizes, frequencies and "%". The empty unit is a plain number. */
bool unit_parse(struct span spelling, enum size_base sizes, struct unit *unit);

/*
 * Takes any counter's unit, such as "Kbyte/block" or "sector/usecond". Appends the same unit
 * without its prefixes to base_name, and returns the scale that goes with that.
 */
long double unit_reduce(struct span spelling, struct text *base_name);

/* The quantity that a name from unit_reduce() stands for. */
enum quantity unit_quantity(const char *base_name);

/* Reads a number with an optional unit, such as "1.5ms" or "20 GB/s". */
enum number_status quantity_parse(struct span text, enum number_style style, enum size_base sizes,
                                  long double *value, enum quantity *quantity);

/* The unit in which a value of this size reads best. *name is static. */
double quantity_scale(enum quantity quantity, double magnitude, const char **name);

/* Three significant digits and a fitting unit, as in "74.1 ms". Missing is "-". */
void quantity_write(struct text *out, enum quantity quantity, long double value);

/* A point in time to the microsecond, as "41.412 ms" or "2.000417 s". */
void instant_write(struct text *out, long double ns);

/* A size in the unit that block sizes are known in, as "256 KiB". */
void binary_size_write(struct text *out, long double bytes);

/* What quantity_write() gives as a value, for use inside a format. */
struct number_text {
	char text[32];
};
struct number_text quantity_text(enum quantity quantity, long double value);

#endif

/* Any bytes as a number, a quantity and a unit. A number that is read must survive being written.
 */
#include <math.h>
#include <stdlib.h>

#include "base/text/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_and_read(long double value)
{
	struct text written = {0};
	long double again;
	number_write(&written, value);
	if (number_parse(text_span(&written), STYLE_POINT, 1, &again) != NUMBER_OK ||
	    fabsl(again - value) > fabsl(value) * 1e-14L)
		abort();
	text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span text = span_at((const char *)data, size);
	for (enum number_style style = STYLE_UNGROUPED; style <= STYLE_UNKNOWN; style++) {
		long double value;
		enum quantity quantity;
		bool read = quantity_parse(text, style, SIZES_BINARY, &value, &quantity) == NUMBER_OK;
		if (read != (bool)isfinite(value) || !*quantity_text(quantity, value).text)
			abort();
		if (read && fabsl(value) < 1e300L && fabsl(value) > 1e-300L)
			write_and_read(value);
		number_style_of(text, style);
	}
	int64_t integer;
	long double real;
	if (number_parse_int(text, &integer) &&
	    (number_parse(text, STYLE_POINT, 1, &real) != NUMBER_OK || real != (long double)integer))
		abort();
	struct text base_name = {0};
	unit_reduce(text, &base_name);
	unit_quantity(text_str(&base_name));
	text_free(&base_name);
	return 0;
}

#include "names/range_names.h"

#include "base/text/number.h"

#define PROFILER_STEP "ProfilerStep"

static struct span without_arguments(const struct name *name)
{
	static const char *const marks[] = {", seq = ", ", op_id = ", ", sizes = "};
	struct span text = span_of(name->key);
	for (size_t i = 0; i < ARRAY_LEN(marks); i++)
		text = span_head(text, span_find(text, marks[i]));
	return text;
}

bool range_is_profiler_step(const struct name *name, int64_t *number)
{
	if (!span_starts(span_of(name->key), PROFILER_STEP "#"))
		return false;

	struct span digits = span_after(without_arguments(name), strlen(PROFILER_STEP "#"));
	return span_all_digits(digits) && number_parse_int(digits, number);
}

struct span range_folded(const struct name *name)
{
	int64_t number;
	return range_is_profiler_step(name, &number) ? span_of(PROFILER_STEP) : without_arguments(name);
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

void range_base(struct text *out, const struct name *name)
{
	text_set(out, span_of(""));
	for (struct span rest = range_folded(name); rest.len;) {
		text_add_span(out, span_take_while(&rest, is_not_digit));
		if (span_take_while(&rest, is_digit).len)
			text_add_char(out, '#');
	}
}

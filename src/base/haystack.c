#include "base/haystack.h"

enum { SAMPLES = 8, SAMPLE_BYTES = 256 };

void haystack_init(struct haystack *haystack, struct span text)
{
	*haystack = (struct haystack){.text = text};
	size_t stride = MAX(text.len / SAMPLES, SAMPLE_BYTES);
	for (size_t at = 0; at < text.len; at += stride) {
		struct span sample = span_head(span_after(text, at), SAMPLE_BYTES);
		for (size_t i = 0; i < sample.len; i++)
			haystack->sampled[(unsigned char)sample.data[i]]++;
	}
}

static bool has_byte(struct haystack *haystack, char c)
{
	unsigned char byte = (unsigned char)c;
	if (!haystack->present[byte]) {
		bool found = haystack->sampled[byte] ||
		             (haystack->text.len && memchr(haystack->text.data, c, haystack->text.len));
		haystack->present[byte] = found ? 1 : -1;
	}
	return haystack->present[byte] > 0;
}

static unsigned frequency(const struct haystack *haystack, char c)
{
	return haystack->sampled[(unsigned char)c];
}

struct needle haystack_needle(struct haystack *haystack, struct span literal)
{
	struct needle needle = {.text = literal};
	for (size_t i = 0; i < literal.len; i++) {
		needle.hopeless |= haystack->present[(unsigned char)literal.data[i]] < 0;
		if (frequency(haystack, literal.data[i]) < frequency(haystack, literal.data[needle.rarest]))
			needle.rarest = i;
	}
	for (size_t i = 0; i < literal.len && !needle.hopeless; i++)
		needle.hopeless = !has_byte(haystack, literal.data[i]);
	return needle;
}

/* The next place at or after `from` where a literal of len bytes has c at its offset. */
static const char *next_candidate(const char *from, const char *end, size_t len, size_t offset,
                                  char c)
{
	if (from > end || (size_t)(end - from) < len)
		return NULL;
	const char *found = memchr(from + offset, c, (size_t)(end - from) - len + 1);
	return found ? found - offset : NULL;
}

const char *needle_find(const struct needle *needle, struct span within)
{
	struct span text = needle->text;
	const char *at = needle->hopeless ? NULL : within.data;
	while (at && (at = next_candidate(at, span_end(within), text.len, needle->rarest,
	                                  text.data[needle->rarest]))) {
		if (*at == text.data[0] && memcmp(at, text.data, text.len) == 0)
			return at;
		at++;
	}
	return NULL;
}

static char to_upper(char c)
{
	return (char)(is_letter(c) ? c & ~0x20 : c);
}

bool haystack_has_caseless(struct haystack *haystack, const char *literal)
{
	size_t len = strlen(literal), rarest = 0;
	unsigned fewest = UINT32_MAX;
	for (size_t i = 0; i < len; i++) {
		unsigned count =
			frequency(haystack, literal[i]) + frequency(haystack, to_upper(literal[i]));
		if (!count && !has_byte(haystack, literal[i]) && !has_byte(haystack, to_upper(literal[i])))
			return false;
		if (count < fewest) {
			fewest = count;
			rarest = i;
		}
	}
	const char cases[] = {literal[rarest], to_upper(literal[rarest])};
	for (size_t i = 0; i < (cases[0] == cases[1] ? 1U : 2U); i++) {
		const char *at = has_byte(haystack, cases[i]) ? haystack->text.data : NULL;
		for (; at && (at = next_candidate(at, span_end(haystack->text), len, rarest, cases[i]));
		     at++)
			if (span_starts_caseless(span_at(at, len), literal))
				return true;
	}
	return false;
}

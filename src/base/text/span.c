#include "base/text/span.h"

bool span_starts_caseless(struct span span, const char *prefix)
{
	for (size_t i = 0; prefix[i]; i++)
		if (i == span.len || to_lower(span.data[i]) != to_lower(prefix[i]))
			return false;
	return true;
}

bool span_is_caseless(struct span span, const char *text)
{
	return span_starts_caseless(span, text) && span.len == strlen(text);
}

size_t span_find(struct span span, const char *text)
{
	/* memmem() takes longer to set up than most cells and lines take to search. */
	const char *found = span.len ? span.data : NULL;
	if (found && *text)
		found = memchr(found, *text, span.len);
	if (found && *text && text[1])
		found = memmem(found, (size_t)(span_end(span) - found), text, strlen(text));
	return found ? (size_t)(found - span.data) : NOT_FOUND;
}

size_t span_find_last(struct span span, const char *text)
{
	for (size_t at = span.len; at-- > 0;)
		if (span.data[at] == text[0] && span_starts(span_after(span, at), text))
			return at;
	return NOT_FOUND;
}

size_t span_find_caseless(struct span span, const char *text)
{
	char first = to_lower(text[0]);
	for (size_t at = 0; at < span.len; at++)
		if (to_lower(span.data[at]) == first && span_starts_caseless(span_after(span, at), text))
			return at;
	return NOT_FOUND;
}

bool span_contains(struct span span, const char *text)
{
	return span_find(span, text) != NOT_FOUND;
}

struct span span_take_until(struct span *rest, const char *separator)
{
	struct span taken = span_head(*rest, span_find(*rest, separator));
	*rest = span_after(*rest, taken.len + strlen(separator));
	return taken;
}

static bool is_not_blank(char c)
{
	return !is_blank(c);
}

struct span span_take_word(struct span *rest)
{
	span_take_while(rest, is_blank);
	return span_take_while(rest, is_not_blank);
}

struct span span_take_last_word(struct span *rest)
{
	struct span whole = span_trim(*rest);
	size_t at = whole.len;
	while (at > 0 && !is_blank(whole.data[at - 1]))
		at--;
	*rest = span_head(whole, at);
	return span_after(whole, at);
}

bool span_all_digits(struct span span)
{
	return span_take_while(&span, is_digit).len > 0 && span.len == 0;
}

size_t span_count(struct span span, char c)
{
	size_t count = 0;
	for (const char *at; span.len && (at = memchr(span.data, c, span.len)); count++)
		span = span_between(at + 1, span_end(span));
	return count;
}

static uint64_t mix(uint64_t state, uint64_t word)
{
	state = (state ^ word) * 0x9e3779b97f4a7c15U;
	return state ^ (state >> 29);
}

static uint64_t word_at(const char *bytes)
{
	uint64_t word;
	memcpy(&word, bytes, sizeof word);
	return word;
}

/* Four independent lanes keep the multiplier busy on names of hundreds of bytes. */
uint64_t span_hash(struct span span)
{
	uint64_t a = span.len, b = 1, c = 2, d = 3;
	char padded[32] = {0};
	size_t odd = span.len % sizeof padded, whole = span.len - odd;
	if (odd)
		memcpy(padded, span.data + whole, odd);

	for (size_t at = 0; at <= whole; at += sizeof padded) {
		const char *bytes = at < whole ? span.data + at : padded;
		a = mix(a, word_at(bytes));
		b = mix(b, word_at(bytes + 8));
		c = mix(c, word_at(bytes + 16));
		d = mix(d, word_at(bytes + 24));
	}
	return mix(mix(mix(mix(0, a), b), c), d);
}

char *span_dup(struct span span)
{
	char *copy = xmalloc(span.len + 1);
	if (span.len)
		memcpy(copy, span.data, span.len);
	copy[span.len] = '\0';
	return copy;
}

static struct span take_number(const char **text)
{
	while (**text == '0' && is_digit((*text)[1]))
		(*text)++;
	struct span digits = span_at(*text, strspn(*text, "0123456789"));
	*text += digits.len;
	return digits;
}

int natural_compare(const char *a, const char *b)
{
	const char *x = a, *y = b;
	while (*x && *y) {
		int order;
		if (is_digit(*x) && is_digit(*y)) {
			struct span m = take_number(&x), n = take_number(&y);
			order = m.len != n.len ? COMPARE(m.len, n.len) : memcmp(m.data, n.data, m.len);
		} else {
			order = (unsigned char)*x++ - (unsigned char)*y++;
		}

		if (order)
			return order;
	}
	return *x || *y ? (unsigned char)*x - (unsigned char)*y : strcmp(a, b);
}

bool same_string(const char *a, const char *b)
{
	return a && b ? strcmp(a, b) == 0 : a == b;
}

size_t count_newlines(struct span text)
{
	enum { STRIDE = 64 };
	size_t count = 0;

	/* A loop of fixed length is one that compilers turn into vector code. */
	for (; text.len >= STRIDE; text = span_after(text, STRIDE)) {
		unsigned char found = 0;
		for (size_t i = 0; i < STRIDE; i++)
			found = (unsigned char)(found + (text.data[i] == '\n'));
		count += found;
	}
	return count + span_count(text, '\n');
}

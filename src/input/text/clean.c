#include "input/text/clean.h"

#include "base/text/utf8.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { ESCAPE = 0x1b, SNIFFED_BYTES = 1024, SEQUENCE_LIMIT = 256 };

enum encoding encoding_detect(struct span head, size_t *mark)
{
	bool little = span_starts(head, "\xff\xfe"), big = span_starts(head, "\xfe\xff");
	*mark = little || big ? 2 : span_starts(head, BYTE_ORDER_MARK) ? 3 : 0;
	if (little || big)
		return little ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
	/* A log on NFS can begin with a hole. */
	struct span sniffed = head;
	while (sniffed.len > 1 && !sniffed.data[0] && !sniffed.data[1])
		sniffed = span_after(sniffed, 2);
	if (head.len && sniffed.len < 2 && !head.data[0])
		return ENCODING_BINARY;
	sniffed = span_head(sniffed, SNIFFED_BYTES);
	size_t zeros[2] = {0}, controls = 0, zero_runs = 0;
	for (size_t i = 0; i < sniffed.len; i++) {
		unsigned char c = (unsigned char)sniffed.data[i];
		zeros[i % 2] += c == 0;
		zero_runs += c == 0 && (i == 0 || sniffed.data[i - 1]);
		controls += c > 0 && c < 0x20 && c != ESCAPE && (c < '\a' || c > '\r');
	}
	if (controls * 50 > sniffed.len + 50)
		return ENCODING_BINARY;
	if (zeros[0] + zeros[1] > sniffed.len / 3 && (!zeros[0] || !zeros[1]))
		return zeros[1] ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
	return zero_runs > 4 ? ENCODING_BINARY : ENCODING_BYTES;
}

static uint32_t unit_at(struct span units, size_t index, enum encoding encoding)
{
	const unsigned char *pair = (const unsigned char *)units.data + 2 * index;
	return (uint32_t)(encoding == ENCODING_UTF16_LE ? pair[1] << 8 | pair[0]
	                                                : pair[0] << 8 | pair[1]);
}

void utf16_decode(struct text *out, struct span *units, enum encoding encoding)
{
	while (units->len >= 2) {
		uint32_t character = unit_at(*units, 0, encoding);
		bool leads = (character & 0xfc00) == 0xd800;
		if (leads && units->len < 4)
			return;
		bool paired = leads && (unit_at(*units, 1, encoding) & 0xfc00) == 0xdc00;
		if (paired)
			character =
				0x10000 + ((character & 0x3ff) << 10) + (unit_at(*units, 1, encoding) & 0x3ff);
		utf8_put(out, (character & ~0x7ffU) == 0xd800 ? 0xfffd : character);
		*units = span_after(*units, paired ? 4 : 2);
	}
}

/* The length of the escape sequence that starts text, or 0 if it is none that we know. */
static size_t sequence_length(struct span text)
{
	text = span_head(text, SEQUENCE_LIMIT);
	char kind = span_first(span_after(text, 1));
	if (kind == '(')
		return is_alnum(span_first(span_after(text, 2))) ? 3 : 0;
	for (size_t at = 2; (kind == '[' || kind == ']') && at < text.len && text.data[at] != '\n';
	     at++) {
		char c = text.data[at];
		if (kind == '[' ? c >= '@' && c <= '~'
		                : c == '\a' || (c == '\\' && text.data[at - 1] == ESCAPE))
			return at + 1;
		if (kind == '[' && (c < ' ' || c > '?'))
			break;
	}
	return 0;
}

static size_t noise_length(struct span text)
{
	switch (*text.data) {
	case '\0':
		return 1;
	case '\r':
		return span_starts(text, "\r\n") || span_starts(text, "\r\r\n");
	case ESCAPE:
		return sequence_length(text);
	default:
		return *text.data == BYTE_ORDER_MARK[0] && span_starts(text, BYTE_ORDER_MARK) ? 3 : 0;
	}
}

/* Piece by piece, so that only the first of the searches has to fetch the text from memory. */
static size_t first_suspect(const char *text, size_t len)
{
	enum { PIECE = 16 * 1024 };
	static const char suspects[] = {'\r', ESCAPE, '\0', '\xef', '\xc2'};
	size_t first = len;
	for (size_t at = 0; at < first; at += PIECE) {
		for (size_t i = 0; i < ARRAY_LEN(suspects); i++) {
			const char *found =
				memchr(text + at, (unsigned char)suspects[i], MIN(first - at, PIECE));
			first = found ? (size_t)(found - text) : first;
		}
	}
	return first;
}

size_t clean_text(char *text, size_t len)
{
	size_t first = first_suspect(text, len);
	size_t kept = first;
	for (size_t at = first; at < len;) {
		size_t noise = noise_length(span_at(text + at, len - at));
		if (noise) {
			at += noise;
		} else if (text[at] == NO_BREAK_SPACE[0] &&
		           span_starts(span_at(text + at, len - at), NO_BREAK_SPACE)) {
			text[kept++] = ' ';
			at += strlen(NO_BREAK_SPACE);
		} else {
			text[kept++] = text[at++];
		}
	}
	return kept;
}

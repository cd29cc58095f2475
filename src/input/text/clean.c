#include "input/text/clean.h"

#include <errno.h>
#include <iconv.h>

#include "base/text/utf8.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { ESCAPE = 0x1b, SNIFFED_BYTES = 1024, SEQUENCE_LIMIT = 256 };

static bool is_binary(struct span head)
{
	/* A log on NFS can begin with a hole. */
	struct span sample = head;
	while (sample.len && !*sample.data)
		sample = span_after(sample, 1);
	if (head.len && !sample.len)
		return true;

	sample = span_head(sample, SNIFFED_BYTES);
	size_t controls = 0, zero_runs = 0;
	for (size_t i = 0; i < sample.len; i++) {
		unsigned char c = (unsigned char)sample.data[i];
		zero_runs += c == 0 && sample.data[i - 1];
		controls += c > 0 && c < 0x20 && c != ESCAPE && (c < '\a' || c > '\r');
	}
	return zero_runs > 4 || controls * 50 > sample.len + 50;
}

enum encoding encoding_detect(struct span *head)
{
	if (span_skip(head, "\xff\xfe"))
		return ENCODING_UTF16_LE;
	if (span_skip(head, "\xfe\xff"))
		return ENCODING_UTF16_BE;

	span_skip(head, BYTE_ORDER_MARK);
	return is_binary(*head) ? ENCODING_BINARY : ENCODING_UTF8;
}

/* glibc has UCS-2 built in. For UTF-16 it loads a module, which a static program cannot count on.
 */
void utf16_decode(struct text *out, struct span *units, enum encoding encoding)
{
	iconv_t converter = iconv_open("UTF-8", encoding == ENCODING_UTF16_LE ? "UCS-2LE" : "UCS-2BE");
	if (converter == (iconv_t)-1) /* NOLINT(performance-no-int-to-ptr) */
		out_of_memory();

	while (units->len >= 2) {
		char bytes[4096], *to = bytes, *from = (char *)units->data;
		size_t room = sizeof bytes;
		bool invalid =
			iconv(converter, &from, &units->len, &to, &room) == (size_t)-1 && errno == EILSEQ;
		units->data = from;
		text_add_span(out, span_between(bytes, to));

		if (invalid) {
			utf8_put(out, REPLACEMENT_CHARACTER);
			*units = span_after(*units, 2);
		}
	}
	iconv_close(converter);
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

size_t clean_text(char *text, size_t len, bool *has_cr)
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

	if (kept > first && memchr(text + first, '\r', kept - first))
		*has_cr = true;
	return kept;
}

#include "base/text/utf8.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <utf8proc.h>
#include <wchar.h>

void utf8_setup_locale(void)
{
	/* SSH often passes on a locale that the server has not installed. */
	if (!setlocale(LC_CTYPE, ""))
		setlocale(LC_CTYPE, "C.UTF-8");
}

static bool locale_is_utf8(void)
{
	return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

uint32_t utf8_take(struct span *text)
{
	utf8proc_int32_t character;
	utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)text->data,
	                                        (utf8proc_ssize_t)text->len, &character);

	*text = span_after(*text, len > 0 ? (size_t)len : 1);
	return len > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

void utf8_put(struct text *out, uint32_t character)
{
	utf8proc_uint8_t bytes[4];
	utf8proc_ssize_t len = utf8proc_encode_char((utf8proc_int32_t)character, bytes);

	text_add_span(out, span_at((const char *)bytes, (size_t)len));
}

bool utf8_is_ascii(struct span text)
{
	uint64_t seen = 0, word;
	size_t at = 0;
	for (; at + sizeof word <= text.len; at += sizeof word) {
		memcpy(&word, text.data + at, sizeof word);
		seen |= word;
	}

	for (; at < text.len; at++)
		seen |= (unsigned char)text.data[at];
	return !(seen & 0x8080808080808080U);
}

void utf8_add_valid(struct text *out, struct span text)
{
	if (utf8_is_ascii(text)) {
		text_add_span(out, text);
		return;
	}

	while (text.len)
		utf8_put(out, utf8_take(&text));
}

static uint32_t printable(uint32_t character)
{
	if (character == '\t' || character == '\n')
		return ' ';

	bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
	bool reorders = (character >= 0x2028 && character <= 0x202e) ||
	                (character >= 0x2066 && character <= 0x2069);
	return control || reorders || character == 0xfffe || character == 0xffff ? '?' : character;
}

void utf8_add_printable(struct text *out, struct span text)
{
	while (text.len)
		utf8_put(out, printable(utf8_take(&text)));
}

char utf8_ascii_stand_in(uint32_t character)
{
	static const struct {
		const char *characters;
		char ascii;
	} stand_ins[] = {
		{"µμ", 'u'}, {"…±", '~'},        {"→›▸", '>'},   {"←‹", '<'},   {"·▁", '.'}, {"─–", '-'},
		{"│", '|'},  {"┌┐└┘├┤┬┴┼", '+'}, {"█▉▊▋▌", '#'}, {"▍▎▏▂", ':'}, {"▃", '-'},  {"▄▅", '='},
		{"▆▇", '*'}, {"▼↓", 'v'},        {"▲↑", '^'},    {"×", 'x'},    {"•●", '*'}, {"■", '#'},
		{"◆", '%'},  {"▾", 'v'},         {"▓", '='},     {"▒", '+'},    {"░", '.'},  {"Δ", 'd'},
	};

	if (character < 0x80)
		return (char)character;
	if (character >> 8 == BRAILLE_BLANK >> 8)
		return '.';

	for (size_t i = 0; i < ARRAY_LEN(stand_ins); i++)
		for (struct span rest = span_of(stand_ins[i].characters); rest.len;)
			if (utf8_take(&rest) == character)
				return stand_ins[i].ascii;
	return '?';
}

void utf8_add_displayable(struct text *out, struct span text)
{
	bool unicode = locale_is_utf8();
	while (text.len) {
		uint32_t character = printable(utf8_take(&text));
		if (character < 0x80 || (unicode && wcwidth((wchar_t)character) >= 0))
			utf8_put(out, character);
		else
			text_add_char(out, utf8_ascii_stand_in(character));
	}
}

void utf8_print_message(struct span text)
{
	struct text safe = {0};
	while (text.len) {
		bool ends_line = span_contains(text, "\n");
		utf8_add_displayable(&safe, span_take_until(&text, "\n"));
		text_add(&safe, ends_line ? "\n" : "");
	}

	fputs(text_str(&safe), stderr);
	text_free(&safe);
}

static int take_width(struct span *text)
{
	uint32_t character = printable(utf8_take(text));
	int width = character < 0x80 || !locale_is_utf8() ? 1 : wcwidth((wchar_t)character);
	return width < 0 ? 1 : width;
}

int utf8_width(struct span text)
{
	if (utf8_is_ascii(text))
		return (int)text.len;
	int width = 0;
	while (text.len)
		width += take_width(&text);
	return width;
}

struct span utf8_head(struct span text, int width)
{
	for (struct span rest = text; rest.len;) {
		size_t taken = text.len - rest.len;
		if ((width -= take_width(&rest)) < 0)
			return span_head(text, taken);
	}
	return text;
}

struct span utf8_tail(struct span text, int width)
{
	for (int excess = utf8_width(text) - width; excess > 0 && text.len;)
		excess -= take_width(&text);
	return text;
}

void utf8_add_fitted(struct text *out, struct span text, int width, enum cut cut)
{
	if (utf8_head(text, width).len == text.len) {
		text_add_span(out, text);
		return;
	}
	if (width <= 0)
		return;

	int tail = 0;
	if (cut == CUT_MIDDLE)
		tail = (width - 1) / 2;
	else if (cut == CUT_START)
		tail = width - 1;

	text_add_span(out, utf8_head(text, width - 1 - tail));
	text_add(out, ELLIPSIS);
	if (tail)
		text_add_span(out, utf8_tail(text, tail));
}

bool utf8_chop_ellipsis(struct span *text)
{
	/* Windows saves an ellipsis as the one byte 0x85, which is not UTF-8. */
	return span_chop(text, ELLIPSIS) || span_chop(text, "...") || span_chop(text, "\x85") ||
	       span_chop(text, "\uFFFD");
}

void utf8_wrap(struct strings *lines, struct span text, int width)
{
	do {
		struct span line = utf8_head(text, MAX(width, 2));
		size_t blank = span_find_last(line, " ");
		if (line.len < text.len && blank != NOT_FOUND && blank >= line.len / 2)
			line.len = blank + 1;

		vec_add(lines, span_dup(line));
		text = span_after(text, line.len);
	} while (text.len);
}

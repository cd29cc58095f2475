#include "input/json.h"

#include "base/text/utf8.h"

static bool is_filler(char c)
{
	return is_blank(c) || c == ',' || c == '\n';
}

static bool is_bare(char c)
{
	return is_alnum(c) || is_one_of(c, "+-.");
}

static uint32_t take_hex(struct span *rest)
{
	char *digits = span_dup(span_head(*rest, 4));
	uint32_t unit = (uint32_t)strtoul(digits, NULL, 16) & 0xffff;
	free(digits);
	*rest = span_after(*rest, 4);
	return unit;
}

static void take_escape(struct span *rest, struct text *out)
{
	static const char letters[] = "ntrbf", meanings[] = "\n\t\r\b\f";
	char c = span_first(*rest);
	*rest = span_after(*rest, 1);
	if (c != 'u') {
		text_add_span(
			out, span_at(is_one_of(c, letters) ? &meanings[strchr(letters, c) - letters] : &c, 1));
		return;
	}
	uint32_t character = take_hex(rest);
	if ((character & 0xfc00) == 0xd800 && span_skip(rest, "\\u"))
		character = 0x10000 + ((character & 0x3ff) << 10) + (take_hex(rest) & 0x3ff);
	utf8_put(out, character ? character : '?');
}

/* A string, or a bare number or word. False if it may go on past the end. */
static bool take_scalar(struct span *rest, struct strings *into)
{
	struct text scalar = {0};
	span_take_while(rest, is_filler);
	if (!span_skip(rest, "\"")) {
		struct span bare = span_take_while(rest, is_bare);
		vec_add(into, span_dup(span_is(bare, "null") ? span_of("") : bare));
		return bare.len && rest->len;
	}
	while (rest->len && *rest->data != '"') {
		if (span_skip(rest, "\\")) {
			take_escape(rest, &scalar);
		} else {
			text_add_char(&scalar, *rest->data);
			*rest = span_after(*rest, 1);
		}
	}
	vec_add(into, text_take(&scalar));
	return span_skip(rest, "\"");
}

enum json_step json_take_object(struct span *rest, struct strings *keys, struct strings *values)
{
	struct span text = *rest;
	strings_free(keys);
	strings_free(values);
	span_take_while(&text, is_filler);
	span_skip(&text, "[");
	span_take_while(&text, is_filler);
	if (span_first(text) == ']')
		return JSON_END;
	for (bool valid = span_skip(&text, "{"); valid;) {
		span_take_while(&text, is_filler);
		if (span_skip(&text, "}")) {
			*rest = text;
			return JSON_OBJECT;
		}
		valid = take_scalar(&text, keys);
		span_take_while(&text, is_filler);
		valid = valid && span_skip(&text, ":") && take_scalar(&text, values);
	}
	return text.len ? JSON_INVALID : JSON_NEEDS_MORE;
}

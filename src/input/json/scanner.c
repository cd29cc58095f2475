#include "input/json/scanner.h"

#include <endian.h>

#include "base/text/number.h"
#include "base/text/utf8.h"

enum { FILLER = 1, ENDS_BARE = 2 };

static const uint8_t classes[256] = {
	[' '] = FILLER | ENDS_BARE,  ['\n'] = FILLER | ENDS_BARE, ['\t'] = FILLER | ENDS_BARE,
	['\r'] = FILLER | ENDS_BARE, [','] = FILLER | ENDS_BARE,  [':'] = ENDS_BARE,
	['"'] = ENDS_BARE,           ['{'] = ENDS_BARE,           ['}'] = ENDS_BARE,
	['['] = ENDS_BARE,           [']'] = ENDS_BARE,
};

/* Running out of text is no error in itself: more of it may be on its way. */
static bool stop(struct json *json)
{
	if (json->status == JSON_OK)
		json->status = json->at < json->end ? JSON_INVALID : JSON_CUT;
	json->end = json->at;
	return false;
}

static inline char peek(struct json *json)
{
	for (const char *at = json->at; at < json->end; at++) {
		if (!(classes[(uint8_t)*at] & FILLER)) {
			json->at = at;
			return *at;
		}
	}

	json->at = json->end;
	return '\0';
}

char json_peek(struct json *json)
{
	return peek(json);
}

static inline void skip_space(struct json *json)
{
	const char *at = json->at;

	while (at < json->end && json_is_space(*at))
		at++;
	json->at = at;
}

/* Sets the top bit of the first byte that is c. Later bytes may be marked wrongly. */
static inline uint64_t mark_byte(uint64_t word, uint8_t c)
{
	const uint64_t ones = UINT64_MAX / 0xff;

	word ^= ones * c;
	return (word - ones) & ~word & (ones << 7);
}

/* Most of a trace's bytes are in strings, so this takes eight at a time. */
static inline const char *find_quote_or_backslash(const char *at, const char *end)
{
	for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
		memcpy(&word, at, sizeof word);
		word = le64toh(word);

		uint64_t marks = mark_byte(word, '"') | mark_byte(word, '\\');
		if (marks)
			return at + __builtin_ctzll(marks) / 8;
	}

	while (at < end && *at != '"' && *at != '\\')
		at++;
	return at;
}

static inline bool take_string(struct json *json, struct span *text)
{
	const char *start = json->at + 1, *at = start;

	for (;; at += 2) {
		at = find_quote_or_backslash(at, json->end);
		if (at < json->end && *at == '"')
			break;

		if (json->end - at < 2) {
			json->at = json->end;
			return stop(json);
		}
	}

	*text = span_between(start, at);
	json->at = at + 1;
	return true;
}

bool json_enter(struct json *json, char bracket)
{
	if (peek(json) != bracket || json->depth == JSON_DEPTH_LIMIT)
		return stop(json);

	json->at++;
	json->depth++;
	return true;
}

static inline bool leave(struct json *json)
{
	json->at++;
	json->depth--;
	return false;
}

static inline bool next_key(struct json *json, struct span *key)
{
	char c = peek(json);
	if (c == '}')
		return leave(json);
	if (c != '"' || !take_string(json, key))
		return stop(json);

	skip_space(json);
	if (json->at == json->end || *json->at != ':')
		return stop(json);

	json->at++;
	return true;
}

bool json_next_key(struct json *json, struct span *key)
{
	return next_key(json, key);
}

bool json_next_item(struct json *json)
{
	char c = peek(json);
	if (c == ']')
		return leave(json);
	if (c == '}' || json->at == json->end)
		return stop(json);
	return true;
}

static void skip_nested(struct json *json, char bracket);

static inline struct json_value take(struct json *json)
{
	struct json_value value = {0};

	skip_space(json);
	const char *start = json->at, *at = start;
	if (at == json->end) {
		stop(json);
		return value;
	}

	switch (*at) {
	case '"':
		if (take_string(json, &value.text))
			value.type = JSON_STRING;
		return value;
	case '{':
	case '[':
		skip_nested(json, *at);
		return (struct json_value){.text = span_between(start, json->at), .type = JSON_NESTED};
	case ',':
	case '}':
		return value;
	default:
		break;
	}

	while (at < json->end && !(classes[(uint8_t)*at] & ENDS_BARE))
		at++;
	json->at = at;

	/* A number at the very end may have lost digits. */
	if (at == start || at == json->end)
		stop(json);
	else if (!span_is(span_between(start, at), "null"))
		value = (struct json_value){.text = span_between(start, at), .type = JSON_BARE};
	return value;
}

static void skip_nested(struct json *json, char bracket)
{
	if (!json_enter(json, bracket))
		return;

	for (struct span key; bracket == '{' ? next_key(json, &key) : json_next_item(json);)
		take(json);
}

struct json_value json_take(struct json *json)
{
	return take(json);
}

static inline size_t first_slot(struct span key)
{
	size_t hash = key.len * 37 + (uint8_t)span_first(key) * 5U + (uint8_t)span_last(key);
	return hash % JSON_KEY_SLOTS;
}

void json_keys_init(struct json_keys *keys, const char *const *names, size_t count)
{
	*keys = (struct json_keys){0};

	for (size_t number = 0; number < count; number++) {
		size_t slot = first_slot(span_of(names[number]));
		while (keys->names[slot].data)
			slot = (slot + 1) % JSON_KEY_SLOTS;

		keys->names[slot] = span_of(names[number]);
		keys->numbers[slot] = (uint8_t)number;
	}
}

size_t json_next_wanted(struct json *json, const struct json_keys *keys)
{
	for (struct span key; next_key(json, &key); take(json))
		for (size_t slot = first_slot(key); keys->names[slot].data;
		     slot = (slot + 1) % JSON_KEY_SLOTS)
			if (span_equal(keys->names[slot], key))
				return keys->numbers[slot];

	return NOT_FOUND;
}

struct json_value json_member(struct json_value object, const char *key)
{
	if (object.type != JSON_NESTED)
		return (struct json_value){0};

	struct json json = json_of(object.text);
	json_enter(&json, '{');
	for (struct span each; json_next_key(&json, &each);) {
		struct json_value value = json_take(&json);
		if (span_is(each, key))
			return value;
	}

	return (struct json_value){0};
}

/* Takes "\uXXXX". */
static bool take_code_unit(struct span *rest, uint32_t *unit)
{
	static const char hex[] = "0123456789abcdef";

	if (rest->len < 6 || !span_starts(*rest, "\\u"))
		return false;

	*unit = 0;
	for (size_t i = 2; i < 6; i++) {
		char digit = to_lower(rest->data[i]);
		if (!is_one_of(digit, hex))
			return false;
		*unit = *unit * 16 + (uint32_t)(strchr(hex, digit) - hex);
	}

	*rest = span_after(*rest, 6);
	return true;
}

static uint32_t join_surrogates(uint32_t high, struct span *rest)
{
	enum { REPLACEMENT = 0xfffd };
	struct span after = *rest;
	uint32_t low;

	if (high && (high & 0xf800) != 0xd800)
		return high;
	if ((high & 0xfc00) != 0xd800 || !take_code_unit(&after, &low) || (low & 0xfc00) != 0xdc00)
		return REPLACEMENT;

	*rest = after;
	return 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
}

static void take_escape(struct span *rest, struct text *out)
{
	static const char letters[] = "\"\\/ntrbf", meanings[] = "\"\\/\n\t\r\b\f";
	char letter = span_first(span_after(*rest, 1));
	uint32_t unit;

	if (take_code_unit(rest, &unit)) {
		utf8_put(out, join_surrogates(unit, rest));
	} else if (is_one_of(letter, letters)) {
		text_add_char(out, meanings[strchr(letters, letter) - letters]);
		*rest = span_after(*rest, 2);
	} else {
		text_add_char(out, '\\');
		*rest = span_after(*rest, 1);
	}
}

static bool is_not_backslash(char c)
{
	return c != '\\';
}

struct span json_text(struct json_value value, struct text *room)
{
	if (value.type == JSON_NULL)
		return span_of("");
	if (value.type != JSON_STRING || !memchr(value.text.data, '\\', value.text.len))
		return value.text;

	text_truncate(room, 0);
	for (struct span rest = value.text; rest.len;) {
		text_add_span(room, span_take_while(&rest, is_not_backslash));
		if (rest.len)
			take_escape(&rest, room);
	}
	return text_span(room);
}

bool json_integer(struct json_value value, int64_t *integer)
{
	return value.type != JSON_NULL && number_parse_int(value.text, integer);
}

static bool take_exponent(struct span rest, int64_t *exponent)
{
	enum { EXPONENT_LIMIT = 400 };

	*exponent = 0;
	if (!rest.len)
		return true;
	if (!span_skip(&rest, "e") && !span_skip(&rest, "E"))
		return false;

	span_skip(&rest, "+");
	return number_parse_int(rest, exponent) && *exponent > -EXPONENT_LIMIT &&
	       *exponent < EXPONENT_LIMIT;
}

/* The digit at this place of a number without its point, which zeros follow. */
static inline int digit_at(struct span whole, struct span fraction, size_t place)
{
	if (place < whole.len)
		return whole.data[place] - '0';

	place -= whole.len;
	return place < fraction.len ? fraction.data[place] - '0' : 0;
}

bool json_fixed_point(struct json_value value, int shift, int64_t *scaled)
{
	struct span rest = value.text, fraction = {0};
	int64_t exponent, result = 0;

	bool negative = span_skip(&rest, "-");
	struct span whole = span_take_while(&rest, is_digit);
	if (span_skip(&rest, "."))
		fraction = span_take_while(&rest, is_digit);
	if (whole.len + fraction.len == 0 || !take_exponent(rest, &exponent))
		return false;

	int64_t kept = (int64_t)whole.len + exponent + shift;
	for (int64_t place = 0; place < kept; place++)
		if (__builtin_mul_overflow(result, 10, &result) ||
		    __builtin_add_overflow(result, digit_at(whole, fraction, (size_t)place), &result))
			return false;

	bool rounds_up = kept >= 0 && digit_at(whole, fraction, (size_t)kept) >= 5;
	if (__builtin_add_overflow(result, (int)rounds_up, &result))
		return false;

	*scaled = negative ? -result : result;
	return true;
}

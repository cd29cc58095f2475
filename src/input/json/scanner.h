/*
 * scanner.h - JSON values taken from text in memory, as tolerantly as profilers' output needs.
 *
 * A missing value is null, commas count as white space, an unknown escape stands for itself, and
 * a string may hold any byte. Nothing is allocated: keys and values borrow from the text.
 * After a failure every call fails, so a caller need only look at the status at the end.
 */
#ifndef PROFSIFT_INPUT_JSON_SCANNER_H
#define PROFSIFT_INPUT_JSON_SCANNER_H

#include "base/text/text.h"

enum { JSON_DEPTH_LIMIT = 64 };

enum json_status {
	JSON_OK,
	JSON_CUT, /* the text ended inside a value */
	JSON_INVALID,
};

struct json {
	const char *at, *end;
	enum json_status status;
	int depth;
};

enum json_type {
	JSON_NULL,
	JSON_BARE, /* a number or a word */
	JSON_STRING,
	JSON_NESTED, /* an object or an array */
};

/* A zeroed value is null. */
struct json_value {
	struct span text; /* as written, without a string's quotes */
	enum json_type type;
};

static inline struct json json_of(struct span text)
{
	return (struct json){.at = text.data, .end = span_end(text)};
}

static inline bool json_is_space(char c)
{
	return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* Passes over white space and commas. Returns the next byte, or NUL at the end. */
char json_peek(struct json *json);

/* Takes the '{' or '[' that must come next. */
bool json_enter(struct json *json, char bracket);

/* Takes a member's key and colon; its value must be taken next. False after taking the '}'. */
bool json_next_key(struct json *json, struct span *key);

/* Whether another item of the array follows. False after taking the ']'. */
bool json_next_item(struct json *json);

/* Takes one value, with all that is nested in it. */
struct json_value json_take(struct json *json);

/* The keys that a reader wants from an object, numbered by their place in a list. */
enum { JSON_KEY_SLOTS = 256 };

struct json_keys {
	struct span names[JSON_KEY_SLOTS];
	uint8_t numbers[JSON_KEY_SLOTS];
};

/* Borrows the names, of which there must be far fewer than JSON_KEY_SLOTS. */
void json_keys_init(struct json_keys *keys, const char *const *names, size_t count);

/*
 * Passes over members up to the next wanted key, and returns its number; its value must be taken
 * next. Returns NOT_FOUND after taking the '}'.
 */
size_t json_next_wanted(struct json *json, const struct json_keys *keys);

/* The value of one member of an object, or null. */
struct json_value json_member(struct json_value object, const char *key);

/* A value's text with its escapes resolved. It borrows from the value, or else from room. */
struct span json_text(struct json_value value, struct text *room);

/* A whole number, which may be in quotes. */
bool json_integer(struct json_value value, int64_t *integer);

/* A number, which may be in quotes, times 10^shift and rounded. No digit is lost on the way. */
bool json_fixed_point(struct json_value value, int shift, int64_t *scaled);

#endif

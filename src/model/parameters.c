#include "model/parameters.h"

#include <strings.h>

/* Adding looks through the list, so a line of endless pairs must not make it endless. */
enum { LIST_LIMIT = 16 * 1024 };

/* Two values that start with this many equal characters are the same thing. */
enum { NO_COINCIDENCE = 8 };

bool parameters_next(struct span *list, struct parameter *parameter)
{
	if (!list->len)
		return false;

	parameter->value = span_take_until(list, "\t");
	parameter->name = span_take_until(&parameter->value, "=");
	return true;
}

struct span parameters_find(struct span list, struct span name)
{
	for (struct parameter each; parameters_next(&list, &each);)
		if (span_equal(each.name, name))
			return each.value;
	return span_of("");
}

static bool is_not_word(char c)
{
	return !is_word(c);
}

static void write_name(struct text *out, struct span name)
{
	size_t start = out->len;

	while (span_take_while(&name, is_not_word), name.len) {
		if (out->len > start)
			text_add_char(out, '_');
		text_add_span(out, span_take_while(&name, is_word));
	}
}

void parameters_add(struct text *list, struct span name, struct span value)
{
	size_t old_len = list->len;

	value = span_trim(value);
	if (!value.len || old_len > LIST_LIMIT)
		return;

	text_separate(list, "\t");
	size_t name_at = list->len;
	write_name(list, name);

	name = span_after(text_span(list), name_at);
	if (!name.len || parameters_find(span_head(text_span(list), old_len), name).len) {
		text_truncate(list, old_len);
		return;
	}

	text_add_char(list, '=');
	while (value.len) {
		text_add_span(list, span_take_until(&value, "\t"));
		if (value.len)
			text_add_char(list, ' ');
	}
}

void parameters_add_all(struct text *list, struct span more)
{
	for (struct parameter each; parameters_next(&more, &each);)
		parameters_add(list, each.name, each.value);
}

/* A value ends at a blank or one of the stops, unless that is within its own quotes or brackets. */
static struct span take_value(struct span *rest, const char *stops)
{
	char quote[] = {span_first(*rest), '\0'};
	if (is_one_of(quote[0], "'\"")) {
		*rest = span_after(*rest, 1);
		return span_take_until(rest, quote);
	}

	size_t len = 0;
	for (int depth = 0; len < rest->len; len++) {
		char c = rest->data[len];
		depth += is_one_of(c, "([{<") - is_one_of(c, ")]}>");
		if (depth < 0 || (depth == 0 && (is_blank(c) || is_one_of(c, stops))))
			break;
	}

	struct span value = span_head(*rest, len);
	*rest = span_after(*rest, len);
	return value;
}

/* Takes what ties a name to its value, and the value. Returns an empty span if there is none. */
static struct span take_tied_value(struct span *rest, bool is_option)
{
	struct span after = *rest;
	bool spaced = span_take_while(&after, is_blank).len;

	if (span_skip(&after, "=")) {
		if (spaced)
			span_take_while(&after, is_blank);
		*rest = after;
		return take_value(rest, ",;");
	}

	if (!spaced && span_skip(&after, ":") &&
	    (span_take_while(&after, is_blank).len || is_digit(span_first(after)))) {
		*rest = after;
		return take_value(rest, ",;/");
	}

	bool another_option = span_first(after) == '-' && !is_digit(span_first(span_after(after, 1)));
	if (!is_option || !spaced || another_option)
		return span_of("");
	*rest = after;
	return take_value(rest, "");
}

/*
 * A rule may already have read "M=8" as m, or all of "Array Size=8", of which this sees "Size=8",
 * or more of a value than its first word.
 */
static bool is_known(struct span list, struct span name, struct span value)
{
	for (struct parameter each; parameters_next(&list, &each);) {
		if (value.len >= NO_COINCIDENCE && each.value.len > value.len &&
		    span_equal(span_head(each.value, value.len), value))
			return true;
		if (each.name.len < name.len || !span_equal(each.value, value))
			continue;
		if (each.name.len == name.len && strncasecmp(each.name.data, name.data, name.len) == 0)
			return true;

		struct span end = span_after(each.name, each.name.len - name.len - 1);
		if (span_skip(&end, "_") && span_equal(end, name))
			return true;
	}
	return false;
}

void parameters_add_pairs(struct text *list, struct span text)
{
	size_t known_len = list->len;

	for (bool at_start = true; text.len; at_start = false) {
		struct span gap = span_take_while(&text, is_not_word);
		bool dashed = span_chop(&gap, "--") || span_chop(&gap, "-");
		bool is_option = dashed && (is_blank(span_last(gap)) || (at_start && !gap.len));

		struct span name = span_take_while(&text, is_word);
		if (is_digit(span_first(name)))
			continue;

		struct span value = take_tied_value(&text, is_option);
		if (value.len && !is_known(span_head(text_span(list), known_len), name, value))
			parameters_add(list, name, value);
	}
}

void parameters_describe(struct text *out, struct span list)
{
	for (struct parameter each; parameters_next(&list, &each);) {
		text_separate(out, " ");
		text_addf(out, "%.*s=%.*s", SPAN_ARG(each.name), SPAN_ARG(each.value));
	}
}

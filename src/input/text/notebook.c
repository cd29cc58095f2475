#include "input/text/notebook.h"

#include "input/json/scanner.h"

bool is_notebook(struct span head)
{
	struct json json = json_of(head);
	struct span key;
	if (!json_enter(&json, '{') || !json_next_key(&json, &key))
		return false;

	if (span_is(key, "log"))
		return span_contains(head, "\"stream\":");
	return span_is(key, "cells") || span_is(key, "nbformat") ||
	       (span_is(key, "metadata") && span_contains(head, "\"kernelspec\""));
}

/* Output is stored with its line ends, except for the last item of a list of lines. */
static bool is_output(struct span string, char before, char after)
{
	return after != ':' && (before != ':' || span_contains(string, "\\n"));
}

static void add_output(struct text *out, struct json_value string, struct text *room)
{
	struct span text = json_text(string, room);
	span_chop(&text, "\n");
	span_chop(&text, "\r");

	for (text_separate(out, "\r"); text.len; text = span_after(text, 1))
		if (!span_starts(text, "\r\n"))
			text_add_char(out, (char)(*text.data == '\n' ? '\r' : *text.data));
}

static void unwrap_line(struct text *out, struct span line, struct text *room)
{
	for (size_t quote; (quote = span_find(line, "\"")) != NOT_FOUND;) {
		char before = span_last(span_trim(span_head(line, quote)));
		struct json json = json_of(span_after(line, quote));
		struct json_value string = json_take(&json);
		if (json.status != JSON_OK)
			return;

		line = span_between(json.at, json.end);
		if (is_output(string.text, before, json_peek(&json)))
			add_output(out, string, room);
	}
}

size_t notebook_unwrap(char *text, size_t len)
{
	struct text output = {0}, room = {0};
	size_t kept = 0;

	for (struct span rest = span_at(text, len); rest.len;) {
		struct span line = span_take_until(&rest, "\n");
		text_truncate(&output, 0);
		unwrap_line(&output, line, &room);

		/* A string that is whole has lost nothing, and its quotes leave room for the LF. */
		if (span_end(line) < text + len || output.len)
			text_add_char(&output, '\n');
		size_t size = MIN(output.len, (size_t)(rest.data - text) - kept);
		memcpy(text + kept, text_str(&output), size);
		kept += size;
	}

	text_free(&output);
	text_free(&room);
	return kept;
}

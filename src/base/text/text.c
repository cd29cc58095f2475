#include "base/text/text.h"

#include <stdio.h>

#include "base/vec.h"

static void make_room(struct text *text, size_t more)
{
	if (!text->data || text->len + more >= text->capacity)
		text->data = vec_grow(text->data, &text->capacity, text->len + more + 32, 1);
}

void text_add_span(struct text *text, struct span span)
{
	make_room(text, span.len);
	if (span.len)
		memcpy(text->data + text->len, span.data, span.len);
	text->len += span.len;
	text->data[text->len] = '\0';
}

void text_add(struct text *text, const char *string)
{
	text_add_span(text, span_of(string));
}

void text_add_char(struct text *text, char c)
{
	make_room(text, 1);
	text->data[text->len++] = c;
	text->data[text->len] = '\0';
}

void text_addf(struct text *text, const char *format, ...)
{
	for (size_t wanted = 0;;) {
		make_room(text, wanted);
		size_t room = text->capacity - text->len;
		va_list values;
		va_start(values, format);
		int written = vsnprintf(text->data + text->len, room, format, values);
		va_end(values);
		wanted = (size_t)MAX(written, 0);

		if (wanted < room) {
			text->len += wanted;
			return;
		}
	}
}

void text_repeat(struct text *text, const char *string, int times)
{
	while (times-- > 0)
		text_add(text, string);
}

void text_separate(struct text *text, const char *separator)
{
	if (text->len)
		text_add(text, separator);
}

void text_add_shell_word(struct text *text, const char *word)
{
	bool plain = *word;
	for (const char *c = word; *c; c++)
		plain &= is_word(*c) || is_one_of(*c, "+,-./:=@%");
	if (plain) {
		text_add(text, word);
		return;
	}

	text_add_char(text, '\'');
	for (; *word; word++)
		text_add_span(text, *word == '\'' ? span_of("'\\''") : span_at(word, 1));
	text_add_char(text, '\'');
}

void text_truncate(struct text *text, size_t len)
{
	if (len < text->len) {
		text->len = len;
		text->data[len] = '\0';
	}
}

void text_set(struct text *text, struct span span)
{
	text_truncate(text, 0);
	text_add_span(text, span);
}

const char *text_str(const struct text *text)
{
	return text->data ? text->data : "";
}

struct span text_span(const struct text *text)
{
	return span_at(text_str(text), text->len);
}

char *text_take(struct text *text)
{
	char *string = text->data ? text->data : xstrdup("");
	*text = (struct text){0};
	return string;
}

void text_free(struct text *text)
{
	free(text->data);
	*text = (struct text){0};
}

const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

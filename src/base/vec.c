#include "base/vec.h"

#include <string.h>

#include "base/text/text.h"

void *vec_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
	*capacity = MAX(MAX(wanted, 4), *capacity + *capacity / 2);
	return xreallocarray(items, *capacity, item_size);
}

void strings_add(struct strings *strings, const char *text)
{
	vec_add(strings, xstrdup(text));
}

void strings_add_all(struct strings *strings, const struct strings *more)
{
	vec_each(text, more)
		strings_add(strings, *text);
}

void strings_addf(struct strings *strings, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	vec_add(strings, xvasprintf(format, values));
	va_end(values);
}

bool strings_contain(const struct strings *strings, const char *text)
{
	vec_each(item, strings)
		if (strcmp(*item, text) == 0)
			return true;
	return false;
}

void strings_split(struct strings *strings, const char *text, const char *separators)
{
	while (*(text += strspn(text, separators))) {
		size_t len = strcspn(text, separators);
		vec_add(strings, span_dup(span_at(text, len)));
		text += len;
	}
}

char *strings_join(const struct strings *strings, const char *separator)
{
	struct text joined = {0};
	vec_each(item, strings)
		text_addf(&joined, "%s%s", item == strings->items ? "" : separator, *item);
	return text_take(&joined);
}

void strings_free(struct strings *strings)
{
	vec_each(item, strings)
		free(*item);
	vec_free(strings);
}

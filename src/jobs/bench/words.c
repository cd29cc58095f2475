#include "jobs/bench/words.h"

#include "base/text/text.h"

static bool escapes(char quote, char next)
{
	return quote == '"' ? is_one_of(next, "\"\\$`") : !quote && next;
}

/* Moves *at past one word. Returns the quote that it leaves open, or NUL. */
static char take_word(const char **at, struct text *word)
{
	char quote = '\0';
	const char *c = *at;
	for (; *c && (quote || !is_blank(*c)); c++) {
		if (*c == '\\' && escapes(quote, c[1]))
			text_add_char(word, *++c);
		else if (*c == quote)
			quote = '\0';
		else if (!quote && is_one_of(*c, "'\""))
			quote = *c;
		else
			text_add_char(word, *c);
	}
	*at = c;
	return quote;
}

bool words_split(struct strings *words, const char *line, struct error *err)
{
	while (*(line += strspn(line, " \t"))) {
		struct text word = {0};
		char open_quote = take_word(&line, &word);
		vec_add(words, text_take(&word));
		if (open_quote)
			return fail(err, "lacks a closing %c", open_quote);
	}
	return true;
}

char *word_fill(const char *word, const struct placeholder *placeholders)
{
	struct text filled = {0};
	for (struct span rest = span_of(word); rest.len;) {
		const struct placeholder *found = placeholders;
		while (found->name && !span_skip(&rest, found->name))
			found++;
		if (found->name) {
			text_add(&filled, found->value);
		} else {
			text_add_char(&filled, span_first(rest));
			rest = span_after(rest, 1);
		}
	}
	return text_take(&filled);
}

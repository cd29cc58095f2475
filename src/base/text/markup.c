#include "base/text/markup.h"

#include "base/text/utf8.h"

static const char *const entities[256] = {
	['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};

static void add_html_char(struct text *out, char c)
{
	if (entities[(unsigned char)c])
		text_add(out, entities[(unsigned char)c]);
	else
		text_add_char(out, c);
}

void html_add_text(struct text *out, struct span text)
{
	struct text printable = {0};
	utf8_add_printable(&printable, text);
	for (const char *c = text_str(&printable); *c; c++)
		add_html_char(out, *c);
	text_free(&printable);
}

void markdown_add_text(struct text *out, struct span text)
{
	struct text printable = {0};
	utf8_add_printable(&printable, text);

	for (const char *c = text_str(&printable); *c; c++) {
		/* An underscore inside a word is not emphasis. */
		bool inside_word = *c == '_' && c > printable.data && is_alnum(c[-1]) && is_alnum(c[1]);
		if (is_one_of(*c, "\\`*_[]|~$@") && !inside_word)
			text_add_char(out, '\\');

		if (*c == '"')
			text_add_char(out, *c);
		else
			add_html_char(out, *c);
	}
	text_free(&printable);
}

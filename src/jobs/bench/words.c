#include "jobs/bench/words.h"

#include "base/text/text.h"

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

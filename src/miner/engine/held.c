#include "miner/engine/held.h"

#include "model/parameters.h"

void held_clear(struct held *held)
{
	for (size_t i = 0; i < TEXT_FIELDS; i++)
		if (held->texts[i].len)
			text_truncate(&held->texts[i], 0);

	fields_clear(&held->fields);
	held->line = 0;
	held->claim = false;
}

void held_free(struct held *held)
{
	for (size_t i = 0; i < TEXT_FIELDS; i++)
		text_free(&held->texts[i]);
}

/* The parameters stay in the order in which they first came. */
static void update_parameters(struct text *list, struct span newer)
{
	struct text merged = {0};
	struct span older = text_span(list);

	for (struct parameter each; parameters_next(&older, &each);) {
		struct span value = parameters_find(newer, each.name);
		parameters_add(&merged, each.name, value.len ? value : each.value);
	}
	parameters_add_all(&merged, newer);

	text_free(list);
	*list = merged;
}

void held_add(struct held *held, const struct fields *fields, size_t line)
{
	struct fields newest = *fields;

	fields_fill_numbers(&newest, &held->fields);
	for (enum capture i = 0; i < CAPTURE_UNIT; i++) {
		struct text *kept = &held->texts[i];
		struct span text = fields_text(fields, i);

		if (text.len && i == CAPTURE_KEY)
			text_add_span(kept, text);
		else if (text.len && kept->len && i >= CAPTURE_IDENTIFYING)
			update_parameters(kept, text);
		else if (text.len)
			text_set(kept, text);

		if (kept->len)
			fields_set_text(&newest, i, text_span(kept));
	}

	held->fields = newest;
	if (!held->line)
		held->line = line;
}

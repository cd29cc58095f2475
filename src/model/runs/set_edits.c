#include "model/runs/set_edits.h"

#include "base/text/regex.h"

void set_edits_add(struct set_edits *edits, enum set_edit_kind kind, const char *pattern)
{
	vec_add(edits, (struct set_edit){.kind = kind, .pattern = xstrdup(pattern)});
}

static void add_for_names(struct set_edits *edits, enum set_edit_kind kind,
                          const char *const *names, size_t count)
{
	struct text pattern = {0};

	text_add(&pattern, count > 1 ? "^(" : "^");
	for (size_t i = 0; i < count; i++) {
		text_add(&pattern, i ? "|" : "");
		regex_quote(&pattern, span_of(names[i]));
	}
	text_add(&pattern, count > 1 ? ")$" : "$");

	vec_add(edits, (struct set_edit){.kind = kind, .pattern = text_take(&pattern)});
}

void set_edits_join(struct set_edits *edits, const struct strings *names)
{
	add_for_names(edits, EDIT_JOIN, (const char *const *)names->items, names->count);
}

void set_edits_split(struct set_edits *edits, const char *name)
{
	add_for_names(edits, EDIT_SPLIT, &name, 1);
}

void set_edits_add_all(struct set_edits *edits, const struct set_edits *more)
{
	vec_each(edit, more)
		set_edits_add(edits, edit->kind, edit->pattern);
}

void set_edits_free(struct set_edits *edits)
{
	vec_each(edit, edits)
		free(edit->pattern);
	vec_free(edits);
}

#include "names/name_index.h"

#include "base/text/utf8.h"
#include "names/signature.h"

static void write_form(struct text *form, const struct name *name, enum likeness likeness)
{
	text_truncate(form, 0);
	if (likeness == LIKE_LOOSE_KEY)
		signature_loose_key(form, span_of(name->text));
	else
		text_add_span(form, likeness == LIKE_KEY ? span_of(name->key)
		                                         : signature_parse(span_of(name->text)).base);
}

void name_index_add(struct name_index *list, const struct name *name)
{
	struct text form = {0};
	for (enum likeness likeness = 0; likeness < LIKENESSES; likeness++) {
		write_form(&form, name, likeness);
		size_t id = strpool_add(&list->forms[likeness], text_span(&form));
		if (id == list->holders[likeness].count)
			vec_add(&list->holders[likeness], list->names.count);
		else
			list->holders[likeness].items[id] = NOT_FOUND;
	}
	vec_add(&list->names, name);
	text_free(&form);
}

static bool is_bare(const struct name *name)
{
	return signature_parse(span_of(name->text)).base.len == strlen(name->text);
}

static bool is_start_of(const struct name *cut, const struct name *whole)
{
	struct span start = span_of(cut->text);
	return utf8_chop_ellipsis(&start) &&
	       span_equal(start, span_head(span_of(whole->text), start.len));
}

static size_t find_by_start(const struct name_index *list, const struct name *name)
{
	size_t found = NOT_FOUND;
	for (size_t i = 0; i < list->names.count; i++) {
		if (!is_start_of(name, list->names.items[i]) && !is_start_of(list->names.items[i], name))
			continue;
		if (found != NOT_FOUND)
			return NOT_FOUND;
		found = i;
	}
	return found;
}

size_t name_index_find(const struct name_index *list, const struct name *name)
{
	struct text form = {0};
	size_t found = NOT_FOUND;
	for (enum likeness likeness = 0; likeness < LIKENESSES && found == NOT_FOUND; likeness++) {
		write_form(&form, name, likeness);
		size_t id = strpool_find(&list->forms[likeness], text_span(&form));
		found = id == NOT_FOUND ? id : list->holders[likeness].items[id];
		/* Two full names with one base are different instances of a template. */
		if (likeness == LIKE_BASE && found != NOT_FOUND && !is_bare(name) &&
		    !is_bare(list->names.items[found]))
			found = NOT_FOUND;
	}
	text_free(&form);
	return found == NOT_FOUND ? find_by_start(list, name) : found;
}

void name_index_free(struct name_index *list)
{
	for (size_t likeness = 0; likeness < LIKENESSES; likeness++) {
		strpool_free(&list->forms[likeness]);
		vec_free(&list->holders[likeness]);
	}
	vec_free(&list->names);
}

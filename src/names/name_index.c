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

static void add_holder(struct strpool *forms, struct indexes *holders, struct span form,
                       size_t number)
{
	size_t id = strpool_add(forms, form);
	if (id == holders->count)
		vec_add(holders, number);
	else
		holders->items[id] = NOT_FOUND;
}

static void add_start(struct name_index *list, struct span start)
{
	add_holder(&list->starts, &list->start_holders, start, list->names.count);
	vec_each(length, &list->start_lengths)
		if (*length == start.len)
			return;
	vec_add(&list->start_lengths, start.len);
}

void name_index_add(struct name_index *list, const struct name *name)
{
	struct text form = {0};
	for (enum likeness likeness = 0; likeness < LIKENESSES; likeness++) {
		write_form(&form, name, likeness);
		add_holder(&list->forms[likeness], &list->holders[likeness], text_span(&form),
		           list->names.count);
	}
	text_free(&form);

	struct span start = span_of(name->text);
	if (utf8_chop_ellipsis(&start))
		add_start(list, start);
	vec_add(&list->names, name);
}

static bool is_bare(const struct name *name)
{
	return signature_parse(span_of(name->text)).base.len == strlen(name->text);
}

/* The names that a search has met. */
struct sighting {
	size_t number;
	bool several;
};

static void sight(struct sighting *sighting, size_t number)
{
	if (number == NOT_FOUND || (sighting->number != NOT_FOUND && sighting->number != number))
		sighting->several = true;
	sighting->number = number;
}

/* A tool cuts all its names at one width, so there are few lengths to try. */
static void find_cut_names(const struct name_index *list, struct span whole,
                           struct sighting *sighting)
{
	vec_each(length, &list->start_lengths) {
		size_t id = strpool_find(&list->starts, span_head(whole, *length));
		if (id != NOT_FOUND)
			sight(sighting, list->start_holders.items[id]);
	}
}

static int compare_sorted(const void *a, const void *b)
{
	const struct sorted_name *x = a, *y = b;
	return strcmp(x->text, y->text);
}

static void find_longer_names(struct name_index *list, struct span start, struct sighting *sighting)
{
	if (list->sorted.count < list->names.count) {
		for (size_t i = list->sorted.count; i < list->names.count; i++)
			vec_add(&list->sorted, (struct sorted_name){list->names.items[i]->text, i});
		vec_sort(&list->sorted, compare_sorted);
	}

	size_t low = 0, high = list->sorted.count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (strncmp(list->sorted.items[middle].text, start.data, start.len) < 0)
			low = middle + 1;
		else
			high = middle;
	}

	for (size_t i = low; i < MIN(low + 2, list->sorted.count); i++)
		if (strncmp(list->sorted.items[i].text, start.data, start.len) == 0)
			sight(sighting, list->sorted.items[i].number);
}

static size_t find_by_start(struct name_index *list, const struct name *name)
{
	struct sighting sighting = {.number = NOT_FOUND};
	struct span text = span_of(name->text);

	find_cut_names(list, text, &sighting);
	if (utf8_chop_ellipsis(&text))
		find_longer_names(list, text, &sighting);
	return sighting.several ? NOT_FOUND : sighting.number;
}

size_t name_index_find(struct name_index *list, const struct name *name)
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
	strpool_free(&list->starts);
	vec_free(&list->start_holders);
	vec_free(&list->start_lengths);
	vec_free(&list->sorted);
	vec_free(&list->names);
}

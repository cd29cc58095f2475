#include "readers/source.h"

#include "model/stems.h"

struct origin source_origin(const struct source *source, enum tool tool, enum form form)
{
	bool piped = strcmp(source->report->path, "-") == 0;
	return (struct origin){
		.tool = tool,
		.form = form,
		.stem =
			names_string(source->names, piped ? span_of("stdin") : stem_of(source->report->path))};
}

static bool is_variable_character(char c)
{
	return is_upper(c) || is_digit(c) || c == '_';
}

const char *source_command(const struct source *source, struct span command)
{
	struct text shown = {0};
	for (struct span word; (word = span_take_word(&command)).len;) {
		struct span value = word;
		struct span variable = span_take_while(&value, is_variable_character);
		text_separate(&shown, " ");
		/* The hash keeps two settings apart without showing either. */
		if (variable.len && span_skip(&value, "=") && !span_all_digits(value))
			text_addf(&shown, "%.*s=#%04x", SPAN_ARG(variable),
			          (unsigned)(span_hash(value) & 0xffff));
		else
			text_add_span(&shown, word);
	}
	const char *interned = names_string(source->names, text_span(&shown));
	text_free(&shown);
	return interned;
}

void source_start_recorder(const struct source *source, struct recorder *recorder,
                           const struct origin *origin)
{
	recorder_start(recorder, source->report, source->names, source->request, origin);
}

static const struct name *name_by_text(struct name_cache *cache, enum name_class class,
                                       struct span text)
{
	size_t id = strpool_add(&cache->spellings[class], text);
	if (id == cache->known[class].count)
		vec_add(&cache->known[class], names_intern(cache->names, class, text));
	return cache->known[class].items[id];
}

const struct name *cached_name(struct name_cache *cache, enum name_class class, struct span text)
{
	if (text.data != cache->pinned.data || text.len != cache->pinned.len)
		return name_by_text(cache, class, text);
	size_t id = idmap_add(&cache->pins, KEY(text.data, class, 0));
	if (id == cache->pinned_names.count)
		vec_add(&cache->pinned_names, name_by_text(cache, class, text));
	return cache->pinned_names.items[id];
}

const char *cached_string(struct name_cache *cache, struct span text)
{
	if (!text.len)
		return NULL;
	if (!cache->last_string || !span_is(text, cache->last_string))
		cache->last_string = cached_name(cache, NAME_PLAIN, text)->key;
	return cache->last_string;
}

void name_cache_free(struct name_cache *cache)
{
	idmap_free(&cache->pins);
	vec_free(&cache->pinned_names);
	for (size_t class = 0; class < NAME_CLASSES; class ++) {
		strpool_free(&cache->spellings[class]);
		vec_free(&cache->known[class]);
	}
}

const char *event_set_times(struct event *event, int64_t start, int64_t end)
{
	/* Work that began just before the capture did has a negative start. */
	if (start == UNKNOWN || end == UNKNOWN)
		return "a timestamp is missing";
	if (start < EARLIEST_START || (start < 0 && end > INT64_MAX + start))
		return "its duration overflows";
	if (start == 0 && end == 0)
		return "both its timestamps are zero";
	if (end < start)
		return "it ends before it starts";
	event->start = start;
	event->duration = end - start;
	return NULL;
}

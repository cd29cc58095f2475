#include "miner/engine/writers.h"

#include "base/strpool.h"
#include "input/text/prefix.h"

enum { LEADS_TRIED = 4 };

/* What a line adds to its writer's story. A line that no rule matches may be a header's row. */
enum story { STORY_FRAME = 1, STORY_RECORD = 2, STORY_HEADER = 4, STORY_ROW = 8 };

static bool is_whole(unsigned story)
{
	return (story & STORY_FRAME && story & STORY_RECORD) ||
	       (story & STORY_HEADER && story & STORY_ROW);
}

static struct span first_kernel(const struct sightings *sightings)
{
	vec_each(sighting, sightings)
		if (sightings->lists_once && sighting->rule && sighting->rule->role == ROLE_CANDIDATE)
			return fields_text(sighting->fields, CAPTURE_NAME);
	return span_of("");
}

static unsigned story_of(const struct sighting *sighting, struct span first)
{
	if (!sighting->rule)
		return STORY_ROW;

	enum role role = sighting->rule->role;
	if (role == ROLE_HEADER)
		return STORY_HEADER;
	if (role == ROLE_CANDIDATE && first.len &&
	    span_equal(first, fields_text(sighting->fields, CAPTURE_NAME)))
		return STORY_FRAME | STORY_RECORD;
	if (role == ROLE_PROBLEM || role == ROLE_FASTEST || role == ROLE_SELECTED)
		return STORY_FRAME;
	if (role == ROLE_CANDIDATE || role == ROLE_RESULT)
		return STORY_RECORD;
	if (sighting->rule->flags & (FLAG_WAKES | FLAG_RESET))
		return STORY_FRAME;
	return role == ROLE_HOLD || role == ROLE_AMEND ? STORY_RECORD : 0;
}

struct span lead_of(struct span line, size_t lead)
{
	struct span text = span_trim(span_after(span_head(line, lead), prefix_of(line).len));
	return without_progress_bar(text).len == text.len ? text : span_of("");
}

struct span without_lead(struct span line, struct span lead)
{
	struct prefix_fit fit;
	line = span_after(line, prefix_of(line).len);
	return prefix_fit(lead, prefix_is_marked(lead), line, &fit) ? span_after(line, fit.len) : line;
}

/* One value of one word. */
struct value {
	unsigned story;
	bool is_open;     /* it is in the middle of a problem or table */
	bool interrupted; /* and went on with that after another value's line */
};

struct word_history {
	struct strpool texts;
	VEC(struct value) values;
	size_t last;
};

static void follow_word(struct word_history *history, struct span word, const struct rule *rule,
                        unsigned story)
{
	size_t id = strpool_add(&history->texts, word);
	if (id == history->values.count)
		vec_add(&history->values, (struct value){0});

	struct value *value = &history->values.items[id];
	if (!rule && !(value->story & STORY_HEADER))
		return;

	bool starts_anew = rule && (rule->role == ROLE_PROBLEM || rule->role == ROLE_HEADER ||
	                            story == (STORY_FRAME | STORY_RECORD));
	value->interrupted |= value->is_open && id != history->last && !starts_anew;
	value->is_open = !rule || rule->role == ROLE_HEADER || !(rule->flags & FLAG_CLOSE);
	value->story |= story;
	history->last = id;
}

static void judge_word(struct prefix_shape *shape, size_t word, struct span own,
                       const struct word_history *history)
{
	size_t writers = 0;
	bool take_turns = false, letters_differ = false;

	for (size_t id = 0; id < history->values.count; id++) {
		if (!is_whole(history->values.items[id].story))
			continue;
		writers++;
		take_turns |= history->values.items[id].interrupted;
		letters_differ |= !prefix_words_are_alike(own, strpool_get(&history->texts, id));
	}

	if (writers > 1 && take_turns && !prefix_word_is_clock(own)) {
		shape->rank_words |= UINT32_C(1) << word;
		shape->any_words |= letters_differ;
	}
}

/* Not every message has the logger's words that follow, but it has the marks up to those. */
static struct span up_to_word(struct span lead, struct span word)
{
	struct span rest = span_between(span_end(word), span_end(lead));
	struct span next = prefix_take_token(&rest);
	bool is_closed = next.len == 1 && is_one_of(*next.data, PREFIX_SEPARATORS ",<");
	return span_between(lead.data, span_end(is_closed ? next : word));
}

static void learn_lead(struct writers *writers, const struct sightings *sightings, struct span lead)
{
	struct word_history histories[PREFIX_WORDS] = {0};
	struct span first = first_kernel(sightings);
	struct prefix_fit own, fit;
	prefix_fit(lead, true, lead, &own);

	vec_each(sighting, sightings) {
		/* An anchored pattern takes the prefix into its match. */
		bool has_lead = sighting->rule && *sighting->rule->written != '^';
		prefix_fit(lead, true, lead_of(sighting->line, has_lead ? sighting->lead : SIZE_MAX), &fit);
		for (size_t word = 0; word < fit.word_count; word++)
			follow_word(&histories[word], fit.words[word], sighting->rule,
			            story_of(sighting, first));
	}

	struct prefix_shape shape = {0};
	struct span example = span_of("");
	for (size_t word = 0; word < own.word_count; word++) {
		judge_word(&shape, word, own.words[word], &histories[word]);
		if (shape.rank_words >> word)
			example = up_to_word(lead, own.words[word]);
		strpool_free(&histories[word].texts);
		vec_free(&histories[word].values);
	}

	if (shape.rank_words) {
		shape.example = span_dup(example);
		shape.any_words |= prefix_is_marked(example);
		prefix_shapes_add(&writers->shapes, shape);
	}
}

static bool was_tried(const struct span *tried, size_t count, struct span lead)
{
	struct prefix_fit fit;
	for (size_t i = 0; i < count; i++)
		if (prefix_fit(tried[i], true, lead, &fit))
			return true;
	return false;
}

void writers_learn(struct writers *writers, const struct sightings *sightings)
{
	struct span tried[LEADS_TRIED], first = first_kernel(sightings);
	size_t count = 0;

	vec_each(sighting, sightings) {
		if (!sighting->lead || !(story_of(sighting, first) & (STORY_FRAME | STORY_HEADER)))
			continue;

		struct span lead = span_head(lead_of(sighting->line, sighting->lead), LONGEST_PREFIX);
		if (!lead.len || was_tried(tried, count, lead))
			continue;

		learn_lead(writers, sightings, lead);
		tried[count++] = lead;
		if (count == LEADS_TRIED)
			return;
	}
}

struct span writers_name(struct writers *writers, struct span line)
{
	struct prefix prefix = prefix_of(line);
	struct rank_text room;
	text_set(&writers->name, prefix_rank(&prefix, &room));

	line = span_after(line, prefix.len);
	prefix_shapes_strip(&writers->shapes, &line, &writers->name);
	return text_span(&writers->name);
}

void writers_free(struct writers *writers)
{
	prefix_shapes_free(&writers->shapes);
	text_free(&writers->name);
}

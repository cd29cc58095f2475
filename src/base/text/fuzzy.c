#include "base/text/fuzzy.h"

#include "base/text/text.h"

enum { COMPARED_LIMIT = 96, SUGGESTIONS = 3, LISTED_LIMIT = 24, WHOLE_WORD_SCORE = 1000 };

static int score_word(const char *word, struct span name)
{
	size_t at = span_find_caseless(name, word);
	if (at == 0)
		return WHOLE_WORD_SCORE + 200;
	if (at != NOT_FOUND)
		return WHOLE_WORD_SCORE + (is_alnum(name.data[at - 1]) ? 0 : 100);

	int score = WHOLE_WORD_SCORE / 2;
	for (size_t i = 0, started = 0; i < name.len && *word; i++) {
		if (to_lower(name.data[i]) == to_lower(*word))
			word++, started = 1;
		else
			score -= (int)started;
	}
	return *word ? -1 : MAX(score, 0);
}

int fuzzy_score(const char *query, const char *name)
{
	struct strings words = {0};
	strings_split(&words, query, " ");
	int total = 0;

	vec_each(word, &words) {
		int score = score_word(*word, span_of(name));
		total = score < 0 || total < 0 ? -1 : total + score;
	}

	strings_free(&words);
	return total;
}

static size_t edit_distance(struct span a, struct span b)
{
	size_t row[COMPARED_LIMIT + 1];
	b = span_head(b, COMPARED_LIMIT);
	for (size_t j = 0; j <= b.len; j++)
		row[j] = j;

	for (size_t i = 0; i < MIN(a.len, COMPARED_LIMIT); i++) {
		size_t diagonal = row[0]++;
		for (size_t j = 1; j <= b.len; j++) {
			size_t replaced = diagonal + (to_lower(a.data[i]) != to_lower(b.data[j - 1]));
			diagonal = row[j];
			row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
		}
	}
	return row[b.len];
}

static size_t remoteness(const char *word, const char *name)
{
	struct span typed = span_of(word), whole = span_of(name);
	if (typed.len > 2 && span_find_caseless(whole, word) != NOT_FOUND)
		return 1;
	size_t of_start = edit_distance(typed, span_head(whole, typed.len)) + 1;
	struct span rest = whole, first_word = span_take_until(&rest, "_");
	size_t of_whole = MIN(edit_distance(typed, whole), edit_distance(typed, first_word));
	return typed.len > 3 ? MIN(of_start, of_whole) : of_whole;
}

bool fail_unknown(struct error *err, const char *kind, const char *word, struct strings *valid)
{
	struct strings near = {0};
	size_t reach = 2 + strlen(word) / 5;
	for (size_t distance = 0; distance <= reach && !near.count; distance++)
		vec_each(name, valid)
			if (near.count < SUGGESTIONS && remoteness(word, *name) == distance &&
			    !strings_contain(&near, *name))
				strings_add(&near, *name);

	bool guessed = near.count > 0;
	for (size_t i = 0; !guessed && i < MIN(valid->count, LISTED_LIMIT); i++)
		strings_add(&near, valid->items[i]);
	char *names = strings_join(&near, guessed ? " or " : ", ");

	if (guessed)
		error_set(err, "unknown %s '%s'; did you mean %s?", kind, word, names);
	else
		error_set(err, "unknown %s '%s'; choose from %s%s", kind, word, names,
		          valid->count > LISTED_LIMIT ? ", ..." : "");

	free(names);
	strings_free(&near);
	strings_free(valid);
	return false;
}

bool find_word(const char *kind, struct span word, const char *const *names, size_t count,
               size_t *index, struct error *err)
{
	for (*index = 0; *index < count; ++*index)
		if (span_is(word, names[*index]))
			return true;

	struct strings valid = {0};
	for (size_t i = 0; i < count; i++)
		strings_add(&valid, names[i]);
	char *typed = span_dup(word);
	fail_unknown(err, kind, typed, &valid);
	free(typed);
	return false;
}

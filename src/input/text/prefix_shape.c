#include "input/text/prefix_shape.h"

enum { SHAPES_LIMIT = 32, EPOCH_DIGITS = 9 };

static bool starts_word(char c)
{
	return is_word(c) || (unsigned char)c >= 0x80;
}

static bool continues_word(char c)
{
	return starts_word(c) || is_one_of(c, "-./@");
}

/* Whether text starts like the pattern, in which 0 stands for any digit. */
static bool starts_like(struct span text, const char *pattern)
{
	for (size_t i = 0; pattern[i]; i++) {
		char c = span_first(span_after(text, i));
		if (pattern[i] == '0' ? !is_digit(c) : c != pattern[i])
			return false;
	}
	return true;
}

struct span prefix_take_token(struct span *rest)
{
	span_take_while(rest, is_blank);
	const char *start = rest->data;
	if (!starts_word(span_first(*rest))) {
		*rest = span_after(*rest, 1);
		return span_between(start, rest->data);
	}

	span_take_while(rest, continues_word);
	if (is_digit(span_last(span_between(start, rest->data))) && starts_like(*rest, ":00:00")) {
		*rest = span_after(*rest, strlen(":00:00"));
		if (starts_like(*rest, ",0"))
			span_skip(rest, ",");
		span_take_while(rest, continues_word);
	}
	return span_between(start, rest->data);
}

bool prefix_words_are_alike(struct span a, struct span b)
{
	while (a.len && b.len) {
		if (is_digit(*a.data) && is_digit(*b.data)) {
			span_take_while(&a, is_digit);
			span_take_while(&b, is_digit);
		} else if (*a.data == *b.data) {
			a = span_after(a, 1);
			b = span_after(b, 1);
		} else {
			return false;
		}
	}
	return !a.len && !b.len;
}

bool prefix_word_is_clock(struct span word)
{
	struct span rest = word;
	size_t whole_digits = span_take_while(&rest, is_digit).len;
	bool has_fraction = span_skip(&rest, ".") && span_take_while(&rest, is_digit).len;
	return span_contains(word, ":") || whole_digits >= EPOCH_DIGITS ||
	       (whole_digits && has_fraction && !span_contains(rest, "."));
}

bool prefix_fit(struct span example, bool any_words, struct span line, struct prefix_fit *fit)
{
	struct span rest = span_head(line, 2 * LONGEST_PREFIX);
	bool follows_word = false;
	fit->word_count = 0;

	for (struct span wanted; (wanted = prefix_take_token(&example)).len;) {
		struct span token = prefix_take_token(&rest);
		bool words = starts_word(*wanted.data) && starts_word(span_first(token));
		if (!(words && any_words) && !prefix_words_are_alike(wanted, token)) {
			/* Any line starts with some word. */
			fit->word_count -= follows_word && fit->word_count == 1;
			return false;
		}

		if (words && fit->word_count < PREFIX_WORDS)
			fit->words[fit->word_count++] = token;
		follows_word = words;
	}

	fit->len = (size_t)(rest.data - line.data);
	return true;
}

bool prefix_is_marked(struct span example)
{
	/* With any words, "host:" would also fit the tools' own "Kernel:". */
	if (!is_one_of(span_last(example), PREFIX_SEPARATORS))
		return false;

	for (size_t i = 0; i < example.len; i++)
		if (is_one_of(example.data[i], "|>])"))
			return true;
	return false;
}

static struct prefix_shape *find_same(const struct prefix_shapes *shapes, struct span example)
{
	struct prefix_fit fit;
	vec_each(shape, shapes)
		if (prefix_fit(span_of(shape->example), shape->any_words, example, &fit) &&
		    fit.len == example.len)
			return shape;
	return NULL;
}

bool prefix_shapes_add(struct prefix_shapes *shapes, struct prefix_shape found)
{
	struct prefix_shape *known = find_same(shapes, span_of(found.example));
	if (!known && shapes->count < SHAPES_LIMIT) {
		vec_add(shapes, found);
		return true;
	}

	free(found.example);
	if (!known)
		return false;

	bool changed = found.rank_words & ~known->rank_words || found.any_words > known->any_words ||
	               found.adds_no_blank > known->adds_no_blank;
	known->rank_words |= found.rank_words;
	known->any_words |= found.any_words;
	known->adds_no_blank |= found.adds_no_blank;
	return changed;
}

size_t prefix_shapes_strip(const struct prefix_shapes *shapes, struct span *line, struct text *rank)
{
	const struct prefix_shape *best = NULL;
	struct prefix_fit fit;
	size_t len = 0;

	vec_each(shape, shapes) {
		if (prefix_fit(span_of(shape->example), shape->any_words, *line, &fit) && fit.len > len) {
			best = shape;
			len = fit.len;
		}
	}
	if (!best)
		return NOT_FOUND;

	if (best->rank_words)
		prefix_fit(span_of(best->example), true, *line, &fit);
	for (size_t word = 0; word < PREFIX_WORDS && best->rank_words >> word; word++) {
		if (best->rank_words >> word & 1) {
			text_separate(rank, "/");
			text_add_span(rank, fit.words[word]);
		}
	}

	bool takes_blank = !best->adds_no_blank && is_blank(span_first(span_after(*line, len)));
	*line = span_after(*line, len + takes_blank);
	return (size_t)(best - shapes->items);
}

void prefix_shapes_free(struct prefix_shapes *shapes)
{
	vec_each(shape, shapes)
		free(shape->example);
	vec_free(shapes);
}

#include "input/text/prefix_shape.h"

enum {
	LONGEST_PREFIX = 256,
	WORDS_LIMIT = 32,
	SHAPES_LIMIT = 32,
	NEAREST_LINES = 8,
	EPOCH_DIGITS = 9,
};

/* A prefix ends in one of these, or before a blank. */
#define SEPARATORS ":|>])#+*"

/* Where a shape was found in a line. */
struct fit {
	size_t len;
	struct span words[WORDS_LIMIT];
	size_t word_count;
};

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

/* A word or one punctuation mark, after any blanks. A time of day is one word. */
static struct span take_token(struct span *rest)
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

static bool differ_only_in_numbers(struct span a, struct span b)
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

static bool find_fit(struct span example, bool any_words, struct span line, struct fit *fit)
{
	struct span rest = span_head(line, 2 * LONGEST_PREFIX);
	fit->word_count = 0;

	for (struct span wanted; (wanted = take_token(&example)).len;) {
		struct span token = take_token(&rest);
		bool words = starts_word(*wanted.data) && starts_word(span_first(token));
		if (!(words && any_words) && !differ_only_in_numbers(wanted, token))
			return false;
		if (words && fit->word_count < WORDS_LIMIT)
			fit->words[fit->word_count++] = token;
	}

	fit->len = (size_t)(rest.data - line.data);
	return true;
}

static bool has_shape(struct span example, bool any_words, struct span line)
{
	struct fit fit;
	return find_fit(example, any_words, line, &fit);
}

static bool ends_in_separator(struct span example)
{
	return is_one_of(span_last(example), SEPARATORS);
}

/* Whether text has several columns, or is the ruler above them. Prose has a blank after a comma. */
static bool is_tabular(struct span text)
{
	size_t gaps = 0;
	text = span_trim(span_head(text, 2 * LONGEST_PREFIX));
	for (size_t i = 1; i + 1 < text.len; i++) {
		char c = text.data[i], next = text.data[i + 1];
		gaps += (is_one_of(c, ",;\t") || (c == ' ' && text.data[i - 1] == ' ')) && next != ' ';
	}
	return gaps >= 2 || span_contains(text, "- -") || span_contains(text, "-|-");
}

/* What the lines nearest to an opener say about one start of it. */
struct votes {
	size_t lines, alike;
	size_t rows, alike_rows;
	bool next_is_alike;
};

static void add_vote(struct votes *votes, struct span start, struct span text)
{
	struct fit fit;
	bool alike = find_fit(start, ends_in_separator(start), text, &fit);
	bool is_row = is_tabular(alike ? span_after(text, fit.len) : text);

	votes->next_is_alike |= alike && !votes->lines;
	votes->lines++;
	votes->alike += alike;
	votes->rows += is_row;
	votes->alike_rows += alike && is_row;
}

/* One of the opener's own lines has this start, and the lines nearest to it have its shape. */
static bool is_shared(const struct sample_lines *lines, size_t opener, struct span start)
{
	struct votes votes = {0};
	bool witnessed = false;

	for (size_t i = opener + 1, seen = 0; i < lines->count && seen < PREFIX_WITNESSES; i++) {
		struct span text = lines->items[i].text;
		if (lines->items[i].opens || !span_trim(text).len)
			continue;

		witnessed |= has_shape(start, false, text);
		if (votes.lines < NEAREST_LINES)
			add_vote(&votes, start, text);
		if (++seen >= NEAREST_LINES && (witnessed || !votes.alike))
			break;
	}

	/* A logger labels only the first line of a message, and then its next message. */
	if (!witnessed || (votes.rows && !votes.alike_rows && !votes.next_is_alike))
		return false;
	return votes.next_is_alike || 2 * votes.alike >= votes.lines ||
	       (ends_in_separator(start) && votes.rows && votes.alike_rows == votes.rows);
}

static bool may_end_prefix(const struct sample_lines *lines, size_t opener, size_t len)
{
	struct span text = lines->items[opener].text;
	struct span start = span_head(text, len), after = span_trim(span_after(text, len));
	if (!after.len || (!ends_in_separator(start) && !is_blank(text.data[len])))
		return false;

	/* Each line of a barred table starts with a bar of its own. */
	if (span_last(after) == '|' && *after.data != '|')
		return false;
	if (span_last(after) == '|')
		start = span_between(text.data, after.data + 1);
	return is_shared(lines, opener, start) &&
	       (!lines->opens || lines->opens(span_after(text, len)));
}

size_t prefix_shared(const struct sample_lines *lines, size_t opener)
{
	/* NVIDIA's tools start their own messages with "==". */
	struct span text = span_head(lines->items[opener].text, LONGEST_PREFIX);
	struct span rest = span_head(text, span_find(text, "=="));
	size_t longest = 0;

	for (size_t tokens = 0; tokens < 2 * WORDS_LIMIT && take_token(&rest).len; tokens++)
		if (may_end_prefix(lines, opener, (size_t)(rest.data - text.data)))
			longest = (size_t)(rest.data - text.data);
	return longest;
}

/* Writers' clocks need not agree, so a time can come back, as a rank does. */
static bool is_clock(struct span word)
{
	struct span rest = word;
	size_t whole_digits = span_take_while(&rest, is_digit).len;
	bool has_fraction = span_skip(&rest, ".") && span_take_while(&rest, is_digit).len;
	return span_contains(word, ":") || whole_digits >= EPOCH_DIGITS ||
	       (whole_digits && has_fraction && !span_contains(rest, "."));
}

enum line_role { LINE_OPENS, LINE_IS_ROW, LINE_IS_OTHER };

/* How one word of the prefix behaves from line to line. */
struct word_history {
	struct span rival; /* the first other value after the opener */
	size_t own_lines;  /* with the opener's value */
	bool left;         /* another value came after one of those */
	bool returns;      /* and then the opener's again */
	bool rival_opens;
	bool other_opens;
	bool letters_differ;
	struct span last;
	bool cuts_table; /* a new value began at a row */
};

static void follow_word(struct word_history *history, struct span own, struct span word,
                        enum line_role role, bool after_opener)
{
	bool opens = role == LINE_OPENS;
	history->cuts_table |=
		role == LINE_IS_ROW && history->last.len && !span_equal(word, history->last);
	history->last = word;

	if (span_equal(word, own)) {
		history->returns |= history->left;
		history->own_lines++;
		return;
	}

	if (after_opener && !history->rival.len)
		history->rival = word;
	history->left |= history->own_lines > 0;
	history->other_opens |= opens;
	history->rival_opens |= opens && span_equal(word, history->rival);
	history->letters_differ |= !differ_only_in_numbers(word, own);
}

static bool names_rank(const struct word_history *history, enum rank_proof proof)
{
	if (proof == RANKS_OF_PROBLEMS)
		return history->returns && history->other_opens;

	/* A counter never returns either, but it pays no heed to where tables begin. */
	return history->returns ||
	       (history->rival_opens && history->own_lines > 1 && !history->cuts_table);
}

static void study(struct prefix_shape *shape, const struct sample_lines *lines, size_t opener,
                  enum rank_proof proof)
{
	struct span example = span_of(shape->example);
	struct word_history histories[WORDS_LIMIT] = {0};
	struct fit own, fit;
	find_fit(example, true, lines->items[opener].text, &own);

	for (size_t i = 0; i < lines->count; i++) {
		const struct sample_line *line = &lines->items[i];
		if (!find_fit(example, ends_in_separator(example), line->text, &fit))
			continue;

		bool is_bare = fit.len < line->text.len && !is_blank(line->text.data[fit.len]);
		shape->adds_no_blank |= is_bare && has_shape(example, false, line->text);

		enum line_role role =
			is_tabular(span_after(line->text, fit.len)) ? LINE_IS_ROW : LINE_IS_OTHER;
		if (line->opens)
			role = LINE_OPENS;
		for (size_t word = 0; word < fit.word_count; word++)
			follow_word(&histories[word], own.words[word], fit.words[word], role, i > opener);
	}

	for (size_t word = 0; word < own.word_count; word++) {
		if (!is_clock(own.words[word]) && names_rank(&histories[word], proof)) {
			shape->rank_words |= UINT32_C(1) << word;
			shape->any_words |= histories[word].letters_differ;
		}
	}
}

/* Not every message has the logger's words that follow those of the rank. */
static void end_after_rank(struct prefix_shape *shape)
{
	struct fit fit = {0};
	struct span example = span_of(shape->example);
	find_fit(example, true, example, &fit);

	size_t last = 0;
	while (shape->rank_words >> last > 1)
		last++;
	char *end = shape->example + (span_end(fit.words[last]) - example.data);
	end[strcspn(end, " \t")] = '\0';
}

static struct prefix_shape *find_same(const struct prefix_shapes *shapes, struct span example)
{
	struct fit fit;
	vec_each(shape, shapes)
		if (find_fit(span_of(shape->example), shape->any_words, example, &fit) &&
		    fit.len == example.len)
			return shape;
	return NULL;
}

bool prefix_shapes_learn(struct prefix_shapes *shapes, const struct sample_lines *lines,
                         size_t opener, enum rank_proof proof)
{
	struct span example = span_head(lines->items[opener].text, prefix_shared(lines, opener));
	if (!example.len)
		return false;

	/* With any words, "host:" would also fit the tools' own "Kernel:". */
	struct prefix_shape found = {.example = span_dup(example)};
	found.any_words = ends_in_separator(example) && strpbrk(found.example, "|>])");
	study(&found, lines, opener, proof);
	if (proof == RANKS_OF_PROBLEMS && found.rank_words)
		end_after_rank(&found);

	struct prefix_shape *known = find_same(shapes, span_of(found.example));
	bool is_useful = proof == RANKS_OF_TABLES || found.rank_words;
	if (!known && is_useful && shapes->count < SHAPES_LIMIT) {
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
	struct fit fit;
	size_t len = 0;

	vec_each(shape, shapes) {
		if (find_fit(span_of(shape->example), shape->any_words, *line, &fit) && fit.len > len) {
			best = shape;
			len = fit.len;
		}
	}
	if (!best)
		return NOT_FOUND;

	if (best->rank_words)
		find_fit(span_of(best->example), true, *line, &fit);
	for (size_t word = 0; word < WORDS_LIMIT && best->rank_words >> word; word++) {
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

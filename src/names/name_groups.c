#include "names/name_groups.h"

#include "base/strpool.h"
#include "names/operation.h"

enum { TOKEN_LIMIT = 1000 };

static int dullness(struct span word, struct span after)
{
	static const char *const types[] = {"int", "long", "char", "short", "bool", "true", "false"};
	static const char *const fillers[] = {"const",     "unsigned",  "signed",  "void",
	                                      "anonymous", "namespace", "unnamed", "instance",
	                                      "operator",  "lambda"};
	bool placeholder = span_first(word) == 'T' && span_all_digits(span_after(word, 1));
	for (size_t i = 0; i < ARRAY_LEN(fillers); i++)
		placeholder |= span_is(word, fillers[i]);
	if (is_digit(span_first(word)) || placeholder)
		return DULLNESS_POSITIONAL;
	for (size_t i = 0; i < ARRAY_LEN(types); i++)
		if (span_is(word, types[i]))
			return 2;
	return span_starts(after, "::") ? 1 : 0;
}

static bool is_punctuation(char c)
{
	return !is_word(c) && (unsigned char)c < 0x80;
}

static bool is_token_character(char c)
{
	return !is_punctuation(c);
}

static void add_tokens(struct tokens *tokens, struct span text, int penalty)
{
	while (span_take_while(&text, is_punctuation), text.len && tokens->count < TOKEN_LIMIT) {
		struct span word = span_take_while(&text, is_token_character);
		int dull = dullness(word, text) + penalty;
		while (word.len > 1 && word.data[0] == '_')
			word = span_after(word, 1);
		vec_add(tokens, (struct token){.text = word, .dullness = MIN(dull, DULLNESS_POSITIONAL)});
	}
}

/* Splits a base at underscores, blanks and commas, or failing those, between camel-case words. */
static void add_pieces(struct tokens *pieces, struct span base)
{
	bool camel = span_count(base, '_') + span_count(base, ' ') < 2;
	size_t start = 0;
	for (size_t at = 0; at <= base.len && pieces->count < TOKEN_LIMIT; at++) {
		/* In "-n 64" and "BLOCK_M: 64", a number stays with its name. */
		bool joint = at == base.len || is_one_of(base.data[at], "_,/\\") ||
		             (base.data[at] == ' ' && !is_digit(span_first(span_after(base, at + 1))));
		bool hump =
			!joint && camel && at > 0 && is_upper(base.data[at]) && !is_upper(base.data[at - 1]);
		if (!joint && !hump)
			continue;
		if (at > start)
			vec_add(pieces, (struct token){.text = span_at(base.data + start, at - start)});
		start = at + joint;
	}
}

static struct span functor_of(const struct tokens *tokens)
{
	return tokens->count && tokens->items[0].chosen ? tokens->items[0].text : span_of("");
}

static int compare_spans(struct span x, struct span y)
{
	int order = memcmp(x.data, y.data, MIN(x.len, y.len));
	return order ? order : COMPARE(x.len, y.len);
}

static int compare_functors(const void *a, const void *b)
{
	const struct tokens *x = *(struct tokens *const *)a, *y = *(struct tokens *const *)b;
	int order = compare_spans(functor_of(x), functor_of(y));
	return order ? order : COMPARE(x, y);
}

/* A functor is always shown, so further tokens need only part those that share one. */
static void tell_members_apart(struct name_groups *groups, const struct name_group *group)
{
	VEC(struct tokens *) lists = {0};
	vec_each(member, &group->members) {
		struct relative *relative = &groups->relatives[*member];
		struct span functor = signature_functor(&relative->signature);
		if (functor.len)
			vec_add(&relative->tokens, (struct token){.text = functor, .chosen = true});
		if (group->members.count == 1)
			break;

		add_tokens(&relative->tokens, relative->signature.arguments, 0);
		add_tokens(&relative->tokens, relative->signature.scope, 0);
		add_tokens(&relative->tokens, relative->signature.parameters, 3);
		vec_add(&lists, &relative->tokens);
	}

	vec_sort(&lists, compare_functors);
	for (size_t first = 0, end = 0; first < lists.count; first = end) {
		struct span functor = functor_of(lists.items[first]);
		while (end < lists.count && span_equal(functor_of(lists.items[end]), functor))
			end++;
		distinguish(lists.items + first, end - first);
	}
	vec_free(&lists);
}

static int compare_bases(const void *a, const void *b)
{
	return compare_spans((*(struct name_group *const *)a)->base,
	                     (*(struct name_group *const *)b)->base);
}

static size_t shared_start(struct span a, struct span b)
{
	size_t len = 0;
	while (len < MIN(a.len, b.len) && a.data[len] == b.data[len])
		len++;
	return len;
}

/* Only long bases that begin alike can be confused once they are cut. */
static void tell_groups_apart(struct name_groups *groups)
{
	VEC(struct name_group *) sorted = {0};
	VEC(struct tokens *) alike = {0};
	vec_each(group, &groups->list)
		if ((int)group->base.len > groups->width / 3)
			vec_add(&sorted, group);
	vec_sort(&sorted, compare_bases);
	for (size_t i = 0; i < sorted.count; i++) {
		struct name_group *group = sorted.items[i];
		size_t shared = 0;
		if (i + 1 < sorted.count)
			shared = sorted.items[i + 1]->shared =
				shared_start(group->base, sorted.items[i + 1]->base);
		group->shared = MAX(group->shared, shared);
		add_pieces(&group->pieces, group->base);
		vec_add(&alike, &group->pieces);
		if (!shared || (int)shared < MIN(groups->width / 3, NARROWEST_START)) {
			distinguish(alike.items, alike.count);
			alike.count = 0;
		}
	}
	vec_free(&alike);
	vec_free(&sorted);
}

static void find_groups(struct name_groups *groups, const struct span *names, size_t count,
                        enum shortening how)
{
	struct strpool bases = {0};
	for (size_t i = 0; i < count; i++) {
		struct relative *relative = &groups->relatives[i];
		relative->signature = signature_parse(names[i]);
		if (how == SHORTEN_LABELS && !relative->signature.arguments.len)
			relative->signature = (struct signature){.base = names[i]};
		else
			relative->signature.base = signature_telling_base(&relative->signature);
		relative->group = strpool_add(&bases, relative->signature.base);
		if (relative->group == groups->list.count)
			vec_add(&groups->list, (struct name_group){.base = relative->signature.base});
		vec_add(&groups->list.items[relative->group].members, i);
	}
	strpool_free(&bases);
}

struct name_groups name_groups_make(const struct span *names, size_t count, enum shortening how,
                                    int width)
{
	struct name_groups groups = {
		.relatives = xcalloc(count, sizeof(struct relative)), .count = count, .width = width};
	find_groups(&groups, names, count, how);
	tell_groups_apart(&groups);
	vec_each(group, &groups.list)
		tell_members_apart(&groups, group);
	return groups;
}

void name_groups_free(struct name_groups *groups)
{
	for (size_t i = 0; i < groups->count; i++)
		vec_free(&groups->relatives[i].tokens);
	vec_each(group, &groups->list) {
		vec_free(&group->pieces);
		vec_free(&group->members);
	}
	vec_free(&groups->list);
	free(groups->relatives);
}

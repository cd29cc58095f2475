#include "names/distinguish.h"

#include "base/strpool.h"

enum { ROUND_LIMIT = 8 };

struct member {
	struct tokens *tokens;
	struct token *pick;
};

/* For each token id: how many members of the current group hold it. */
struct census {
	size_t *holders;
	const struct member **last_holder;
};

static void take_census(struct census *census, const struct member *members, size_t count)
{
	for (const struct member *member = members; member < members + count; member++) {
		vec_each(token, member->tokens) {
			census->holders[token->id] = 0;
			census->last_holder[token->id] = NULL;
		}
	}
	for (const struct member *member = members; member < members + count; member++) {
		vec_each(token, member->tokens) {
			census->holders[token->id] += census->last_holder[token->id] != member;
			census->last_holder[token->id] = member;
		}
	}
}

static bool pick_rarest(struct census *census, struct member *members, size_t count)
{
	bool picked = false;
	take_census(census, members, count);
	for (struct member *member = members; member < members + count; member++) {
		size_t best = SIZE_MAX;
		member->pick = NULL;
		vec_each(token, member->tokens) {
			size_t holders = census->holders[token->id];
			size_t cost = (size_t)token->dullness * count + holders;
			if (holders < count && token->dullness < DULLNESS_POSITIONAL && cost < best) {
				best = cost;
				member->pick = token;
				picked = true;
			}
		}
	}
	return picked;
}

static size_t pick_id(const struct member *member)
{
	return member->pick ? member->pick->id + 1 : 0;
}

static bool pick_first_difference(struct member *members, size_t count)
{
	for (size_t at = 0;; at++) {
		bool differs = false;
		for (struct member *member = members; member < members + count; member++) {
			member->pick = at < member->tokens->count ? &member->tokens->items[at] : NULL;
			differs |= pick_id(member) != pick_id(members);
		}
		if (differs || !members->pick)
			return differs;
	}
}

static int compare_picks(const void *a, const void *b)
{
	return COMPARE(pick_id(a), pick_id(b));
}

static void split(struct census *census, struct member *members, size_t count, int round)
{
	if (count < 2 || round == ROUND_LIMIT ||
	    (!pick_rarest(census, members, count) && !pick_first_difference(members, count)))
		return;
	qsort(members, count, sizeof *members, compare_picks);
	for (size_t first = 0, end; first < count; first = end) {
		for (end = first; end < count && pick_id(&members[end]) == pick_id(&members[first]); end++)
			if (members[end].pick)
				members[end].pick->chosen = true;
		split(census, members + first, end - first, round + 1);
	}
}

void distinguish(struct tokens **lists, size_t count)
{
	if (count < 2)
		return;
	struct strpool ids = {0};
	struct member *members = xcalloc(count, sizeof *members);
	for (size_t i = 0; i < count; i++) {
		members[i].tokens = lists[i];
		vec_each(token, lists[i])
			token->id = strpool_add(&ids, token->text);
	}
	struct census census = {
		.holders = xcalloc(strpool_count(&ids), sizeof(size_t)),
		.last_holder = xcalloc(strpool_count(&ids), sizeof(struct member *)),
	};
	split(&census, members, count, 0);
	free(census.holders);
	free(census.last_holder);
	free(members);
	strpool_free(&ids);
}

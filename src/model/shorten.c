#include "model/shorten.h"

#include "base/strpool.h"
#include "base/utf8.h"
#include "model/copies.h"
#include "model/distinguish.h"
#include "model/signature.h"

enum { TOKEN_LIMIT = 1000, NARROWEST_TOKEN = 3, TELLING_TOKEN = 14, HASH_DIGITS = 3 };

/* A function name, which several kernels may share. */
struct family {
	struct span base;
	struct tokens pieces; /* of a base too long to show */
	struct indexes members;
};

struct entry {
	struct signature signature;
	struct tokens tokens;
	size_t family;
};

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
		bool joint = at == base.len || is_one_of(base.data[at], "_,/") ||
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

struct shortener {
	struct entry *entries;
	VEC(struct family) families;
	int width;
};

static void tell_members_apart(struct shortener *shortener, const struct family *family)
{
	VEC(struct tokens *) lists = {0};
	vec_each(member, &family->members) {
		struct entry *entry = &shortener->entries[*member];
		add_tokens(&entry->tokens, entry->signature.arguments, 0);
		add_tokens(&entry->tokens, entry->signature.scope, 0);
		add_tokens(&entry->tokens, entry->signature.parameters, 3);
		vec_add(&lists, &entry->tokens);
	}
	distinguish(lists.items, lists.count);
	vec_free(&lists);
}

/* Only long bases that begin alike can be confused once they are cut. */
static void tell_families_apart(struct shortener *shortener)
{
	struct strpool beginnings = {0};
	VEC(VEC(struct tokens *)) groups = {0};
	vec_each(family, &shortener->families) {
		if ((int)family->base.len <= shortener->width / 2)
			continue;
		add_pieces(&family->pieces, family->base);
		size_t id =
			strpool_add(&beginnings, span_head(family->base, (size_t)MIN(shortener->width / 3, 6)));
		if (id == groups.count)
			vec_add(&groups, (__typeof__(*groups.items)){0});
		vec_add(&groups.items[id], &family->pieces);
	}
	vec_each(group, &groups) {
		distinguish(group->items, group->count);
		vec_free(group);
	}
	vec_free(&groups);
	strpool_free(&beginnings);
}

/* Joins the chosen tokens that end after `beyond`, cutting the longest until they fit. */
static void join_chosen(struct text *out, const struct tokens *tokens, const char *beyond,
                        const char *joint, int room, enum cut cut)
{
	for (int longest = MAX(room, NARROWEST_TOKEN); longest >= NARROWEST_TOKEN; longest--) {
		text_truncate(out, 0);
		vec_each(token, tokens) {
			if (token->chosen && (!beyond || span_end(token->text) > beyond)) {
				text_separate(out, joint);
				utf8_add_fitted(out, token->text, longest, cut);
			}
		}
		if (utf8_width(text_span(out)) <= room)
			return;
	}
}

static struct span without_suffix(struct span base)
{
	if (!span_chop(&base, "_kernel"))
		span_chop(&base, "Kernel");
	return base;
}

/* With tokens to follow, a name's start is worth more than a piece from its middle. */
static void add_base(struct text *label, const struct family *family, int room, enum cut cut,
                     bool has_tokens)
{
	struct span base = family->base;
	if (utf8_width(base) > room && cut == CUT_END)
		base = without_suffix(base);
	if (utf8_width(base) <= room) {
		text_add_span(label, base);
		return;
	}
	/* The longest start that leaves room for the telling pieces that it does not cover. */
	struct text tail = {0};
	struct span head = {0};
	for (int width = room - 1; width >= 0; width--) {
		head = utf8_head(base, width);
		join_chosen(&tail, &family->pieces, span_end(head), span_contains(base, " ") ? " " : "_",
		            room - 1, cut);
		if (width + 1 + utf8_width(text_span(&tail)) <= room)
			break;
	}
	if (cut == CUT_END ? has_tokens && head.len < NARROWEST_TOKEN : !tail.len) {
		utf8_add_fitted(label, base, room, cut);
	} else if (room > 0) {
		text_add_span(label, head);
		text_add(label, ELLIPSIS);
		text_add_span(label, utf8_head(text_span(&tail), room - 1));
	}
	text_free(&tail);
}

/* The function name stays whole where that leaves enough of each token to recognise it by. */
static int room_for_tokens(const struct entry *entry, struct span base, int width, enum cut cut)
{
	int needed = 0, share = width - MIN(utf8_width(base), width / 3) - 2;
	vec_each(token, &entry->tokens)
		needed += token->chosen ? MIN(utf8_width(token->text), TELLING_TOKEN) + 1 : 0;
	int beside_base = width - utf8_width(without_suffix(base)) - 2;
	return cut == CUT_END && beside_base >= needed ? MIN(beside_base, share) : share;
}

static char *render(const struct shortener *shortener, const struct entry *entry, int width,
                    enum cut cut)
{
	const struct family *family = &shortener->families.items[entry->family];
	struct text label = {0}, tokens = {0};
	int room = room_for_tokens(entry, family->base, width, cut);
	join_chosen(&tokens, &entry->tokens, NULL, ",", room, cut);
	struct span shown = utf8_head(text_span(&tokens), room);
	add_base(&label, family, width - (shown.len ? utf8_width(shown) + 2 : 0), cut, shown.len);
	if (shown.len)
		text_addf(&label, "<%.*s>", SPAN_ARG(shown));
	text_free(&tokens);
	return text_take(&label);
}

static char *render_hashed(const struct shortener *shortener, const struct entry *entry,
                           struct span name, int digits)
{
	digits = MIN(digits, shortener->width - 1);
	char *start = render(shortener, entry, shortener->width - digits - 1, CUT_END);
	char *hash = xasprintf("%016llx", (unsigned long long)span_hash(name));
	char *label = xasprintf("%s#%.*s", start, digits, hash);
	free(start);
	free(hash);
	return label;
}

/* Sets clashes[i] where another label is the same. */
static bool find_clashes(char *const *labels, size_t count, bool *clashes)
{
	struct strpool seen = {0};
	struct indexes first_holder = {0};
	bool any = false;
	for (size_t i = 0; i < count; i++) {
		size_t id = strpool_add(&seen, span_of(labels[i]));
		if (id == first_holder.count)
			vec_add(&first_holder, i);
		clashes[i] = first_holder.items[id] != i;
		if (clashes[i])
			any = clashes[first_holder.items[id]] = true;
	}
	vec_free(&first_holder);
	strpool_free(&seen);
	return any;
}

static void resolve_clashes(const struct shortener *shortener, const struct span *names,
                            size_t count, char **labels)
{
	static const enum cut cuts[] = {CUT_MIDDLE, CUT_START};
	bool *clashes = xcalloc(count, sizeof *clashes);
	for (size_t attempt = 0; attempt < 8 && find_clashes(labels, count, clashes); attempt++) {
		for (size_t i = 0; i < count; i++) {
			if (!clashes[i])
				continue;
			free(labels[i]);
			if (attempt < ARRAY_LEN(cuts) && utf8_width(names[i]) <= shortener->width)
				labels[i] = span_dup(names[i]);
			else if (attempt < ARRAY_LEN(cuts))
				labels[i] =
					render(shortener, &shortener->entries[i], shortener->width, cuts[attempt]);
			else
				labels[i] = render_hashed(shortener, &shortener->entries[i], names[i],
				                          HASH_DIGITS + (int)(attempt - ARRAY_LEN(cuts)));
		}
	}
	free(clashes);
}

static void find_families(struct shortener *shortener, const struct span *names, size_t count,
                          enum shortening how)
{
	struct strpool bases = {0};
	for (size_t i = 0; i < count; i++) {
		struct entry *entry = &shortener->entries[i];
		entry->signature = signature_parse(names[i]);
		if (how == SHORTEN_LABELS && !entry->signature.arguments.len)
			entry->signature = (struct signature){.base = names[i]};
		entry->family = strpool_add(&bases, entry->signature.base);
		if (entry->family == shortener->families.count)
			vec_add(&shortener->families, (struct family){.base = entry->signature.base});
		vec_add(&shortener->families.items[entry->family].members, i);
	}
	strpool_free(&bases);
}

static char *first_attempt(const struct shortener *shortener, const struct entry *entry,
                           struct span name, enum shortening how)
{
	const struct family *family = &shortener->families.items[entry->family];
	struct text label = {0};
	if (copy_label(&label, name) && utf8_width(text_span(&label)) <= shortener->width)
		return text_take(&label);
	text_free(&label);
	/* With no namesake to be told from, the start of a label's arguments says more than none. */
	bool has_room = family->members.count == 1 && family->base.data == name.data &&
	                utf8_width(family->base) + NARROWEST_TOKEN < shortener->width;
	if (how == SHORTEN_KERNELS || (utf8_width(name) > shortener->width && !has_room))
		return render(shortener, entry, shortener->width, CUT_END);
	if (utf8_width(name) <= shortener->width)
		return span_dup(name);
	utf8_add_fitted(&label, name, shortener->width, CUT_END);
	return text_take(&label);
}

void shorten_names(const struct span *names, size_t count, enum shortening how, int width,
                   struct strings *labels)
{
	struct shortener shortener = {.entries = xcalloc(count, sizeof(struct entry)),
	                              .width = MAX(width, 1)};
	find_families(&shortener, names, count, how);
	tell_families_apart(&shortener);
	vec_each(family, &shortener.families)
		if (family->members.count > 1)
			tell_members_apart(&shortener, family);
	size_t first = labels->count;
	for (size_t i = 0; i < count; i++)
		vec_add(labels, first_attempt(&shortener, &shortener.entries[i], names[i], how));
	if (count)
		resolve_clashes(&shortener, names, count, labels->items + first);
	for (size_t i = 0; i < count; i++)
		vec_free(&shortener.entries[i].tokens);
	vec_each(family, &shortener.families) {
		vec_free(&family->pieces);
		vec_free(&family->members);
	}
	vec_free(&shortener.families);
	free(shortener.entries);
}

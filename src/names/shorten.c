#include "names/shorten.h"

#include "base/strpool.h"
#include "base/text/utf8.h"
#include "names/copies.h"
#include "names/name_groups.h"
#include "names/operation.h"
#include "names/range_names.h"

enum { HASH_DIGITS = 3, HASH_ATTEMPTS = 6 };

/* How much of a word must be left for it to be worth showing, and to be recognised. */
enum { NARROWEST_TOKEN = 3, TELLING_TOKEN = 14 };

/* Ways to write a name, from the most readable. The next is tried where two names clash. */
enum style { STYLE_PLAIN, STYLE_LITERAL, STYLE_CUT_MIDDLE, STYLE_CUT_START, STYLES };

struct spans {
	VEC_FIELDS(struct span);
};

static enum cut cut_of(enum style style)
{
	return style == STYLE_CUT_MIDDLE ? CUT_MIDDLE : style == STYLE_CUT_START ? CUT_START : CUT_END;
}

/* Joins the words, cutting the longest until they fit. */
static void join_fitted(struct text *out, const struct spans *words, const char *joint, int room,
                        enum cut cut)
{
	for (int longest = MAX(room, NARROWEST_TOKEN); longest >= NARROWEST_TOKEN; longest--) {
		text_truncate(out, 0);
		vec_each(word, words) {
			text_separate(out, joint);
			utf8_add_fitted(out, *word, longest, cut);
		}
		if (utf8_width(text_span(out)) <= room)
			return;
	}
}

/* Part of a word will do if it differs from the other bases, but part of a number would mislead. */
static bool head_shows(const struct name_group *group, struct span head, struct span piece)
{
	if (span_end(piece) <= span_end(head))
		return true;
	struct span rest = piece;
	span_take_while(&rest, is_letter);
	return !rest.len && head.len > group->shared && span_end(head) - piece.data >= NARROWEST_TOKEN;
}

/* The telling pieces of the base that its head does not show. */
static void write_tail(struct text *tail, const struct name_group *group, struct span head,
                       int room, enum cut cut)
{
	struct spans pieces = {0};
	vec_each(piece, &group->pieces)
		if (piece->chosen && !head_shows(group, head, piece->text))
			vec_add(&pieces, piece->text);
	join_fitted(tail, &pieces, span_contains(group->base, " ") ? " " : "_", room, cut);
	vec_free(&pieces);
}

/* Before a tail, a stump such as "igem" would read as a word of its own. */
static struct span whole_pieces(const struct name_group *group, struct span head)
{
	struct span whole = span_head(head, 0);
	vec_each(piece, &group->pieces)
		if (span_end(piece->text) <= span_end(head))
			whole = span_between(head.data, span_end(piece->text));
	return whole.len || head.len < NARROWEST_START ? whole : head;
}

/* The longest start that leaves room for the telling pieces beyond it. */
static void add_cut_base(struct text *label, const struct name_group *group, struct span base,
                         int room, enum cut cut)
{
	struct text tail = {0};
	struct span head = {0};
	for (int width = room - 1; width >= 0; width--) {
		head = utf8_head(base, width);
		write_tail(&tail, group, head, room - 1, cut);
		if (tail.len) {
			head = whole_pieces(group, head);
			write_tail(&tail, group, head, room - 1, cut);
		}
		if (utf8_width(head) + 1 + utf8_width(text_span(&tail)) <= room)
			break;
	}
	if (!tail.len || (!head.len && group->pieces.items[0].chosen)) {
		utf8_add_fitted(label, base, room, cut);
	} else {
		text_add_span(label, head);
		text_add(label, ELLIPSIS);
		text_add_span(label, utf8_head(text_span(&tail), room - 1));
	}
	text_free(&tail);
}

/* Drops what says least, for as long as the base is too wide. */
static struct span trim_base(struct span base, int room, bool has_tokens)
{
	struct span trimmed = base;
	if ((has_tokens || utf8_width(trimmed) > room) && !span_chop(&trimmed, "_kernel") &&
	    utf8_width(trimmed) > room)
		span_chop(&trimmed, "Kernel");
	if (utf8_width(trimmed) > room)
		span_skip(&trimmed, "__");
	return trimmed.len ? trimmed : base;
}

/* The function name stays whole where that leaves enough of each token to recognise it by. */
static int room_for_tokens(const struct spans *tokens, struct span base, int width,
                           enum style style)
{
	int needed = 0, share = width - MIN(utf8_width(base), width / 3) - 2;
	vec_each(token, tokens)
		needed += MIN(utf8_width(*token), TELLING_TOKEN) + 1;
	int beside_base = width - utf8_width(trim_base(base, 0, true)) - 2;
	return style == STYLE_PLAIN ? MIN(MAX(beside_base, needed - 1), share) : share;
}

static char *render(const struct name_groups *groups, const struct relative *relative, int width,
                    enum style style)
{
	const struct name_group *group = &groups->list.items[relative->group];
	struct text label = {0}, joined = {0};
	struct spans tokens = {0};
	vec_each(token, &relative->tokens)
		if (token->chosen)
			vec_add(&tokens, style == STYLE_PLAIN ? word_gist(token->text) : token->text);
	int room = room_for_tokens(&tokens, group->base, width, style);
	join_fitted(&joined, &tokens, ",", room, cut_of(style));
	struct span shown = utf8_head(text_span(&joined), room);
	room = width - (shown.len ? utf8_width(shown) + 2 : 0);
	struct span base = style == STYLE_PLAIN ? trim_base(group->base, room, shown.len) : group->base;
	if (utf8_width(base) <= room)
		text_add_span(&label, base);
	else if (shown.len && style == STYLE_PLAIN && room < 2 * NARROWEST_START)
		utf8_add_fitted(&label, base, room, CUT_END);
	else
		add_cut_base(&label, group, base, room, cut_of(style));
	if (shown.len)
		text_addf(&label, "<%.*s>", SPAN_ARG(shown));
	text_free(&joined);
	vec_free(&tokens);
	return text_take(&label);
}

static char *render_hashed(const struct name_groups *groups, const struct relative *relative,
                           struct span name, int digits)
{
	digits = MIN(digits, groups->width - 1);
	char *start = render(groups, relative, groups->width - digits - 1, STYLE_PLAIN);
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

static void resolve_clashes(const struct name_groups *groups, const struct span *names,
                            size_t count, char **labels)
{
	bool *clashes = xcalloc(count, sizeof *clashes);
	for (int style = STYLE_LITERAL;
	     style < STYLES + HASH_ATTEMPTS && find_clashes(labels, count, clashes); style++) {
		for (size_t i = 0; i < count; i++) {
			const struct relative *relative = &groups->relatives[i];
			if (!clashes[i])
				continue;
			free(labels[i]);
			if (style >= STYLES)
				labels[i] = render_hashed(groups, relative, names[i], HASH_DIGITS + style - STYLES);
			else if (utf8_width(names[i]) <= groups->width)
				labels[i] = span_dup(names[i]);
			else
				labels[i] = render(groups, relative, groups->width, (enum style)style);
		}
	}
	free(clashes);
}

static char *first_attempt(const struct name_groups *groups, const struct relative *relative,
                           struct span name, enum shortening how)
{
	const struct name_group *group = &groups->list.items[relative->group];
	struct text label = {0};
	if (copy_label(&label, name) && utf8_width(text_span(&label)) <= groups->width)
		return text_take(&label);
	text_free(&label);

	struct span node = name;
	if (utf8_width(name) > groups->width && groups->width > TELLING_TOKEN &&
	    span_skip(&node, AUTOGRAD_PREFIX)) {
		text_add(&label, ELLIPSIS);
		utf8_add_fitted(&label, node, groups->width - 1, CUT_MIDDLE);
		return text_take(&label);
	}

	/* With no namesake to be told from, the start of a label's arguments says more than none. */
	bool has_room = group->members.count == 1 && group->base.data == name.data &&
	                utf8_width(group->base) + NARROWEST_TOKEN < groups->width;
	if (how == SHORTEN_KERNELS || (utf8_width(name) > groups->width && !has_room))
		return render(groups, relative, groups->width, STYLE_PLAIN);
	if (utf8_width(name) <= groups->width)
		return span_dup(name);
	utf8_add_fitted(&label, name, groups->width, CUT_END);
	return text_take(&label);
}

void shorten_names(const struct span *names, size_t count, enum shortening how, int width,
                   struct strings *labels)
{
	struct name_groups groups = name_groups_make(names, count, how, MAX(width, 1));
	size_t first = labels->count;
	for (size_t i = 0; i < count; i++)
		vec_add(labels, first_attempt(&groups, &groups.relatives[i], names[i], how));
	if (count)
		resolve_clashes(&groups, names, count, labels->items + first);
	name_groups_free(&groups);
}

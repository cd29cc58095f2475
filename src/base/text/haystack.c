#include "base/text/haystack.h"

enum { SAMPLES = 8, SAMPLE_BYTES = 128, GROUP = 4, CASE_BIT = 0x20, LANE_ROWS = 4 };

/* Compilers map this onto whatever vector registers the machine has. */
typedef signed char lanes __attribute__((vector_size(16)));

static size_t group_hash(const char *bytes)
{
	uint32_t group;
	memcpy(&group, bytes, sizeof group);
	return (group | CASE_BIT * 0x01010101U) * 0x9e3779b1U >> (32 - HAYSTACK_GROUP_BITS);
}

static void note_groups(bool *groups, struct span text)
{
	size_t at = 0;
	for (; at + 4 * GROUP <= text.len; at += 4 * GROUP) {
		groups[group_hash(text.data + at)] = true;
		groups[group_hash(text.data + at + GROUP)] = true;
		groups[group_hash(text.data + at + 2 * GROUP)] = true;
		groups[group_hash(text.data + at + 3 * GROUP)] = true;
	}

	for (; at + GROUP <= text.len; at += GROUP)
		groups[group_hash(text.data + at)] = true;
}

void haystack_read(struct haystack *haystack, struct span lines)
{
	memset(haystack->groups, 0, sizeof haystack->groups);
	note_groups(haystack->groups, lines);
	haystack->is_unread = false;
}

void haystack_init(struct haystack *haystack, struct span text)
{
	haystack_init_unread(haystack, text);
	haystack_read(haystack, text);
}

void haystack_init_unread(struct haystack *haystack, struct span text)
{
	memset(haystack->sampled, 0, sizeof haystack->sampled);
	haystack->text = text;
	haystack->is_unread = true;

	size_t stride = MAX(text.len / SAMPLES, SAMPLE_BYTES);

	for (size_t at = 0; at < text.len; at += stride) {
		struct span sample = span_head(span_after(text, at), SAMPLE_BYTES);
		for (size_t i = 0; i < sample.len; i++)
			haystack->sampled[(unsigned char)sample.data[i]]++;
	}
}

/* The literal could lie across the block's groups in four ways. */
static bool has_its_groups(const struct haystack *haystack, struct span literal)
{
	for (size_t shift = 0; shift < GROUP; shift++) {
		size_t at = shift;
		while (at + GROUP <= literal.len && haystack->groups[group_hash(literal.data + at)])
			at += GROUP;
		if (at + GROUP > literal.len)
			return true;
	}
	return false;
}

bool haystack_lacks(const struct haystack *haystack, struct span literal)
{
	return !haystack->is_unread && !has_its_groups(haystack, literal);
}

static struct needle prepare(const struct haystack *haystack, struct span literal, bool caseless)
{
	struct needle needle = {.text = literal,
	                        .rarest_count = UINT16_MAX,
	                        .caseless = caseless,
	                        .hopeless = haystack_lacks(haystack, literal)};

	for (size_t i = 0; i < literal.len && !needle.hopeless; i++) {
		unsigned char byte = (unsigned char)literal.data[i];
		unsigned count =
			haystack->sampled[byte] + (caseless ? haystack->sampled[byte ^ CASE_BIT] : 0U);
		if (count < needle.rarest_count) {
			needle.rarest_count = count;
			needle.rarest = i;
		}
	}
	return needle;
}

struct needle haystack_needle(const struct haystack *haystack, struct span literal)
{
	return prepare(haystack, literal, false);
}

static lanes lanes_at(const char *bytes)
{
	lanes loaded;
	memcpy(&loaded, bytes, sizeof loaded);
	return loaded;
}

static lanes lanes_of(char byte)
{
	char bytes[sizeof(lanes)];
	memset(bytes, byte, sizeof bytes);
	return lanes_at(bytes);
}

static bool any_lane(lanes flags)
{
	uint64_t halves[2];
	memcpy(halves, &flags, sizeof halves);
	return halves[0] | halves[1];
}

/* The next place that may have both the rarest byte and one other, or `places` if there is none. */
static size_t next_place(const struct needle *needle, size_t other, const char *text, size_t at,
                         size_t places)
{
	const char *first = text + needle->rarest, *second = text + other;
	char rarest = needle->text.data[needle->rarest];
	if (!needle->rarest_count && !needle->caseless) {
		const char *found = memchr(first + at, rarest, places - at);
		if (!found)
			return places;
		at = (size_t)(found - first);
	}

	char fold = needle->caseless ? CASE_BIT : 0;
	lanes folds = lanes_of(fold), a = lanes_of(rarest) | folds,
		  b = lanes_of(needle->text.data[other]) | folds;
	for (; at + LANE_ROWS * sizeof a <= places; at += LANE_ROWS * sizeof a) {
		lanes both = {0};
#pragma GCC unroll 4
		for (size_t i = 0; i < LANE_ROWS * sizeof a; i += sizeof a)
			both |= ((lanes_at(first + at + i) | folds) == a) &
			        ((lanes_at(second + at + i) | folds) == b);
		if (any_lane(both))
			break;
	}

	while (at < places && ((first[at] ^ rarest) | (second[at] ^ needle->text.data[other])) & ~fold)
		at++;
	return at;
}

static size_t matching_length(const struct needle *needle, const char *place)
{
	size_t len = 0;
	while (len < needle->text.len &&
	       (needle->caseless ? to_lower(place[len]) : place[len]) == needle->text.data[len])
		len++;
	return len;
}

/* Logs repeat themselves, so the byte that spoiled one place is the one to test at the next. */
const char *needle_find(const struct needle *needle, struct span within)
{
	size_t len = needle->text.len;
	if (needle->hopeless || len == 0 || within.len < len)
		return NULL;

	size_t places = within.len - len + 1, other = needle->rarest ? 0 : len - 1;
	for (size_t at = 0; (at = next_place(needle, other, within.data, at, places)) < places; at++) {
		other = matching_length(needle, within.data + at);
		if (other == len)
			return within.data + at;
	}
	return NULL;
}

bool haystack_has_caseless(const struct haystack *haystack, const char *literal)
{
	struct needle needle = prepare(haystack, span_of(literal), true);
	return needle_find(&needle, haystack->text);
}

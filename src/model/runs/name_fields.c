#include "model/runs/name_fields.h"

#include "base/text/number.h"
#include "model/runs/stems.h"

enum { SMALLEST_ID = 301, CONTAINER_ID_LENGTH = 12 };

static const struct {
	const char *word;
	enum field_role role;
} labels[] = {
	{"report", FIELD_REPEAT},
	{"run", FIELD_REPEAT},
	{"rep", FIELD_REPEAT},
	{"repeat", FIELD_REPEAT},
	{"repetition", FIELD_REPEAT},
	{"trial", FIELD_REPEAT},
	{"try", FIELD_REPEAT},
	{"attempt", FIELD_REPEAT},
	{"rank", FIELD_RANK},
	{"procid", FIELD_RANK},
	{"localrank", FIELD_RANK},
	{"pid", FIELD_PROCESS},
	{"r", FIELD_SHORT},
	{"gpu", FIELD_MAYBE_RANK},
	{"device", FIELD_MAYBE_RANK},
	{"worker", FIELD_MAYBE_RANK},
	{"proc", FIELD_MAYBE_RANK},
	{"process", FIELD_MAYBE_RANK},
	{"localid", FIELD_MAYBE_RANK},
	{"node", FIELD_NODE},
	{"nid", FIELD_NODE},
	{"host", FIELD_NODE},
};

static bool is_listed(struct span word, const char *const *list)
{
	for (; *list; list++)
		if (span_is_caseless(word, *list))
			return true;
	return false;
}

static enum field_role role_after(struct span word)
{
	for (size_t i = 0; i < ARRAY_LEN(labels); i++)
		if (span_is_caseless(word, labels[i].word))
			return labels[i].role;
	return FIELD_PLAIN;
}

static bool is_counter(enum field_role role)
{
	return role == FIELD_REPEAT || role == FIELD_RANK || role == FIELD_PROCESS;
}

static bool is_not_alnum(char c)
{
	return !is_alnum(c);
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

/* "nodeA" and "node-a" are numbered with a letter. */
static bool read_lettered_node(struct span rest, struct name_field *field)
{
	if (!span_skip(&rest, "node") && !span_skip(&rest, "host"))
		return false;

	bool joined = is_joint(span_first(rest));
	struct span after = span_after(rest, joined);
	struct span letter = span_take_while(&after, is_alnum);
	if (letter.len != 1 || !(joined ? is_letter(*letter.data) : is_upper(*letter.data)))
		return false;

	*field = (struct name_field){
		.role = FIELD_NODE, .value = letter, .masked = span_between(rest.data, span_end(letter))};
	return true;
}

/* Whether the text starts with a word that counts something, and its number. */
static bool read_labelled(struct span rest, struct name_field *field)
{
	if (read_lettered_node(rest, field))
		return true;

	field->role = role_after(span_take_while(&rest, is_letter));
	struct span after = span_after(rest, is_one_of(span_first(rest), "_.-= "));
	field->value = span_take_while(&after, is_digit);
	field->masked = span_between(rest.data, span_end(field->value));

	/* "run128x128" and "run2d" hold sizes. */
	return field->role != FIELD_PLAIN && field->value.len && !is_letter(span_first(after));
}

static void add_plain(struct name_fields *fields, struct span word)
{
	struct span rest = word;
	span_take_while(&rest, is_letter);
	if (rest.len)
		vec_add(fields, (struct name_field){.role = FIELD_PLAIN, .value = word, .masked = word});
}

/* Reads one word of letters and digits, and a number after it if that belongs to it. */
static void read_word(struct name_fields *fields, struct span *rest)
{
	const char *start = rest->data;
	struct name_field field;

	while (is_alnum(span_first(*rest))) {
		/* "size64run2" is a repeat, but "c0r3" is just a host. */
		if (read_labelled(*rest, &field) && (rest->data == start || is_counter(field.role))) {
			add_plain(fields, span_between(start, rest->data));
			vec_add(fields, field);
			*rest = span_between(span_end(field.masked), span_end(*rest));
			return;
		}
		span_take_while(rest, is_letter);
		span_take_while(rest, is_digit);
	}

	add_plain(fields, span_between(start, rest->data));
}

void name_fields_find(struct name_fields *fields, struct span path)
{
	while (span_take_while(&path, is_not_alnum), path.len)
		read_word(fields, &path);
}

void mask_counters(struct text *out, struct span text)
{
	struct name_fields fields = {0};
	name_fields_find(&fields, text);

	const char *done = text.data;
	vec_each(field, &fields) {
		if (!is_counter(field->role))
			continue;
		text_add_span(out, span_between(done, field->masked.data));
		text_add_char(out, NUMBER_MASK);
		done = span_end(field->masked);
	}

	text_add_span(out, span_between(done, span_end(text)));
	vec_free(&fields);
}

static void add_component(struct text *out, struct span component)
{
	struct text kept = {0};
	for (size_t i = 0; i < component.len; i++) {
		if (component.data[i] != NUMBER_MASK) {
			text_add_char(&kept, component.data[i]);
			continue;
		}
		while (is_letter(span_last(text_span(&kept))))
			text_truncate(&kept, kept.len - 1);
		if (is_joint(span_last(text_span(&kept))))
			text_truncate(&kept, kept.len - 1);
	}

	struct span name = text_span(&kept);
	span_take_while(&name, is_joint);
	if (name.len) {
		text_separate(out, "/");
		text_add_span(out, name);
	}
	text_free(&kept);
}

void add_unmasked(struct text *out, struct span masked)
{
	while (masked.len)
		add_component(out, span_take_until(&masked, "/"));
}

bool is_round_number(struct span digits)
{
	int64_t number;
	if (span_first(digits) == '0' || !number_parse_int(digits, &number))
		return false;

	bool power_of_two = (number & (number - 1)) == 0;
	return power_of_two || number % 32 == 0 || number % (number < SMALLEST_ID ? 10 : 50) == 0;
}

bool has_id_number(struct span text)
{
	while (span_take_while(&text, is_not_digit), text.len) {
		struct span digits = span_take_while(&text, is_digit);
		int64_t number;
		bool large = !number_parse_int(digits, &number) || number >= SMALLEST_ID;
		bool padded = digits.len > 1 && *digits.data == '0';
		if (padded || (large && !is_round_number(digits)))
			return true;
	}
	return false;
}

bool is_version_word(struct span word)
{
	static const char *const words[] = {"v",    "ver",  "version", "opt",     "step", "stage",
	                                    "exp",  "case", "kernel",  "variant", "part", "task",
	                                    "test", "gfx",  "sm",      "rocm",    NULL};
	return is_listed(word, words);
}

static bool is_hex_digit(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'f');
}

static bool is_host_character(char c)
{
	return is_alnum(c) || c == '-' || c == '.';
}

static bool consists_of(struct span text, bool (*belongs)(char c))
{
	return span_take_while(&text, belongs).len && !text.len;
}

bool is_host_name(struct span name)
{
	static const char *const words[] = {"cn", "compute", "dgx", "gpu", "ip", "login", NULL};

	if (name.len == CONTAINER_ID_LENGTH && consists_of(name, is_hex_digit))
		return !span_all_digits(name);
	if (!consists_of(name, is_host_character) || !is_letter(span_first(name)))
		return false;

	struct name_field field;
	struct span rest = name, word = span_take_while(&rest, is_letter);
	if (read_lettered_node(name, &field) || role_after(word) == FIELD_NODE)
		return true;
	if (is_listed(word, words) && is_joint(span_first(rest)))
		return true;

	return !is_version_word(word) && has_id_number(rest);
}

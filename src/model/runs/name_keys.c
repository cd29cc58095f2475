#include "model/runs/name_keys.h"

#include "base/idmap.h"
#include "base/os/path.h"
#include "base/text/number.h"
#include "model/runs/name_fields.h"
#include "model/runs/stems.h"

enum { EPOCH_DIGITS = 10 };

/* What a difference in one field means. */
enum meaning {
	SEPARATES,  /* another experiment */
	COUNTS,     /* another repeat or process */
	RANKS,      /* another rank */
	INCIDENTAL, /* a host, job or time, unless it takes this field to tell two jobs apart */
};

struct member {
	struct name_key *key;
	char *path; /* the folder, a slash and the stem */
	struct name_fields fields;
	size_t set;      /* within its family */
	size_t identity; /* equal for members with the same repeat and rank numbers */
};

struct family {
	VEC(struct member) members;
	enum meaning *meanings; /* of each field */
	size_t field_count;
	struct strpool values;
};

/* rocprofv3 writes DIR/HOST/PID_*, but people also move such files into folders of their own. */
struct host_folders {
	struct strpool parents;
	VEC(const char *) only_child; /* of each parent; NULL if it has several */
};

static bool is_named_by_process(const struct name_key *key)
{
	return key->tool == TOOL_ROCPROF && *key->folder && *key->stem &&
	       leading_process_id(span_of(key->stem)).len == strlen(key->stem);
}

static void find_only_children(struct host_folders *hosts, const struct name_key *keys,
                               size_t count)
{
	for (const struct name_key *key = keys; key < keys + count; key++) {
		if (!is_named_by_process(key))
			continue;

		size_t parent = strpool_add(&hosts->parents, path_folder(key->folder));
		if (parent == hosts->only_child.count)
			vec_add(&hosts->only_child, key->folder);
		else if (!same_string(hosts->only_child.items[parent], key->folder))
			hosts->only_child.items[parent] = NULL;
	}
}

static bool is_in_host_folder(const struct host_folders *hosts, const struct name_key *key)
{
	if (!is_named_by_process(key))
		return false;

	struct span parent = path_folder(key->folder);
	return is_host_name(span_of(path_base(key->folder))) ||
	       (parent.len && hosts->only_child.items[strpool_find(&hosts->parents, parent)]);
}

static char *path_of(const struct host_folders *hosts, const struct name_key *key)
{
	if (!is_in_host_folder(hosts, key))
		return xasprintf("%s/%s", key->folder, key->stem);

	struct span parent = span_between(key->folder, path_base(key->folder));
	return xasprintf("%.*s%c/%s", SPAN_ARG(parent), NUMBER_MASK, key->stem);
}

/* With `masked` NULL, every field is masked. */
static void add_masked(struct text *out, const struct member *member, const bool *masked)
{
	const char *done = member->path;
	for (size_t i = 0; i < member->fields.count; i++) {
		const struct name_field *field = &member->fields.items[i];
		if (masked && !masked[i])
			continue;

		text_add_span(out, span_between(done, field->masked.data));
		text_add_char(out, NUMBER_MASK);
		done = span_end(field->masked);
	}
	text_add(out, done);
}

static struct span value_of(const struct member *member, size_t field)
{
	return member->fields.items[field].value;
}

static size_t value_id(struct family *family, const struct member *member, size_t field)
{
	return strpool_add(&family->values, value_of(member, field));
}

static size_t count_values(struct family *family, size_t field)
{
	struct idmap values = {0};
	vec_each(member, &family->members)
		idmap_add(&values, KEY(value_id(family, member, field), 0, 0));

	size_t count = values.keys.count;
	idmap_free(&values);
	return count;
}

static bool any_value(const struct family *family, size_t field, bool (*holds)(struct span value))
{
	vec_each(member, &family->members)
		if (holds(value_of(member, field)))
			return true;
	return false;
}

static bool is_not_round(struct span value)
{
	return !is_round_number(value);
}

static bool is_zero(struct span value)
{
	int64_t number;
	return number_parse_int(value, &number) && number == 0;
}

static bool is_one(struct span value)
{
	return span_is(value, "1");
}

/* Ranks and GPUs are numbered from 0, but repeats and counts of GPUs from 1. */
static bool starts_at_one(const struct family *family, size_t field)
{
	return any_value(family, field, is_one) && !any_value(family, field, is_zero);
}

static bool is_above_two(struct span value)
{
	return !span_is(value, "1") && !span_is(value, "2");
}

static bool could_be_process_id(struct span value)
{
	return span_first(value) != '0' && leading_process_id(value).len && has_id_number(value);
}

static bool is_epoch(struct span value)
{
	return value.len >= EPOCH_DIGITS && span_all_digits(value);
}

/* rocprof always leads a name with the process id, and PyTorch ends one with the time. */
static bool is_profilers_own(const struct family *family, size_t field)
{
	const struct member *first = family->members.items;
	struct span value = value_of(first, field), stem = span_of(path_base(first->path));

	if (first->key->tool == TOOL_PYTORCH && span_end(value) == span_end(stem) && is_epoch(value))
		return true;
	if (value.data != stem.data)
		return false;

	vec_each(member, &family->members)
		if (!leading_process_id(span_of(path_base(member->path))).len)
			return false;
	return first->key->tool == TOOL_ROCPROF || any_value(family, field, could_be_process_id);
}

static enum field_role role_of(const struct family *family, size_t field)
{
	return family->members.items[0].fields.items[field].role;
}

static enum meaning own_meaning(struct family *family, size_t field)
{
	enum field_role role = role_of(family, field);

	switch (role) {
	case FIELD_REPEAT:
	case FIELD_PROCESS:
		return COUNTS;
	case FIELD_RANK:
		return RANKS;
	case FIELD_MAYBE_RANK:
	case FIELD_SHORT:
		if (count_values(family, field) == 1 || !any_value(family, field, is_not_round))
			return SEPARATES;
		if (starts_at_one(family, field))
			return role == FIELD_SHORT ? COUNTS : SEPARATES;
		return any_value(family, field, could_be_process_id) ? COUNTS : RANKS;
	case FIELD_NODE:
		return count_values(family, field) > 1 && any_value(family, field, is_not_round)
		           ? RANKS
		           : SEPARATES;
	case FIELD_PLAIN:
		break;
	}
	return is_profilers_own(family, field) ? COUNTS : SEPARATES;
}

/* Beside a rank, the other numbers of a name mostly say where and when that rank ran. */
static void judge_fields(struct family *family)
{
	bool surely_ranked = true, probably_ranked = false;
	vec_each(member, &family->members)
		surely_ranked &= member->key->has_rank;

	for (size_t i = 0; i < family->field_count; i++) {
		family->meanings[i] = own_meaning(family, i);
		surely_ranked |= role_of(family, i) == FIELD_RANK;
		probably_ranked |= family->meanings[i] == RANKS;
	}

	for (size_t i = 0; (surely_ranked || probably_ranked) && i < family->field_count; i++) {
		if (family->meanings[i] != SEPARATES)
			continue;

		if (role_of(family, i) == FIELD_NODE && !any_value(family, i, is_above_two))
			family->meanings[i] = COUNTS;
		else if (surely_ranked || any_value(family, i, has_id_number))
			family->meanings[i] = INCIDENTAL;
	}
}

static void split_by(struct family *family, size_t field)
{
	struct idmap sets = {0};
	vec_each(member, &family->members)
		member->set = idmap_add(&sets, KEY(member->set, value_id(family, member, field), 0));
	idmap_free(&sets);
}

/* Returns how many different identities there are. */
static size_t identify_members(struct family *family)
{
	struct idmap ids = {0};
	vec_each(member, &family->members)
		member->identity =
			idmap_add(&ids, KEY(member->key->has_rank, member->key->rank, member->key->place));

	for (size_t i = 0; i < family->field_count; i++) {
		if (family->meanings[i] != COUNTS && family->meanings[i] != RANKS)
			continue;

		idmap_clear(&ids);
		vec_each(member, &family->members)
			member->identity =
				idmap_add(&ids, KEY(member->identity, value_id(family, member, i), 0));
	}

	size_t count = ids.keys.count;
	idmap_free(&ids);
	return count;
}

/* How many members could be told apart, if the sets were also split by a field (or NOT_FOUND). */
static size_t count_distinct(struct family *family, size_t field)
{
	struct idmap ids = {0};
	vec_each(member, &family->members) {
		size_t value = field == NOT_FOUND ? 0 : value_id(family, member, field);
		idmap_add(&ids, KEY(member->set, member->identity, value));
	}

	size_t count = ids.keys.count;
	idmap_free(&ids);
	return count;
}

struct candidate_field {
	size_t field, values;
};

static int compare_fewest_values(const void *a, const void *b)
{
	const struct candidate_field *x = a, *y = b;
	return x->values != y->values ? COMPARE(x->values, y->values) : COMPARE(x->field, y->field);
}

/* A job has each rank once. Where ranks repeat, the coarsest field that parts them names the job.
 */
static void part_jobs(struct family *family)
{
	bool several_ranks = identify_members(family) > 1;

	VEC(struct candidate_field) candidates = {0};
	for (size_t i = 0; i < family->field_count; i++) {
		if (family->meanings[i] != INCIDENTAL)
			continue;

		/* A process id or time would give each rank a set. */
		size_t values = count_values(family, i);
		if (!several_ranks || values < family->members.count)
			vec_add(&candidates, (struct candidate_field){.field = i, .values = values});
	}
	vec_sort(&candidates, compare_fewest_values);

	vec_each(candidate, &candidates)
		if (count_distinct(family, candidate->field) > count_distinct(family, NOT_FOUND))
			split_by(family, candidate->field);
	vec_free(&candidates);
}

/* One row of flags for each set, which the caller frees. */
static bool *find_masked_fields(struct family *family)
{
	size_t width = family->field_count;
	bool *masked = xcalloc(family->members.count * width, sizeof *masked);
	VEC(const struct member *) founders = {0};

	vec_each(member, &family->members) {
		if (member->set == founders.count)
			vec_add(&founders, member);

		const struct member *founder = founders.items[member->set];
		for (size_t i = 0; i < width; i++)
			masked[member->set * width + i] |=
				family->meanings[i] == COUNTS || family->meanings[i] == RANKS ||
				!span_equal(value_of(member, i), value_of(founder, i));
	}

	vec_free(&founders);
	return masked;
}

static bool is_ranked(const struct family *family)
{
	for (size_t i = 0; i < family->field_count; i++) {
		enum field_role role = role_of(family, i);
		bool counts_processes = family->meanings[i] == COUNTS && role != FIELD_REPEAT &&
		                        role != FIELD_SHORT && role != FIELD_PLAIN;
		if (family->meanings[i] == RANKS || counts_processes)
			return true;
	}
	return false;
}

static void write_keys(struct family *family, struct strpool *strings)
{
	bool *masked = find_masked_fields(family);
	struct text path = {0};

	vec_each(member, &family->members) {
		text_truncate(&path, 0);
		add_masked(&path, member, &masked[member->set * family->field_count]);

		const char *stem = path_base(text_str(&path));
		member->key->masked_folder =
			strpool_intern(strings, span_between(text_str(&path), stem - 1));
		member->key->masked_stem = strpool_intern(strings, span_of(stem));
		member->key->ranked = is_ranked(family);
	}

	text_free(&path);
	free(masked);
}

static void judge_family(struct family *family, struct strpool *strings)
{
	family->field_count = family->members.items[0].fields.count;
	family->meanings = xcalloc(family->field_count, sizeof *family->meanings);
	judge_fields(family);

	for (size_t i = 0; i < family->field_count; i++)
		if (family->meanings[i] == SEPARATES)
			split_by(family, i);
	part_jobs(family);
	write_keys(family, strings);
}

static void family_free(struct family *family)
{
	vec_each(member, &family->members) {
		vec_free(&member->fields);
		free(member->path);
	}
	vec_free(&family->members);
	strpool_free(&family->values);
	free(family->meanings);
}

void name_keys_make(struct name_key *keys, size_t count, struct strpool *strings)
{
	struct host_folders hosts = {0};
	find_only_children(&hosts, keys, count);

	struct strpool patterns = {0};
	struct text pattern = {0};
	VEC(struct family) families = {0};
	for (struct name_key *key = keys; key < keys + count; key++) {
		struct member member = {.key = key, .path = path_of(&hosts, key)};
		name_fields_find(&member.fields, span_of(member.path));

		text_truncate(&pattern, 0);
		text_addf(&pattern, "%d %zu ", key->tool, member.fields.count);
		add_masked(&pattern, &member, NULL);
		size_t id = strpool_add(&patterns, text_span(&pattern));
		if (id == families.count)
			vec_add(&families, (struct family){0});
		vec_add(&families.items[id].members, member);
	}

	vec_each(family, &families) {
		judge_family(family, strings);
		family_free(family);
	}

	vec_free(&families);
	text_free(&pattern);
	strpool_free(&patterns);
	vec_free(&hosts.only_child);
	strpool_free(&hosts.parents);
}

static bool is_separator(char c)
{
	return is_joint(c) || is_one_of(c, " ():");
}

static bool is_not_separator(char c)
{
	return !is_separator(c);
}

/* Returns how many numbers it left out, and the last of them. */
static size_t drop_bare_numbers(struct text *out, struct span stem, struct span *last)
{
	size_t start = out->len, dropped = 0;
	struct span kept = span_of("");

	while (span_take_while(&stem, is_separator), stem.len) {
		struct span word = span_take_while(&stem, is_not_separator);
		if (span_all_digits(word) && !is_version_word(kept)) {
			*last = word;
			dropped++;
			continue;
		}

		text_add(out, out->len > start ? "_" : "");
		text_add_span(out, word);
		kept = word;
	}

	/* The last word may have its number glued on. */
	struct span number = kept, letters = span_take_while(&number, is_letter);
	if (letters.len && number.len && span_all_digits(number) && !is_version_word(letters)) {
		text_truncate(out, out->len - number.len);
		if (!dropped++)
			*last = number;
	}
	return dropped;
}

void add_without_bare_numbers(struct text *out, struct span stem)
{
	struct span last;
	drop_bare_numbers(out, stem, &last);
}

bool stems_are_sweep(const char *const *stems, size_t count)
{
	struct text ignored = {0};
	bool all_round = true, any_large = false;
	size_t first_count = 0;

	for (size_t i = 0; all_round && i < count; i++) {
		struct span last = span_of("");
		text_truncate(&ignored, 0);
		size_t numbers = drop_bare_numbers(&ignored, span_of(stems[i]), &last);
		if (i == 0)
			first_count = numbers;

		all_round = numbers == first_count && is_round_number(last);
		any_large |= is_above_two(last);
	}

	text_free(&ignored);
	return all_round && any_large;
}

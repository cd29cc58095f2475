#include "jobs/bench/options.h"

#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text/fuzzy.h"
#include "base/text/number.h"

enum { COUNT_LIMIT = 1000 * 1000 * 1000 };

struct value {
	const char *text;
	const char *folder;
};

static bool store_text(void *field, struct value value, struct error *err)
{
	if (!*value.text)
		return fail(err, "needs a value");
	string_replace(field, value.text);
	return true;
}

static char *located(struct value value)
{
	char *expanded = path_expand_home(value.text);
	char *path = path_join(value.folder, expanded);
	free(expanded);
	return path;
}

static bool store_path(void *field, struct value value, struct error *err)
{
	char *path = located(value);
	bool stored = store_text(field, (struct value){.text = *value.text ? path : ""}, err);
	free(path);
	return stored;
}

static bool store_tool(void *field, struct value value, struct error *err)
{
	return (strchr(value.text, '/') ? store_path : store_text)(field, value, err);
}

/* What is no path here may be one on the compute node, or mean something to the program. */
static bool store_data(void *field, struct value value, struct error *err)
{
	char *path = located(value);
	bool exists = path_exists(path);
	free(path);
	return (exists ? store_path : store_text)(field, value, err);
}

static bool store_count(void *field, struct value value, struct error *err)
{
	int64_t *count = field;
	if (!number_parse_int(span_of(value.text), count) || *count < 1 || *count > COUNT_LIMIT)
		return fail(err, "needs a whole number from 1 to %d, not '%s'", COUNT_LIMIT, value.text);
	return true;
}

static bool add_words(void *field, struct value value, struct error *err)
{
	return command_split(field, value.text, err);
}

static bool store_words(void *field, struct value value, struct error *err)
{
	strings_free(field);
	return add_words(field, value, err);
}

static bool add_define(void *field, struct value value, struct error *err)
{
	if (*value.text == '=' || !strchr(value.text, '='))
		return fail(err, "needs VAR=VALUE, not '%s'", value.text);
	strings_add(field, value.text);
	return true;
}

static bool is_architecture_character(char c)
{
	return is_word(c) || c == '-';
}

static bool store_architectures(void *field, struct value value, struct error *err)
{
	struct strings names = {0};
	strings_split(&names, value.text, ", ");
	strings_free(field);

	bool valid = names.count > 0;
	vec_each(name, &names) {
		struct span rest = span_of(*name);
		span_take_while(&rest, is_architecture_character);
		valid &= !rest.len;
		if (!strings_contain(field, *name))
			strings_add(field, *name);
	}

	strings_free(&names);
	return valid || fail(err, "needs architectures such as 80,90, not '%s'", value.text);
}

#define FIELD(member) offsetof(struct bench_options, member)

static const struct key {
	const char *name;
	size_t field;
	bool (*store)(void *field, struct value value, struct error *err);
	bool may_vary;
} keys[] = {
	{.name = "commits", .field = FIELD(commits), .store = store_text},
	{.name = "cc", .field = FIELD(architectures), .store = store_architectures},
	{.name = "history", .field = FIELD(history), .store = store_path},
	{.name = "work-dir", .field = FIELD(work_folder), .store = store_path},
	{.name = "ncu", .field = FIELD(ncu), .store = store_tool},
	{.name = "wrapper", .field = FIELD(wrapper), .store = store_words},
	{.name = "data", .field = FIELD(data), .store = store_data},
	{.name = "build-jobs", .field = FIELD(build_jobs), .store = store_count},
	{.name = "sms", .field = FIELD(sms), .store = store_count},
	{.name = "threads-per-sm", .field = FIELD(threads_per_sm), .store = store_count},
	{.name = "target", .field = FIELD(target), .store = store_text, .may_vary = true},
	{.name = "define", .field = FIELD(defines), .store = add_define, .may_vary = true},
	{.name = "ncu-args", .field = FIELD(ncu_arguments), .store = add_words, .may_vary = true},
	{.name = "program", .field = FIELD(program), .store = store_words, .may_vary = true},
	{.name = "args", .field = FIELD(arguments), .store = add_words, .may_vary = true},
	{.name = "marker", .field = FIELD(marker), .store = store_text, .may_vary = true},
	{.name = "events", .field = FIELD(events), .store = store_count, .may_vary = true},
};

static const struct key *key_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_LEN(keys); i++)
		if (strcmp(keys[i].name, name) == 0)
			return &keys[i];
	return NULL;
}

bool bench_option_exists(const char *name)
{
	return key_named(name) != NULL;
}

bool bench_option_may_vary(const char *name)
{
	const struct key *key = key_named(name);
	return key && key->may_vary;
}

bool bench_options_set(struct bench_options *options, const char *name, const char *value,
                       const char *folder, struct error *err)
{
	const struct key *key = key_named(name);
	if (!key) {
		struct strings names = {0};
		for (size_t i = 0; i < ARRAY_LEN(keys); i++)
			strings_add(&names, keys[i].name);
		return fail_unknown(err, "option", name, &names);
	}

	struct value given = {.text = value, .folder = folder};
	return key->store((char *)options + key->field, given, err) ||
	       fail(err, "%s %s", name, err->message);
}

void bench_options_free(struct bench_options *options)
{
	free(options->commits);
	strings_free(&options->architectures);
	free(options->history);
	free(options->work_folder);
	free(options->ncu);
	strings_free(&options->wrapper);
	free(options->data);
	free(options->target);
	strings_free(&options->defines);
	strings_free(&options->ncu_arguments);
	strings_free(&options->program);
	strings_free(&options->arguments);
	free(options->marker);
	*options = (struct bench_options){0};
}

#include "names/categories.h"

#include "base/embedded.h"
#include "base/idmap.h"
#include "base/os/path.h"
#include "base/strpool.h"
#include "base/text/config_lines.h"
#include "base/text/regex.h"
#include "names/signature.h"

extern const struct embedded_file builtin_categories[];

struct category {
	const char *name;
	struct regex *pattern;
};

struct categories {
	VEC(struct category) list;
	size_t users_count; /* the user's own come first */
	struct strpool names;
	struct matcher *matcher;
	struct idmap judged;
	VEC(const char *) verdicts;
};

static bool parse_line(struct categories *categories, struct span line, struct error *err)
{
	struct span name = span_take_word(&line);
	line = span_trim(line);
	if (span_is(name, "version"))
		return span_is(line, "1") || fail(err, "this profsift reads only version 1");
	if (!line.len)
		return fail(err, "a category needs a name and then a pattern");
	char *pattern = span_dup(line);
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	free(pattern);
	if (regex)
		vec_add(
			&categories->list,
			(struct category){.name = strpool_intern(&categories->names, name), .pattern = regex});
	return regex;
}

static bool parse_file(struct categories *categories, const char *path, struct span content,
                       struct error *err)
{
	struct config_lines lines = {.rest = content};
	for (struct span line; config_lines_next(&lines, &line);)
		if (!parse_line(categories, line, err))
			return fail(err, "%s:%zu: %s", path, lines.number, err->message);
	return true;
}

struct categories *categories_load(const char *user_file, struct error *err)
{
	struct categories *categories = xcalloc(1, sizeof *categories);
	struct text content = {0};
	categories->matcher = matcher_new();
	bool loaded = !user_file || !path_exists(user_file) ||
	              (path_read(user_file, &content, err) &&
	               parse_file(categories, user_file, text_span(&content), err));
	text_free(&content);
	categories->users_count = categories->list.count;
	if (loaded &&
	    parse_file(categories, builtin_categories->name, span_of(builtin_categories->text), err))
		return categories;
	categories_free(categories);
	return NULL;
}

struct categories *categories_load_user(struct error *err)
{
	char *own = path_user_config("categories");
	struct categories *categories = categories_load(own, err);
	free(own);
	return categories;
}

void categories_free(struct categories *categories)
{
	if (!categories)
		return;
	vec_each(category, &categories->list)
		regex_free(category->pattern);
	vec_free(&categories->list);
	vec_free(&categories->verdicts);
	strpool_free(&categories->names);
	idmap_free(&categories->judged);
	matcher_free(categories->matcher);
	free(categories);
}

static const char *first_match(struct categories *categories, size_t count, struct span text)
{
	for (size_t i = 0; i < count; i++)
		if (matcher_run(categories->matcher, categories->list.items[i].pattern, text) == MATCH_YES)
			return categories->list.items[i].name;
	return NULL;
}

/* The function's own name says more than its template arguments, and its parameters say nothing. */
static const char *judge(struct categories *categories, struct span name)
{
	struct signature signature = signature_parse(name);
	const char *category = first_match(categories, categories->users_count, name);
	if (!category)
		category = first_match(categories, categories->list.count, signature.base);
	if (!category)
		category = first_match(categories, categories->list.count,
		                       span_between(name.data, signature.parameters.data));
	return category ? category : strpool_intern(&categories->names, span_of("other"));
}

const char *category_of(struct categories *categories, const struct name *kernel)
{
	size_t id = idmap_add(&categories->judged, KEY(kernel, 0, 0));
	if (id == categories->verdicts.count)
		vec_add(&categories->verdicts, judge(categories, span_of(kernel->text)));
	return categories->verdicts.items[id];
}

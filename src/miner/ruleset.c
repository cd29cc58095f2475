#include "miner/ruleset.h"

#include "base/embedded.h"
#include "base/os/path.h"

#define MATCH_RULES "(?#the match rules)(*FAIL)"

extern const struct embedded_file builtin_rules[];

static bool adopt(struct ruleset *rules, struct rule_file *file)
{
	if (!file)
		return false;
	vec_each(other, rules) {
		if (strcmp((*other)->name, file->name) == 0) {
			rule_file_free(*other);
			*other = file;
			return true;
		}
	}
	vec_add(rules, file);
	return true;
}

static bool is_editors_leftover(struct span name)
{
	return is_one_of(span_first(name), ".#") || span_ends(name, "~") || span_ends(name, ".bak") ||
	       span_ends(name, ".md");
}

static bool load_user_folder(struct ruleset *rules, struct error *err)
{
	char *folder = ruleset_user_folder();
	if (!folder)
		return true;

	struct strings names = {0};
	bool loaded = true;
	path_list(folder, &names);
	vec_each(name, &names) {
		char *path = path_join(folder, *name);
		if (loaded && !is_editors_leftover(span_of(*name)) && !path_is_folder(path))
			loaded = adopt(rules, rule_file_read(path, err));
		free(path);
	}
	strings_free(&names);
	free(folder);
	return loaded;
}

bool ruleset_load(struct ruleset *rules, const struct strings *paths, struct error *err)
{
	bool loaded = true;
	for (const struct embedded_file *file = builtin_rules; loaded && file->name; file++)
		loaded = adopt(rules, rule_file_parse(NULL, file->name, span_of(file->text), err));
	loaded = loaded && load_user_folder(rules, err);
	vec_each(path, paths)
		loaded = loaded && adopt(rules, rule_file_read(*path, err));
	return loaded;
}

void ruleset_free(struct ruleset *rules)
{
	vec_each(file, rules)
		rule_file_free(*file);
	vec_free(rules);
}

const struct rule_file *ruleset_find(const struct ruleset *rules, const char *name)
{
	vec_each(file, rules)
		if (strcmp((*file)->name, name) == 0)
			return *file;
	return NULL;
}

static const struct regex *match_rule_at(const struct ruleset *rules, size_t index)
{
	vec_each(file, rules)
		vec_each(rule, &(*file)->rules)
			if (rule->role == ROLE_MATCH && index-- == 0)
				return rule->regex;
	return NULL;
}

const char *ruleset_pattern(const struct ruleset *rules)
{
	return match_rule_at(rules, 0) ? MATCH_RULES : NULL;
}

const struct regex *ruleset_expand(const struct ruleset *rules, const struct regex *pattern,
                                   size_t index)
{
	if (pattern && strcmp(regex_pattern(pattern), MATCH_RULES) == 0)
		return match_rule_at(rules, index);
	return index == 0 ? pattern : NULL;
}

bool ruleset_is_customised(const struct ruleset *rules)
{
	vec_each(file, rules)
		if ((*file)->path)
			return true;
	return false;
}

char *ruleset_user_folder(void)
{
	return path_user_config("rules");
}

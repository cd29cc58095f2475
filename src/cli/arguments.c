#include "cli/arguments.h"

#include "base/text/fuzzy.h"

enum { HELP_COLUMN = 29 };

/* A name without dashes, or a letter. */
static const struct option_spec *find_option(const struct command *command, struct span name,
                                             char letter)
{
	for (const struct option_group *const *group = command->groups; *group; group++)
		for (const struct option_spec *option = (*group)->options; option->name; option++)
			if (letter ? option->letter == letter : span_is(name, option->name))
				return option;
	return NULL;
}

static bool fail_option(const struct command *command, const char *argument, struct error *err)
{
	struct strings names = {0};
	strings_add(&names, "--help");
	for (const struct option_group *const *group = command->groups; *group; group++)
		for (const struct option_spec *option = (*group)->options; option->name; option++)
			strings_addf(&names, "--%s", option->name);
	char *typed = span_dup(span_at(argument, strcspn(argument, "=")));
	fail_unknown(err, "option", typed, &names);
	free(typed);
	return false;
}

/* Returns how many arguments it took, or 0. */
static int parse_option(struct invocation *invocation, const char *argument, const char *next,
                        struct error *err)
{
	bool is_long = argument[1] == '-';
	const char *equals = strchr(argument, '=');
	const char *attached = is_long       ? (equals ? equals + 1 : NULL)
	                       : argument[2] ? argument + 2
	                                     : NULL;
	const struct option_spec *option =
		find_option(invocation->command, span_at(argument + 2, strcspn(argument + 2, "=")),
	                (char)(is_long ? 0 : argument[1]));
	if (!option)
		return fail_option(invocation->command, argument, err);
	if (!option->argument && attached)
		return fail(err, "--%s takes no value", option->name);
	const char *value = !option->argument ? "" : attached ? attached : next;
	if (!value)
		return fail(err, "--%s needs %s", option->name, option->argument);
	vec_add(&invocation->given, (struct given_option){.name = option->name, .value = value});
	if (option->apply && !option->apply(invocation, value, err))
		return 0;
	return option->argument && !attached ? 2 : 1;
}

bool parse_arguments(struct invocation *invocation, int count, char **arguments, bool *wants_help,
                     struct error *err)
{
	invocation->operands_before_dashes = NOT_FOUND;
	for (int i = 0, taken = 1; i < count; i += taken) {
		const char *argument = arguments[i];
		taken = 1;
		if (invocation->operands_before_dashes != NOT_FOUND || argument[0] != '-' || !argument[1])
			strings_add(&invocation->operands, argument);
		else if (strcmp(argument, "--") == 0)
			invocation->operands_before_dashes = invocation->operands.count;
		else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
			return *wants_help = true;
		else if (!(taken = parse_option(invocation, argument,
		                                i + 1 < count ? arguments[i + 1] : NULL, err)))
			return false;
	}
	if (invocation->output && !invocation->format_given)
		invocation->format = format_of_path(invocation->output, FORMAT_CSV);
	return true;
}

void invocation_free(struct invocation *invocation)
{
	strings_free(&invocation->operands);
	vec_free(&invocation->given);
	settings_free(&invocation->settings);
	query_free(&invocation->query);
}

const char *invocation_value(const struct invocation *invocation, const char *name)
{
	const char *value = NULL;
	vec_each(given, &invocation->given)
		value = strcmp(given->name, name) == 0 ? given->value : value;
	return value;
}

void invocation_values(const struct invocation *invocation, const char *name,
                       struct strings *values)
{
	vec_each(given, &invocation->given)
		if (strcmp(given->name, name) == 0)
			strings_add(values, given->value);
}

void describe_options(const struct command *command, struct text *out)
{
	const char *title = NULL;
	for (const struct option_group *const *group = command->groups; *group; group++) {
		if (!same_string(title, (*group)->title))
			text_addf(out, "\n%s:\n", (*group)->title);
		title = (*group)->title;
		for (const struct option_spec *option = (*group)->options; option->name; option++) {
			size_t start = out->len;
			text_add(out, "  ");
			if (option->letter)
				text_addf(out, "-%c, ", option->letter);
			text_addf(out, "--%s%s%s", option->name, option->argument ? " " : "",
			          option->argument ? option->argument : "");
			text_repeat(out, " ", MAX(HELP_COLUMN - (int)(out->len - start), 2));
			text_addf(out, "%s\n", option->help);
		}
	}
}

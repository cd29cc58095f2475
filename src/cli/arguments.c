#include "cli/arguments.h"

#include "base/text/fuzzy.h"
#include "cli/flags.h"

enum { HELP_COLUMN = 29 };

static bool fail_option(const struct flags *flags, const char *argument, struct error *err)
{
	struct strings names = {0};
	strings_add(&names, "--help");
	vec_each(flag, flags)
		strings_addf(&names, "--%s", flag->spec.name);

	char *typed = span_dup(span_at(argument, strcspn(argument, "=")));
	fail_unknown(err, "option", typed, &names);
	free(typed);
	return false;
}

/* The value in "--name=value" or "-nvalue", or NULL. */
static const char *attached_value(const char *argument)
{
	const char *equals = strchr(argument, '=');
	if (argument[1] == '-')
		return equals ? equals + 1 : NULL;
	return argument[2] ? argument + 2 : NULL;
}

/* Returns how many arguments it took, or 0. */
static int parse_option(struct invocation *invocation, const struct flags *flags,
                        const char *argument, const char *next, struct error *err)
{
	const struct flag *flag = flags_find(flags, span_at(argument + 2, strcspn(argument + 2, "=")),
	                                     (char)(argument[1] == '-' ? 0 : argument[1]));
	const char *attached = attached_value(argument);
	if (!flag)
		return fail_option(flags, argument, err);

	if (!flag->spec.argument && attached)
		return fail(err, "--%s takes no value", flag->spec.name);
	if (!flag->spec.argument || attached)
		return flag_apply(flag, invocation, attached ? attached : "", err);

	if (!next)
		return fail(err, "--%s needs %s", flag->spec.name, flag->spec.argument);
	return flag_apply(flag, invocation, next, err) ? 2 : 0;
}

bool parse_arguments(struct invocation *invocation, int count, char **arguments, bool *wants_help,
                     struct error *err)
{
	struct flags flags = command_flags(invocation->command);
	int taken = 1;
	invocation->query.view = invocation->command->view;
	invocation->operands_before_dashes = NOT_FOUND;

	for (int i = 0; i < count && taken && !*wants_help; i += taken) {
		const char *argument = arguments[i], *next = i + 1 < count ? arguments[i + 1] : NULL;
		taken = 1;
		if (invocation->operands_before_dashes != NOT_FOUND || argument[0] != '-' || !argument[1])
			strings_add(&invocation->operands, argument);
		else if (strcmp(argument, "--") == 0)
			invocation->operands_before_dashes = invocation->operands.count;
		else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
			*wants_help = true;
		else
			taken = parse_option(invocation, &flags, argument, next, err);
	}

	if (invocation->output && !invocation->format_given)
		invocation->format = format_of_path(invocation->output, FORMAT_CSV);
	vec_free(&flags);
	return taken;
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

static void describe_flag(const struct flag *flag, struct text *out)
{
	const struct option_spec *spec = &flag->spec;
	size_t start = out->len;
	text_add(out, "  ");
	if (spec->letter)
		text_addf(out, "-%c, ", spec->letter);
	text_addf(out, "--%s", spec->name);
	if (spec->argument)
		text_addf(out, " %s", spec->argument);

	text_repeat(out, " ", MAX(HELP_COLUMN - (int)(out->len - start), 2));
	if (flag->view_name)
		text_addf(out, "%s: ", flag->view_name);
	text_addf(out, "%s\n", spec->help);
}

void describe_options(const struct command *command, struct text *out)
{
	struct flags flags = command_flags(command);
	struct strings headings = {0};
	vec_each(flag, &flags)
		if (!strings_contain(&headings, flag->heading))
			strings_add(&headings, flag->heading);

	vec_each(heading, &headings) {
		text_addf(out, "\n%s:\n", *heading);
		vec_each(flag, &flags)
			if (strcmp(flag->heading, *heading) == 0)
				describe_flag(flag, out);
	}

	strings_free(&headings);
	vec_free(&flags);
}

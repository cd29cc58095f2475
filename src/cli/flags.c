#include "cli/flags.h"

static void add_view_flag(struct flags *flags, const struct view *view,
                          const struct view_option *option)
{
	if (option->flags & OPTION_INTERNAL || flags_find(flags, span_of(option->name), 0))
		return;

	struct flag flag = {
		.spec = {.name = option->name, .argument = option->argument, .help = option->help},
		.heading = option->heading ? option->heading : "For one view",
		.of_view = option,
		.view_name = view && !option->heading ? view->name : NULL,
	};
	vec_add(flags, flag);
}

static void add_group(struct flags *flags, const struct option_group *group)
{
	for (const struct option_spec *spec = group->options; spec && spec->name; spec++)
		vec_add(flags, (struct flag){.spec = *spec, .heading = group->title});

	for (const struct view_option *const *option = group->listed; option && *option; option++)
		add_view_flag(flags, NULL, *option);

	for (const struct view *const *view = all_views; group->takes && *view; view++)
		for (const struct view_option *const *option = (*view)->options; option && *option;
		     option++)
			if (group->takes(*view, *option))
				add_view_flag(flags, *view, *option);
}

struct flags command_flags(const struct command *command)
{
	struct flags flags = {0};
	for (const struct option_group *const *group = command->groups; *group; group++)
		add_group(&flags, *group);
	return flags;
}

const struct flag *flags_find(const struct flags *flags, struct span name, char letter)
{
	vec_each(flag, flags)
		if (letter ? flag->spec.letter == letter : span_is(name, flag->spec.name))
			return flag;
	return NULL;
}

/* A name that holds a comma writes it as "\,". */
static void split_list(struct strings *names, const char *list)
{
	struct text name = {0};
	for (struct span rest = span_of(list); rest.len;) {
		struct span piece = span_take_until(&rest, ",");
		bool escaped = span_chop(&piece, "\\");
		text_addf(&name, "%.*s%s", SPAN_ARG(piece), escaped ? "," : "");
		if (!escaped && span_trim(text_span(&name)).len)
			vec_add(names, span_dup(span_trim(text_span(&name))));
		text_truncate(&name, escaped ? name.len : 0);
	}
	text_free(&name);
}

static bool store(const struct option_spec *spec, void *field, const char *value, struct error *err)
{
	struct strings *list = field;
	switch (spec->store) {
	case STORE_NOTHING:
		break;
	case STORE_TRUE:
		*(bool *)field = true;
		break;
	case STORE_TEXT:
		string_replace(field, value);
		break;
	case STORE_EACH:
		strings_add(list, value);
		break;
	case STORE_LIST:
		split_list(list, value);
		return list->count || fail(err, "--%s needs at least one name", spec->name);
	}
	return true;
}

bool flag_apply(const struct flag *flag, struct invocation *invocation, const char *value,
                struct error *err)
{
	const struct option_spec *spec = &flag->spec;
	vec_add(&invocation->given, (struct given_option){.name = spec->name, .value = value});

	if (flag->of_view)
		return option_parse(&invocation->query.options, flag->of_view, value, err);
	if (spec->is_pattern && !check_pattern(value, err))
		return false;
	if (spec->apply)
		return spec->apply(invocation, value, err);
	return store(spec, (char *)invocation + spec->field, value, err);
}

/* profsift --complete WORD...: what the scripts in man/completions offer. */
#include "cli/commands.h"
#include "cli/flags.h"

struct completer {
	const char *typed;
	struct strings offered;
	struct text *out;
};

static void offer(struct completer *completer, struct span word, const char *meaning)
{
	char *copy = span_dup(word);
	if (span_starts(word, completer->typed) && !strings_contain(&completer->offered, copy))
		text_addf(completer->out, "%s\t%s\n", copy, meaning);
	vec_add(&completer->offered, copy);
}

static void offer_views(struct completer *completer, bool with_diff_only)
{
	for (const struct view *const *view = all_views; *view; view++)
		if (!with_diff_only || (*view)->compare)
			offer(completer, span_of((*view)->name), (*view)->summary);
}

/* The commands' first words, or the second words that go with `first`. */
static void offer_commands(struct completer *completer, const char *first)
{
	for (const struct command *const *command = all_commands; *command; command++) {
		struct span second = span_of((*command)->name), word = span_take_until(&second, " ");
		if (!first)
			offer(completer, word, second.len ? "" : (*command)->summary);
		else if (second.len && span_is(word, first))
			offer(completer, second, (*command)->summary);
	}
}

static void offer_flags(struct completer *completer, const struct flags *flags)
{
	vec_each(flag, flags) {
		char *word = xasprintf("--%s", flag->spec.name);
		offer(completer, span_of(word), flag->spec.help);
		free(word);
	}
	offer(completer, span_of("--help"), "");
	offer(completer, span_of("--version"), "");
}

static void offer_values(struct completer *completer, const struct flag *flag)
{
	const char *const *choices = flag->of_view ? flag->of_view->choices : NULL;
	for (; choices && *choices; choices++)
		offer(completer, span_of(*choices), "");

	for (struct span rest = span_of(flag->spec.choices); rest.len;)
		offer(completer, span_take_until(&rest, " "), "");

	if (same_string(flag->spec.argument, "VIEW"))
		offer_views(completer, true);
}

static void complete_argument(struct completer *completer, const struct command *command,
                              const char *previous)
{
	struct flags flags = command_flags(command);
	struct span name = span_of(previous);
	const struct flag *flag = span_skip(&name, "--") ? flags_find(&flags, name, 0) : NULL;

	if (flag && flag->spec.argument) {
		offer_values(completer, flag);
	} else if (*completer->typed == '-') {
		offer_flags(completer, &flags);
	} else if (command->names_view && same_string(previous, command->name)) {
		offer_views(completer, false);
		if (flags_find(&flags, span_of("view"), 0))
			offer(completer, span_of("diff"), "a comparison of two paths");
	}
	vec_free(&flags);
}

void write_completions(int count, char **arguments, struct text *out)
{
	struct completer completer = {.typed = count ? arguments[count - 1] : "", .out = out};
	struct error ignored = {0};
	int words;

	const struct command *command = find_command(MAX(count - 1, 0), arguments, &words, &ignored);
	if (count <= 2)
		offer_commands(&completer, count == 2 ? arguments[0] : NULL);
	if (command)
		complete_argument(&completer, command, count > 1 ? arguments[count - 2] : NULL);

	strings_free(&completer.offered);
	error_clear(&ignored);
}

#include "cli/commands.h"

#include "base/os/path.h"
#include "base/text/fuzzy.h"
#include "cli/arguments.h"

const struct command *const all_commands[] = {
	&show_command,         &diff_command,
	&plot_command,         &report_command,
	&rules_list_command,   &rules_print_command,
	&rules_check_command,  &selectnsys_command,
	&nvprof_plots_command, &conv_log_command,
	&nvme_stats_command,   &bench_command,
	&digest_command,       NULL,
};

bool check_first_word(const char *word, struct error *err)
{
	if (path_exists(word))
		return true;
	if (view_named(word, err))
		return fail(err, "there is no path '%s'; did you mean 'profsift show %s'?", word, word);
	error_clear(err);
	if (strpbrk(word, "-./"))
		return true;

	struct strings names = {0};
	for (size_t i = 0; all_commands[i]; i++) {
		struct span name = span_of(all_commands[i]->name);
		char *first = span_dup(span_take_word(&name));
		if (!strings_contain(&names, first))
			strings_add(&names, first);
		free(first);
	}
	fail_unknown(err, "command", word, &names);
	return fail(err, "%s: no such file or folder, and an %s", word, err->message);
}

const struct command *find_command(int count, char **arguments, int *words, struct error *err)
{
	struct strings siblings = {0};
	for (size_t i = 0; count > 0 && all_commands[i]; i++) {
		struct span second = span_of(all_commands[i]->name);
		if (!span_is(span_take_until(&second, " "), arguments[0]))
			continue;
		*words = second.len ? 2 : 1;
		if (!second.len || (count > 1 && span_is(second, arguments[1]))) {
			strings_free(&siblings);
			return all_commands[i];
		}
		strings_add(&siblings, second.data);
	}
	*words = 0;
	if (!siblings.count)
		return count > 0 && !check_first_word(arguments[0], err) ? NULL : &explore_command;
	if (count > 1 && strcmp(arguments[1], "--help") == 0) {
		strings_free(&siblings);
		return &explore_command;
	}
	if (count > 1) {
		fail_unknown(err, "command", arguments[1], &siblings);
		return NULL;
	}
	char *choices = strings_join(&siblings, ", ");
	error_set(err, "after '%s', name one of %s", arguments[0], choices);
	free(choices);
	strings_free(&siblings);
	return NULL;
}

void write_help(const struct command *command, struct text *out)
{
	bool general = command == &explore_command;
	text_addf(out, "Usage: profsift %s%s%s\n%s\n", command->name, general ? "" : " ",
	          command->usage, command->summary);
	if (general) {
		text_add(out, "\nCommands, each with its own --help:\n");
		for (size_t i = 0; all_commands[i]; i++)
			text_addf(out, "  %-21s%s\n", all_commands[i]->name, all_commands[i]->summary);
	}
	if (general || command->names_view) {
		text_add(out, "\nViews:\n");
		for (const struct view *const *view = all_views; *view; view++)
			text_addf(out, "  %-12s%s\n", (*view)->name, (*view)->summary);
	}
	describe_options(command, out);
	text_add(out, "\nAlso --help and --version. The manual is profsift(1).\n");
}

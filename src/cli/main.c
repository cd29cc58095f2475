#include <signal.h>

#include "base/fuzzy.h"
#include "base/outfile.h"
#include "base/path.h"
#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/batch.h"

static const struct command *const commands[] = {
	&show_command,        &diff_command,        &plot_command,       &rules_list_command,
	&rules_print_command, &rules_check_command, &selectnsys_command, &nvprof_plots_command,
	&conv_log_command,    &nvme_stats_command,  &bench_command,      &digest_command,
};

/* As in "profsift kernels DIR". A path of that name is opened as any other. */
static bool lacks_show(const char *first, struct error *err)
{
	for (const struct view *const *view = all_views; *view; view++)
		if (strcmp((*view)->name, first) == 0 && !path_exists(first))
			return !fail(err, "there is no path '%s'; did you mean 'profsift show %s'?", first,
			             first);
	return false;
}

/* Sets *words to how many arguments name the command. */
static const struct command *find_command(int count, char **arguments, int *words,
                                          struct error *err)
{
	struct strings siblings = {0};
	for (size_t i = 0; count > 0 && i < ARRAY_LEN(commands); i++) {
		struct span second = span_of(commands[i]->name);
		if (!span_is(span_take_until(&second, " "), arguments[0]))
			continue;
		*words = second.len ? 2 : 1;
		if (!second.len || (count > 1 && span_is(second, arguments[1]))) {
			strings_free(&siblings);
			return commands[i];
		}
		strings_add(&siblings, second.data);
	}
	*words = 0;
	if (!siblings.count || (count > 1 && strcmp(arguments[1], "--help") == 0)) {
		strings_free(&siblings);
		return count > 0 && lacks_show(arguments[0], err) ? NULL : &explore_command;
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

static void write_help(const struct command *command, struct text *out)
{
	bool general = command == &explore_command;
	text_addf(out, "Usage: profsift %s%s%s\n%s\n", command->name, general ? "" : " ",
	          command->usage, command->summary);
	if (general) {
		text_add(out, "\nCommands, each with its own --help:\n");
		for (size_t i = 0; i < ARRAY_LEN(commands); i++)
			text_addf(out, "  %-21s%s\n", commands[i]->name, commands[i]->summary);
	}
	if (general || command == &show_command || command == &plot_command) {
		text_add(out, "\nViews:\n");
		for (const struct view *const *view = all_views; *view; view++)
			text_addf(out, "  %-12s%s\n", (*view)->name, (*view)->summary);
	}
	describe_options(command, out);
	text_add(out, "\nAlso --help and --version. The manual is profsift(1).\n");
}

static int print_and_free(struct text *text, struct error *err)
{
	bool written = outfile_write(NULL, text_span(text), err);
	text_free(text);
	return written ? STATUS_OK : STATUS_TROUBLE;
}

static bool wants_version(int count, char **arguments)
{
	for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
		if (strcmp(arguments[i], "--version") == 0)
			return true;
	return false;
}

static int run(struct invocation *invocation, int count, char **arguments, struct error *err)
{
	struct text text = {0};
	bool wants_help = false;
	int words;
	if (wants_version(count, arguments)) {
		text_add(&text, "profsift " PACKAGE_VERSION "\n");
		return print_and_free(&text, err);
	}
	invocation->command = find_command(count, arguments, &words, err);
	if (!invocation->command ||
	    !parse_arguments(invocation, count - words, arguments + words, &wants_help, err))
		return STATUS_TROUBLE;
	if (!wants_help)
		return invocation->command->run(invocation, err);
	write_help(invocation->command, &text);
	return print_and_free(&text, err);
}

int main(int argc, char **argv)
{
	struct invocation invocation = {.program = argv[0]};
	struct error err = {0};
	utf8_setup_locale();
	/* So that a file size limit is a failed write, which leaves no temporary file behind. */
	signal(SIGXFSZ, SIG_IGN);
	int status = run(&invocation, argc - 1, argv + 1, &err);
	if (err.message)
		complain("%s", err.message);
	error_clear(&err);
	invocation_free(&invocation);
	return status;
}

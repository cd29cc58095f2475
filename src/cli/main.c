#include <malloc.h>
#include <signal.h>

#include "base/os/outfile.h"
#include "base/text/utf8.h"
#include "cli/arguments.h"
#include "cli/batch.h"
#include "cli/commands.h"

enum { LARGE_ALLOCATION = 4 * 1024 * 1024 };

static int print_and_free(struct text *text, struct error *err)
{
	bool written = outfile_write(NULL, text_span(text), err);
	text_free(text);
	return written ? STATUS_OK : STATUS_ERROR;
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

	if (count && strcmp(arguments[0], "--complete") == 0) {
		write_completions(count - 1, arguments + 1, &text);
		return print_and_free(&text, err);
	}
	if (wants_version(count, arguments)) {
		text_add(&text, "profsift " PACKAGE_VERSION "\n");
		return print_and_free(&text, err);
	}

	invocation->command = find_command(count, arguments, &words, err);
	if (!invocation->command ||
	    !parse_arguments(invocation, count - words, arguments + words, &wants_help, err))
		return STATUS_ERROR;
	if (!wants_help)
		return invocation->command->run(invocation, err);
	write_help(invocation->command, &text);
	return print_and_free(&text, err);
}

static void explain_quick_exit(void)
{
	fputs("profsift: out of memory\n", stderr);
}

int main(int argc, char **argv)
{
	struct invocation invocation = {.program = argv[0]};
	struct error err = {0};
	(void)at_quick_exit(explain_quick_exit);
	utf8_setup_locale();
	/* So that a file size limit is a failed write, which leaves no temporary file behind. */
	signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
	/* Left alone, glibc raises this, and then keeps the large arrays that each thread has freed. */
	mallopt(M_MMAP_THRESHOLD, LARGE_ALLOCATION);
#endif

	int status = run(&invocation, argc - 1, argv + 1, &err);
	if (err.message)
		complain("%s", err.message);
	error_clear(&err);
	invocation_free(&invocation);
	return status;
}

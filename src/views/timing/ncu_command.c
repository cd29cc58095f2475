/* The command that would measure one kernel of a timeline. */
#include "base/os/process.h"
#include "names/signature.h"
#include "views/timing/timing.h"

static void add_program(struct strings *command, const struct set *set)
{
	const char *program = set->runs.items[0]->command;
	struct error unclosed_quote = {0};

	command_split(command, program ? program : "PROGRAM", &unclosed_quote);
	error_clear(&unclosed_quote);
}

char *ncu_command_for(const struct scope *scope, const struct table *table, size_t index)
{
	if (option_given(scope->options, &per_run_option))
		return NULL;

	const struct set *set = scope->sets.items[0];
	struct timing_rows rows;
	char *line = NULL;
	timing_rows_make(&rows, scope, &set->runs);

	const struct timing_row *row = timing_rows_find(&rows, table_row_key(table, index));
	if (row && options_group(scope->options) != GROUP_CATEGORY) {
		struct span base = signature_parse(span_of(row->time->name->text)).base;
		struct strings command = {0};
		struct text pattern = {0};
		bool cut = signature_is_cut(base);
		while (cut && base.len && !is_word(span_last(base)))
			base.len--;
		text_add(&pattern, "regex:^");
		regex_quote(&pattern, base);
		text_add(&pattern, cut ? "" : "$");
		command_add(&command, "ncu", "--set", "full", "--kernel-name", text_str(&pattern),
		            "--launch-count", "5", "-o", "metrics", NULL);
		add_program(&command, set);
		line = command_quote(&command);
		strings_free(&command);
		text_free(&pattern);
	}
	timing_rows_free(&rows);
	return line;
}

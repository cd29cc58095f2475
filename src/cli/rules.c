/* profsift rules list, print and check. */
#include "base/os/outfile.h"
#include "base/text/fuzzy.h"
#include "cli/batch.h"

static int run_list(struct invocation *invocation, struct error *err)
{
	enum { NAME, TITLE, RULES, SOURCE };
	static const struct column_spec columns[] = {
		[NAME] = {.name = "name", .title = "Name", .flags = COLUMN_KEY, .priority = 1},
		[TITLE] = {.name = "title", .title = "Title", .priority = 1},
		[RULES] = {.name = "rules", .title = "Rules", .quantity = QUANTITY_COUNT, .priority = 1},
		[SOURCE] = {.name = "source", .title = "Source", .priority = 1},
	};
	struct ruleset rules = {0};
	struct table *table = table_new("Rule files", columns, ARRAY_LEN(columns));
	bool listed = (!invocation->operands.count || fail(err, "rules list takes no arguments")) &&
	              ruleset_load(&rules, &invocation->settings.rule_files, err);
	vec_each(file, &rules) {
		table_add_row(table);
		table_put_text(table, NAME, (*file)->name);
		table_put_text(table, TITLE, (*file)->title);
		table_put_number(table, RULES, (*file)->rules.count);
		table_put_text(table, SOURCE, (*file)->path ? (*file)->path : "built in");
	}
	listed = listed && batch_print(invocation, table, err);
	table_free(table);
	ruleset_free(&rules);
	return listed ? STATUS_OK : STATUS_ERROR;
}

static const struct rule_file *find_named(const struct ruleset *rules, const char *name,
                                          struct error *err)
{
	const struct rule_file *file = ruleset_find(rules, name);
	struct strings names = {0};
	for (size_t i = 0; !file && i < rules->count; i++)
		strings_add(&names, rules->items[i]->name);
	if (!file)
		fail_unknown(err, "rule file", name, &names);
	return file;
}

static int run_print(struct invocation *invocation, struct error *err)
{
	struct ruleset rules = {0};
	const struct rule_file *file = NULL;
	if ((invocation->operands.count == 1 ||
	     fail(err, "rules print takes one name; 'profsift rules list' shows them")) &&
	    ruleset_load(&rules, &invocation->settings.rule_files, err))
		file = find_named(&rules, invocation->operands.items[0], err);
	bool printed = file && outfile_write(NULL, span_of(file->source), err);
	ruleset_free(&rules);
	return printed ? STATUS_OK : STATUS_ERROR;
}

/* Returns the miner, which has the counts, or NULL. */
static struct miner *mine_log(const struct ruleset *rules, struct report *report, struct error *err)
{
	struct lines *lines = batch_open_log(report->path, err);
	if (!lines)
		return NULL;
	struct miner *miner = miner_new(rules, report, false);
	while (lines_block(lines).len)
		miner_feed(miner, lines, workers_default_jobs());
	miner_settle(miner, true);
	lines_close(lines);
	return miner;
}

static bool print_hits(const struct invocation *invocation, const struct rule_file *file,
                       const struct miner *miner, const struct report *report, struct error *err)
{
	enum { LINE, ROLE, HITS, PATTERN };
	static const struct column_spec columns[] = {
		[LINE] = {.name = "line", .title = "Line", .quantity = QUANTITY_ID, .priority = 1},
		[ROLE] = {.name = "role", .title = "Role", .flags = COLUMN_KEY, .priority = 1},
		[HITS] = {.name = "hits", .title = "Hits", .quantity = QUANTITY_ID, .priority = 1},
		[PATTERN] = {.name = "pattern", .title = "Pattern", .priority = 1},
	};
	struct table *table = table_new("Rules", columns, ARRAY_LEN(columns));
	text_addf(&table->summary, "%s is valid · %zu example%s", file->name, file->examples.count,
	          plural(file->examples.count));
	if (miner)
		text_addf(&table->summary, " · %zu problem%s, %zu iteration%s", report->problems.count,
		          plural(report->problems.count), report->iterations.count,
		          plural(report->iterations.count));
	for (size_t i = 0; i < file->rules.count; i++) {
		const struct rule *rule = &file->rules.items[i];
		table_add_row(table);
		table_put_number(table, LINE, rule->line);
		table_put_text(table, ROLE, role_name(rule->role));
		table_put_number(table, HITS, miner ? (long double)miner_hits(miner, 0, i) : NAN);
		table_put_text(table, PATTERN, rule->written);
	}
	bool printed = batch_print(invocation, table, err);
	table_free(table);
	return printed;
}

static int run_check(struct invocation *invocation, struct error *err)
{
	const struct strings *operands = &invocation->operands;
	if (operands->count != 1 && operands->count != 2) {
		error_set(err, "rules check takes a rule file, and optionally a log");
		return STATUS_ERROR;
	}
	vec_each(operand, operands)
		if (!batch_spares(invocation->output, *operand, err))
			return STATUS_ERROR;
	struct rule_file *file = rule_file_read(operands->items[0], err);
	struct ruleset rules = {.items = &file, .count = 1};
	struct report *report =
		file && operands->count == 2 ? report_new(operands->items[1], "") : NULL;
	struct miner *miner = report ? mine_log(&rules, report, err) : NULL;
	struct strings failures = {0};
	if (file)
		rule_file_check_examples(file, &failures);
	vec_each(failure, &failures)
		complain("%s", *failure);
	for (size_t i = 0; report && i < report->notes.count; i++)
		batch_print_note(&report->notes.items[i]);
	bool valid = file && (miner || !report) && !failures.count &&
	             print_hits(invocation, file, miner, report, err);
	strings_free(&failures);
	miner_free(miner);
	report_free(report);
	rule_file_free(file);
	return valid ? STATUS_OK : STATUS_ERROR;
}

const struct command rules_list_command = {
	.name = "rules list",
	.usage = "[OPTION]...",
	.summary = "List the rule files in force.",
	.groups = (const struct option_group *const[]){&destination_options, &rule_options, NULL},
	.run = run_list,
};

const struct command rules_print_command = {
	.name = "rules print",
	.usage = "NAME",
	.summary = "Print a rule file, as a starting point to copy.",
	.groups = (const struct option_group *const[]){&rule_options, NULL},
	.run = run_print,
};

const struct command rules_check_command = {
	.name = "rules check",
	.usage = "FILE [LOG]",
	.summary = "Check a rule file, and count each rule's hits in a log.",
	.groups = (const struct option_group *const[]){&destination_options, NULL},
	.run = run_check,
};

/*
 * command.h - a command and its options. Parsing, help and the manual's tests walk these tables.
 *
 * A new command is one file that defines a struct command, and one row in commands.c.
 */
#ifndef PROFSIFT_CLI_COMMAND_H
#define PROFSIFT_CLI_COMMAND_H

#include "output/print.h"
#include "views/compare/diff.h"
#include "workspace/workspace.h"

enum exit_status { STATUS_OK = 0, STATUS_REGRESSION = 1, STATUS_ERROR = 2 };

struct invocation;

/* How an option's value is kept in a field of the invocation. */
enum option_store {
	STORE_NOTHING, /* every option is also recorded, for invocation_value() to find */
	STORE_TRUE,
	STORE_TEXT,
	STORE_EACH, /* in a struct strings */
	STORE_LIST, /* the same, split at commas */
};

#define IN(how, member) .store = (how), .field = offsetof(struct invocation, member)

/* An option of a command, as opposed to one of a view. */
struct option_spec {
	const char *name;     /* without its dashes; NULL ends a list */
	char letter;          /* or NUL */
	const char *argument; /* as help shows it; NULL for a switch */
	const char *help;
	const char *choices; /* for completion, parted by blanks; may be NULL */
	bool is_pattern;
	enum option_store store;
	size_t field;
	bool (*apply)(struct invocation *invocation, const char *value,
	              struct error *err); /* or NULL */
};

/* Each of its three sources of options may be NULL. */
struct option_group {
	const char *title;
	const struct option_spec *options;
	const struct view_option *const *listed;
	bool (*takes)(const struct view *view, const struct view_option *option); /* of the catalogue */
};

/* --format and -o; --columns, --top and --sort; and so on, as the manual groups them. */
extern const struct option_group destination_options, select_flags, row_options, shape_options,
	run_options, shared_view_options, rule_options, log_options, single_view_options,
	loading_options;

struct command {
	const char *name;  /* may be two words, as "rules check" */
	const char *usage; /* what follows the name */
	const char *summary;
	const struct option_group *const *groups; /* a NULL ends them */
	const struct view *view;                  /* that its query starts with; may be NULL */
	const struct view *results_view;          /* that it prints, if that is another */
	bool names_view;                          /* its first operand is a view */
	/* Returns the exit status. An error that it sets is printed. */
	int (*run)(struct invocation *invocation, struct error *err);
};

extern const struct command explore_command, show_command, diff_command, plot_command,
	report_command, rules_list_command, rules_print_command, rules_check_command,
	selectnsys_command, nvprof_plots_command, conv_log_command, nvme_stats_command, bench_command,
	digest_command;

struct given_option {
	const char *name, *value; /* borrowed from the tables and argv; a switch has the value "" */
};

/* One command line, parsed. */
struct invocation {
	const struct command *command;
	const char *program; /* argv[0] */
	struct strings operands;
	size_t operands_before_dashes; /* those from here on came after "--"; NOT_FOUND without it */
	VEC(struct given_option) given;
	struct settings settings; /* its paths are left to the command */
	struct query query;
	enum format format;
	bool format_given;
	const char *output;
	bool strict;
};

/* The value that an option was last given, or NULL. */
const char *invocation_value(const struct invocation *invocation, const char *name);

/* Appends every value that it was given. */
void invocation_values(const struct invocation *invocation, const char *name,
                       struct strings *values);

#endif

/* profsift compat selectnsys: the means of a program's repeated nsys reports, in four CSV files. */
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "cli/batch.h"
#include "input/grid/cells.h"

/* The misspelling is the original's, and pipelines look for it. */
static const struct {
	enum part_kind kind;
	const char *suffix, *header;
} outputs[] = {
	{PART_KERNELS, "kernel_time", ",Name,Kenerl Time (ns)"},
	{PART_API, "cudaapi", ",Name,Kenerl Time (ns)"},
	{PART_COPY_TIME, "memtime", ",Operation,Total"},
	{PART_COPY_SIZE, "memsize", ",Operation,Total"},
};

static const struct set *choose_program(const struct model *model, const char *name,
                                        struct error *err)
{
	const struct set *chosen = NULL;
	struct text choices = {0};
	size_t count = 0;
	vec_each(set, &model->sets) {
		if ((*set)->tool != TOOL_NSYS)
			continue;
		text_separate(&choices, ", ");
		text_add(&choices, (*set)->name);
		if (!name || strcmp((*set)->name, name) == 0) {
			chosen = *set;
			count++;
		}
	}
	if (!choices.len)
		error_set(err, "the folder holds no Nsight Systems reports");
	else if (count != 1)
		error_set(err, "choose a program with -e: %s", text_str(&choices));
	text_free(&choices);
	return count == 1 ? chosen : NULL;
}

static void add_line(struct text *csv, size_t index, const char *name, long double value)
{
	text_addf(csv, "%zu,", index);
	cell_write(csv, span_of(name), ',');
	text_add_char(csv, ',');
	if (!isnan(value))
		number_write_python(csv, (double)value);
	text_add_char(csv, '\n');
}

static void add_means(struct text *csv, const struct set *set, enum part_kind kind)
{
	struct matching matching = {.group = GROUP_NAME};
	struct tally tally;
	double sum = 0;
	tally_survey(&matching, &set->runs, kind);
	tally_make(&tally, &matching, &set->runs, kind);
	for (size_t i = 0; i < tally.rows.count; i++) {
		struct row_statistics statistics = tally_statistics(&tally.rows.items[i]);
		double mean = (double)(moments_mean(&statistics.totals) /
		                       tally.rows.items[0].contributions.items[0].part->size_unit);
		add_line(csv, i, tally.rows.items[i].label, mean);
		sum += isnan(mean) ? 0 : mean;
	}
	add_line(csv, tally.rows.count, "sum_above", sum);
	tally_free(&tally);
	matching_free(&matching);
}

static char *default_prefix(const char *folder)
{
	char *real = path_resolve(folder);
	char *parent = span_dup(path_folder(real));
	char *prefix = xstrdup(path_base(strcmp(path_base(real), "reports") == 0 ? parent : real));
	free(parent);
	free(real);
	return prefix;
}

static bool write_files(const struct workspace *workspace, const struct set *set,
                        const char *prefix, struct error *err)
{
	bool written = true;
	for (size_t i = 0; written && i < ARRAY_LEN(outputs); i++) {
		if (!set_has(set, outputs[i].kind))
			continue;
		struct text csv = {0};
		char *path = xasprintf("%s_%s.csv", prefix, outputs[i].suffix);
		text_addf(&csv, "%s\n", outputs[i].header);
		add_means(&csv, set, outputs[i].kind);
		written =
			workspace_may_write(workspace, path, err) && outfile_write(path, text_span(&csv), err);
		free(path);
		text_free(&csv);
	}
	return written;
}

static int run(struct invocation *invocation, struct error *err)
{
	const char *folder = invocation_value(invocation, "report-path"),
			   *given_prefix = invocation_value(invocation, "output");
	if (!folder || invocation->operands.count) {
		error_set(err, "selectnsys needs -i DIR, and takes nothing but options");
		return STATUS_ERROR;
	}
	if (!path_is_folder(folder)) {
		error_set(err, "%s is not a folder", folder);
		return STATUS_ERROR;
	}
	strings_add(&invocation->settings.paths, folder);
	struct workspace *workspace = batch_open(invocation, 0, err);
	const struct set *set =
		workspace
			? choose_program(&workspace->model, invocation_value(invocation, "execute_name"), err)
			: NULL;
	char *prefix = given_prefix ? xstrdup(given_prefix) : default_prefix(folder);
	int status = set && write_files(workspace, set, prefix, err)
	                 ? batch_status(invocation, workspace, err)
	                 : STATUS_ERROR;
	free(prefix);
	workspace_close(workspace);
	return status;
}

static const struct option_group options = {
	.title = "Options",
	.options =
		(const struct option_spec[]){
			{.name = "report-path",
             .letter = 'i',
             .argument = "DIR",
             .help = "the folder of report<N>_<NAME>_<report>.csv files"},
			{.name = "execute_name",
             .letter = 'e',
             .argument = "NAME",
             .help = "the program, if the folder has several"},
			{.name = "output",
             .letter = 'o',
             .argument = "PREFIX",
             .help = "the start of the four file names"},
			{0},
		},
};

const struct command selectnsys_command = {
	.name = "compat selectnsys",
	.usage = "-i DIR [-e NAME] [-o PREFIX]",
	.summary = "Average repeated nsys reports into four CSV files.",
	.groups = (const struct option_group *const[]){&options, &loading_options, NULL},
	.run = run,
};

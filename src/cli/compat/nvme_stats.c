/* profsift compat nvme-stats: the lines that DeepSpeed's parse_nvme_stats prints. */
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/text/utf8.h"
#include "cli/batch.h"
#include "model/runs/stems.h"
#include "readers/formats.h"

struct name_field {
	struct span text;
	double number; /* NAN for text */
};

struct result {
	VEC(struct name_field) fields;
	const struct report *report;
};

static struct result result_of(const struct report *report)
{
	static const char *const numbered[] = {"t", "p", "d", "bs"};
	struct result result = {.report = report};
	for (struct span rest = name_without_extension(report->path); rest.len;) {
		struct name_field field = {.text = span_take_until(&rest, "_"), .number = NAN};
		for (size_t i = 0; i < ARRAY_LEN(numbered) && isnan(field.number); i++)
			field.number = nvme_setting(field.text, numbered[i]);
		if (field.text.len)
			vec_add(&result.fields, field);
	}
	return result;
}

/* As Python orders tuples, with numbers before text where it would crash. */
static int compare_fields(const struct name_field *a, const struct name_field *b)
{
	if (!isnan(a->number) || !isnan(b->number))
		return isnan(a->number) ? 1 : isnan(b->number) ? -1 : COMPARE(a->number, b->number);
	int order = memcmp(a->text.data, b->text.data, MIN(a->text.len, b->text.len));
	return order ? order : COMPARE(a->text.len, b->text.len);
}

static int compare_results(const void *a, const void *b)
{
	const struct result *x = a, *y = b;
	int order = 0;
	for (size_t i = 0; !order && i < MIN(x->fields.count, y->fields.count); i++)
		order = compare_fields(&x->fields.items[i], &y->fields.items[i]);
	order = order ? order : COMPARE(x->fields.count, y->fields.count);
	return order ? order : strcmp(x->report->path, y->report->path);
}

static void add_line(struct text *out, const struct result *result, bool writes)
{
	const struct io_run *run = &result->report->io;
	vec_each(field, &result->fields) {
		text_add(out, field == result->fields.items ? "(" : ", ");
		text_add(out, isnan(field->number) ? "'" : "");
		if (isnan(field->number))
			utf8_add_printable(out, field->text);
		else
			number_write(out, field->number);
		text_add(out, isnan(field->number) ? "'" : "");
	}
	text_add(out, ") = ");
	if (run->writes != writes || isnan(run->gib_per_s))
		text_add(out, "None");
	else
		number_write_python(out, run->gib_per_s);
	text_add_char(out, '\n');
}

static bool print_results(const struct model *model, const char *folder, const char *metric,
                          struct error *err)
{
	VEC(struct result) results = {0};
	struct text out = {0};
	bool writes = strcmp(metric, "write_speed") == 0, any_fits = false;
	char *real = path_resolve(folder);
	vec_each(report, &model->reports) {
		if ((*report)->io.present && strcmp((*report)->folder, real) == 0) {
			vec_add(&results, result_of(*report));
			any_fits |= (*report)->io.writes == writes;
		}
	}
	vec_sort(&results, compare_results);
	text_addf(&out, "Parsing aio statistics\nargs = Namespace(log_dir='%s', metric='%s')\n", folder,
	          metric);
	vec_each(result, &results) {
		add_line(&out, result, writes);
		vec_free(&result->fields);
	}
	bool printed =
		any_fits ? outfile_write(NULL, text_span(&out), err)
				 : fail(err, "%s holds no %s logs of a sweep", folder, writes ? "write" : "read");
	vec_free(&results);
	text_free(&out);
	free(real);
	return printed;
}

static int run(struct invocation *invocation, struct error *err)
{
	const char *folder = invocation_value(invocation, "log_dir"),
			   *metric = invocation_value(invocation, "metric");
	folder = folder ? folder : invocation_value(invocation, "logdir");
	if (!folder || invocation->operands.count ||
	    (!same_string(metric, "read_speed") && !same_string(metric, "write_speed"))) {
		error_set(err, "nvme-stats needs --log_dir DIR, and --metric read_speed or write_speed");
		return STATUS_ERROR;
	}
	strings_add(&invocation->settings.paths, folder);
	struct workspace *workspace = batch_open(invocation, 0, err);
	bool printed = workspace && print_results(&workspace->model, folder, metric, err);
	workspace_close(workspace);
	return printed ? STATUS_OK : STATUS_ERROR;
}

static const struct option_group options = {
	.title = "Options",
	.options =
		(const struct option_spec[]){
			{.name = "log_dir", .argument = "DIR", .help = "the folder of logs"},
			{.name = "logdir",
             .argument = "DIR",
             .help = "the same, as the first versions spelt it"},
			{.name = "metric",
             .argument = "METRIC",
             .help = "read_speed or write_speed",
             .choices = "read_speed write_speed"},
			{0},
		},
};

const struct command nvme_stats_command = {
	.name = "compat nvme-stats",
	.usage = "--log_dir DIR --metric read_speed|write_speed",
	.summary = "List the speeds of a DeepSpeed NVMe sweep.",
	.groups = (const struct option_group *const[]){&options, NULL},
	.run = run,
};

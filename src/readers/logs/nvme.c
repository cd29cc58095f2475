/* DeepSpeed's NVMe sweeps: one log for each run, with its settings in the file's name. */
#include "model/runs/stems.h"
#include "readers/formats.h"

double nvme_setting(struct span field, const char *prefix)
{
	static const char multiples[] = "kmg";
	int64_t number;
	double scale = 1;
	if (!span_skip(&field, prefix))
		return NAN;
	if (is_one_of(to_lower(span_last(field)), multiples)) {
		scale = pow(1024, (double)(strchr(multiples, to_lower(span_last(field))) - multiples + 1));
		field.len--;
	}
	return span_all_digits(field) && number_parse_int(field, &number) ? (double)number * scale
	                                                                  : NAN;
}

static void choose(const char **slot, struct span field, const char *const *words)
{
	for (; *words; words++)
		if (span_is(field, *words))
			*slot = *words;
}

static void keep(double *slot, double value)
{
	if (!isnan(value))
		*slot = value;
}

static struct io_run decode_name(const char *path)
{
	static const char *const operations[] = {"read", "write", NULL};
	static const char *const submits[] = {"single", "block", NULL};
	static const char *const overlaps[] = {"overlap", "sequential", NULL};
	static const char *const buffers[] = {"cpu", "gpu", "gds", NULL};
	struct io_run run = {
		.processes = NAN, .threads = NAN, .queue_depth = NAN, .block_bytes = NAN, .gib_per_s = NAN};
	const char *operation = NULL;
	double t = NAN;
	for (struct span rest = name_without_extension(path); rest.len;) {
		struct span field = span_take_until(&rest, "_");
		choose(&operation, field, operations);
		choose(&run.submit, field, submits);
		choose(&run.overlap, field, overlaps);
		choose(&run.buffer, field, buffers);
		keep(&t, nvme_setting(field, "t"));
		keep(&run.processes, nvme_setting(field, "ftd"));
		keep(&run.threads, nvme_setting(field, "p"));
		keep(&run.queue_depth, nvme_setting(field, "d"));
		keep(&run.block_bytes, nvme_setting(field, "bs"));
	}
	run.writes = same_string(operation, "write");
	/* The newer read sweep, which names a buffer, passes t as its thread count and ignores p. */
	keep(run.buffer && !run.writes ? &run.threads : &run.processes, t);
	run.present = operation && !isnan(run.queue_depth) && !isnan(run.block_bytes);
	return run;
}

/* Whether a file is named as DeepSpeed's sweeps name their logs. */
static bool is_nvme_log(const char *path, struct span head)
{
	(void)head;
	return strstr(path, "bs") && decode_name(path).present;
}

static void read_nvme_log(const struct source *source, struct lines *lines)
{
	struct report *report = source->report;
	report->io = decode_name(report->path);
	const char *label = report->io.writes ? "E2E Write Speed = " : "E2E Read Speed = ";
	for (struct line line; isnan(report->io.gib_per_s) && lines_next(lines, &line);) {
		struct span rest = line.text;
		long double speed;
		span_take_until(&rest, label);
		struct span number = span_take_word(&rest);
		if (!span_starts(span_trim(rest), "GB/sec") ||
		    number_parse(number, STYLE_POINT, 1, &speed) != NUMBER_OK || speed < 0)
			continue;
		/* The compatible command prints this double again, so it must be the nearest one. */
		char *digits = span_dup(number);
		report->io.gib_per_s = span_contains(number, ",") ? (double)speed : strtod(digits, NULL);
		free(digits);
	}
	source_note_losses(source, lines);
}

const struct file_format nvme_log_format = {
	.name = "NVMe sweep log", .probe = is_nvme_log, .read = read_nvme_log, .is_text = true};

/* profsift compat conv-log: the raw matches of retieve_perf_data.py, placeholders and all. */
#include "base/os/outfile.h"
#include "base/text/utf8.h"
#include "cli/batch.h"
#include "input/text/prefix.h"

/* The output file has one list for each of these, end to end. */
static const struct list {
	const char *pattern;
	bool is_number;
} lists[] = {
	{"fastest:.*tflops:(\\d+\\.?\\d*)\\(", true},
	{"selected cost:(\\d+\\.?\\d*)ms", true},
	{"kernel_name:(.*)", false},
	{"selected kernel:(.*)", false},
};

static void collect_matches(struct lines *lines, struct text *printed, struct text *saved)
{
	struct error unused = {0};
	struct regex *patterns[ARRAY_LEN(lists)];
	struct text values[ARRAY_LEN(lists)] = {0};
	struct matcher *matcher = matcher_new();
	for (size_t i = 0; i < ARRAY_LEN(lists); i++)
		patterns[i] = regex_compile(lists[i].pattern, REGEX_EXACT_CASE, &unused);
	for (struct line line; lines_next(lines, &line);) {
		for (size_t i = 0; i < ARRAY_LEN(lists); i++) {
			if (matcher_run(matcher, patterns[i], line.text) != MATCH_YES)
				continue;
			size_t start = values[i].len;
			char *value = span_dup(matcher_group(matcher, 1));
			if (lists[i].is_number)
				number_write_python(&values[i], strtod(value, NULL));
			else
				utf8_add_printable(&values[i], span_of(value));
			text_add_char(&values[i], '\n');
			text_addf(printed, "%s%s", lists[i].is_number ? "driver_cost=" : "",
			          text_str(&values[i]) + start);
			free(value);
		}
	}
	for (size_t i = 0; i < ARRAY_LEN(lists); i++) {
		text_add_span(saved, text_span(&values[i]));
		text_free(&values[i]);
		regex_free(patterns[i]);
	}
	matcher_free(matcher);
}

static void collect_names(struct lines *lines, struct text *printed)
{
	bool echoed = false;
	for (struct line line;
	     lines_next(lines, &line) && !(echoed && span_contains(line.text, "min cost:"));) {
		struct span text = span_after(line.text, prefix_of(line.text).len);
		echoed |= span_contains(text, "conv_driver.exe") && span_first(text) != '#';
		if (echoed && span_skip(&text, "kernel:")) {
			text_add(printed, "\t\"");
			utf8_add_printable(printed, text);
			text_add(printed, "\",\n");
		}
	}
}

static int run(struct invocation *invocation, struct error *err)
{
	const char *log =
		invocation->operands.count ? invocation->operands.items[0] : "fwd_fp32_nhwc_models.log";
	const char *output = invocation_value(invocation, "output")
	                         ? invocation_value(invocation, "output")
	                         : "wrw_model.csv";
	bool names = invocation_value(invocation, "names");
	struct text printed = {0}, saved = {0};
	bool usable = (invocation->operands.count <= 1 || fail(err, "conv-log takes one log")) &&
	              batch_spares(output, log, err);
	struct lines *lines = usable ? batch_open_log(log, err) : NULL;
	if (lines && names)
		collect_names(lines, &printed);
	else if (lines)
		collect_matches(lines, &printed, &saved);
	bool written = lines && (names || outfile_write(output, text_span(&saved), err)) &&
	               outfile_write(NULL, text_span(&printed), err);
	lines_close(lines);
	text_free(&printed);
	text_free(&saved);
	return written ? STATUS_OK : STATUS_ERROR;
}

static const struct option_group options = {
	.title = "Options",
	.options =
		(const struct option_spec[]){
			{.name = "output",
             .letter = 'o',
             .argument = "FILE",
             .help = "write FILE; the default is wrw_model.csv"},
			{.name = "names", .help = "print the first problem's kernels, and write no file"},
			{0},
		},
};

const struct command conv_log_command = {
	.name = "compat conv-log",
	.usage = "[LOG] [-o FILE] [--names]",
	.summary = "List a MISA log's raw matches in one column.",
	.groups = (const struct option_group *const[]){&options, NULL},
	.run = run,
};

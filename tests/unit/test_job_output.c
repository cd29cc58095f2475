/*
 * A sample of every format as jobs really print it: behind prefixes, mixed with other ranks and
 * other output, and with another indent. Each must give what the clean sample gives.
 *
 * Files that are named on the command line are tried in place of the samples.
 */
#include "unit.h"

#include "../fuzz/as_file.h"
#include "base/os/path.h"
#include "random.h"

enum { MOST_POSITIONS = 40, WRITERS = 3, MANY_WRITERS = 12 };

/* In these, W stands for the writer's number, and N for one that grows from line to line. */
static const char *const lone_prefixes[] = {
	"> ",
	">> ",
	"// ",
	"+",
	"| ",
	"│ ",
	"    ",
	"\t",
	"stdout: ",
	"[stdout] ",
	"INFO:root:",
	"job.log:",
	"job.log:%N:",
	"    %N\t",
	"1>  ",
	"#12 %N.456 ",
	"[  %N.456789] ",
	"2026-03-26T14:43:37.%NZ ",
	"2026-03-26T14:43:37.%NZ stdout F ",
	"2026-03-26 14:43:37,%N - train - INFO - ",
	"2026-03-26 14:43:37.%N | INFO     | __main__:main:12 - ",
	"[2026-03-26 14:43:37.%N] [info] ",
	"[03/26/2026-14:43:37] [I] ",
	"Thu Mar 26 14:43:37 2026 ",
	"1774536217.%N ",
	"Mar 26 14:43:37 node7 kernel: ",
	"timestamp=1774536%N operation=train ",
	"[context 7, stream main] ",
	"(base) user@node7:~/runs$ ",
	"build (linux, 12.4)\tProfile\t2026-03-26T14:43:37.%NZ ",
	"  | ",
	"- ",
	"* ",
	"; ",
	"% ",
	"... ",
	"E   ",
	"remote: ",
	"=> ",
	"[2026-03-26 14:43:37,%N] {task.py:93} INFO - ",
	"\033[36mtrainer  |\033[0m ",
};

static const char *const writer_prefixes[] = {
	"%W: ",
	"[rank%W]: ",
	"[1,%W]<stdout>:",
	"[prterun-node3-4711@1,%W]<stdout>: ",
	"[node3:0471%W] ",
	"trainer-%W  | ",
	"app_worker_%W  | 2026-03-26T14:43:37.%NZ ",
	"Mar 26 14:43:37 node7 app[471%W]: ",
	"(TrainWorker pid=471%W) ",
	"(TrainWorker pid=4711, ip=10.0.0.%W) ",
	"(Worker_TP%W pid=471%W) INFO 03-26 14:43:37 [worker.py:12] ",
	"[pod/trainer-%W/main] ",
	"I0326 14:43:37.%N 14023%W train.py:88] ",
	"[Rank %W] ",
	"rank %W: ",
	"GPU%W | ",
	"nid00%W:%W: ",
	"%W> ",
	"worker-%W ",
	"(raylet, ip=10.0.0.%W) ",
	"[rank%W]:[2026-03-26 14:43:37,%N] [INFO] [logging.py:96:log_dist] ",
	"%W: (TrainWorker pid=471%W) ",
};

static const char *const foreign_lines[] = {
	"",
	"done",
	"/opt/model.py:12: UserWarning: this is slow, and will be removed\n  warnings.warn(",
	"Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    return g(x,  2)",
	" 45%|####5     | 45/100 [00:01<00:01, 40.0it/s]",
	"\r 10%|#         | 1/10 [00:01<00:09,  1.00s/it]\r100%|##########| 10/10 [00:09<00:00]",
	"Epoch 3:  50%|#####     | 5/10 [00:01<00:01,  4.00it/s, loss=0.31, v_num=2]",
	"[==========>                    ] 35%",
	"node7:4711:4750 [0] NCCL INFO Channel 00/02 :    0   1   2   3",
	"slurmstepd: error: task 3, step 0, was killed",
	"12, 0.31, 0.99",
	"   100    0.3141    0.9912",
	"    step 100    loss 0.31    lr 0.001    12.5 ms",
	"a lone \" quote",
	"the total time and the duration of this operation are unknown",
	"--------------------------------------------------------------------------",
	"==4711== Warning: some records have invalid timestamps",
	"Kernel: 5.15.0-91-generic",
};

static struct strings paths;
static struct ruleset rules;

struct reading {
	struct strings facts; /* sorted */
	size_t warnings;
};

static void add_part_facts(struct strings *facts, const struct part *part)
{
	const char *kind = part_kind_name(part->kind);
	vec_each(row, &part->timings)
		vec_add(facts, xasprintf("%s %s: %lld calls, %Lg, %g to %g", kind, row->name->text,
		                         (long long)row->calls, row->total, row->min, row->max));
	vec_each(kernel, &part->kernel_metrics)
		vec_each(sum, &kernel->sums)
			vec_add(facts, xasprintf("%s %s: %s/%s %Lg %s", kind, kernel->name->text,
			                         sum->metric->section, sum->metric->name, sum->sum,
			                         sum->word ? sum->word : sum->metric->unit));
}

static char *outcome_fact(const char *what, const struct outcome *outcome)
{
	return xasprintf("%s %s: %g ns, %g", what, outcome->name ? outcome->name : "", outcome->time_ns,
	                 outcome->tflops);
}

static void add_log_facts(struct strings *facts, const struct report *report)
{
	vec_each(problem, &report->problems) {
		if (problem->withdrawn)
			continue;
		vec_add(facts, xasprintf("problem %s: %zu, %s", problem->label ? problem->label : "",
		                         problem->candidates, problem_status_name(problem->status)));
		vec_add(facts, outcome_fact("fastest", &problem->fastest));
		vec_add(facts, outcome_fact("selected", &problem->selected));
	}
	vec_each(result, &report->results)
		if (!result->withdrawn)
			vec_add(facts, xasprintf("result %s: %g ns, %g", result->name ? result->name : "",
			                         result->time_ns, result->value));
	vec_each(iteration, &report->iterations)
		vec_add(facts, xasprintf("iteration %g: %g ns", iteration->number, iteration->time_ns));
	vec_each(entry, &report->history)
		vec_add(facts, xasprintf("history %s: %g", entry->name, entry->figures[COST_RECIPROCAL]));
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static struct reading read_facts(struct span content)
{
	struct names *names = names_new();
	struct entry entry = read_with_rules(content, names, &rules);
	const struct report *report = entry.reports.items[0];
	struct reading reading = {0};

	vec_each(part, &report->parts)
		add_part_facts(&reading.facts, *part);
	add_log_facts(&reading.facts, report);
	vec_each(note, &report->notes)
		reading.warnings += note->level == NOTE_WARNING;
	if (reading.facts.count)
		qsort(reading.facts.items, reading.facts.count, sizeof(char *), by_text);

	entry_free(&entry);
	names_free(names);
	return reading;
}

struct sample {
	const char *name;
	VEC(struct span) lines;
	struct reading clean;
	struct text changed;
	size_t failures;
};

/* The changed text must give each fact that many times. It is emptied. */
static bool check(struct sample *sample, const char *change, size_t copies, bool may_warn)
{
	struct reading got = read_facts(text_span(&sample->changed));
	const struct strings *want = &sample->clean.facts;
	size_t same = 0, wanted = want->count * copies;
	while (same < MIN(wanted, got.facts.count) &&
	       same_string(want->items[same / copies], got.facts.items[same]))
		same++;

	bool equal = same == wanted && same == got.facts.count;
	bool passed = equal && (may_warn || got.warnings <= sample->clean.warnings * copies);
	if (!passed)
		print_error("%s with '%.50s': %zu warnings\n  want %.150s\n  got  %.150s\n", sample->name,
		            change, got.warnings, same < wanted ? want->items[same / copies] : "no more",
		            same < got.facts.count ? got.facts.items[same] : "no more");

	sample->failures += !passed;
	strings_free(&got.facts);
	text_truncate(&sample->changed, 0);
	return passed;
}

static void add_line(struct sample *sample, const char *prefix, size_t writer, struct span line)
{
	struct text *out = &sample->changed;
	size_t start = out->len;
	for (struct span rest = span_of(prefix); rest.len;) {
		if (span_skip(&rest, "%W")) {
			text_addf(out, "%zu", writer);
		} else if (span_skip(&rest, "%N")) {
			text_addf(out, "%zu", 95 + start / 40);
		} else {
			text_add_char(out, *rest.data);
			rest = span_after(rest, 1);
		}
	}
	text_add_span(out, line);
	text_add_char(out, '\n');
}

static void add_lines(struct sample *sample, const char *prefix, size_t from, size_t to)
{
	for (size_t i = from; i < to; i++)
		add_line(sample, prefix, 0, sample->lines.items[i]);
}

static void try_prefix(struct sample *sample, const char *prefix)
{
	add_lines(sample, prefix, 0, sample->lines.count);
	if (!check(sample, prefix, 1, false))
		return;

	add_line(sample, "", 0, span_of("Job 4711 starts"));
	add_line(sample, prefix, 0, span_of("loading the model"));
	add_lines(sample, prefix, 0, sample->lines.count);
	add_line(sample, "", 0, span_of("Job 4711 ends"));
	check(sample, prefix, 1, true);
}

static void try_prefixes(struct sample *sample)
{
	for (size_t i = 0; i < ARRAY_LEN(lone_prefixes); i++)
		try_prefix(sample, lone_prefixes[i]);
	for (size_t i = 0; i < ARRAY_LEN(writer_prefixes); i++)
		try_prefix(sample, writer_prefixes[i]);
}

/* Each writer prints that many lines before the next has its turn. */
static bool try_turns(struct sample *sample, const char *prefix, size_t burst)
{
	for (size_t from = 0; from < sample->lines.count; from += burst)
		for (size_t writer = 0; writer < WRITERS; writer++)
			for (size_t i = from; i < MIN(from + burst, sample->lines.count); i++)
				add_line(sample, prefix, writer, sample->lines.items[i]);

	char *change = xasprintf("turns of %zu, %s", burst, prefix);
	bool passed = check(sample, change, WRITERS, false);
	free(change);
	return passed;
}

static void try_any_order(struct sample *sample, const char *prefix)
{
	size_t printed[MANY_WRITERS] = {0};
	uint64_t seed = span_hash(span_of(prefix));

	for (size_t left = MANY_WRITERS * sample->lines.count; left > 0;) {
		size_t writer = random_below(&seed, MANY_WRITERS);
		if (printed[writer] < sample->lines.count) {
			add_line(sample, prefix, writer, sample->lines.items[printed[writer]++]);
			left--;
		}
	}

	char *change = xasprintf("any order, %s", prefix);
	check(sample, change, MANY_WRITERS, false);
	free(change);
}

static void try_writers(struct sample *sample)
{
	for (size_t i = 0; i < ARRAY_LEN(writer_prefixes); i++)
		if (try_turns(sample, writer_prefixes[i], 1) && try_turns(sample, writer_prefixes[i], 3))
			try_any_order(sample, writer_prefixes[i]);
}

static void try_foreign_line(struct sample *sample, const char *foreign, const char *prefix,
                             const char *foreign_prefix)
{
	size_t count = sample->lines.count;
	bool passed = true;
	for (size_t at = 0; passed && at <= count; at += 1 + count / MOST_POSITIONS) {
		add_lines(sample, prefix, 0, at);
		add_line(sample, foreign_prefix, 0, span_of(foreign));
		add_lines(sample, prefix, at, count);

		char *change = xasprintf("%sline %zu: %s%s", prefix, at + 1, foreign_prefix, foreign);
		passed = check(sample, change, 1, true);
		free(change);
	}
}

/* A bar is drawn anew after a carriage return, and the next output lands behind it. */
static void try_progress_bar(struct sample *sample)
{
	static const char *const bar = "\r 50%|##   | 1/2 [00:01<00:01,  1.00s/it]";
	size_t count = sample->lines.count;
	bool passed = true;

	for (size_t at = 0; passed && at < count; at += 1 + count / MOST_POSITIONS) {
		add_lines(sample, "", 0, at);
		text_add(&sample->changed, bar);
		add_lines(sample, "", at, count);
		passed = check(sample, "a bar before a line", 1, false);
	}
}

static void try_foreign_lines(struct sample *sample)
{
	try_progress_bar(sample);
	for (size_t i = 0; i < ARRAY_LEN(foreign_lines); i++)
		try_foreign_line(sample, foreign_lines[i], "", "");

	try_foreign_line(sample, foreign_lines[2], "trainer-1  | ", "");
	try_foreign_line(sample, foreign_lines[2], "trainer-1  | ", "trainer-1  | ");
	try_foreign_line(sample, "checkpoint written", "trainer-1  | ", "database-1 | ");
}

static void try_indents(struct sample *sample)
{
	vec_each(line, &sample->lines) {
		struct span rest = *line;
		span_take_while(&rest, is_blank);
		add_line(sample, "", 0, rest);
	}
	check(sample, "no indent", 1, false);

	vec_each(line, &sample->lines)
		add_line(sample, "", 0, span_trim(*line));
	check(sample, "no blanks at either end", 1, false);
}

static size_t try_sample(const char *name, struct span content, void (*attempt)(struct sample *))
{
	struct sample sample = {.name = name, .clean = read_facts(content)};
	while (content.len)
		vec_add(&sample.lines, span_take_until(&content, "\n"));

	if (sample.clean.facts.count)
		attempt(&sample);
	else
		print_error("%s gives nothing\n", name);
	sample.failures += !sample.clean.facts.count;

	strings_free(&sample.clean.facts);
	vec_free(&sample.lines);
	text_free(&sample.changed);
	return sample.failures;
}

static void try_samples(void (*attempt)(struct sample *))
{
	size_t failures = 0;
	assert_true(paths.count);
	vec_each(path, &paths) {
		struct text content = {0};
		assert_true(path_read(*path, &content, &(struct error){0}));
		failures += try_sample(*path, text_span(&content), attempt);
		text_free(&content);
	}
	assert_int_equal(failures, 0);
}

static void any_prefix_is_removed(void **state)
{
	(void)state;
	try_samples(try_prefixes);
}

static void writers_are_told_apart(void **state)
{
	(void)state;
	try_samples(try_writers);
}

static void a_foreign_line_costs_nothing(void **state)
{
	(void)state;
	try_samples(try_foreign_lines);
}

static void the_indent_does_not_matter(void **state)
{
	(void)state;
	try_samples(try_indents);
}

static void list_samples(const char *kind)
{
	struct strings names = {0};
	char *folder = xasprintf("%.*s/../data/%s", SPAN_ARG(path_folder(__FILE__)), kind);
	path_list(folder, &names);
	vec_each(name, &names)
		vec_add(&paths, path_join(folder, *name));
	strings_free(&names);
	free(folder);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_prefix_is_removed),
		cmocka_unit_test(writers_are_told_apart),
		cmocka_unit_test(a_foreign_line_costs_nothing),
		cmocka_unit_test(the_indent_does_not_matter),
	};

	for (int i = 1; i < argc; i++)
		strings_add(&paths, argv[i]);
	if (!paths.count) {
		list_samples("formats");
		list_samples("logs");
	}
	if (!ruleset_load(&rules, &(struct strings){0}, &(struct error){0}))
		return 1;

	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	ruleset_free(&rules);
	strings_free(&paths);
	return failed;
}

/* A sample of every format, cut off at every byte, as a killed job or a full disk leaves it. */
#include "unit.h"

#include "../fuzz/as_file.h"
#include "base/os/path.h"

/*
 * Nothing can show that a last cell without quotes has lost its end, so names are left out, and so
 * are metrics where the cut is in a number.
 */
static char *numbers_of(struct span content, struct names *names)
{
	struct entry entry = read_as_file(content, names);
	struct text out = {0};
	long double readings = 0;
	vec_each(part, &entry.reports.items[0]->parts) {
		vec_each(profile, &(*part)->kernel_metrics)
			vec_each(reading, &profile->sums)
				readings += reading->sum;
		if (part_calls(*part) > 0)
			text_addf(&out, "%s: %.0Lf calls, %.1Lf in all\n", part_kind_name((*part)->kind),
			          part_calls(*part), part_total(*part));
	}
	text_add(&out, "and ");
	if (!is_digit(span_last(content)))
		text_addf(&out, "metrics of %.3Lf in all\n", readings);
	entry_free(&entry);
	return text_take(&out);
}

/* A line that is cut gives all its numbers, or none. */
static void cut_everywhere(const char *path, struct span content)
{
	struct names *names = names_new();
	char *before = numbers_of(span_head(content, 0), names);
	for (struct span rest = content; rest.len;) {
		size_t start = content.len - rest.len, end = start + span_take_until(&rest, "\n").len;
		char *after = numbers_of(span_head(content, end + 1), names);
		for (size_t len = start + 1; len <= end; len++) {
			char *got = numbers_of(span_head(content, len), names);
			if (!span_starts(span_of(before), got) && !span_starts(span_of(after), got))
				fail_msg("%s cut to %zu bytes gives\n%s", path, len, got);
			free(got);
		}
		free(before);
		before = after;
	}
	assert_non_null(strstr(before, " calls, "));
	free(before);
	names_free(names);
}

static void no_cut_alters_a_number(void **state)
{
	struct strings files = {0};
	char *folder = xasprintf("%.*s/../data/formats", SPAN_ARG(path_folder(__FILE__)));
	(void)state;
	assert_true(path_list(folder, &files) && files.count);
	vec_each(name, &files) {
		struct text content = {0};
		char *path = path_join(folder, *name);
		assert_true(path_read(path, &content, &(struct error){0}));
		cut_everywhere(*name, text_span(&content));
		text_free(&content);
		free(path);
	}
	strings_free(&files);
	free(folder);
}

static void add_figure(struct text *out, double value)
{
	if (!isnan(value))
		text_addf(out, "[%.17g] ", value);
}

static void add_outcome(struct text *out, const struct outcome *outcome)
{
	add_figure(out, outcome->time_ns);
	add_figure(out, outcome->tflops);
}

static void add_log_figures(struct text *out, struct span log, const struct ruleset *rules)
{
	struct names *names = names_new();
	struct entry entry = read_with_rules(log, names, rules);
	const struct report *report = entry.reports.items[0];
	vec_each(candidate, &report->candidates)
		add_outcome(out, &candidate->outcome);
	vec_each(problem, &report->problems) {
		add_outcome(out, &problem->fastest);
		add_outcome(out, &problem->selected);
	}
	vec_each(iteration, &report->iterations) {
		add_figure(out, iteration->time_ns);
		add_figure(out, iteration->tflops);
	}
	entry_free(&entry);
	names_free(names);
}

/* Wherever the last line is cut, each figure is one that the log gives with it or without it. */
static size_t cut_last_line(struct span log, size_t start, const struct ruleset *rules)
{
	struct text whole = {0};
	size_t checked = 0;
	add_log_figures(&whole, span_head(log, start), rules);
	add_log_figures(&whole, log, rules);
	for (size_t len = start + 1; len < log.len; len++) {
		struct text got = {0};
		add_log_figures(&got, span_head(log, len), rules);
		for (struct span rest = text_span(&got), word; (word = span_take_word(&rest)).len;
		     checked++) {
			char *figure = span_dup(word);
			if (!strstr(text_str(&whole), figure))
				fail_msg("'%.*s' gives %s", (int)(len - start), log.data + start, figure);
			free(figure);
		}
		text_free(&got);
	}
	text_free(&whole);
	return checked;
}

static void no_cut_of_a_log_invents_a_figure(void **state)
{
	struct ruleset rules = {0};
	size_t checked = 0;
	(void)state;
	assert_true(ruleset_load(&rules, &(struct strings){0}, &(struct error){0}));
	vec_each(file, &rules) {
		struct text log = {0};
		vec_each(example, &(*file)->examples) {
			size_t start = log.len;
			text_addf(&log, "%s\n", example->text);
			checked += cut_last_line(text_span(&log), start, &rules);
		}
		text_free(&log);
	}
	assert_true(checked > 1000);
	ruleset_free(&rules);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(no_cut_alters_a_number),
	                                   cmocka_unit_test(no_cut_of_a_log_invents_a_figure)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

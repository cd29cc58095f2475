#include "jobs/bench/step.h"

#include <stdio.h>

#include "base/os/process.h"
#include "base/os/signals.h"
#include "base/text/utf8.h"
#include "input/text/lines.h"

enum { TAIL_LINES = 20, TAIL_WIDTH = 400 };

/* What a log has to say about a failure. */
struct evidence {
	struct text last_lines[TAIL_LINES]; /* a ring */
	size_t line_count;
	const struct symptom *symptom; /* the earliest in its list, as causes precede effects there */
};

static void examine_line(struct evidence *evidence, const struct symptom *symptoms,
                         struct span line)
{
	for (const struct symptom *each = symptoms; each && each->sign && each != evidence->symptom;
	     each++) {
		if (span_contains(line, each->sign)) {
			evidence->symptom = each;
			break;
		}
	}

	struct text *kept = &evidence->last_lines[evidence->line_count++ % TAIL_LINES];
	text_truncate(kept, 0);
	utf8_add_fitted(kept, line, TAIL_WIDTH, CUT_MIDDLE);
}

static void examine_log(struct evidence *evidence, const struct step *step)
{
	struct error unreadable = {0};
	struct lines_options options = {.block_size = SMALL_BLOCK};
	struct lines *lines = lines_open(step->log, &options, &unreadable);
	error_clear(&unreadable);
	if (!lines)
		return;

	for (struct line line; lines_next(lines, &line);)
		if (span_trim(line.text).len)
			examine_line(evidence, step->symptoms, line.text);
	lines_close(lines);
}

static char *spell(const struct step *step, const struct strings *command)
{
	char *words = command_quote(command);
	if (!step->folder)
		return words;

	struct text line = {0};
	text_add(&line, "(cd ");
	text_add_shell_word(&line, step->folder);
	text_addf(&line, " && %s)", words);

	free(words);
	return text_take(&line);
}

bool step_fail(struct step *step, const struct strings *command, const char *outcome,
               struct error *err)
{
	struct evidence evidence = {0};
	examine_log(&evidence, step);
	struct text message = {0};
	char *spelled = spell(step, command);
	text_addf(&message, "%s\n    $ %s\n", outcome, spelled);
	free(spelled);

	size_t count = evidence.line_count;
	for (size_t i = count - MIN(count, TAIL_LINES); i < count; i++) {
		text_addf(&message, "    | %s\n", text_str(&evidence.last_lines[i % TAIL_LINES]));
		text_free(&evidence.last_lines[i % TAIL_LINES]);
	}

	text_addf(&message, "    The whole log is kept in %s", step->log);
	if (evidence.symptom) {
		text_addf(&message, "\n    %s", evidence.symptom->advice);
		step->hopeless = evidence.symptom->hopeless;
	}
	error_set(err, "%s", text_str(&message));

	text_free(&message);
	return false;
}

bool step_run(struct step *step, const struct strings *command, struct error *err)
{
	if (signals_stop())
		return fail(err, "interrupted");
	if (step->dry_run) {
		char *spelled = spell(step, command);
		puts(spelled);
		free(spelled);
		return fflush(stdout) == 0 || fail(err, "cannot write the output");
	}

	struct process_options options = {.folder = step->folder, .log = step->log, .own_group = true};
	int status = process_run(command, &options, err);

	/* A profiler that is told to stop may exit with 0, and leave half a report. */
	if (signals_stop())
		return fail(err, "interrupted");
	if (status <= 0)
		return status == 0;

	char *outcome = xasprintf("exit status %d", status);
	step_fail(step, command, outcome, err);
	free(outcome);
	return false;
}

bool step_run_words(struct step *step, struct error *err, ...)
{
	struct strings command = {0};
	va_list words;
	va_start(words, err);
	for (const char *word; (word = va_arg(words, const char *));)
		strings_add(&command, word);
	va_end(words);

	bool succeeded = step_run(step, &command, err);
	strings_free(&command);
	return succeeded;
}

void bench_say(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);
	utf8_print_message(span_of(message));
	free(message);
}

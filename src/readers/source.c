#include "readers/source.h"

#include "model/runs/stems.h"

struct origin source_origin(const struct source *source, enum tool tool, enum form form)
{
	bool piped = strcmp(source->report->path, "-") == 0;
	return (struct origin){
		.tool = tool,
		.form = form,
		.stem =
			names_string(source->names, piped ? span_of("stdin") : stem_of(source->report->path))};
}

static bool is_variable_character(char c)
{
	return is_upper(c) || is_digit(c) || c == '_';
}

static void add_command_word(struct text *shown, const char *word)
{
	struct span value = span_of(word);
	struct span variable = span_take_while(&value, is_variable_character);
	text_separate(shown, " ");

	/* The hash keeps two settings apart without showing either. */
	if (variable.len && span_skip(&value, "=") && !span_all_digits(value))
		text_addf(shown, "%.*s=#%04x", SPAN_ARG(variable), (unsigned)(span_hash(value) & 0xffff));
	else if (!*word || strpbrk(word, " \t\\'\""))
		text_add_shell_word(shown, word);
	else
		text_add(shown, word);
}

/* A word such as the script of "bash -c" may hold more settings. */
static bool sets_variable_inside(const char *word)
{
	struct span rest = span_of(word);
	for (struct span inner; (inner = span_take_word(&rest)).len;) {
		bool is_first = inner.data == word;
		if (!is_first && span_take_while(&inner, is_variable_character).len &&
		    span_first(inner) == '=')
			return true;
	}
	return false;
}

const char *source_command_of_words(const struct source *source, const struct strings *words)
{
	struct text shown = {0};
	vec_each(word, words) {
		if (sets_variable_inside(*word)) {
			text_separate(&shown, " ");
			text_add_shell_word(&shown, source_command(source, span_of(*word)));
		} else {
			add_command_word(&shown, *word);
		}
	}

	const char *interned = names_string(source->names, text_span(&shown));
	text_free(&shown);
	return interned;
}

const char *source_command(const struct source *source, struct span command)
{
	struct strings words = {0};
	for (struct span word; (word = span_take_word(&command)).len;)
		vec_add(&words, span_dup(word));

	const char *interned = source_command_of_words(source, &words);
	strings_free(&words);
	return interned;
}

void source_note_losses(const struct source *source, const struct lines *lines)
{
	/* These are never left unlisted, however many rows before it were bad. */
	vec_each(loss, lines_losses(lines))
		notes_add(&source->report->notes, source->report->path, loss->line, NOTE_WARNING,
		          xasprintf("%s%s", lines_overflowed(lines) ? "skipped: " : "", loss->cause));
}

void source_start_recorder(const struct source *source, struct recorder *recorder,
                           const struct origin *origin)
{
	recorder_start(recorder, source->report, source->names, source->request->needs, origin);
}

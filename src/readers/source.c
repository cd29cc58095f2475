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

const char *source_command(const struct source *source, struct span command)
{
	struct text shown = {0};
	for (struct span word; (word = span_take_word(&command)).len;) {
		struct span value = word;
		struct span variable = span_take_while(&value, is_variable_character);
		text_separate(&shown, " ");
		/* The hash keeps two settings apart without showing either. */
		if (variable.len && span_skip(&value, "=") && !span_all_digits(value))
			text_addf(&shown, "%.*s=#%04x", SPAN_ARG(variable),
			          (unsigned)(span_hash(value) & 0xffff));
		else
			text_add_span(&shown, word);
	}
	const char *interned = names_string(source->names, text_span(&shown));
	text_free(&shown);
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

#include "base/text/regex_literals.h"

#include "base/text/text.h"

/* Escapes that stand for a class or a position, and take no argument. */
static const char simple_escapes[] = "dDwWsShHvVbBAzZRKtnrfea";

static const char *skip_class(const char *at)
{
	at += at[1] == '^' ? 2 : 1;
	if (*at == ']')
		at++;
	for (; *at && *at != ']'; at++) {
		const char *posix_end = at[0] == '[' && at[1] == ':' ? strstr(at, ":]") : NULL;
		if (posix_end)
			at = posix_end + 1;
		else if (*at == '\\' && at[1])
			at++;
	}
	return *at ? at + 1 : at;
}

/* *branches is set if the group has alternatives of its own. */
static const char *skip_group(const char *at, bool *branches)
{
	int depth = 0;
	do {
		if (*at == '[') {
			at = skip_class(at);
			continue;
		}
		*branches |= depth == 1 && *at == '|';
		depth += (*at == '(') - (*at == ')');
		at += *at == '\\' && at[1] ? 2 : 1;
	} while (*at && depth > 0);
	return at;
}

/* A reference to a named group, as in \k<name>. */
static bool is_reference(const char *at)
{
	return span_starts(span_of(at), "\\k<");
}

/* Options, verbs, comments and quoting change what the rest of a pattern means. */
static bool is_beyond_analysis(const char *pattern)
{
	for (const char *at = pattern; *at; at++) {
		if (at[0] == '(' && (at[1] == '*' || (at[1] == '?' && !is_one_of(at[2], ":=!<>P|'"))))
			return true;
		if (at[0] == '\\' && is_alnum(at[1]) && !is_one_of(at[1], simple_escapes) &&
		    !is_reference(at))
			return true;
		if (at[0] == '\\' && at[1])
			at++;
	}
	return false;
}

/* Moves past a quantifier, if there is one, and says whether it allows no repeat at all. */
static bool take_quantifier(const char **at, bool *optional)
{
	const char *end = *at;
	if (*end == '{') {
		end += 1 + strspn(end + 1, "0123456789, ");
		if (*end != '}')
			return false;
	} else if (!is_one_of(*end, "?*+")) {
		return false;
	}

	*optional = **at != '+';
	*at = end + 1 + is_one_of(end[1], "?+");
	return true;
}

static void end_run(struct text *run, struct strings *literals)
{
	if (run->len)
		strings_add(literals, text_str(run));
	text_truncate(run, 0);
}

/* Moves past one atom. Returns its character, or NUL if it is not a single literal one. */
static char take_atom(const char **at)
{
	char c = **at;
	if (c == '(' || c == '[') {
		bool branches = false;
		*at = c == '(' ? skip_group(*at, &branches) : skip_class(*at);
		return '\0';
	}

	if (is_reference(*at)) {
		*at += strcspn(*at, ">") + 1;
		return '\0';
	}

	(*at)++;
	if (c != '\\' || !**at)
		return (char)(is_one_of(c, ".^$") ? '\0' : c);

	c = *(*at)++;
	return (char)(is_alnum(c) ? '\0' : c);
}

/* The length of a bracket that can be read through, as its group always matches just once. Or 0. */
static size_t plain_bracket(const char *at)
{
	/* Any other group is skipped whole, with its closing bracket. */
	if (*at != '(')
		return *at == ')';

	bool branches = false, optional;
	const char *end = skip_group(at, &branches);
	if (branches || take_quantifier(&end, &optional))
		return 0;
	if (at[1] != '?')
		return 1;

	bool named = at[2] == '<' && is_word(at[3]);
	if (named)
		return strcspn(at, ">") + 1;
	return at[2] == ':' ? 3 : 0;
}

void find_required_literals(const char *pattern, struct strings *literals)
{
	if (is_beyond_analysis(pattern))
		return;

	struct text run = {0};
	struct strings found = {0};
	const char *at = pattern;

	while (*at && *at != '|') {
		size_t bracket = plain_bracket(at);
		at += bracket;
		if (bracket)
			continue;

		char literal = take_atom(&at);
		bool optional = false;
		bool repeated = take_quantifier(&at, &optional);
		if (literal && !optional)
			text_add_char(&run, literal);
		if (!literal || repeated)
			end_run(&run, &found);
	}

	end_run(&run, &found);
	if (*at != '|')
		strings_add_all(literals, &found);
	strings_free(&found);
	text_free(&run);
}

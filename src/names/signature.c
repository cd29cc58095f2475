#include "names/signature.h"

#include "base/text/utf8.h"

static bool skip_anonymous(struct span *rest)
{
	return span_skip(rest, "(anonymous namespace)::") || span_skip(rest, "<unnamed>::") ||
	       span_skip(rest, "unnamed>::");
}

/* Removes "<...>" from the start of rest, or everything if it never closes. */
static struct span take_arguments(struct span *rest)
{
	int angles = 0, parentheses = 0;
	size_t len = 0;
	do {
		char c = rest->data[len++];
		parentheses += (c == '(') - (c == ')');
		if (parentheses <= 0)
			angles += (c == '<') - (c == '>');
	} while (len < rest->len && angles > 0);
	struct span arguments = span_head(*rest, len);
	*rest = span_after(*rest, len);
	return arguments;
}

struct signature signature_parse(struct span name)
{
	struct span rest = name;
	span_skip(&rest, "void ");
	const char *start = rest.data, *base = rest.data;
	struct span arguments = {0};
	while (rest.len && !arguments.len) {
		if (skip_anonymous(&rest) || span_skip(&rest, "::")) {
			base = rest.data;
		} else if (*rest.data == '(') {
			break;
		} else if (*rest.data == '<') {
			arguments = take_arguments(&rest);
			if (span_starts(rest, "::"))
				arguments.len = 0;
		} else if (rest.data == base && base != start && span_skip(&rest, "type ")) {
			/* What came before was a return type, as in enable_if<...>::type. */
			start = base = rest.data;
		} else {
			rest = span_after(rest, 1);
		}
	}
	struct signature signature = {
		.scope = span_between(start, base),
		.base = span_trim(span_between(base, arguments.len ? arguments.data : rest.data)),
		.arguments = arguments.len ? arguments : span_head(rest, 0),
		.parameters = rest,
	};
	if (!signature.base.len || span_first(name) == '[')
		return (struct signature){.scope = span_head(name, 0),
		                          .base = name,
		                          .arguments = span_after(name, name.len),
		                          .parameters = span_after(name, name.len)};
	return signature;
}

static bool is_type_character(char c)
{
	return is_word(c) || is_one_of(c, ": ");
}

/* Removes the type from a template value: "(int)4" in new tools, "int=4" in nvprof. */
static void skip_value_type(struct span *rest)
{
	struct span after = span_trim(*rest);
	bool cast = span_skip(&after, "(");
	while (span_take_while(&after, is_type_character).len || skip_anonymous(&after))
		continue;
	if (span_skip(&after, cast ? ")" : "=") &&
	    (is_digit(span_first(after)) || span_first(after) == '-'))
		*rest = after;
}

static void add_word(struct text *key, struct span word)
{
	if (span_is(word, "true") || span_is(word, "false")) {
		text_add(key, span_is(word, "true") ? "1" : "0");
		return;
	}
	if (is_digit(span_first(word)))
		while (is_one_of(span_last(word), "uUlL"))
			word.len--;
	if (!span_is(word, "instance"))
		text_add_span(key, word);
}

static void add_normalised(struct text *key, struct span rest, bool keep_scopes)
{
	/* A bit for each depth of brackets at which a "const" waits for the end of its type. */
	uint64_t waiting_const = 0;
	while (rest.len) {
		if (skip_anonymous(&rest))
			continue;
		struct span word = span_take_while(&rest, is_word);
		if (span_is(word, "const")) {
			waiting_const |= 1;
		} else if (span_is(word, "instance") && span_ends(text_span(key), "(")) {
			/* "[lambda() (instance 1)]" is "{lambda()#1}". */
			text_truncate(key, key->len - 1);
			text_add_span(key, span_trim(span_take_until(&rest, ")")));
		} else if (word.len) {
			if (keep_scopes || !span_skip(&rest, "::"))
				add_word(key, word);
		} else {
			char c = *rest.data;
			rest = span_after(rest, 1);
			if (is_one_of(c, "*&,>)") && (waiting_const & 1)) {
				text_add_char(key, '!');
				waiting_const--;
			}
			if (is_one_of(c, "<("))
				waiting_const <<= 1;
			else if (is_one_of(c, ">)"))
				waiting_const >>= 1;
			if (!is_one_of(c, " {}[]#"))
				text_add_char(key, c);
			if (is_one_of(c, "<,"))
				skip_value_type(&rest);
		}
	}
}

void signature_key(struct text *key, struct span name)
{
	struct signature signature = signature_parse(name);
	add_normalised(key, signature.scope, true);
	text_add_span(key, signature.base);
	add_normalised(key, signature.arguments, true);
	/* New tools print a template's parameters as T1, T2, so those cannot be compared. */
	bool is_template = signature.arguments.len && span_first(signature.parameters) == '(';
	if (!is_template && !span_is(signature.parameters, "(void)") &&
	    !span_is(signature.parameters, "()"))
		add_normalised(key, signature.parameters, true);
}

void signature_loose_key(struct text *key, struct span name)
{
	struct signature signature = signature_parse(name);
	text_add_span(key, signature.base);
	add_normalised(key, signature.arguments, false);
}

bool signature_is_cut(struct span name)
{
	return utf8_chop_ellipsis(&name);
}

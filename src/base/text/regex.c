#include "base/text/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/text/regex_literals.h"
#include "base/text/utf8.h"

enum {
	GROUP_LIMIT = 99,
	MATCH_LIMIT = 2000000,
	HEAP_LIMIT_KIB = 32 * 1024,
	JIT_STACK_START = 32 * 1024,
	JIT_STACK_LIMIT = 8 * 1024 * 1024,
};

enum engine { ENGINE_UNCHOSEN, ENGINE_JIT, ENGINE_INTERPRETER };

struct regex {
	char *pattern;
	pcre2_code *code;
	pthread_mutex_t lock; /* for choosing the engine */
	_Atomic enum engine engine;
	struct strings literals;
};

struct matcher {
	pcre2_match_data *data;
	pcre2_match_context *context;
	pcre2_jit_stack *stack;
	const PCRE2_SIZE *offsets;
	const char *subject;
	size_t groups_set;
};

static bool has_capital(const char *pattern)
{
	for (; *pattern; pattern++) {
		if (*pattern == '\\' && pattern[1])
			pattern++;
		else if (is_upper(*pattern))
			return true;
	}
	return false;
}

static uint32_t pattern_info(const struct regex *regex, uint32_t what)
{
	uint32_t value = 0;
	pcre2_pattern_info(regex->code, what, &value);
	return value;
}

struct regex *regex_compile(const char *pattern, enum regex_case casing, struct error *err)
{
	bool caseless = casing == REGEX_SMART_CASE && !has_capital(pattern);
	uint32_t options = PCRE2_DUPNAMES | PCRE2_NEVER_UTF | (caseless ? PCRE2_CASELESS : 0);
	int status;
	PCRE2_SIZE offset;
	pcre2_code *code =
		pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &status, &offset, NULL);
	if (!code) {
		PCRE2_UCHAR cause[200];
		pcre2_get_error_message(status, cause, sizeof cause);
		error_set(err, "%s\n  %s\n  %*s^", (const char *)cause, pattern,
		          utf8_width(span_head(span_of(pattern), offset)), "");
		return NULL;
	}

	struct regex *regex = xcalloc(1, sizeof *regex);
	regex->pattern = xstrdup(pattern);
	regex->code = code;
	pthread_mutex_init(&regex->lock, NULL);

	if (regex_group_count(regex) > GROUP_LIMIT) {
		error_set(err, "a pattern may have at most %d groups", GROUP_LIMIT);
		regex_free(regex);
		return NULL;
	}

	if (!caseless)
		find_required_literals(pattern, &regex->literals);
	return regex;
}

void regex_free(struct regex *regex)
{
	if (!regex)
		return;
	pcre2_code_free(regex->code);
	pthread_mutex_destroy(&regex->lock);
	strings_free(&regex->literals);
	free(regex->pattern);
	free(regex);
}

const char *regex_pattern(const struct regex *regex)
{
	return regex->pattern;
}

size_t regex_group_count(const struct regex *regex)
{
	return pattern_info(regex, PCRE2_INFO_CAPTURECOUNT);
}

const char *regex_group_name(const struct regex *regex, size_t group)
{
	PCRE2_SPTR entry;
	pcre2_pattern_info(regex->code, PCRE2_INFO_NAMETABLE, &entry);
	for (uint32_t left = pattern_info(regex, PCRE2_INFO_NAMECOUNT); left > 0; left--) {
		if ((size_t)(entry[0] << 8 | entry[1]) == group)
			return (const char *)entry + 2;
		entry += pattern_info(regex, PCRE2_INFO_NAMEENTRYSIZE);
	}
	return NULL;
}

const struct strings *regex_literals(const struct regex *regex)
{
	return &regex->literals;
}

void regex_quote(struct text *pattern, struct span text)
{
	for (size_t i = 0; i < text.len; i++) {
		if (is_one_of(text.data[i], "\\^$.|?*+()[]{}"))
			text_add_char(pattern, '\\');
		text_add_char(pattern, text.data[i]);
	}
}

struct matcher *matcher_new(void)
{
	struct matcher *matcher = xcalloc(1, sizeof *matcher);
	matcher->data = pcre2_match_data_create(GROUP_LIMIT + 1, NULL);
	matcher->context = pcre2_match_context_create(NULL);
	if (!matcher->data || !matcher->context)
		out_of_memory();

	matcher->offsets = pcre2_get_ovector_pointer(matcher->data);
	pcre2_set_match_limit(matcher->context, MATCH_LIMIT);
	pcre2_set_heap_limit(matcher->context, HEAP_LIMIT_KIB);
	return matcher;
}

void matcher_free(struct matcher *matcher)
{
	if (!matcher)
		return;
	pcre2_match_data_free(matcher->data);
	pcre2_match_context_free(matcher->context);
	pcre2_jit_stack_free(matcher->stack);
	free(matcher);
}

/* Most rules never meet a line worth trying, so machine code is made at the first one. */
static bool is_jitted(const struct regex *shared)
{
	struct regex *regex = (struct regex *)shared;
	if (regex->engine == ENGINE_UNCHOSEN) {
		pthread_mutex_lock(&regex->lock);
		if (regex->engine == ENGINE_UNCHOSEN)
			regex->engine = pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE) == 0 &&
			                        !strstr(regex->pattern, "(*NO_JIT)")
			                    ? ENGINE_JIT
			                    : ENGINE_INTERPRETER;
		pthread_mutex_unlock(&regex->lock);
	}
	return regex->engine == ENGINE_JIT;
}

static int attempt(struct matcher *matcher, const struct regex *regex, size_t len)
{
	return (is_jitted(regex) ? pcre2_jit_match : pcre2_match)(
		regex->code, (PCRE2_SPTR)matcher->subject, len, 0, 0, matcher->data, matcher->context);
}

enum match matcher_run(struct matcher *matcher, const struct regex *regex, struct span subject)
{
	matcher->subject = subject.data ? subject.data : "";
	int status = attempt(matcher, regex, subject.len);
	if (status == PCRE2_ERROR_JIT_STACKLIMIT && !matcher->stack) {
		matcher->stack = pcre2_jit_stack_create(JIT_STACK_START, JIT_STACK_LIMIT, NULL);
		if (!matcher->stack)
			out_of_memory();
		pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
		status = attempt(matcher, regex, subject.len);
	}
	if (status == PCRE2_ERROR_NOMEMORY)
		out_of_memory();

	matcher->groups_set = (size_t)MAX(status, 0);
	if (status >= 0)
		return MATCH_YES;
	return status == PCRE2_ERROR_NOMATCH ? MATCH_NO : MATCH_GAVE_UP;
}

struct captures matcher_captures(const struct matcher *matcher)
{
	return (struct captures){
		.subject = matcher->subject, .offsets = matcher->offsets, .count = matcher->groups_set};
}

struct span matcher_group(const struct matcher *matcher, size_t group)
{
	return captures_group(matcher_captures(matcher), group);
}

bool regex_fail_limit(const struct regex *regex, struct error *err)
{
	return fail(err, "the pattern '%s' reached PCRE2's match limit; simplify its nested repeats",
	            regex->pattern);
}

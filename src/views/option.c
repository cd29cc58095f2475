#include "views/option.h"

#include "base/text/fuzzy.h"
#include "base/text/regex.h"
#include "base/text/units.h"

bool parse_positive(const char *flag, const char *value, int64_t limit, int64_t *number,
                    struct error *err)
{
	if (!number_parse_int(span_of(value), number) || *number < 1)
		return fail(err, "%s takes a whole number above zero, not '%s'", flag, value);
	return *number <= limit || fail(err, "%s can be at most %lld", flag, (long long)limit);
}

bool check_pattern(const char *text, struct error *err)
{
	struct regex *regex = regex_compile(text, REGEX_SMART_CASE, err);
	bool valid = regex;
	regex_free(regex);
	return valid;
}

static bool parse_choice(const struct view_option *option, const char *text, long double *number,
                         struct error *err)
{
	size_t count = 0, index;
	while (option->choices[count])
		count++;

	const char *noun = option->noun ? option->noun : option->name;
	if (!find_word(noun, span_of(text), option->choices, count, &index, err))
		return false;
	*number = index;
	return true;
}

static bool parse_whole(const struct view_option *option, const char *text, long double *number,
                        struct error *err)
{
	int64_t whole = 0;
	char *flag = xasprintf("--%s", option->name);
	bool valid;

	if (option->type == OPTION_COUNT)
		valid = parse_positive(flag, text, INT32_MAX, &whole, err);
	else
		valid = (number_parse_int(span_of(text), &whole) && whole >= 0) ||
		        fail(err, "%s takes a whole number, not '%s'", flag, text);

	free(flag);
	*number = whole;
	return valid;
}

static bool parse_time(const char *text, long double *ns, struct error *err)
{
	enum quantity quantity;
	if (quantity_parse(span_of(text), STYLE_POINT, SIZES_DECIMAL, ns, &quantity) != NUMBER_OK ||
	    *ns < 0 || *ns >= 0x1p63L - 1 || (quantity != QUANTITY_TIME && quantity != QUANTITY_NUMBER))
		return fail(err, "'%s' is not a time such as 1.5s or 200ms", text);
	*ns = roundl(*ns);
	return true;
}

static bool parse_percent(const struct view_option *option, const char *text, long double *number,
                          struct error *err)
{
	struct span digits = span_of(text);
	span_chop(&digits, "%");
	return (number_parse(digits, STYLE_UNGROUPED, 1, number) == NUMBER_OK && *number >= 0) ||
	       fail(err, "--%s takes a percentage such as 5, not '%s'", option->name, text);
}

static bool parse_value(const struct view_option *option, const char *text, long double *number,
                        struct error *err)
{
	*number = NAN;
	switch (option->type) {
	case OPTION_PATTERN:
		return check_pattern(text, err);
	case OPTION_CHOICE:
		return parse_choice(option, text, number, err);
	case OPTION_COUNT:
	case OPTION_INDEX:
		return parse_whole(option, text, number, err);
	case OPTION_TIME:
		return parse_time(text, number, err);
	case OPTION_PERCENT:
		return parse_percent(option, text, number, err);
	default:
		return true;
	}
}

static void remove_option(struct option_values *values, const struct view_option *option)
{
	size_t kept = 0;
	vec_each(value, values) {
		if (value->option == option)
			free(value->text);
		else
			values->items[kept++] = *value;
	}
	values->count = kept;
}

bool option_parse(struct option_values *values, const struct view_option *option, const char *text,
                  struct error *err)
{
	long double number = NAN;
	if (text && !parse_value(option, text, &number, err))
		return false;

	struct option_values changed = {0};
	options_merge(&changed, values, 0);
	if (!text || !(option->flags & OPTION_REPEATS))
		remove_option(&changed, option);
	/* The default choice is the same as none. */
	if (text && !(option->type == OPTION_CHOICE && number == 0))
		vec_add(&changed,
		        (struct option_value){.option = option, .text = xstrdup(text), .number = number});

	if (text && option->check && !option->check(&changed, err)) {
		options_free(&changed);
		return false;
	}
	options_free(values);
	*values = changed;
	return true;
}

void option_set(struct option_values *values, const struct view_option *option, const char *text)
{
	struct error ignored = {0};
	option_parse(values, option, text, &ignored);
	error_clear(&ignored);
}

void option_set_number(struct option_values *values, const struct view_option *option,
                       int64_t number)
{
	char *digits = xasprintf("%lld%s", (long long)number, option->type == OPTION_TIME ? "ns" : "");
	option_set(values, option, option->type == OPTION_CHOICE ? option->choices[number] : digits);
	free(digits);
}

static const struct option_value *last_value(const struct option_values *values,
                                             const struct view_option *option)
{
	for (size_t i = values->count; i-- > 0;)
		if (values->items[i].option == option)
			return &values->items[i];
	return NULL;
}

bool option_given(const struct option_values *values, const struct view_option *option)
{
	return last_value(values, option);
}

const char *option_text(const struct option_values *values, const struct view_option *option)
{
	const struct option_value *value = last_value(values, option);
	return value ? value->text : NULL;
}

long double option_number(const struct option_values *values, const struct view_option *option,
                          long double otherwise)
{
	const struct option_value *value = last_value(values, option);
	return value ? value->number : otherwise;
}

bool option_is_listed(const struct view_option *const *list, const struct view_option *option)
{
	for (; list && *list; list++)
		if (*list == option)
			return true;
	return false;
}

void options_merge(struct option_values *to, const struct option_values *from, unsigned flags)
{
	vec_each(value, from)
		if ((value->option->flags & flags) == flags)
			remove_option(to, value->option);

	vec_each(value, from)
		if ((value->option->flags & flags) == flags)
			vec_push(to, *value)->text = xstrdup(value->text);
}

void options_free(struct option_values *values)
{
	vec_each(value, values)
		free(value->text);
	vec_free(values);
}

static void value_to_argv(const struct option_value *value, struct strings *words)
{
	const struct view_option *option = value->option;
	if (option->where)
		strings_addf(words, "--where=%s=%s", option->where, value->text);
	if (option->flags & OPTION_INTERNAL)
		return;

	strings_addf(words, "--%s", option->name);
	if (option->type != OPTION_SWITCH)
		strings_add(words, value->text);
}

void options_to_argv(const struct option_values *values, const struct view_option *const *list,
                     struct strings *words)
{
	for (; list && *list; list++)
		vec_each(value, values)
			if (value->option == *list)
				value_to_argv(value, words);
}

void suggestions_free(struct suggestions *suggestions)
{
	strings_free(&suggestions->values);
	strings_free(&suggestions->details);
}

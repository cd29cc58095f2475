/*
 * fields.h - what one matched line says, with its times and rates in base units.
 *
 * The texts borrow from the line.
 */
#ifndef PROFSIFT_MINER_ENGINE_FIELDS_H
#define PROFSIFT_MINER_ENGINE_FIELDS_H

#include "input/text/lines.h"
#include "miner/rules.h"

enum { TEXT_FIELDS = CAPTURE_UNIT };

struct fields {
	double index, iteration, time_ns, tflops; /* NAN if absent, as are the next two */
	double value, sd;                         /* as printed: their unit may be on another line */
	bool never_measured;                      /* the time is a placeholder */
	bool bad, skip, failed;
	bool has_decimal_commas;
	bool unreadable;  /* a number is not one */
	bool reaches_end; /* a number ends an unfinished line, so a cut could have shortened it */

	/* A line has few of the texts, so the rest are not even cleared. Use fields_text(). */
	uint16_t has_text;
	struct span texts[TEXT_FIELDS];
};

/* Room for the two lists of parameters, which fields then borrow. A zeroed one is empty. */
struct parameter_lists {
	struct text identifying, incidental;
};

static inline struct span fields_text(const struct fields *fields, enum capture capture)
{
	return fields->has_text & 1U << capture ? fields->texts[capture] : span_at("", 0);
}

/* An empty text changes nothing. */
static inline void fields_set_text(struct fields *fields, enum capture capture, struct span text)
{
	if (text.len) {
		fields->texts[capture] = text;
		fields->has_text |= (uint16_t)(1U << capture);
	}
}

static inline bool fields_name_a_kernel(const struct fields *fields)
{
	return fields->has_text & (1U << CAPTURE_NAME | 1U << CAPTURE_ID | 1U << CAPTURE_CONFIG);
}

void fields_clear(struct fields *fields);

/* Converts and sets one field. A time is in `time_unit`, or else in its own or the file's. */
void fields_set(struct fields *fields, const struct rule_file *file, enum capture capture,
                struct span text, struct span time_unit);

/* From the captures of the last match, without the parameters. */
void fields_read(struct fields *fields, const struct rule_file *file, const struct rule *rule,
                 const struct matcher *matcher, const struct line *line);

/* Gives `to` the numbers and marks of `from` that it lacks. */
void fields_fill_numbers(struct fields *to, const struct fields *from);

/* The base unit that a value is given in. */
struct value_unit {
	struct span name; /* static, or else borrowed from the fields or the file */
	double scale;
	bool is_time, lower_is_better;
};

struct value_unit fields_value_unit(const struct fields *fields, const struct rule_file *file);

void parameter_lists_clear(struct parameter_lists *lists);
void parameter_lists_free(struct parameter_lists *lists);
void parameter_lists_add(struct parameter_lists *lists, enum capture list, struct span name,
                         struct span value);
void fields_set_parameters(struct fields *fields, const struct parameter_lists *lists);

#endif

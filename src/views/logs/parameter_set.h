/*
 * parameter_set.h - the parameters of a table's rows, as typed columns.
 *
 * Add the source of every row, then the columns, then put each row. Rows repeat their sources, so
 * each is parsed once. The set borrows their strings, which must be interned. Zero it to start.
 */
#ifndef PROFSIFT_VIEWS_LOGS_PARAMETER_SET_H
#define PROFSIFT_VIEWS_LOGS_PARAMETER_SET_H

#include "base/idmap.h"
#include "table/table.h"

/* A list from the rules, and texts that may hold pairs such as "k=v". Each may be NULL. */
struct parameter_source {
	const char *list, *texts[2];
};

struct parameter_value {
	size_t name, text;  /* ids in the set's pools */
	long double number; /* NAN if it is none */
};

struct parameter_entry {
	struct parameter_source source;
	size_t first, end; /* its values */
};

struct parameter_column {
	enum quantity quantity;
	size_t first_text, uses;
	int width;
	bool has_quantity, varies, is_long;
	size_t column; /* in the table, or NOT_FOUND */
};

struct parameter_set {
	struct idmap sources;
	VEC(struct parameter_entry) entries;
	VEC(struct parameter_value) values;
	struct strpool names, texts;
	VEC(struct parameter_column) columns; /* by name */
};

void parameter_set_free(struct parameter_set *set);

/* Returns the id of the source's entry. Ids count up from zero. */
size_t parameter_set_add(struct parameter_set *set, struct parameter_source source);

/* An entry's parameter of this name in any case, or NAN. */
double parameter_set_number(const struct parameter_set *set, size_t entry, const char *name);

/*
 * Appends the columns, those of long texts last. Exports have them on request, and people see those
 * that vary, unless the priority is 0. A name that the table has already gets "_2". `part_of` is
 * the column whose text they were taken from, or NULL.
 */
void parameter_set_add_columns(struct parameter_set *set, struct table *table, const char *part_of,
                               unsigned flags, int priority);
void parameter_set_put(const struct parameter_set *set, struct table *table, size_t entry);

/* Appends " · " and the parameters that all entries share, as far as a title has room. */
void parameter_set_add_constants(const struct parameter_set *set, struct text *summary);

/*
 * Appends the fewest parameters, taken in order, that tell the entries apart. Returns false if
 * entries with different first texts would still look alike.
 */
bool parameter_set_distinguish(const struct parameter_set *set, struct indexes *names);

/* Whether entries with the same first text differ in this parameter. */
bool parameter_set_adds_to_text(const struct parameter_set *set, size_t name);

/* Gives the columns of those parameters the first claim on a narrow screen. */
void parameter_set_promote(const struct parameter_set *set, struct table *table,
                           const struct indexes *names);

/* Appends an entry's values of those parameters, as "m=64 n=32". */
void parameter_set_describe(const struct parameter_set *set, size_t entry,
                            const struct indexes *names, struct text *out);

/* Reads a number with any unit, or "2^10". False for other text, and for a number such as 007. */
bool parse_mined_number(struct span text, long double *value, enum quantity *quantity);

#endif

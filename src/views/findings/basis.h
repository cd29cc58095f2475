/*
 * basis.h - the time against which a set is judged: its steady steps, or else its span, or else
 * the sum of its kernels and copies.
 *
 * A basis owns its tables, and borrows the asker and the set.
 */
#ifndef PROFSIFT_VIEWS_FINDINGS_BASIS_H
#define PROFSIFT_VIEWS_FINDINGS_BASIS_H

#include "base/stats.h"
#include "views/asker.h"

struct basis {
	struct asker *asker;
	const struct asked_set *set;
	bool is_steady;        /* warm-up and stubs are filtered out */
	bool is_guessed;       /* the steps are */
	struct table *steps;   /* all of them; NULL if the basis is not steps */
	struct moments times;  /* of the steps that count */
	double step_count;     /* of one process; 0 without steps */
	struct table *devices; /* NULL without a timeline */
	double span;           /* of one GPU; NAN without a timeline */
};

void basis_find(struct basis *basis, struct asker *asker, const struct asked_set *set);
void basis_free(struct basis *basis);

/* Whether a row of basis->steps is one of those that count. */
bool basis_has_step(const struct basis *basis, size_t row);

/* How many GPUs a run has, on average. The basis must have devices. */
double basis_gpus(const struct basis *basis);

/* A link to a view of the set, over the time that counts. The caller frees it. */
struct link basis_link(const struct basis *basis, const struct view *view);

/* The table of that link, or NULL. The caller frees it. */
struct table *basis_ask(const struct basis *basis, const struct view *view);

/* A cell by its column's name. NAN or NULL if there is none. */
double number_at(const struct table *table, size_t row, const char *column);
const char *text_at(const struct table *table, size_t row, const char *column);

/* Over the rows that have a number. The table may be NULL. */
struct moments column_moments(const struct table *table, const char *column);

/* 0 if no row has a number. */
double column_sum(const struct table *table, const char *column);

/* The first row with the largest number, or NOT_FOUND. The table may be NULL. */
size_t largest_row(const struct table *table, const char *column);

#endif

/*
 * categories.h - what kind of work a kernel does, judged by its name.
 *
 * The patterns come from categories.patterns, after those of the user's own file.
 * One thread uses a set of categories at a time.
 */
#ifndef PROFSIFT_NAMES_CATEGORIES_H
#define PROFSIFT_NAMES_CATEGORIES_H

#include "base/error.h"
#include "names/names.h"

#define CATEGORY_COMMUNICATION "communication"

struct categories;

/* A user's file that is NULL or absent is passed over; one with a mistake is an error. */
struct categories *categories_load(const char *user_file, struct error *err);

/* The same with the file in the user's configuration folder. */
struct categories *categories_load_user(struct error *err);
void categories_free(struct categories *categories);

/* Equal categories have equal addresses, which last as long as the set. */
const char *category_of(struct categories *categories, const struct name *kernel) NEVER_NULL;

#endif

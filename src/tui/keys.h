/*
 * keys.h - what each key does. A key goes to the focused widget's bindings, then to the global
 * ones. The help page and the hints are written from the same bindings.
 */
#ifndef PROFSIFT_TUI_KEYS_H
#define PROFSIFT_TUI_KEYS_H

#include "base/text/span.h"

struct app;

struct binding {
	int keys[2];
	void (*run)(struct app *app);
	void (*run_with)(struct app *app, int argument); /* instead of `run` */
	int argument;
	bool needs_table; /* without a table under the focus, the key does nothing */
	const char *hint; /* "key meaning", for the last line; may be NULL */
	bool (*is_useful)(const struct app *app); /* whether to give that hint now; may be NULL */
	const char *label, *help; /* a line of the help page; NULL if the line above covers the key */
};

struct key_group {
	const char *heading; /* on the help page; NULL if it is not listed there */
	const struct binding *bindings;
	size_t count;
	const char *hints;            /* offered before those of the widget's type; may be NULL */
	const struct key_group *next; /* tried after this one; may be NULL */
};

#define KEY_GROUP(title, list)                                                                     \
	{                                                                                              \
		.heading = (title), .bindings = (list), .count = ARRAY_LEN(list)                           \
	}

/* A group without bindings ends it. */
extern const struct key_group global_keys[];

/* The binding that a key has on the top page, or NULL. */
const struct binding *binding_of(const struct app *app, int key);

/* The same for the key with which a hint starts, as "s" or "j/k". */
const struct binding *binding_hinted(const struct app *app, struct span key);

void keys_dispatch(struct app *app, int key);

#endif

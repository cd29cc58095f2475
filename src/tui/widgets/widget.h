/*
 * widget.h - one rectangle of a page, with its own keys.
 *
 * A new kind is one file that defines a widget_type. If views may ask for it by name, it also has
 * a row in widget.c.
 */
#ifndef PROFSIFT_TUI_WIDGETS_WIDGET_H
#define PROFSIFT_TUI_WIDGETS_WIDGET_H

#include "chart/plot.h"
#include "tui/keys.h"
#include "tui/table/pane.h"

struct widget;

/* Every function but `draw` may be NULL. */
struct widget_type {
	const char *name;      /* by which a view asks for it */
	struct key_group keys; /* tried before the global ones */
	const char *hints;     /* the keys that the last line offers; see help.h */
	/* Gives a view's new widget its state. */
	void (*start)(struct widget *widget);
	/* Before each frame, works out in a task what `draw` lacks. Returns whether it did. */
	bool (*refresh)(struct app *app, struct widget *widget);
	/* The same for what can wait until the page is on the screen and no key is pending. */
	bool (*idle)(struct app *app, struct widget *widget);
	/* Fills widget->area. It must be quick, and must not look at the workspace. */
	void (*draw)(struct widget *widget, bool focused);
	/* Fills the line under a page with panes, which by default tells of the cursor's row. */
	void (*draw_foot)(const struct widget *widget, struct draw_pos pos);
	void (*scroll)(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page);
	void (*pan)(struct widget *widget, int direction);
	/* A direction of 0 starts a search. Fails if nothing matches. */
	bool (*search)(struct app *app, struct widget *widget, const char *pattern, int direction,
	               struct error *err);
	/* How an export to SVG or PDF should chart its pane. */
	void (*describe_plot)(const struct widget *widget, struct plot_options *options);
	/* Frees the state. */
	void (*release)(struct widget *widget);
};

struct widget {
	const struct widget_type *type;
	const struct key_group *keys; /* those of its type, unless its maker says otherwise */
	struct pane *pane; /* the view that it shows, which the page keeps up to date; or NULL */
	void *state;       /* owned by its type */
	struct area area;  /* given by its page; without height, it is not drawn */
	int visible_lines; /* how far PgDn goes */
	bool hidden;       /* by its page, so that Tab passes over it */
	bool passive;      /* it never has the focus */
};

static inline bool widget_takes_focus(const struct widget *widget)
{
	return !widget->hidden && !widget->passive;
}

extern const struct widget_type passages_widget, table_widget;
extern const struct key_group tree_keys;

/* Those that a view can ask for. A NULL ends it. */
extern const struct widget_type *const view_widgets[];

const struct widget_type *widget_type_for(const struct view *view);

struct widget *widget_new(const struct widget_type *type, void *state);

/* With a pane whose table is not built yet. The second is of the type that the view asks for. */
struct widget *widget_with_pane(const struct widget_type *type, const struct view *view);
struct widget *widget_for_view(const struct view *view);

void widget_free(struct widget *widget);

#endif

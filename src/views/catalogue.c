#include "base/text/fuzzy.h"
#include "views/view.h"

#define POINT_AT_VIEW(name) &name##_view,

const struct view *const all_views[] = {EACH_VIEW(POINT_AT_VIEW) NULL};

const struct view *view_named(const char *name, struct error *err)
{
	for (const struct view *const *view = all_views; *view; view++)
		if (strcmp((*view)->name, name) == 0)
			return *view;

	struct strings names = {0};
	for (const struct view *const *view = all_views; *view; view++)
		strings_add(&names, (*view)->name);
	fail_unknown(err, "view", name, &names);
	return NULL;
}

const struct view *view_flagged(unsigned flag)
{
	const struct view *const *view = all_views;
	while (*view && !((*view)->flags & flag))
		view++;
	return *view;
}

const struct view_option *view_option_named(const char *name)
{
	for (const struct view *const *view = all_views; *view; view++)
		for (const struct view_option *const *option = (*view)->options; option && *option;
		     option++)
			if (strcmp((*option)->name, name) == 0)
				return *option;
	return NULL;
}

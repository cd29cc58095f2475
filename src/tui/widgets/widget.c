#include "tui/widgets/widget.h"

#include "tui/widgets/chart.h"
#include "tui/widgets/source.h"
#include "tui/widgets/timeline.h"

const struct widget_type *const view_widgets[] = {
	&table_widget, &chart_widget, &timeline_widget, &passages_widget, &source_widget, NULL};

struct widget *widget_new(const struct widget_type *type, void *state)
{
	struct widget *widget = xcalloc(1, sizeof *widget);
	widget->type = type;
	widget->keys = &type->keys;
	widget->state = state;
	return widget;
}

const struct widget_type *widget_type_for(const struct view *view)
{
	for (const struct widget_type *const *type = view_widgets; *type; type++)
		if (same_string((*type)->name, view->widget))
			return *type;
	return &table_widget;
}

struct widget *widget_with_pane(const struct widget_type *type, const struct view *view)
{
	struct widget *widget = widget_new(type, NULL);
	widget->pane = xmalloc(sizeof *widget->pane);
	pane_start(widget->pane, view);

	if (widget->type->start)
		widget->type->start(widget);
	return widget;
}

struct widget *widget_for_view(const struct view *view)
{
	return widget_with_pane(widget_type_for(view), view);
}

void widget_free(struct widget *widget)
{
	if (!widget)
		return;

	if (widget->type->release)
		widget->type->release(widget);
	if (widget->pane)
		pane_free(widget->pane);
	free(widget->pane);
	free(widget);
}

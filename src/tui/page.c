#include "tui/page.h"

struct page *page_new(page_layout *layout)
{
	struct page *page = xcalloc(1, sizeof *page);
	page->layout = layout;
	return page;
}

static void fill_with_first(struct page *page, struct area area)
{
	page->widgets.items[0]->area = area;
}

struct page *page_of(struct widget *widget)
{
	struct page *page = page_new(fill_with_first);
	vec_add(&page->widgets, widget);
	return page;
}

struct page *page_named(struct page *page, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	free(page->crumb);
	page->crumb = xvasprintf(format, values);
	va_end(values);
	return page;
}

void page_free(struct page *page)
{
	if (!page)
		return;

	vec_each(widget, &page->widgets)
		widget_free(*widget);
	vec_free(&page->widgets);
	free(page->crumb);
	free(page->set_before);
	free(page);
}

struct pane *page_main_pane(const struct page *page)
{
	vec_each(widget, &page->widgets)
		if ((*widget)->pane && !(*widget)->passive)
			return (*widget)->pane;
	return NULL;
}

size_t page_pane_count(const struct page *page)
{
	size_t count = 0;
	vec_each(widget, &page->widgets)
		count += (*widget)->pane && !(*widget)->passive;
	return count;
}

size_t page_focusable_count(const struct page *page)
{
	size_t count = 0;
	vec_each(widget, &page->widgets)
		count += widget_takes_focus(*widget);
	return count;
}

void page_settle_focus(struct page *page)
{
	page->focus = page->wanted_focus;
	for (size_t i = 0; i < page->widgets.count && !widget_takes_focus(page_focus(page)); i++)
		if (widget_takes_focus(page->widgets.items[i]))
			page->focus = i;
}

void page_arrange(struct page *page, struct area area)
{
	vec_each(widget, &page->widgets)
		(*widget)->area = (struct area){0};
	page->layout(page, area);
}

static int compare_places(const void *a, const void *b)
{
	struct area x = (*(struct widget *const *)a)->area, y = (*(struct widget *const *)b)->area;
	return x.top != y.top ? COMPARE(x.top, y.top) : COMPARE(x.left, y.left);
}

/* From the top down, so that a title is not drawn over by the border that it shares. */
void page_draw(const struct page *page)
{
	VEC(struct widget *) shown = {0};
	vec_each(widget, &page->widgets)
		if ((*widget)->area.height > 0)
			vec_add(&shown, *widget);
	vec_sort(&shown, compare_places);

	vec_each(widget, &shown)
		(*widget)->type->draw(*widget, *widget == page_focus(page));
	vec_free(&shown);
}

struct area area_take_left(struct area *area, int columns)
{
	struct area left = *area;
	left.width = columns + 1;
	area->left += columns;
	area->width -= columns;
	return left;
}

struct area area_take_top(struct area *area, int lines)
{
	struct area top = *area;
	top.height = lines + 1;
	area->top += lines;
	area->height -= lines;
	return top;
}

#include "tui/pages/steps_layout.h"

enum { TREE, DEVICES, IDLE, STEPS, PANES };

enum {
	SPLIT_HEIGHT = 16,
	SPLIT_WIDTH = 70,
	WIDE = 160,
	STEPS_WIDTH = 28,
	FEWEST_ROWS = 2,
	MOST_ROWS = 200,
	LEAD = 1,       /* in lines, of a band over the next when room is short */
	ABOVE_ROWS = 2, /* the border and the headings */
};

/* Panes that lie one above the other. Each has one widget, or two side by side. */
struct band {
	struct widget *left, *right;
	int wanted, lines; /* without the lower border, which is also the upper one of the next */
	bool has_focus;
};

struct bands {
	struct band items[PANES];
	size_t count;
};

static int wanted_lines(const struct widget *widget)
{
	const struct pane *pane = widget->pane;
	if (!pane->table)
		return FEWEST_ROWS + ABOVE_ROWS;

	size_t rows = MAX(pane->selection.rows.count, 1) + 2 * pane->table->remarks.count;
	return (int)MIN(rows, MOST_ROWS) + ABOVE_ROWS;
}

/* The second widget may be NULL. */
static void add_band(struct bands *bands, const struct page *page, struct widget *left,
                     struct widget *right)
{
	struct band band = {0};
	struct widget *widgets[] = {left, right};
	for (size_t i = 0; i < ARRAY_LEN(widgets); i++) {
		if (!widgets[i] || widgets[i]->hidden)
			continue;

		if (band.left)
			band.right = widgets[i];
		else
			band.left = widgets[i];
		band.wanted = MAX(band.wanted, wanted_lines(widgets[i]));
		band.has_focus |= widgets[i] == page_focus(page);
	}

	band.lines = MIN(band.wanted, FEWEST_ROWS + ABOVE_ROWS);
	if (band.left)
		bands->items[bands->count++] = band;
}

/* The band with the focus is served first, and then the others take a line each in turn. */
static void share_lines(struct bands *bands, int spare, struct band *taker_of_rest)
{
	for (size_t i = 0; i < bands->count; i++)
		spare -= bands->items[i].lines;

	while (spare-- > 0) {
		struct band *neediest = NULL;
		for (struct band *band = bands->items; band < bands->items + bands->count; band++) {
			bool goes_first = !neediest || band->has_focus ||
			                  (!neediest->has_focus && band->lines + LEAD < neediest->lines);
			if (band->lines < band->wanted && goes_first)
				neediest = band;
		}
		if (!neediest)
			neediest = taker_of_rest;
		neediest->lines++;
	}
}

static void stack(struct bands *bands, struct area area, size_t taker_of_rest)
{
	share_lines(bands, area.height - 1, &bands->items[taker_of_rest]);
	for (const struct band *band = bands->items; band < bands->items + bands->count; band++) {
		struct area own = area_take_top(&area, band->lines);
		if (band->right) {
			band->left->area = area_take_left(&own, own.width - STEPS_WIDTH);
			band->right->area = own;
		} else {
			band->left->area = own;
		}
	}
}

void steps_layout(struct page *page, struct area area)
{
	struct widget **widgets = page->widgets.items;
	bool has_others = false;
	for (size_t i = DEVICES; i < PANES; i++) {
		widgets[i]->hidden = !widgets[i]->pane->table || !widgets[i]->pane->table->row_count;
		has_others |= !widgets[i]->hidden;
	}
	page_settle_focus(page);

	if (!has_others || area.height < SPLIT_HEIGHT || area.width < SPLIT_WIDTH) {
		page_focus(page)->area = area;
		return;
	}

	struct bands bands = {0};
	if (area.width >= WIDE) {
		widgets[TREE]->area = area_take_left(&area, area.width / 2);
		for (size_t i = DEVICES; i < PANES; i++)
			add_band(&bands, page, widgets[i], NULL);
		stack(&bands, area, bands.count - 1);
	} else {
		add_band(&bands, page, widgets[TREE], NULL);
		add_band(&bands, page, widgets[DEVICES], NULL);
		add_band(&bands, page, widgets[IDLE], widgets[STEPS]);
		stack(&bands, area, 0);
	}
}

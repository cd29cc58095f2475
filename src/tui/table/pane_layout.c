/* Which columns a pane shows at once, and how wide. The rest follow them, to be scrolled to. */
#include "base/text/utf8.h"
#include "tui/table/pane.h"

enum {
	NARROWEST_TEXT = 12,
	WIDEST_NAME = 64,
	WIDEST_TITLE = 28,
	NARROW_PANE = 50,
	BARS_FROM = 56,
	LONG_BAR = 6,
	SHORT_BAR = 3,
	SLACK_LIMIT = 24,
	TREE_INDENT = 16,
	LAST_TO_SHOW = INT16_MAX + 1,
	SEVERAL_NAMES_PERCENT = 70,
	MAIN_FIGURES = 3, /* the last priority that goes before the width of several names */
};

struct candidate_column {
	struct placed_column placed; /* at its narrowest */
	int natural;
	int yield;
	bool stretches, fits;
};

struct candidate_columns {
	VEC_FIELDS(struct candidate_column);
};

static double largest_value(const struct table *table, size_t column)
{
	double largest = 0;
	for (size_t row = 0; row < table->row_count; row++)
		largest = fmax(largest, (double)table_number(table, column, row));
	return largest;
}

static struct candidate_column measure(struct pane *pane, size_t column, const struct rows *sample,
                                       int width, int bar_cells)
{
	const struct column_spec *spec = table_spec(pane->table, column);
	int limit = holds_names(spec) && !pane->readable.full_names ? MIN(WIDEST_NAME, width) : width;
	int title = MIN(utf8_width(span_of(spec->title)), WIDEST_TITLE),
		content = readable_width(&pane->readable, column, sample, limit);
	struct candidate_column candidate = {.placed = {.column = column, .label_width = limit},
	                                     .stretches = !is_numeric(spec),
	                                     .yield = yield_order(spec)};
	if (spec->flags & COLUMN_BAR && width >= BARS_FROM) {
		candidate.placed.bar_cells = bar_cells;
		candidate.placed.bar_full =
			spec->quantity == QUANTITY_PERCENT ? 100 : largest_value(pane->table, column);
		content += bar_cells + 1;
	}
	candidate.natural = MAX(title, content);
	/* A few words say little once they are cut, so a lesser column goes instead. */
	bool can_be_cut = candidate.stretches && !(spec->flags & COLUMN_UNCUT);
	candidate.placed.width =
		can_be_cut ? MIN(candidate.natural, MAX(title, NARROWEST_TEXT)) : candidate.natural;
	/* A pivot reads from left to right, each set with its change. */
	if (pane->table->chart.wide)
		candidate.yield = MIN(candidate.yield, 2);
	/* What the user chose or sorts by is not the first to go. */
	if (pane->selection.columns_chosen || column == pane->selection.sort_column)
		candidate.yield = column == pane->selection.sort_column || column == pane->column ? 1 : 2;
	return candidate;
}

static bool names_rows(const struct pane *pane, const struct candidate_column *candidate)
{
	const struct column_spec *spec = table_spec(pane->table, candidate->placed.column);
	return candidate->stretches && spec->priority == 1 && candidate->yield != LAST_TO_SHOW &&
	       spec->flags & (COLUMN_KERNEL | COLUMN_LABEL | COLUMN_KEY);
}

/*
 * Names get a share of the width before the lesser columns get any: a smaller one beside a row of
 * bars, and a larger one where there are several, or they are all that there is room for.
 */
static void widen_names(const struct pane *pane, struct candidate_columns *candidates, int width,
                        int bars)
{
	int percent = 42;
	if (pane->readable.full_names || width < NARROW_PANE)
		percent = 60;
	else if (pane->folds.branches)
		percent = 50;
	else if (bars > 1 || pane->table->chart.wide)
		percent = 28;

	int names = 0, beside_essentials = width, beside_figures = width;
	vec_each(candidate, candidates) {
		int taken = candidate->placed.width + pane->gap;

		if (names_rows(pane, candidate)) {
			names++;
			beside_figures -= pane->gap;
			continue;
		}
		if (candidate->yield == 1)
			beside_essentials -= taken;
		if (candidate->yield <= MAIN_FIGURES)
			beside_figures -= taken;
	}

	int room = MIN(width * percent / 100, beside_essentials);
	if (names > 1)
		room = MAX(room, MIN(width * SEVERAL_NAMES_PERCENT / 100, beside_figures));

	vec_each(candidate, candidates)
		if (names_rows(pane, candidate))
			candidate->placed.width =
				MAX(candidate->placed.width, MIN(candidate->natural, room / names));
}

/* Whether the page was opened on one value of the column, which its trail then gives. */
static bool is_fixed(const struct pane *pane, size_t column)
{
	vec_each(condition, &pane->query.select.where) {
		struct span rest = span_of(*condition);
		if (span_skip(&rest, table_spec(pane->table, column)->name) && span_starts(rest, "=="))
			return true;
	}
	return false;
}

/* Moves those to the end, if another column can then name the rows. Returns how many are left. */
static size_t put_fixed_last(const struct pane *pane, struct indexes *columns)
{
	struct indexes order = {0};
	vec_each(column, columns)
		if (!is_fixed(pane, *column))
			vec_add(&order, *column);

	size_t varying = order.count;
	const struct column_spec *first = varying ? table_spec(pane->table, order.items[0]) : NULL;
	if (pane->selection.columns_chosen || !first ||
	    (is_numeric(first) && first->role == ROLE_NONE)) {
		vec_free(&order);
		return columns->count;
	}

	vec_each(column, columns)
		if (is_fixed(pane, *column))
			vec_add(&order, *column);
	vec_free(columns);
	*columns = order;
	return varying;
}

static struct candidate_columns measure_all(struct pane *pane, int width)
{
	struct candidate_columns candidates = {0};
	struct indexes columns = {0};
	struct rows sample = {0};
	int bars = 0;
	readable_columns(&pane->selection, &columns);
	size_t varying = put_fixed_last(pane, &columns);

	/* All rows count, so that the columns stand still while a filter is typed. */
	for (size_t row = 0; row < pane->table->row_count; row += 1 + pane->table->row_count / 4000)
		vec_add(&sample, (uint32_t)row);
	vec_each(column, &columns)
		bars += (table_spec(pane->table, *column)->flags & COLUMN_BAR) != 0;
	vec_each(column, &columns)
		vec_add(&candidates,
		        measure(pane, *column, &sample, width, bars > 1 ? SHORT_BAR : LONG_BAR));
	for (size_t i = varying; i < candidates.count; i++)
		candidates.items[i].yield = LAST_TO_SHOW;
	if (pane->folds.branches && candidates.count)
		candidates.items[0].natural += TREE_INDENT;
	widen_names(pane, &candidates, width, bars);
	vec_free(&columns);
	vec_free(&sample);
	return candidates;
}

/* Returns the room that is left. */
static int choose_fitting(struct candidate_columns *candidates, int width, int gap)
{
	int room = width + gap;
	for (struct candidate_column *next = candidates->items; next;) {
		if (next > candidates->items && next->placed.width + gap > room)
			break;
		next->fits = true;
		room -= next->placed.width + gap;
		next = NULL;
		vec_each(candidate, candidates)
			if (!candidate->fits && (!next || candidate->yield < next->yield))
				next = candidate;
	}
	return room;
}

/* How well off a column is. A path that has lost its start still says much. */
static int plenty(const struct pane *pane, const struct candidate_column *candidate)
{
	bool is_path = table_spec(pane->table, candidate->placed.column)->flags & COLUMN_PATH;
	return candidate->placed.width * (is_path ? 2 : 1);
}

static void share_out(const struct pane *pane, struct candidate_columns *candidates, int room)
{
	for (; room > 0; room--) {
		struct candidate_column *neediest = NULL;
		vec_each(candidate, candidates)
			if (candidate->fits && candidate->placed.width < candidate->natural &&
			    (!neediest || plenty(pane, candidate) < plenty(pane, neediest)))
				neediest = candidate;
		if (!neediest)
			break;
		neediest->placed.width++;
	}
	/* A little slack goes to the name, so that the numbers end at the pane's edge. */
	if (room <= SLACK_LIMIT && candidates->count && names_rows(pane, candidates->items))
		candidates->items[0].placed.width = MAX(candidates->items[0].placed.width + room, 1);
}

/* One kernel must look the same under Fastest and under Selected. */
static void shorten_kernels_alike(struct pane *pane)
{
	vec_each(one, &pane->columns)
		vec_each(other, &pane->columns)
			if (table_spec(pane->table, one->column)->flags &
			    table_spec(pane->table, other->column)->flags & COLUMN_KERNEL)
				one->label_width = MIN(one->label_width, other->label_width);
}

/* Among the first `fitting` columns, so that a table does not open scrolled. */
static size_t first_cursor_column(const struct pane *pane, size_t fitting)
{
	size_t sorted = pane->selection.sort_column;
	size_t wanted =
		pane_has_column(pane, sorted) ? sorted : table_column_flagged(pane->table, COLUMN_MEASURE);
	size_t bar = NOT_FOUND, key = pane->columns.items[0].column;
	for (size_t place = 0; place < fitting; place++) {
		size_t column = pane->columns.items[place].column;
		unsigned flags = table_spec(pane->table, column)->flags;
		if (column == wanted)
			return column;
		bar = flags & COLUMN_BAR && bar == NOT_FOUND ? column : bar;
		key = flags & COLUMN_KEY ? column : key;
	}
	return bar != NOT_FOUND ? bar : key;
}

/* The first cell of a column shortens all its names, which drawing should find done. */
static void shorten_ahead(struct pane *pane)
{
	struct text cell = {0};
	vec_each(placed, &pane->columns)
		for (size_t row = 0; row < pane->table->row_count; row++)
			if (table_type(pane->table, placed->column, row) != CELL_MISSING) {
				readable_cell(&pane->readable, placed->column, row, placed->label_width, &cell);
				break;
			}
	text_free(&cell);
}

void pane_lay_out(struct pane *pane, int width)
{
	if (!pane->table || pane->laid_out_for == width)
		return;

	pane->readable.marks_repeats = !pane->selection.columns_chosen;
	pane->gap = width < NARROW_PANE ? 1 : COLUMN_GAP;
	struct candidate_columns candidates = measure_all(pane, width);
	share_out(pane, &candidates, choose_fitting(&candidates, width, pane->gap));

	size_t fitting = 0;
	pane->columns.count = 0;
	for (int fits = 1; fits >= 0; fits--) {
		vec_each(candidate, &candidates) {
			if (candidate->fits != fits)
				continue;
			struct placed_column *placed = vec_push(&pane->columns, candidate->placed);
			fitting += candidate->fits;
			int beside_pinned = width - pane->columns.items[0].width - pane->gap;
			if (!fits && candidate->stretches)
				placed->width = MAX(placed->width, MIN(candidate->natural, beside_pinned));
			placed->label_width =
				placed->width >= candidate->natural ? placed->label_width : placed->width;
		}
	}
	vec_free(&candidates);

	shorten_kernels_alike(pane);
	shorten_ahead(pane);
	pane->laid_out_for = width;
	pane->first_scrolled = 1;
	if (pane->columns.count && !pane_has_column(pane, pane->column))
		pane->column = first_cursor_column(pane, fitting);
}

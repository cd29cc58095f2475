/* The diff of the timing views. */
#include "views/compare/headline.h"
#include "views/compare/timed_rows.h"

static void observe_tally(struct timed_rows *rows, size_t row, enum side side,
                          const struct tally *tally, const struct tally_row *source)
{
	struct run_share share;
	for (size_t cursor = 0; tally_next_share(source, &cursor, &share);)
		timed_rows_observe(rows, row, side, &share);

	struct timed_side *figures = &rows->items[row].sides[side];
	figures->share_pct =
		(double)(100 * moments_sum(&figures->totals) / moments_sum(&tally->run_totals));
}

static void add_row(struct timed_rows *rows, const struct set_pair *pair,
                    const struct tally tallies[SIDES], const struct row_pair *partners)
{
	enum side naming = partners->rows[NEW] == NOT_FOUND ? BASE : NEW;
	const struct tally_row *named = &tallies[naming].rows.items[partners->rows[naming]];

	size_t row = timed_rows_add(rows, pair, named->label);
	rows->items[row].variant = named->variant;
	rows->items[row].is_nested = named->nested;

	for (enum side side = BASE; side < SIDES; side++) {
		if (partners->rows[side] == NOT_FOUND)
			continue;

		const struct tally_row *source = &tallies[side].rows.items[partners->rows[side]];
		observe_tally(rows, row, side, &tallies[side], source);
		if (source->identity != named->identity)
			rows->items[row].base_name = strpool_intern(&rows->names, span_of(source->label));
	}
}

/* A graph that was recorded as one piece may be nearly all the work. */
static void add_graphs(struct timed_rows *rows, const struct set_pair *pair,
                       const struct tally tallies[SIDES], size_t first)
{
	size_t row = NOT_FOUND;
	for (enum side side = BASE; side < SIDES; side++) {
		vec_each(run, &pair->sets[side]->runs) {
			struct graph_sum graphs = run_graphs(*run);
			if (!graphs.name)
				continue;

			if (row == NOT_FOUND)
				row = timed_rows_add(rows, pair, graphs.name);
			timed_rows_observe(rows, row, side,
			                   &(struct run_share){.total = graphs.total,
			                                       .calls = graphs.calls,
			                                       .timed_total = graphs.total,
			                                       .timed_calls = graphs.calls});
		}
	}

	for (enum side side = BASE; row != NOT_FOUND && side < SIDES; side++) {
		long double graphs = fmaxl(moments_sum(&rows->items[row].sides[side].totals), 0);
		long double whole = graphs + fmaxl(moments_sum(&tallies[side].run_totals), 0);
		for (size_t i = first; i < rows->count; i++) {
			struct timed_side *figures = &rows->items[i].sides[side];
			figures->share_pct = (double)(100 * moments_sum(&figures->totals) / whole);
		}
	}
}

static bool add_pair(struct timed_rows *rows, const struct set_pair *pair)
{
	const struct comparison *comparison = rows->comparison;
	enum part_kind kind = comparison->scopes[BASE]->view->kind;
	struct matching matching =
		scope_matching(comparison->scopes[BASE], &pair->sets[BASE]->runs, kind);
	struct pairing pairing = comparison_pairing(comparison, kind == PART_KERNELS);
	struct tally tallies[SIDES];

	tally_survey(&matching, &pair->sets[NEW]->runs, kind);
	for (enum side side = BASE; side < SIDES; side++) {
		tally_make(&tallies[side], &matching, &pair->sets[side]->runs, kind);
		vec_each(row, &tallies[side].rows)
			pairing_add(&pairing, side,
			            (struct pairing_row){.name = row->name,
			                                 .label = row->label,
			                                 .variant = row->variant,
			                                 .identity = row->identity});
	}

	struct row_pairs partners;
	size_t first = rows->count;
	bool paired = pairing_finish(&pairing, &partners, comparison->err);
	vec_each(each, &partners)
		add_row(rows, pair, tallies, each);
	if (kind == PART_KERNELS)
		add_graphs(rows, pair, tallies, first);

	vec_free(&partners);
	tally_free(&tallies[BASE]);
	tally_free(&tallies[NEW]);
	matching_free(&matching);
	return paired;
}

static void remark_on_unmatched(const struct timed_rows *rows, const struct moments sides[SIDES])
{
	struct text remark = {0};
	for (enum side side = BASE; side < SIDES; side++) {
		size_t count = sides[side].count;
		if (!count)
			continue;

		text_separate(&remark, ", ");
		text_addf(&remark, "%s in %zu %s row%s", quantity_text(QUANTITY_TIME, sides[side].sum).text,
		          count, side == BASE ? "gone" : "new", plural(count));
	}

	if (sides[BASE].count && sides[NEW].count)
		text_add(&remark, "; see --pair");
	if (remark.len)
		strings_addf(&rows->comparison->verdict->remarks, "Not matched: %s.", text_str(&remark));
	text_free(&remark);
}

/* Ranges may hold each other, so they have no sum. */
static const char *const sum_names[PART_KINDS] = {
	[PART_KERNELS] = "kernel time",
	[PART_API] = "API time",
	[PART_COPY_TIME] = "copy time",
	[PART_OSRT] = "system call time",
};

/* More calls of the same speed are a longer capture as often as a change, so the two are apart. */
static void sum_up(const struct timed_rows *rows, const char *what)
{
	struct moments unmatched[SIDES] = {0};
	long double totals[SIDES] = {0}, from_speed = 0;

	vec_each(row, rows) {
		for (enum side side = BASE; side < SIDES && !row->is_nested; side++) {
			if (timed_row_is_matched(row))
				totals[side] += moments_mean(&row->sides[side].totals);
			else
				moments_add(&unmatched[side], moments_mean(&row->sides[side].totals));
		}
		if (timed_row_is_matched(row) && !row->is_nested && !isnan(timed_row_from_speed(row)))
			from_speed += timed_row_from_speed(row);
	}

	struct text *headline = &rows->comparison->headline;
	bool is_partial = unmatched[BASE].count || unmatched[NEW].count;
	text_addf(headline, "%s%s ", is_partial ? "matched " : "", what);
	write_from_to(headline, QUANTITY_TIME, totals[BASE], totals[NEW]);

	long double at_base_speed = totals[NEW] - from_speed;
	if (fabsl(at_base_speed / totals[BASE] - 1) < SMALLEST_CHANGE_SHOWN)
		text_addf(headline, " (%s)", change_text(totals[BASE], totals[NEW]).text);
	else if (totals[BASE] > 0)
		text_addf(headline, " (%s per call)", change_text(at_base_speed, totals[NEW]).text);
	remark_on_unmatched(rows, unmatched);
}

static void fill_table(struct timed_rows *rows, struct table *table)
{
	const struct scope *scope = rows->comparison->scopes[BASE];
	enum group_by group = options_group(scope->options);
	size_t variants = add_variant_columns(table, group);
	if (scope->view->kind != PART_KERNELS)
		table->columns.items[table_column_flagged(table, COLUMN_KEY)].spec.flags =
			COLUMN_KEY | COLUMN_LABEL;

	struct ranking order = timed_rows_rank(rows);
	vec_each(place, &order) {
		timed_rows_put(rows, place->index, table);
		put_variant(table, variants, group, rows->items[place->index].variant);
	}
	vec_free(&order);

	if (sum_names[scope->view->kind])
		sum_up(rows, sum_names[scope->view->kind]);
}

struct table *compare_times(struct comparison *comparison)
{
	enum part_kind kind = comparison->scopes[BASE]->view->kind;
	struct timed_rows rows = {.comparison = comparison,
	                          .by_total = comparison->options->by_total,
	                          .adds_up_gpus = kind == PART_KERNELS || kind == PART_COPY_TIME};
	bool paired = true;
	vec_each(pair, &comparison->pairs)
		paired = paired && add_pair(&rows, pair);

	struct table *table = paired ? timed_rows_start_table(&rows) : NULL;
	if (table)
		fill_table(&rows, table);
	timed_rows_free(&rows);
	return table;
}

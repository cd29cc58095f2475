/* diff --fail-above: the exit status, and the rows that caused it. */
#include "cli/batch.h"
#include "cli/diff.h"
#include "table/filter.h"
#include "views/display/readable.h"

enum { FAILURES_NAMED = 5, FAILURE_WIDTH = 60 };

static bool keep_named(const struct table *table, struct rows *rows,
                       const struct select_options *select, struct error *err)
{
	return filter_by_name(table, rows, &select->match, true, NULL, err) &&
	       filter_by_name(table, rows, &select->exclude, false, NULL, err);
}

static void name_failures(const struct table *table, const struct rows *failing, double limit_pct)
{
	struct readable readable = {.table = table};
	struct text names = {0};
	for (size_t i = 0; i < MIN(failing->count, FAILURES_NAMED); i++) {
		text_separate(&names, ", ");
		readable_cell(&readable, table_column_flagged(table, COLUMN_KEY), failing->items[i],
		              FAILURE_WIDTH, &names);
	}
	complain("%zu row%s slower by more than %g%%: %s%s", failing->count,
	         failing->count == 1 ? " is" : "s are", limit_pct, text_str(&names),
	         failing->count > FAILURES_NAMED ? ", ..." : "");
	text_free(&names);
	readable_free(&readable);
}

int apply_gate(const struct table *table, const struct select_options *select, double limit_pct,
               struct error *err)
{
	struct rows watched = {0}, failing = {0};
	for (size_t row = 0; row < table->row_count; row++)
		vec_add(&watched, (uint32_t)row);
	vec_each(row, &table->failing_rows)
		vec_add(&failing, (uint32_t)*row);

	int status = STATUS_ERROR;
	if (keep_named(table, &watched, select, err) && keep_named(table, &failing, select, err) &&
	    (watched.count || fail(err, "--match and --exclude leave no row to judge")))
		status = failing.count ? STATUS_REGRESSION : STATUS_OK;
	if (status == STATUS_REGRESSION)
		name_failures(table, &failing, limit_pct);

	vec_free(&watched);
	vec_free(&failing);
	return status;
}

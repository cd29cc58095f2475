/* Which parameters make a table's rows into curves: the one swept, and those that name each. */
#include "base/idmap.h"
#include "chart/plotter.h"

/* A sweep has at least so many steps, and a geometric one grows at least so many times. */
enum { LEAST_STEPS = 4, LEAST_GROWTH = 16 };

/* How many different cells the rows have in these columns and two more, which may be NOT_FOUND. */
static size_t count_distinct(const struct plotter *plotter, const struct indexes *columns,
                             size_t one, size_t other)
{
	const struct table *table = plotter->table;
	struct idmap seen = {0};

	vec_each(row, plotter->rows) {
		uint64_t hash = 0;
		vec_each(column, columns)
			hash = table_hash_cell(hash, table, *column, *row);
		if (one != NOT_FOUND)
			hash = table_hash_cell(hash, table, one, *row);
		if (other != NOT_FOUND)
			hash = table_hash_cell(hash, table, other, *row);
		idmap_add(&seen, KEY(hash, 0, 0));
	}

	size_t count = seen.keys.count;
	idmap_free(&seen);
	return count;
}

static bool may_name_curves(const struct column_spec *spec)
{
	return spec->flags & COLUMN_PARAMETER || spec->role == ROLE_IDENTITY || spec->role == ROLE_FILE;
}

/* The column that parts most rows at one x, in fewest curves, and leaves them two points each. */
static size_t next_series_column(const struct plotter *plotter, size_t x,
                                 const struct indexes *series)
{
	size_t best = NOT_FOUND, most_points = count_distinct(plotter, series, x, NOT_FOUND);
	size_t fewest_curves = 0;

	for (size_t column = 0; column < plotter->table->columns.count; column++) {
		if (!may_name_curves(table_spec(plotter->table, column)) ||
		    progress_cancelled(plotter->options->progress))
			continue;

		size_t curves = count_distinct(plotter, series, column, NOT_FOUND);
		if (curves > SERIES_LIMIT)
			continue;

		size_t points = count_distinct(plotter, series, column, x);
		bool is_better = points > most_points || (points == most_points && curves < fewest_curves);
		if (is_better && points >= 2 * curves) {
			best = column;
			most_points = points;
			fewest_curves = curves;
		}
	}
	return best;
}

bool find_curves(const struct plotter *plotter, size_t x, struct indexes *series)
{
	for (size_t column; (column = next_series_column(plotter, x, series)) != NOT_FOUND;)
		vec_add(series, column);

	/* No column that could name a curve may still vary at one of its points. */
	size_t points = count_distinct(plotter, series, x, NOT_FOUND);
	for (size_t column = 0; column < plotter->table->columns.count; column++)
		if (may_name_curves(table_spec(plotter->table, column)) &&
		    count_distinct(plotter, series, column, x) > points)
			return false;
	return true;
}

static bool has_every_number(const struct plotter *plotter, size_t column)
{
	vec_each(row, plotter->rows)
		if (isnan(table_number(plotter->table, column, *row)))
			return false;
	return true;
}

size_t find_swept_parameter(const struct plotter *plotter)
{
	size_t swept = NOT_FOUND, most_steps = LEAST_STEPS - 1;

	for (size_t column = 0; column < plotter->table->columns.count; column++) {
		if (!(table_spec(plotter->table, column)->flags & COLUMN_PARAMETER) ||
		    !has_every_number(plotter, column))
			continue;

		size_t steps = plotter_distinct(plotter, column, column);
		if (steps > most_steps) {
			swept = column;
			most_steps = steps;
		}
	}

	struct indexes series = {0};
	bool has_curves = swept != NOT_FOUND && find_curves(plotter, swept, &series);
	vec_free(&series);
	return has_curves ? swept : NOT_FOUND;
}

bool grows_geometrically(const struct plotter *plotter, size_t column)
{
	struct idmap seen = {0};
	struct doubles steps = {0};
	double least = INFINITY, greatest = 0;

	vec_each(row, plotter->rows) {
		double value = (double)table_number(plotter->table, column, *row);
		uint64_t hash = table_hash_cell(0, plotter->table, column, *row);

		least = value == 0 ? least : fmin(least, value);
		greatest = fmax(greatest, value);
		if (value > 0 && idmap_add(&seen, KEY(hash, 0, 0)) == steps.count)
			vec_add(&steps, value);
	}

	/* On a linear axis, half of such steps would lie in its first quarter. */
	bool grows = steps.count >= LEAST_STEPS && least > 0 && greatest >= LEAST_GROWTH * least &&
	             median_of_doubles(&steps) <= greatest / 4;
	idmap_free(&seen);
	vec_free(&steps);
	return grows;
}

#include "views/compare/log_pairs.h"

#include "base/os/path.h"
#include "model/runs/log_sets.h"

/* A log that prints a deviation seldom says of how many repeats, so few are assumed. */
enum { ASSUMED_REPEATS = 3 };

/* The rows that one log has in its side's table. */
struct log {
	const struct report *report;
	size_t first, end;
	size_t set;   /* logs of one set are repeats */
	size_t order; /* of its set, when the sides' sets are paired off */
};

struct logs {
	VEC_FIELDS(struct log);
};

static struct logs find_logs(const struct log_side *side)
{
	size_t file = table_column_in_role(side->table, ROLE_FILE), row = 0;
	VEC(const struct report *) reports = {0};
	struct logs logs = {0};

	vec_each(report, &side->model->reports) {
		struct log log = {.report = *report, .first = row, .order = SIZE_MAX};
		while (row < side->table->row_count &&
		       same_string(table_text(side->table, file, row), (*report)->path))
			row++;

		log.end = row;
		if (log.end > log.first) {
			vec_add(&logs, log);
			vec_add(&reports, *report);
		}
	}

	size_t *sets = log_sets_find(reports.items, reports.count);
	for (size_t i = 0; i < logs.count; i++)
		logs.items[i].set = sets[i];

	free(sets);
	vec_free(&reports);
	return logs;
}

static int compare_logs_order(const void *a, const void *b)
{
	const struct log *x = a, *y = b;

	if (x->order != y->order)
		return COMPARE(x->order, y->order);
	return x->set != y->set ? COMPARE(x->set, y->set) : COMPARE(x->first, y->first);
}

static void give_order(struct logs *logs, size_t set, size_t order)
{
	vec_each(log, logs)
		if (log->set == set)
			log->order = order;
}

/* Several experiments may have the same key. Those whose logs have one name must meet each other.
 */
static void put_namesakes_first(struct logs logs[SIDES])
{
	vec_each(base, &logs[BASE]) {
		vec_each(new, &logs[NEW]) {
			if (base->order != SIZE_MAX)
				break;
			if (new->order == SIZE_MAX &&
			    strcmp(path_base(base->report->path), path_base(new->report->path)) == 0) {
				give_order(&logs[NEW], new->set, base->set);
				give_order(&logs[BASE], base->set, base->set);
			}
		}
	}

	for (size_t side = 0; side < SIDES; side++)
		vec_sort(&logs[side], compare_logs_order);
}

size_t log_side_choice(const struct log_side *side, size_t row)
{
	for (size_t i = 0; i < side->values.count; i++)
		if (!isnan(table_number(side->table, side->values.items[i], row)))
			return i;
	return NOT_FOUND;
}

static void write_key(struct text *key, const struct log_side *side, size_t row)
{
	const struct table *table = side->table;
	size_t config = table_column_named(table, "config");

	text_truncate(key, 0);
	vec_each(column, &side->keys) {
		struct span text = span_of(table_text(table, *column, row));

		/* Inductor numbers its kernels anew in each run. Their configuration says which they are.
		 */
		size_t last = span_find_last(text, "_");
		if (table_spec(table, *column)->flags & COLUMN_KERNEL && table_text(table, config, row) &&
		    last != NOT_FOUND && span_all_digits(span_after(text, last + 1)))
			text.len = last;

		text_add_span(key, text);
		if (!isnan(table_number(table, *column, row)))
			number_write(key, table_number(table, *column, row));
		text_add_char(key, '\n');
	}

	/* A time and a rate are not the same measurement. A row without either passes for the usual. */
	size_t choice = log_side_choice(side, row);
	size_t value = side->values.items[choice == NOT_FOUND ? 0 : choice];
	if (span_ends(span_of(table_spec(table, value)->name), "value"))
		text_add_span(key, span_of(table_text(table, table_column_named(table, "unit"), row)));
	else if (table_spec(table, value)->quantity != QUANTITY_TIME)
		text_add(key, table_spec(table, value)->name);
}

/* How often a key has come on the current side. */
struct key_count {
	const struct log *log; /* that had it last */
	size_t in_log;
	size_t in_set, before_set; /* the most in any log of that set, and the sum of earlier sets' */
};

struct pairing {
	struct log_pairs *pairs;
	struct strpool keys;
	VEC(struct key_count) counts;
	struct idmap ids;
	struct text key;
};

/* A repeat counts a key's occurrences from the same start; another experiment goes on counting. */
static size_t next_occurrence(struct key_count *count, const struct log *log)
{
	if (count->log && count->log->set != log->set) {
		count->before_set += count->in_set;
		count->in_set = 0;
	}
	if (count->log != log)
		count->in_log = 0;

	count->log = log;
	count->in_log++;
	count->in_set = MAX(count->in_set, count->in_log);
	return count->before_set + count->in_log;
}

static void add_row(struct pairing *pairing, const struct log_side *sides, enum side side,
                    const struct log *log, size_t row)
{
	struct log_pairs *pairs = pairing->pairs;

	write_key(&pairing->key, &sides[side], row);
	size_t key = strpool_add(&pairing->keys, text_span(&pairing->key));
	while (pairing->counts.count <= key)
		vec_add(&pairing->counts, (struct key_count){0});

	size_t occurrence = next_occurrence(&pairing->counts.items[key], log);
	size_t id = idmap_add(&pairing->ids, KEY(key, occurrence, 0));
	if (id == pairs->count) {
		vec_add(pairs, (struct log_pair){.rows = {NOT_FOUND, NOT_FOUND}, .occurrence = occurrence});
		vec_add(&pairs->trials, (struct trial){0});
	}

	struct log_pair *pair = &pairs->items[id];
	size_t choice = log_side_choice(&sides[side], row);
	if (pair->rows[side] == NOT_FOUND || (choice != NOT_FOUND && !pair->values[side].count))
		pair->rows[side] = row;
	if (choice == NOT_FOUND)
		return;

	double value = (double)table_number(sides[side].table, sides[side].values.items[choice], row);
	moments_add(&pair->values[side], value);
	trial_add(&pairs->trials.items[id], side, value);
	pairs->repeats[side] = MAX(pairs->repeats[side], pair->values[side].count);
}

static void use_deviation(struct log_pairs *pairs, size_t id, const struct log_side *sides,
                          enum side side)
{
	const struct log_pair *pair = &pairs->items[id];
	struct moments *logs = &pairs->trials.items[id].logs[side];
	if (logs->count != 1)
		return;

	const struct table *table = sides[side].table;
	size_t column = sides[side].values.items[log_side_choice(&sides[side], pair->rows[side])];
	long double sd = table_number(table, table_spread_column(table, column), pair->rows[side]);
	double relative = (double)(sd / moments_mean(&pair->values[side]));
	if (!(relative > 0))
		return;

	logs->count = ASSUMED_REPEATS;
	logs->squares = (ASSUMED_REPEATS - 1) * relative * relative;
	pairs->uses_deviations = true;
}

void log_pairs_find(struct log_pairs *pairs, const struct log_side sides[SIDES])
{
	struct logs logs[SIDES] = {find_logs(&sides[BASE]), find_logs(&sides[NEW])};
	struct pairing pairing = {.pairs = pairs};

	*pairs = (struct log_pairs){0};
	put_namesakes_first(logs);
	for (enum side side = BASE; side < SIDES; side++) {
		pairing.counts.count = 0;
		vec_each(log, &logs[side])
			for (size_t row = log->first; row < log->end; row++)
				add_row(&pairing, sides, side, log, row);

		for (size_t id = 0; id < pairs->count; id++)
			use_deviation(pairs, id, sides, side);
	}
	trials_judge(&pairs->trials);

	vec_free(&logs[BASE]);
	vec_free(&logs[NEW]);
	strpool_free(&pairing.keys);
	vec_free(&pairing.counts);
	idmap_free(&pairing.ids);
	text_free(&pairing.key);
}

void log_pairs_free(struct log_pairs *pairs)
{
	vec_free(pairs);
	vec_free(&pairs->trials);
}

#include "views/compare/diff_logs.h"

#include "views/compare/log_pairs.h"
#include "views/logs/problems.h"

#define LOG_DIFF_OPTION .heading = "Comparing", .flags = OPTION_ONLY_IN_DIFF

const struct view_option diff_key_option = {
	.name = "key",
	.argument = "A[,B]",
	.help = "match the rows of logs on these columns",
	.type = OPTION_TEXT,
	LOG_DIFF_OPTION,
};

const struct view_option diff_better_option = {
	.name = "better",
	.argument = "lower|higher",
	.help = "which way the --value of logs improves",
	.type = OPTION_CHOICE,
	.choices = (const char *const[]){"auto", "lower", "higher", NULL},
	.noun = "value for --better",
	LOG_DIFF_OPTION,
};

enum {
	LABEL,
	STATUS,
	BASE_VALUE,
	NEW_VALUE,
	DELTA,
	CHANGE,
	BASE_KERNEL,
	NEW_KERNEL,
	UNIT,
	LOW,
	HIGH,
	P_VALUE,
	BASE_FILE,
	NEW_FILE,
	COLUMNS,
};

static const struct column_spec columns[COLUMNS] = {
	[LABEL] = {.name = "name",
               .title = "Name",
               .flags = COLUMN_KEY | COLUMN_LABEL,
               .role = ROLE_IDENTITY,
               .priority = 1},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 1},
	[BASE_VALUE] = {.name = "base_ns", .title = "Base", .quantity = QUANTITY_TIME, .priority = 2},
	[NEW_VALUE] = {.name = "new_ns", .title = "New", .quantity = QUANTITY_TIME, .priority = 2},
	[DELTA] = {.name = "delta_ns",
               .title = "Δ",
               .quantity = QUANTITY_TIME,
               .flags = COLUMN_SIGNED | COLUMN_MEASURE,
               .priority = 3},
	[CHANGE] = {.name = "change_pct",
                .title = "Change",
                .quantity = QUANTITY_PERCENT,
                .flags = COLUMN_SIGNED,
                .priority = 1},
	[BASE_KERNEL] = {.name = "base_kernel",
                     .title = "Base kernel",
                     .flags = TUNED_KERNEL,
                     .priority = 5},
	[NEW_KERNEL] = {.name = "new_kernel",
                    .title = "New kernel",
                    .flags = TUNED_KERNEL,
                    .same_as = "base_kernel",
                    .priority = 4},
	[UNIT] = {.name = "unit", .title = "Unit", .priority = 2},
	[LOW] = {.name = "change_low_pct",
             .title = "Low",
             .quantity = QUANTITY_PERCENT,
             .flags = COLUMN_SIGNED | COLUMN_EXTRA,
             .priority = 6},
	[HIGH] = {.name = "change_high_pct",
              .title = "High",
              .quantity = QUANTITY_PERCENT,
              .flags = COLUMN_SIGNED | COLUMN_EXTRA,
              .priority = 6},
	[P_VALUE] = {.name = "p_value",
                 .title = "p",
                 .quantity = QUANTITY_NUMBER,
                 .flags = COLUMN_EXTRA},
	[BASE_FILE] = {.name = "base_file",
                   .title = "Base file",
                   .flags = COLUMN_PATH | COLUMN_EXTRA | COLUMN_CONTEXT,
                   .priority = 7},
	[NEW_FILE] = {.name = "new_file", .title = "New file", .flags = COLUMN_PATH | COLUMN_EXTRA},
};

struct builder {
	struct comparison *comparison;
	const struct log_diff *diff;
	struct log_side sides[SIDES];
	size_t label_count; /* the first keys make the row's name; the rest have columns */
	bool value_given;
	struct log_pairs pairs;
	struct table *table;
	struct moments log_costs; /* of the matched pairs: the logarithm of how much worse each got */
	bool all_times, guessed_direction;
};

static void add_named(struct builder *builder, const char *name, bool as_key)
{
	size_t found[SIDES];

	for (size_t side = 0; side < SIDES; side++)
		found[side] = table_column_named(builder->sides[side].table, name);
	if (found[BASE] == NOT_FOUND || found[NEW] == NOT_FOUND)
		return;

	for (size_t side = 0; side < SIDES; side++)
		vec_add(as_key ? &builder->sides[side].keys : &builder->sides[side].values, found[side]);
}

static bool add_given(struct builder *builder, const char *list, bool as_key)
{
	struct strings names = {0};
	bool valid = true;

	strings_split(&names, list, ",");
	vec_each(name, &names) {
		for (size_t i = 0; valid && i < SIDES; i++) {
			struct log_side *side = &builder->sides[i];
			size_t column;

			valid = table_find_column(side->table, *name, &column, builder->comparison->err);
			if (valid && !as_key && table_spec(side->table, column)->quantity == QUANTITY_TEXT)
				valid = fail(builder->comparison->err, "%s holds text, so it has no change", *name);
			if (valid)
				vec_add(as_key ? &side->keys : &side->values, column);
		}
	}

	strings_free(&names);
	return valid;
}

static void add_flagged(struct builder *builder, enum column_flag flag, bool as_key)
{
	vec_each(column, &builder->sides[BASE].table->columns)
		if (column->spec.flags & flag && column->spec.role != ROLE_FILE)
			add_named(builder, column->spec.name, as_key);
}

static bool choose_columns(struct builder *builder)
{
	const struct option_values *options = builder->comparison->scopes[BASE]->options;
	const char *keys = option_text(options, &diff_key_option);
	const char *value = builder->comparison->scopes[BASE]->value;
	const struct log_diff *diff = builder->diff;

	if ((keys && !add_given(builder, keys, true)) || (value && !add_given(builder, value, false)))
		return false;
	builder->value_given = value;

	for (size_t i = 0; i < LOG_DIFF_CHOICES; i++) {
		if (!keys && diff->labels[i])
			add_named(builder, diff->labels[i], true);
		if (!value && diff->values[i])
			add_named(builder, diff->values[i], false);
	}
	if (!keys && !diff->labels[0])
		add_flagged(builder, COLUMN_KEY, true);
	if (!value && !diff->values[0])
		add_flagged(builder, COLUMN_MEASURE, false);

	builder->label_count = builder->sides[BASE].keys.count;
	if (!keys)
		add_flagged(builder, COLUMN_PARAMETER, true);
	return builder->sides[BASE].values.count ||
	       fail(builder->comparison->err, "name a column of numbers to compare, with --value");
}

static double value_of(const struct log_pair *pair, enum side side)
{
	return pair->values[side].count ? (double)moments_mean(&pair->values[side]) : NAN;
}

static bool is_matched(const struct log_pair *pair)
{
	return pair->values[BASE].count && pair->values[NEW].count;
}

/* The row that speaks for a pair: one that was measured, if there is one. */
struct sample {
	const struct log_side *side;
	size_t row;
	const struct column_spec *value; /* NULL if it has none */
};

static struct sample sample_of(const struct builder *builder, const struct log_pair *pair)
{
	bool of_new =
		pair->rows[BASE] == NOT_FOUND || (!pair->values[BASE].count && pair->values[NEW].count);
	struct sample sample = {.side = &builder->sides[of_new ? NEW : BASE],
	                        .row = pair->rows[of_new ? NEW : BASE]};

	size_t choice = log_side_choice(sample.side, sample.row);
	if (choice != NOT_FOUND)
		sample.value = table_spec(sample.side->table, sample.side->values.items[choice]);
	return sample;
}

/* The columns `unit` and `better` speak of a row's value, and not of its other numbers. */
static const char *said_of_value(const struct sample *sample, const char *column)
{
	const struct table *table = sample->side->table;

	if (!sample->value || !span_ends(span_of(sample->value->name), "value"))
		return NULL;
	return table_text(table, table_column_named(table, column), sample->row);
}

static const char *unit_of(const struct sample *sample)
{
	const char *unit = said_of_value(sample, "unit");

	if (unit || !sample->value)
		return unit;
	if (span_ends(span_of(sample->value->name), "tflops"))
		return "TFLOPS";
	return base_unit_name(sample->value->quantity);
}

static bool higher_is_better(struct builder *builder, const struct sample *sample)
{
	static const char *const rates[] = {"flops", "tps",       "throughput", "rate", "speed",
	                                    "bw",    "bandwidth", "per_s",      "mfu"};
	const char *better =
		option_text(builder->comparison->scopes[BASE]->options, &diff_better_option);

	if (!better)
		better = said_of_value(sample, "better");
	if (better)
		return strcmp(better, "higher") == 0;

	if (!sample->value || sample->value->quantity == QUANTITY_TIME)
		return false;
	for (size_t i = 0; i < ARRAY_LEN(rates); i++)
		if (span_find_caseless(span_of(sample->value->name), rates[i]) != NOT_FOUND)
			return true;

	builder->guessed_direction |= sample->value->quantity != QUANTITY_BYTE_RATE;
	return sample->value->quantity == QUANTITY_BYTE_RATE;
}

static void put_keys(const struct builder *builder, const struct log_pair *pair,
                     const struct sample *sample)
{
	const struct table *from = sample->side->table;
	const struct indexes *keys = &sample->side->keys;
	struct text label = {0};

	for (size_t i = 0; i < keys->count; i++) {
		const char *text = table_text(from, keys->items[i], sample->row);
		long double number = table_number(from, keys->items[i], sample->row);

		if (i >= builder->label_count) {
			table_put_text(builder->table, COLUMNS + i - builder->label_count, text);
			table_put_number(builder->table, COLUMNS + i - builder->label_count, number);
		} else if (text && !span_ends(text_span(&label), text)) {
			text_separate(&label, " · ");
			text_add(&label, text);
		} else if (!isnan(number)) {
			text_separate(&label, " ");
			text_addf(&label, "%s=", table_spec(from, keys->items[i])->name);
			number_write(&label, number);
		}
	}

	if (!label.len)
		text_addf(&label, "#%zu", pair->occurrence);
	table_put_span(builder->table, LABEL, text_span(&label));
	text_free(&label);
}

static void put_side(const struct builder *builder, const struct log_pair *pair, enum side side)
{
	const struct table *from = builder->sides[side].table;
	size_t row = pair->rows[side];
	if (row == NOT_FOUND)
		return;

	size_t choice = log_side_choice(&builder->sides[side], row);
	const char *kernel = builder->diff->kernels[choice == NOT_FOUND ? 0 : choice];
	if (kernel && !builder->value_given)
		table_put_text(builder->table, BASE_KERNEL + side,
		               table_text(from, table_column_named(from, kernel), row));

	table_put_number(builder->table, BASE_VALUE + side, value_of(pair, side));
	table_put_text(builder->table, BASE_FILE + side,
	               table_text(from, table_column_in_role(from, ROLE_FILE), row));
}

static double change_pct(const struct log_pair *pair)
{
	double base = value_of(pair, BASE), new = value_of(pair, NEW);

	if (base == new || (isnan(base) && isnan(new)))
		return 0;
	return 100 * (new - base) / fabs(base);
}

/* Times are in order of what they add or save, other values of their change. */
static double weight_of(const struct builder *builder, const struct log_pair *pair)
{
	double base = value_of(pair, BASE), new = value_of(pair, NEW);

	if (!is_matched(pair))
		return fmax(base, new);
	return fabs(builder->all_times ? new - base : change_pct(pair));
}

static void put_row(struct builder *builder, size_t id, const long double totals[SIDES])
{
	const struct log_pair *pair = &builder->pairs.items[id];
	const struct trial *trial = &builder->pairs.trials.items[id];
	struct sample sample = sample_of(builder, pair);
	struct table *table = builder->table;

	double base = value_of(pair, BASE), new = value_of(pair, NEW);
	double direction = higher_is_better(builder, &sample) ? -1 : 1;
	struct change change = {
		.row = table->row_count,
		.on_side = {pair->rows[BASE] != NOT_FOUND, pair->rows[NEW] != NOT_FOUND},
		.pct = direction * change_pct(pair),
		.p_value = trial->p_value,
		.share_pct = NAN,
	};
	if (builder->all_times)
		change.share_pct = 100 * fmax(base / (double)totals[BASE], new / (double)totals[NEW]);

	table_add_row(table);
	put_keys(builder, pair, &sample);
	put_side(builder, pair, BASE);
	put_side(builder, pair, NEW);
	table_put_text(table, STATUS, judge_change(builder->comparison, &change));
	table_put_text(table, UNIT, unit_of(&sample));
	if (!is_matched(pair))
		return;

	table_put_number(table, DELTA, new - base);
	table_put_number(table, CHANGE, change_pct(pair));
	table_put_number(table, LOW, trial->low_pct);
	table_put_number(table, HIGH, trial->high_pct);
	table_put_number(table, P_VALUE, trial->p_value);
	if (base > 0 && new > 0)
		moments_add(&builder->log_costs, direction * log(new / base));
}

static struct table *start_table(const struct builder *builder)
{
	const struct log_side *base = &builder->sides[BASE];
	struct column_spec specs[COLUMNS];

	memcpy(specs, columns, sizeof specs);
	if (builder->diff->kernels[0]) {
		specs[LABEL].name = "problem";
		specs[LABEL].title = "Problem";
	} else {
		specs[BASE_KERNEL].flags = specs[NEW_KERNEL].flags = COLUMN_EXTRA;
	}

	if (!table_column_varies(base->table, table_column_in_role(base->table, ROLE_FILE)))
		specs[BASE_FILE].priority = 0;

	if (builder->all_times) {
		specs[UNIT].flags = COLUMN_EXTRA;
		specs[UNIT].priority = 0;
	} else {
		specs[BASE_VALUE].name = "base_value";
		specs[NEW_VALUE].name = "new_value";
		specs[DELTA].name = "delta";
		specs[DELTA].flags = COLUMN_SIGNED;
		specs[CHANGE].flags |= COLUMN_MEASURE;
		specs[BASE_VALUE].quantity = specs[NEW_VALUE].quantity = QUANTITY_NUMBER;
		specs[DELTA].quantity = QUANTITY_NUMBER;
	}

	struct table *table = table_new("Diff", specs, COLUMNS);
	table->reading_order = "name,problem,parameters";
	for (size_t i = builder->label_count; i < base->keys.count; i++) {
		struct column_spec spec = *table_spec(base->table, base->keys.items[i]);
		char *name =
			xasprintf(table_column_named(table, spec.name) == NOT_FOUND ? "%s" : "%s_2", spec.name);

		spec.name = name;
		spec.priority = spec.priority == 1 ? 1 : 0;
		table_add_column(table, &spec);
		free(name);
	}

	/* The parameters that said which row it is in the view do so here. */
	struct column_spec *label = &table->columns.items[LABEL].spec;
	if (builder->label_count == 1 && base->keys.count > 1)
		label->priority = table_spec(base->table, base->keys.items[0])->priority;
	if (label->priority > 1)
		table->reading_order = "parameters";
	return table;
}

static void fill_table(struct builder *builder)
{
	const struct log_pairs *pairs = &builder->pairs;
	long double totals[SIDES] = {0};
	struct ranking orders[2] = {0}; /* of the matched pairs, and of the rest */

	for (size_t id = 0; id < pairs->count; id++) {
		const struct log_pair *pair = &pairs->items[id];

		vec_add(&orders[!is_matched(pair)],
		        (struct weighted){.index = id, .weight = weight_of(builder, pair)});
		for (enum side side = BASE; side < SIDES && is_matched(pair); side++)
			totals[side] += value_of(pair, side);
	}

	builder->table = start_table(builder);
	for (size_t i = 0; i < ARRAY_LEN(orders); i++) {
		ranking_sort(&orders[i]);
		vec_each(ranked, &orders[i])
			put_row(builder, ranked->index, totals);
		vec_free(&orders[i]);
	}

	if (builder->all_times && builder->diff->adds_up)
		memcpy(builder->comparison->totals, totals, sizeof totals);
	for (size_t column = BASE_VALUE; column <= DELTA && !builder->all_times; column++)
		adopt_unit(builder->table, column, UNIT);
}

static void conclude(const struct builder *builder)
{
	const struct log_pairs *pairs = &builder->pairs;
	struct comparison *comparison = builder->comparison;
	size_t count = builder->log_costs.count;
	double cost = builder->log_costs.mean;

	if (count > 1 && builder->all_times)
		text_addf(&comparison->headline, "geometric mean %+.1f%%",
		          fabs(cost) < 5e-4 ? 0 : 100 * expm1(cost));
	else if (count > 1)
		text_addf(&comparison->headline, "geometric mean %.3gx as good", exp(-cost));
	if (count > 1)
		text_addf(&comparison->headline, " over %zu matched %ss", count, builder->diff->noun);

	comparison->untested = true;
	vec_each(trial, &pairs->trials)
		comparison->untested &= isnan(trial->p_value);

	struct strings *remarks = &builder->table->remarks;
	if (pairs->repeats[BASE] > 1 || pairs->repeats[NEW] > 1)
		strings_addf(remarks,
		             "Each figure is the mean over logs that are repeats: %zu against %zu.",
		             pairs->repeats[BASE], pairs->repeats[NEW]);
	if (pairs->uses_deviations)
		strings_add(remarks, "The noise of a single log is the deviation that it prints.");
	if (builder->guessed_direction)
		strings_add(remarks, "Lower is taken to be better; if it is not, add --better higher.");
}

static void compare_tables(struct builder *builder)
{
	bool any_matched = false;

	log_pairs_find(&builder->pairs, builder->sides);
	builder->all_times = true;
	vec_each(pair, &builder->pairs) {
		struct sample sample = sample_of(builder, pair);
		any_matched |= is_matched(pair);
		builder->all_times &= !sample.value || same_string(unit_of(&sample), "ns");
	}

	if (any_matched) {
		fill_table(builder);
		conclude(builder);
	} else {
		error_set(
			builder->comparison->err,
			"the two sides cannot be compared: they have nothing in common that was measured; --key A,B matches rows on other columns");
	}
	log_pairs_free(&builder->pairs);
}

struct table *compare_logs(struct comparison *comparison, const struct log_diff *diff)
{
	struct builder builder = {.comparison = comparison, .diff = diff};
	bool built = true;

	for (size_t side = 0; built && side < SIDES; side++) {
		const struct scope *scope = comparison->scopes[side];

		builder.sides[side].model = scope->model;
		builder.sides[side].table =
			(diff->build ? diff->build : scope->view->build)(scope, comparison->err);
		built = builder.sides[side].table;
	}

	if (built && choose_columns(&builder))
		compare_tables(&builder);

	for (size_t side = 0; side < SIDES; side++) {
		table_free(builder.sides[side].table);
		vec_free(&builder.sides[side].keys);
		vec_free(&builder.sides[side].values);
	}
	return builder.table;
}

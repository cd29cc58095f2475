/* Benchmark histories: those of "profsift bench", and those of traccc's scripts. */
#include "readers/formats.h"

enum role { COMMIT = COST_FIGURES, TARGET, SET, NAME, SECONDS, SECONDS_SD, ROLES };

static const struct heading headings[] = {
	{"commit", COMMIT, QUANTITY_TEXT},
	{"cc", TARGET, QUANTITY_TEXT},
	{"set", SET, QUANTITY_TEXT},
	{"name", NAME, QUANTITY_TEXT},
	{"kernel", NAME, QUANTITY_TEXT},
	{"events", COST_EVENTS, QUANTITY_NUMBER},
	{"throughput", COST_THROUGHPUT, QUANTITY_NUMBER},
	{"throughput_sd", COST_THROUGHPUT_SD, QUANTITY_NUMBER},
	{"throughput_dev", COST_THROUGHPUT_SD, QUANTITY_NUMBER},
	{"rec_throughput_ns", COST_RECIPROCAL, QUANTITY_TIME},
	{"rec_throughput_sd_ns", COST_RECIPROCAL_SD, QUANTITY_TIME},
	{"latency_ns", COST_LATENCY, QUANTITY_TIME},
	{"latency_sd_ns", COST_LATENCY_SD, QUANTITY_TIME},
	{"rec_throughput", SECONDS, QUANTITY_TIME},
	{"rec_throughput_dev", SECONDS_SD, QUANTITY_TIME},
};

/* Takes off the mark that keeps a spreadsheet from reading a cell as a formula. */
static const char *text_of(struct report *report, struct span text)
{
	if (span_first(text) == '\'' && is_one_of(span_first(span_after(text, 1)), "=+-@"))
		text = span_after(text, 1);
	return report_string(report, text);
}

static bool read_history(struct joblog *log, struct grid *grid)
{
	struct report *report = log->source->report;
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	if (field_present(&fields[SECONDS])) {
		fields[COST_RECIPROCAL] = fields[SECONDS];
		fields[COST_RECIPROCAL_SD] = fields[SECONDS_SD];
		fields[COST_RECIPROCAL].unit.scale = fields[COST_RECIPROCAL_SD].unit.scale = 1e9L;
	}
	if (!field_present(&fields[COST_RECIPROCAL]) || !field_present(&fields[NAME]) ||
	    (!field_present(&fields[COMMIT]) && !field_present(&fields[TARGET])))
		return false;

	struct indexes figures = {0};
	for (size_t figure = 0; figure < COST_FIGURES; figure++)
		vec_add(&figures, fields[figure].column);
	grid_settle_counters(grid, &figures);
	vec_free(&figures);

	struct row *row = &grid->row;
	while (grid_next(grid)) {
		struct history_entry entry = {
			.commit = text_of(report, row_text(row, &fields[COMMIT])),
			.cc = text_of(report, row_text(row, &fields[TARGET])),
			.set = text_of(report, row_text(row, &fields[SET])),
			.name = text_of(report, row_name(row, &fields[NAME])),
		};
		for (size_t figure = 0; figure < COST_FIGURES; figure++)
			entry.figures[figure] = (double)row_amount(row, &fields[figure]);
		if (grid_row_is_valid(grid))
			vec_add(&report->history, entry);
	}
	return true;
}

const struct table_format history_format = {.name = "benchmark history", .read_grid = read_history};

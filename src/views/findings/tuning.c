/* In each tuning log: picks that are slower than the fastest, and fastest candidates that are
 * wrong. */
#include "views/findings/finding.h"
#include "views/trace/shared.h"

struct log_tally {
	const char *file;
	size_t compared, slower, wrong;
	double picks, lost;
	double worst_pct;
	size_t first_wrong; /* a row */
};

static void count_problem(struct log_tally *log, const struct table *problems, size_t row)
{
	double pick = number_at(problems, row, "selected_ns");
	double lost = pick - number_at(problems, row, "fastest_ns");
	if (same_string(text_at(problems, row, "status"), "wrong") && !log->wrong++)
		log->first_wrong = row;
	if (isnan(lost))
		return;

	log->compared++;
	log->picks += pick;
	if (lost > 0) {
		log->slower++;
		log->lost += lost;
		log->worst_pct = fmax(log->worst_pct, number_at(problems, row, "loss_pct"));
	}
}

static struct link link_to_log(const struct table *problems, const struct log_tally *log)
{
	struct link link = {.view = &tuning_view};
	if (table_column_varies(problems, table_column_named(problems, "file")))
		link_where(&link, "file", log->file);
	return link;
}

static void report_slower(struct findings *findings, const struct table *problems,
                          const struct log_tally *log)
{
	struct finding *finding = findings_add(findings, log->file, log->lost, log->picks);
	add_impact_of(&finding->title, log->lost, log->picks, "the picks' time");
	text_addf(&finding->title, " lost: %zu of %zu pick%s %s not the fastest, by up to %s",
	          log->slower, log->compared, plural(log->compared), log->slower == 1 ? "is" : "are",
	          quantity_text(QUANTITY_PERCENT, log->worst_pct).text);
	text_add(&finding->advice,
	         "Use the fastest candidates for these problems, in place of what the "
	         "heuristic picks. Each problem counts once here: weigh it by how often "
	         "it runs.");

	finding->evidence = link_to_log(problems, log);
	strings_add(&finding->evidence.select.where, "loss_pct>0");
	string_replace(&finding->evidence.select.sort, "lost_ns");
}

static void report_wrong(struct findings *findings, const struct table *problems,
                         const struct log_tally *log)
{
	struct finding *finding = findings_add(findings, log->file, NAN, NAN);
	text_addf(&finding->title, "In %zu problem%s the fastest candidate gives wrong results",
	          log->wrong, plural(log->wrong));
	if (text_at(problems, log->first_wrong, "wrong")) {
		text_add(&finding->title, log->wrong > 1 ? ", such as " : ": ");
		add_short_name(&finding->title, problems, log->first_wrong, "wrong");
	}
	text_add(&finding->advice,
	         "Whatever picks by time alone will take it. Check the tolerance, and "
	         "keep that kernel out until it passes.");

	finding->evidence = link_to_log(problems, log);
	link_where(&finding->evidence, "status", "wrong");
}

void find_poor_picks(struct findings *findings, struct asker *asker)
{
	struct table *problems = asker->answer(asker, &(struct link){.view = &tuning_view});
	struct log_tally log = {0};

	for (size_t row = 0; problems && row < problems->row_count; row++) {
		log.file = text_at(problems, row, "file");
		count_problem(&log, problems, row);
		if (log.file == text_at(problems, row + 1, "file"))
			continue;

		if (is_at_stake(log.lost, log.picks))
			report_slower(findings, problems, &log);
		if (log.wrong)
			report_wrong(findings, problems, &log);
		log = (struct log_tally){0};
	}
	table_free(problems);
}

/* Why a kernel is slow: its stall reasons, the profiler's advice, and its sections. */
#include "analysis/metrics/traffic.h"
#include "names/name_index.h"
#include "views/metrics/metrics.h"

/* A report's thousand unlabelled metrics are for the column picker. */
enum { UNLABELLED_LIMIT = 200 };

static void add_stalls(const struct measured_kernel *kernel, struct sheet *sheet)
{
	struct stalls stalls = stalls_of(kernel);
	if (stalls.count)
		sheet_heading(sheet, "Stall reasons");
	vec_each(stall, &stalls) {
		struct number_text share = quantity_text(QUANTITY_PERCENT, stall->share_pct);
		if (stall->share_pct >= 0.05)
			sheet_bar(sheet, stall->reason, share.text, stall->share_pct / 100);
	}
	stalls_free(&stalls);
}

static void add_amount(struct text *words, enum quantity quantity, double value, const char *what)
{
	if (isnan(value))
		return;

	text_separate(words, " · ");
	text_addf(words, "%s %s", quantity_text(quantity, value).text, what);
}

void explain_traffic(const struct measured_kernel *kernel, struct sheet *sheet)
{
	static const struct {
		const char *label, *share;
	} links[MEMORY_LEVELS] = {
		[LEVEL_L1] = {"Kernel ↔ L1", "hit in L1"},
		[LEVEL_L2] = {"L1 ↔ L2", "hit in L2"},
		[LEVEL_DRAM] = {"L2 ↔ DRAM", ""},
	};

	struct traffic traffic;
	if (!traffic_of(kernel, &traffic))
		return;

	sheet_heading(sheet, "Memory traffic of a launch");
	for (size_t level = MEMORY_LEVELS; level-- > 0;) {
		const struct level_traffic *moved = &traffic.levels[level];
		struct text words = {0};
		add_amount(&words, QUANTITY_BYTES, moved->read, "read");
		add_amount(&words, QUANTITY_BYTES, moved->written, "written");
		add_amount(&words, QUANTITY_PERCENT, moved->hit_pct, links[level].share);
		if (level == LEVEL_DRAM)
			add_amount(&words, QUANTITY_PERCENT, traffic.dram_pct, "of its peak rate");

		if (words.len)
			sheet_pair(sheet, links[level].label, "%s", text_str(&words));
		if (level == LEVEL_L1 && traffic.local_bytes > 0)
			sheet_pair(sheet, "", "%s of that is local memory: spills, or indexed arrays",
			           quantity_text(QUANTITY_BYTES, traffic.local_bytes).text);
		text_free(&words);
	}
}

static void add_advice(const struct kernel_metrics *profile, struct sheet *sheet)
{
	struct ranking order = {0};
	for (size_t i = 0; i < profile->advice.count; i++)
		vec_add(&order,
		        (struct weighted){.index = i, .weight = profile->advice.items[i].speedup_pct});
	ranking_sort(&order);
	vec_each(place, &order) {
		const struct advice *advice = &profile->advice.items[place->index];
		struct number_text gain = quantity_text(QUANTITY_PERCENT, advice->speedup_pct);
		const char *section = advice->section ? advice->section : "ncu";
		if (isnan(advice->speedup_pct))
			sheet_heading(sheet, "Advice · %s", section);
		else
			sheet_heading(sheet, "Advice · estimated %sspeed-up %s · %s",
			              advice->local ? "local " : "", gain.text, section);
		sheet_text(sheet, "%s", advice->text);
	}
	vec_free(&order);
}

static void add_measure(const struct metric_stats *measure, struct sheet *sheet)
{
	const struct metric *metric = measure->metric;
	enum quantity quantity = unit_quantity(metric->unit);
	struct text value = {0};
	if (measure->runs.count || !measure->word)
		quantity_write(&value, quantity, moments_mean(&measure->runs));
	else
		text_add(&value, measure->word);
	if (quantity == QUANTITY_NUMBER && *metric->unit)
		text_addf(&value, " %s", metric->unit);
	struct number_text min = quantity_text(quantity, measure->min),
					   max = quantity_text(quantity, measure->max);
	if (strcmp(min.text, max.text) != 0)
		text_addf(&value, "  (%s to %s)", min.text, max.text);
	sheet_pair(sheet, *metric->label && *metric->section ? metric->label : metric->name, "%s",
	           text_str(&value));
	text_free(&value);
}

static void add_sections(const struct measured_kernel *kernel, struct sheet *sheet)
{
	const char *section = NULL;
	size_t unlabelled = 0;
	vec_each(measure, &kernel->measures)
		unlabelled += !*measure->metric->section;
	bool hides = unlabelled > UNLABELLED_LIMIT && unlabelled < kernel->measures.count;
	vec_each(measure, &kernel->measures) {
		if (hides && !*measure->metric->section)
			continue;
		if (measure->metric->section != section)
			sheet_heading(sheet, "%s",
			              *measure->metric->section ? measure->metric->section : "Native metrics");
		section = measure->metric->section;
		add_measure(measure, sheet);
	}
	sheet_heading(sheet, "Source of the metrics");
	sheet_source(sheet, kernel->part->report->path, kernel->profile->line);
	if (hides)
		sheet_text(sheet, "It has %zu more metrics: press c in the Metrics tab.", unlabelled);
}

void explain_measures(const struct measured_kernel *kernel, struct sheet *sheet)
{
	add_stalls(kernel, sheet);
	explain_traffic(kernel, sheet);
	add_advice(kernel->profile, sheet);
	add_sections(kernel, sheet);
}

static bool explain_from(const struct set *set, const struct name *name, struct sheet *sheet)
{
	struct matching matching = {.group = GROUP_NAME};
	struct measures measures;
	struct name_index measured = {0};
	tally_survey(&matching, &set->runs, PART_METRICS);
	measures_make(&measures, &matching, &set->runs);
	vec_each(kernel, &measures.kernels)
		name_index_add(&measured, kernel->name);
	size_t found = name_index_find(&measured, name);
	if (found < measures.kernels.count) {
		sheet_heading(sheet, "Metrics from %s · %s", tool_name(set->tool), set->name);
		explain_measures(&measures.kernels.items[found], sheet);
	}
	name_index_free(&measured);
	measures_free(&measures);
	matching_free(&matching);
	return found != NOT_FOUND;
}

bool explain_kernel_metrics(const struct scope *scope, const struct name *name, struct sheet *sheet)
{
	const struct set *own = scope->sets.items[0];
	/* Those of the same program come first. */
	for (int related = 1; related >= 0; related--)
		vec_each(set, &scope->model->sets)
			if ((*set == own || (*set)->traced_set == own) == related &&
			    explain_from(*set, name, sheet))
				return true;
	return false;
}

#include "views/findings/finding.h"

#include "names/shorten.h"
#include "views/display/readable.h"

struct finding *findings_add(struct findings *findings, const char *set, double impact,
                             double whole)
{
	return vec_push(findings, (struct finding){.set = xstrdup(set),
	                                           .kind = findings->kind,
	                                           .impact = impact,
	                                           .impact_pct = 100 * impact / whole});
}

bool is_at_stake(double impact, double whole)
{
	return whole > 0 && 100 * impact >= LEAST_IMPACT_PCT * whole;
}

bool is_at_stake_in(const struct basis *basis, double impact)
{
	return impact >= LEAST_IMPACT_NS && is_at_stake(impact, basis->span);
}

void add_impact_of(struct text *out, double impact, double whole, const char *whole_name)
{
	text_addf(out, "%s (%s of %s)", quantity_text(QUANTITY_TIME, impact).text,
	          quantity_text(QUANTITY_PERCENT, 100 * impact / whole).text, whole_name);
}

void add_impact_in(struct text *out, const struct basis *basis, double impact)
{
	if (!basis->steps) {
		add_impact_of(out, impact, basis->span, "the span");
		return;
	}

	text_addf(out, "%s a step (%s)", quantity_text(QUANTITY_TIME, impact / basis->step_count).text,
	          quantity_text(QUANTITY_PERCENT, 100 * impact / basis->span).text);
}

void add_short_name(struct text *out, const struct table *table, size_t row, const char *column)
{
	struct readable readable = {.table = table};
	readable_cell(&readable, table_column_named(table, column), row, SHORT_NAME_WIDTH, out);
	readable_free(&readable);
}

const char *remedy_for(const struct remedy *remedies, const char *name)
{
	while (remedies->word && span_find_caseless(span_of(name), remedies->word) == NOT_FOUND)
		remedies++;
	return remedies->advice;
}

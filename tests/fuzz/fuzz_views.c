/* Any bytes as a report, log or digest, and then every view and diff of what was read. */
#include "as_file.h"

#include "output/print.h"
#include "views/compare/diff.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void print_and_free(struct table *table)
{
	struct error err = {0};
	struct selection selection;
	struct text out = {0};
	if (table && selection_make(&selection, table, &(struct select_options){0}, &err)) {
		print_to_text(&selection, &(struct print_options){.format = FORMAT_TEXT, .width = 80},
		              &out);
		print_to_text(&selection, &(struct print_options){.format = FORMAT_CSV}, &out);
		selection_free(&selection);
	}
	text_free(&out);
	error_clear(&err);
	table_free(table);
}

static void use_scope(const struct scope *scope)
{
	if (!scope->view->build)
		return;

	struct error err = {0};
	struct sheet sheet = {0};
	struct table *table = scope->view->build(scope, &err);
	if (table && table->row_count && scope->view->explain)
		scope->view->explain(scope, table, 0, &sheet);
	print_and_free(table);

	table = scope->view->compare ? diff_build(scope, scope, &err) : NULL;
	size_t status = table ? table_column_flagged(table, COLUMN_STATUS) : NOT_FOUND;
	for (size_t row = 0; status != NOT_FOUND && row < table->row_count; row++)
		if (!same_string(table_text(table, status, row), "same") &&
		    !same_string(table_text(table, status, row), "unsure"))
			abort(); /* Nothing differs from itself. */
	print_and_free(table);

	sheet_free(&sheet);
	error_clear(&err);
}

static void use_model(const struct model *model, struct categories *categories)
{
	for (const struct view *const *view = all_views; *view; view++) {
		struct scope scope = {.view = *view,
		                      .model = model,
		                      .options = &(struct option_values){0},
		                      .categories = categories};
		vec_each(set, &model->sets)
			if (view_has_set(*view, *set))
				vec_add(&scope.sets, *set);
		scope.base = scope.sets.count ? scope.sets.items[0] : NULL;
		if (view_has_data(*view, model))
			use_scope(&scope);
		vec_free(&scope.sets);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	/* Compiling the rules takes far longer than an input does. */
	static struct ruleset rules;
	struct error err = {0};
	if (!rules.count && !ruleset_load(&rules, &(struct strings){0}, &err))
		abort();

	struct names *names = names_new();
	struct categories *categories = categories_load(NULL, &err);
	struct entry entry = read_with_rules(span_at((const char *)data, size), names, &rules);
	struct model model = {0};
	vec_each(report, &entry.reports)
		vec_add(&model.reports, *report);
	model_find_runs(&model);
	if (!categories || !model_find_sets(&model, SETS_AUTOMATIC, &(struct set_edits){0},
	                                    &(struct strings){0}, &err))
		abort();
	use_model(&model, categories);

	model_free(&model);
	entry_free(&entry);
	categories_free(categories);
	names_free(names);
	return 0;
}

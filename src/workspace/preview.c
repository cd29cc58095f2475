#include "workspace/preview.h"

#include "input/text/clean.h"

enum { PREVIEW_ROWS = 2000 };

static bool is_text(const struct entry *entry)
{
	return entry->reports.count && entry->reports.items[0]->is_text;
}

const char *workspace_first_text(const struct workspace *workspace)
{
	const char *known = NULL;

	vec_each(entry, &workspace->loader.entries) {
		if (!is_text(entry) || !entry->file.stamp.size)
			continue;
		if (!entry->reports.items[0]->format)
			return entry->file.path;
		if (!known)
			known = entry->file.path;
	}
	return known;
}

bool workspace_has_text(const struct workspace *workspace)
{
	return workspace_first_text(workspace);
}

bool workspace_is_text(const struct workspace *workspace, const char *path)
{
	vec_each(entry, &workspace->loader.entries)
		if (is_text(entry) && same_string(entry->file.path, path))
			return true;
	return false;
}

const char *workspace_source_of(const struct workspace *workspace, const char *path)
{
	const struct file *file = loader_file(&workspace->loader, path);
	return file ? file->source : NULL;
}

static void search_file(struct pattern_search *search, const struct file *file, int jobs,
                        struct progress *progress)
{
	struct error ignored = {0};
	struct lines *lines = lines_open(
		file->source, &(struct lines_options){.block_size = LARGE_BLOCK, .progress = progress},
		&ignored);
	for (struct span block; lines && !search->switched_off && (block = lines_block(lines)).len;) {
		pattern_feed(search, lines, jobs, progress);
		lines_skip(lines, block.len, count_newlines(block));
	}
	lines_close(lines);
	error_clear(&ignored);
}

struct table *workspace_preview(const struct workspace *workspace, const char *pattern,
                                struct progress *progress, struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, err);
	if (!regex)
		return NULL;
	struct pattern_search search = {.regex = regex, .keep_limit = PREVIEW_ROWS};
	struct reports reports = {0};
	struct model model = {0};
	vec_each(entry, &workspace->loader.entries)
		progress_expect(progress, is_text(entry) ? entry->file.stamp.size : 0);
	vec_each(entry, &workspace->loader.entries) {
		if (!is_text(entry) || search.switched_off || progress_cancelled(progress))
			continue;
		search.report = *vec_push(&reports, report_new(entry->file.path, entry->file.folder));
		vec_add(&model.reports, search.report);
		search_file(&search, &entry->file, settings_jobs(&workspace->settings), progress);
	}

	const struct view *view = view_flagged(VIEW_OF_PATTERN);
	struct table *table = NULL;
	if (search.switched_off)
		regex_fail_limit(regex, err);
	else if (!progress_cancelled(progress))
		table = view->build(&(struct scope){.view = view,
		                                    .model = &model,
		                                    .pattern = regex,
		                                    .options = &(struct option_values){0}},
		                    err);
	if (table) {
		text_truncate(&table->summary, 0);
		text_addf(&table->summary, "%zu hit%s%s", search.count, plural(search.count),
		          search.count > PREVIEW_ROWS ? " · Enter loads all" : "");
	}
	model_free(&model);
	reports_free(&reports);
	regex_free(regex);
	return table;
}

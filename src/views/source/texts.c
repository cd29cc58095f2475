#include "views/source/texts.h"

#include <sys/stat.h>

#include "base/os/path.h"
#include "base/text/utf8.h"

enum { FILE_LIMIT = 16 * 1024 * 1024 };

static bool is_inside(const char *path, const char *folder)
{
	struct span rest = span_of(path);
	return span_skip(&rest, folder) && (span_first(rest) == '/' || strcmp(folder, "/") == 0);
}

/* The caller frees the result. NULL unless it is a plain file that lies inside the folder. */
static char *file_inside(const char *folder, const char *name)
{
	char *joined = path_join(folder, name);
	char *real_folder = realpath(folder, NULL), *real = realpath(joined, NULL);
	struct stat info;
	bool is_usable = real_folder && real && is_inside(real, real_folder) &&
	                 stat(real, &info) == 0 && S_ISREG(info.st_mode) && info.st_size <= FILE_LIMIT;

	free(real_folder);
	free(real);
	if (is_usable)
		return joined;
	free(joined);
	return NULL;
}

/* The project was built somewhere else, so the longest end of its path that exists here counts. */
static char *find_file(const struct strings *folders, const char *path)
{
	for (const char *end = path; end; end = strchr(end, '/')) {
		end += *end == '/';
		vec_each(folder, folders) {
			char *found = file_inside(*folder, end);
			if (found)
				return found;
		}
	}
	return NULL;
}

static void split_lines(struct source_text *text, struct span content)
{
	span_skip(&content, BYTE_ORDER_MARK);
	while (content.len) {
		struct span line = span_take_until(&content, "\n");
		span_chop(&line, "\r");
		vec_add(&text->lines, line);
	}
}

static void read_from_folders(struct source_text *text, const struct code_table *code,
                              const char *path)
{
	text->found = find_file(&code->scope->source_folders, path);
	if (!text->found)
		return;

	struct text bytes = {0};
	struct error err = {0};
	if (path_read(text->found, &bytes, &err))
		utf8_add_valid(&text->content, text_span(&bytes));
	else
		code_table_remark(code, "%s", err.message);
	split_lines(text, text_span(&text->content));
	text_free(&bytes);
	error_clear(&err);

	vec_each(line, &code->kernel->listing->lines)
		if (line->path == path && line->number > text->lines.count)
			text->lines.count = 0;
}

const struct source_text *source_text_of(struct source_texts *texts, const struct code_table *code,
                                         const char *path)
{
	const char *imported = NULL;
	vec_each(file, &code->kernel->listing->files)
		if (file->path == path)
			imported = file->text;

	size_t id = idmap_add(&texts->ids, KEY(path, imported, 0));
	if (id < texts->texts.count)
		return texts->texts.items[id];

	struct source_text *text = xcalloc(1, sizeof *text);
	vec_add(&texts->texts, text);
	if (imported)
		split_lines(text, span_of(imported));
	else
		read_from_folders(text, code, path);
	return text;
}

struct span source_line_text(struct source_texts *texts, const struct code_table *code,
                             const struct source_line *line)
{
	const struct source_text *text = source_text_of(texts, code, line->path);
	bool has_line = line->number && line->number <= text->lines.count;
	struct span words = has_line ? text->lines.items[line->number - 1] : span_of("");

	/* What an export has is what was profiled, but it lacks the indentation. */
	if (line->text && !span_is(span_trim(words), line->text))
		return span_of(line->text);

	if (text->found && text->lines.count)
		code_table_remark(code,
		                  "text from --source-dir is right only if unchanged since the build");
	else if (text->found)
		code_table_remark(code, "%s is not used: it is shorter than what was built", text->found);
	else if (!text->lines.count && code->scope->source_folders.count)
		code_table_remark(code, "some files are neither in the report nor under --source-dir");
	else if (!text->lines.count)
		code_table_remark(code,
		                  "for the missing text: --source-dir DIR, or ncu --import-source yes");
	return words;
}

void source_texts_free(struct source_texts *texts)
{
	vec_each(text, &texts->texts) {
		vec_free(&(*text)->lines);
		text_free(&(*text)->content);
		free((*text)->found);
		free(*text);
	}
	vec_free(&texts->texts);
	idmap_free(&texts->ids);
}

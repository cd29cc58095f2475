#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/text/fuzzy.h"
#include "output/print_lines.h"
#include "output/printer.h"

enum { DRAIN_BYTES = 64 * 1024 };

static const struct {
	const char *name, *extension;
	void (*print)(struct printer *printer);
} formats[FORMAT_COUNT] = {
	[FORMAT_TEXT] = {"text", "txt", print_columns},
	[FORMAT_CSV] = {"csv", "csv", print_delimited},
	[FORMAT_TSV] = {"tsv", "tsv", print_delimited},
	[FORMAT_MARKDOWN] = {"markdown", "md", print_markdown},
	[FORMAT_JSON] = {"json", "json", print_json},
	[FORMAT_HTML] = {"html", "html", print_html},
	[FORMAT_LINES] = {"lines", "lines", NULL},
};

const char *format_name(enum format format)
{
	return formats[format].name;
}

static enum format find_format(const char *word, enum format otherwise)
{
	for (enum format format = 0; format < FORMAT_COUNT; format++)
		if (span_is_caseless(span_of(word), formats[format].name) ||
		    span_is_caseless(span_of(word), formats[format].extension))
			return format;
	return otherwise;
}

bool format_named(const char *name, enum format *format, struct error *err)
{
	*format = find_format(name, FORMAT_COUNT);
	if (*format != FORMAT_COUNT)
		return true;
	struct strings names = {0};
	for (size_t i = 0; i < FORMAT_COUNT; i++)
		strings_add(&names, formats[i].name);
	return fail_unknown(err, "format", name, &names);
}

enum format format_of_path(const char *path, enum format otherwise)
{
	return find_format(path_extension(path), otherwise);
}

static bool drain(struct printer *printer)
{
	fwrite(text_str(printer->out), 1, printer->out->len, printer->stream);
	text_truncate(printer->out, 0);
	return !ferror(printer->stream);
}

bool printer_end_line(struct printer *printer)
{
	text_add_char(printer->out, '\n');
	return !printer->stream || printer->out->len < DRAIN_BYTES || drain(printer);
}

static bool print_lines_to_file(const struct selection *selection, const char *path,
                                struct error *err)
{
	struct text lines = {0};
	bool printed =
		print_log_lines(selection, &lines, err) && outfile_write(path, text_span(&lines), err);

	text_free(&lines);
	return printed;
}

bool print_to_file(const struct selection *selection, const struct print_options *options,
                   const char *path, struct error *err)
{
	if (options->format == FORMAT_LINES)
		return print_lines_to_file(selection, path, err);

	struct outfile file;
	if (!outfile_open(&file, path, err))
		return false;

	struct text buffer = {0};
	struct printer printer = {
		.selection = selection, .options = options, .out = &buffer, .stream = file.stream};
	formats[options->format].print(&printer);
	drain(&printer);
	text_free(&buffer);
	return outfile_commit(&file, err);
}

void print_to_text(const struct selection *selection, const struct print_options *options,
                   struct text *out)
{
	formats[options->format].print(
		&(struct printer){.selection = selection, .options = options, .out = out});
}

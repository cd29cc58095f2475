#include "chart/chart.h"

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "chart/vector/draw.h"

static const struct format {
	const char *extension;
	void (*write)(const struct canvas *canvas, struct text *out);
} formats[] = {
	{.extension = "svg", .write = canvas_write_svg},
	{.extension = "pdf", .write = canvas_write_pdf},
};

struct series *chart_add_series(struct chart *chart, const char *name)
{
	struct series series = {0};
	string_replace(&series.name, name);
	return vec_push(&chart->series, series);
}

void series_add_point(struct series *series, double x, double y, const char *label)
{
	vec_add(&series->xs, x);
	vec_add(&series->values, y);
	if (label)
		strings_add(&series->labels, label);
}

struct guide *chart_add_guide(struct chart *chart, const char *label)
{
	struct guide guide = {0};
	string_replace(&guide.label, label);
	return vec_push(&chart->guides, guide);
}

void chart_free(struct chart *chart)
{
	if (!chart)
		return;

	vec_each(series, &chart->series) {
		free(series->name);
		vec_free(&series->values);
		vec_free(&series->errors);
		vec_free(&series->xs);
		strings_free(&series->labels);
	}
	vec_each(guide, &chart->guides) {
		free(guide->label);
		vec_free(&guide->xs);
		vec_free(&guide->ys);
	}

	vec_free(&chart->guides);
	vec_free(&chart->x_reach);
	vec_free(&chart->series);
	strings_free(&chart->categories);
	strings_free(&chart->category_notes);
	free(chart->title);
	free(chart->subtitle);
	free(chart->value_label);
	free(chart->category_label);
	*chart = (struct chart){0};
}

static const struct format *format_of(const char *path)
{
	for (size_t i = 0; i < ARRAY_LEN(formats); i++)
		if (span_is_caseless(span_of(path_extension(path)), formats[i].extension))
			return &formats[i];
	return NULL;
}

bool chart_is_target(const char *path)
{
	return format_of(path) != NULL;
}

void chart_add_svg(struct text *out, const struct chart *chart)
{
	struct canvas canvas = {0};
	chart_draw(&canvas, chart);
	canvas_write_svg(&canvas, out);
	canvas_free(&canvas);
}

bool chart_write(const struct chart *chart, const char *path, struct error *err)
{
	const struct format *format = format_of(path);
	if (!format)
		return fail(err, "cannot write %s: a chart's name must end in .svg or .pdf", path);
	struct canvas canvas = {0};
	struct text content = {0};
	chart_draw(&canvas, chart);
	format->write(&canvas, &content);
	bool written = outfile_write(path, text_span(&content), err);
	text_free(&content);
	canvas_free(&canvas);
	return written;
}

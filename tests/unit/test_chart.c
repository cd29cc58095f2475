#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <float.h>

/* cmocka and base/error.h each have a macro of this name. */
#undef fail

#include "base/os/path.h"
#include "chart/axis.h"
#include "chart/cells.h"
#include "chart/vector/draw.h"
#include "chart/vector/style.h"

#define HOSTILE "a<b>&(c)\\ µ→\x1b\xff"

static const enum chart_kind all_kinds[] = {CHART_BARS, CHART_COLUMNS, CHART_PIE, CHART_LINES};

static struct chart chart_of(enum chart_kind kind, enum quantity quantity, const double *values,
                             size_t count)
{
	struct chart chart = {.kind = kind, .quantity = quantity, .title = xstrdup("Title")};
	struct series *series = chart_add_series(&chart, "only");
	for (size_t i = 0; i < count; i++) {
		strings_addf(&chart.categories, "c%zu", i);
		vec_add(&series->values, values[i]);
	}
	return chart;
}

/* Frees the chart. */
static struct canvas drawing_of(struct chart chart)
{
	struct canvas canvas = {0};
	chart_draw(&canvas, &chart);
	chart_free(&chart);
	return canvas;
}

static size_t count_labels(const struct canvas *canvas, const char *start)
{
	size_t count = 0;
	vec_each(label, &canvas->labels)
		count += span_starts(span_of(label->text), start);
	return count;
}

static size_t count_figures(const struct canvas *canvas, struct pen pen)
{
	size_t count = 0;
	vec_each(figure, &canvas->figures)
		count += figure->pen.colour == pen.colour && figure->pen.width == pen.width;
	return count;
}

/* Whether all of b lies outside one edge of a. */
static bool an_edge_parts(const struct point *a, const struct point *b)
{
	for (int i = 0; i < 4; i++) {
		struct point from = a[i], to = a[(i + 1) % 4];
		int outside = 0;
		for (int j = 0; j < 4; j++)
			outside += (to.x - from.x) * (b[j].y - from.y) <= (to.y - from.y) * (b[j].x - from.x);
		if (outside == 4)
			return true;
	}
	return false;
}

static void assert_on_page(const struct point *points, size_t count, struct box page)
{
	for (size_t i = 0; i < count; i++) {
		assert_true(points[i].x > page.left && points[i].x < page.right);
		assert_true(points[i].y > page.top && points[i].y < page.bottom);
	}
}

static void assert_tidy(struct chart chart)
{
	struct canvas canvas = drawing_of(chart);
	struct box page = canvas_page(&canvas);
	assert_true(page.right - page.left < 5000 && page.bottom - page.top < 5000);
	vec_each(figure, &canvas.figures)
		assert_on_page(figure->points.items, figure->points.count, page);
	vec_each(label, &canvas.labels) {
		struct point own[4], others[4];
		label_corners(label, own);
		assert_on_page(own, ARRAY_LEN(own), page);
		for (const struct label *other = canvas.labels.items; other < label; other++) {
			label_corners(other, others);
			bool apart = an_edge_parts(own, others) || an_edge_parts(others, own);
			if (!apart)
				print_error("'%s' overlaps '%s'\n", label->text, other->text);
			assert_true(apart);
		}
	}
	canvas_free(&canvas);
}

static void ticks_are_round_and_scaled(void **state)
{
	(void)state;
	static const struct {
		enum quantity quantity;
		double values[2], top;
		const char *expected;
	} cases[] = {
		{QUANTITY_TIME, {74.1e6, 1e6}, 0, "Total (ms): 0 20 40 60 80"},
		{QUANTITY_TIME, {-1800, 2900}, 0, "Total (µs): -2 -1 0 1 2 3"},
		{QUANTITY_TIME, {-1, 60}, 0, "Total (ns): 0 10 20 30 40 50 60"},
		{QUANTITY_NUMBER, {0.3, NAN}, 1, "Total: 0 0.2 0.4 0.6 0.8 1.0"},
		{QUANTITY_NUMBER, {14, INFINITY}, 10, "Total: 0 2 4 6 8 10 12 14"},
		{QUANTITY_COUNT, {2, 1}, 0, "Total: 0 1 2"},
		{QUANTITY_COUNT, {0, 0}, 0, "Total: 0 1"},
		{QUANTITY_COUNT, {2e6, 1}, 0, "Total (millions): 0 0.5 1.0 1.5 2.0"},
		{QUANTITY_PERCENT, {1.5e300, 0}, 0, "Total (%): 0 5.0e+299 1.0e+300 1.5e+300"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct chart chart = chart_of(CHART_BARS, cases[i].quantity, cases[i].values, 2);
		chart.axis_top = cases[i].top;
		struct axis axis = axis_for(&chart);
		char *title = axis_title(&axis, "Total");
		struct text shown = {0};
		text_addf(&shown, "%s:", title);
		for (int tick = axis.first_tick; tick <= axis.last_tick; tick++)
			text_addf(&shown, " %s", axis_tick_text(&axis, tick).text);
		assert_string_equal(text_str(&shown), cases[i].expected);
		text_free(&shown);
		free(title);
		chart_free(&chart);
	}
}

static struct chart points_of(const double *xs, const double *ys, size_t count)
{
	struct chart chart = {.kind = CHART_POINTS,
	                      .has_x = true,
	                      .quantity = QUANTITY_TIME,
	                      .x_quantity = QUANTITY_NUMBER,
	                      .title = xstrdup("Title")};
	struct series *series = chart_add_series(&chart, "only");
	for (size_t i = 0; i < count; i++)
		series_add_point(series, xs[i], ys[i], "point");
	return chart;
}

static void x_ticks_suit_their_values(void **state)
{
	(void)state;
	static const struct {
		enum quantity quantity;
		bool is_log;
		double xs[2];
		const char *expected;
	} cases[] = {
		{QUANTITY_NUMBER, false, {100, 160}, " 100 110 120 130 140 150 160"},
		{QUANTITY_NUMBER, true, {64, 1024}, " 64 128 256 512 1024"},
		{QUANTITY_NUMBER, true, {3, 60}, " 5 10 20 50"},
		{QUANTITY_NUMBER, true, {-5, 10}, " 5 10 20"},
		{QUANTITY_TIME, true, {900, 2e6}, " 1 µs 10 µs 100 µs 1 ms"},
		{QUANTITY_BYTES, true, {512, 2048}, " 512 B 1 KiB 2 KiB"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct chart chart = points_of(cases[i].xs, (const double[]){1, 2}, 2);
		chart.x_quantity = cases[i].quantity;
		chart.log_x = cases[i].is_log;

		struct axis axis = axis_for_x(&chart);
		struct text shown = {0};
		for (int tick = axis.first_tick; tick <= axis.last_tick; tick++)
			text_addf(&shown, " %s", axis_tick_text(&axis, tick).text);
		assert_string_equal(text_str(&shown), cases[i].expected);
		text_free(&shown);
		chart_free(&chart);
	}
}

static void guides_are_cut_at_the_axes(void **state)
{
	(void)state;
	struct chart chart = points_of((const double[]){0, 10}, (const double[]){0, 10}, 2);
	struct guide *guide = chart_add_guide(&chart, "roof");
	for (int corner = -1; corner <= 2; corner++) {
		vec_add(&guide->xs, 100 * corner + 50);
		vec_add(&guide->ys, 50 * corner + 25);
	}

	struct axis x_axis = axis_for_x(&chart), y_axis = axis_for(&chart);
	struct place ends[2];
	assert_true(guide_stretch(guide, 0, &x_axis, &y_axis, ends));
	assert_true(fabs(ends[0].x) + fabs(ends[0].y) < 1e-9);
	assert_true(fabs(ends[1].x - 1) + fabs(ends[1].y - 0.5) < 1e-9);
	assert_false(guide_stretch(guide, 1, &x_axis, &y_axis, ends));

	struct canvas canvas = drawing_of(chart);
	assert_int_equal(count_labels(&canvas, "roof"), 1);
	assert_int_equal(count_labels(&canvas, "point"), 2);
	canvas_free(&canvas);
}

static void letters_in_one_cell_stand_side_by_side(void **state)
{
	(void)state;
	static const double values[] = {1, 1, 9};
	struct chart chart = points_of(values, values, ARRAY_LEN(values));
	struct chart_cells cells = chart_draw_cells(&chart, 60, 20);

	size_t pairs = 0;
	for (int i = 1; i < cells.width * cells.height; i++)
		pairs += cells.cells[i - 1].character == 'a' && cells.cells[i].character == 'b';
	assert_int_equal(pairs, 1);

	free(cells.cells);
	chart_free(&chart);
}

static void cells_hold_any_points_at_any_size(void **state)
{
	(void)state;
	static const double values[] = {-DBL_MAX, -1, 0, DBL_MIN, 1, 1 + DBL_EPSILON, DBL_MAX, NAN};
	for (size_t i = 0; i < 4 * ARRAY_LEN(values) * ARRAY_LEN(values); i++) {
		const double pair[] = {values[i / 4 % ARRAY_LEN(values)],
		                       values[i / 4 / ARRAY_LEN(values)]};
		struct chart chart = points_of(pair, pair, 2);
		chart.log_x = chart.log_y = i % 2;
		chart.kind = i % 4 < 2 ? CHART_LINES : CHART_POINTS;

		struct chart_cells cells = chart_draw_cells(&chart, (int)i % 130, (int)i % 23);
		assert_int_equal(cells.width, i % 130);
		free(cells.cells);

		struct canvas canvas = drawing_of(chart);
		assert_true(canvas.bounds.right - canvas.bounds.left < 2000);
		assert_true(canvas.bounds.bottom - canvas.bounds.top < 2000);
		canvas_free(&canvas);
	}
}

static void axis_holds_error_bars(void **state)
{
	(void)state;
	struct chart chart = chart_of(CHART_LINES, QUANTITY_NUMBER, (const double[]){10}, 1);
	vec_add(&chart.series.items[0].errors, 11);
	struct axis axis = axis_for(&chart);
	assert_true(axis_fraction(&axis, -1) >= 0 && axis_fraction(&axis, 21) <= 1);
	chart_free(&chart);
}

static void text_is_measured_and_cut(void **state)
{
	(void)state;
	struct font font = {.size = 1000};
	assert_true(font_width(font, span_of("Wiµ…")) == 944 + 222 + 556 + 1000);
	char *fitted = font_fit(font, span_of("0123456789"), 1000 + 5.5 * 556);
	assert_string_equal(fitted, "012…89");
	free(fitted);

	struct strings lines = {0};
	font_wrap(&lines, font, span_of("000 111 222 333 444 555"), 4000, 2);
	assert_int_equal(lines.count, 2);
	assert_string_equal(lines.items[0], "000 111");
	assert_string_equal(lines.items[1], "222…55");
	strings_free(&lines);
}

static struct text hostile_file(void (*write)(const struct canvas *canvas, struct text *out))
{
	struct canvas canvas = {0};
	struct text file = {0};
	canvas_label(&canvas, point_at(0, 0), HOSTILE, style_lettering(TEXT_NAME, ANCHOR_START));
	write(&canvas, &file);
	canvas_free(&canvas);
	return file;
}

static void names_are_escaped(void **state)
{
	(void)state;
	struct text svg = hostile_file(canvas_write_svg), pdf = hostile_file(canvas_write_pdf);
	assert_non_null(strstr(text_str(&svg), ">a&lt;b&gt;&amp;(c)\\ µ→?\ufffd</text>"));
	assert_non_null(strstr(text_str(&pdf), "(a<b>&\\(c\\)\\\\ \\265->?\?) Tj"));
	text_free(&svg);
	text_free(&pdf);
}

static size_t offset_after(struct span file, const char *marker)
{
	size_t at = span_find(file, marker);
	assert_true(at != NOT_FOUND);
	return at + strlen(marker);
}

static size_t number_at(struct span file, size_t offset)
{
	return strtoul(file.data + offset, NULL, 10);
}

static void pdf_offsets_are_exact(void **state)
{
	(void)state;
	struct text pdf = hostile_file(canvas_write_pdf);
	struct span file = text_span(&pdf);
	size_t table = number_at(file, offset_after(file, "startxref\n"));
	assert_true(span_starts(span_after(file, table), "xref\n0 7\n"));
	for (size_t object = 1; object < 7; object++) {
		size_t offset = number_at(file, offset_after(file, "xref\n0 7\n") + 20 * object);
		char *heading = xasprintf("\n%zu 0 obj\n", object);
		assert_true(span_starts(span_after(file, offset - 1), heading));
		free(heading);
	}
	size_t end = offset_after(file, "stream\n") + number_at(file, offset_after(file, "/Length "));
	assert_true(span_starts(span_after(file, end), "\nendstream"));
	text_free(&pdf);
}

static void bars_tell_signed_zero_and_missing_apart(void **state)
{
	(void)state;
	const double values[] = {2.5e6, -1.5e3, NAN, 0};
	struct canvas canvas = drawing_of(chart_of(CHART_BARS, QUANTITY_TIME, values, 4));
	assert_int_equal(count_labels(&canvas, "+2.50 ms"), 1);
	assert_int_equal(count_labels(&canvas, "-1.50 µs"), 1);
	assert_int_equal(count_labels(&canvas, "n/a"), 1);
	assert_int_equal(count_labels(&canvas, "0 ns"), 1);
	assert_int_equal(count_labels(&canvas, "only"), 0);
	assert_int_equal(count_figures(&canvas, (struct pen){.colour = style_colour(0)}), 3);
	canvas_free(&canvas);
}

static void pie_shares_the_plotted_sum(void **state)
{
	(void)state;
	const double values[] = {0, 1, NAN, 2, -5};
	struct canvas canvas = drawing_of(chart_of(CHART_PIE, QUANTITY_PERCENT, values, 5));
	assert_int_equal(count_labels(&canvas, "c"), 2);
	assert_int_equal(count_labels(&canvas, "c1 (33.3%)"), 1);
	assert_int_equal(count_labels(&canvas, "c3 (66.7%)"), 1);
	assert_int_equal(count_figures(&canvas, (struct pen){.colour = style_colour(0)}), 0);
	assert_int_equal(count_figures(&canvas, (struct pen){.colour = style_colour(3)}), 2);
	canvas_free(&canvas);
}

static void missing_value_breaks_a_line(void **state)
{
	(void)state;
	const double values[] = {1, 2, NAN, 3, 4, NAN, 5};
	struct canvas canvas = drawing_of(chart_of(CHART_LINES, QUANTITY_NUMBER, values, 7));
	assert_int_equal(count_figures(&canvas, style_line_pen(0)), 2);
	assert_int_equal(count_figures(&canvas, (struct pen){.colour = style_colour(0)}), 5);
	canvas_free(&canvas);
}

static struct chart crowded_chart(enum chart_kind kind, size_t categories, size_t series_count,
                                  const char *name)
{
	struct chart chart = {.kind = kind, .quantity = QUANTITY_TIME};
	char **texts[] = {&chart.title, &chart.subtitle, &chart.value_label, &chart.category_label};
	for (size_t i = 0; i < ARRAY_LEN(texts); i++)
		string_replace(texts[i], name);
	for (size_t i = 0; i < categories; i++) {
		strings_add(&chart.categories, name);
		if (series_count == 2)
			strings_addf(&chart.category_notes, "fwd: %s\nbwd: %s", name, name);
	}
	while (chart.series.count < series_count) {
		struct series *series = chart_add_series(&chart, name);
		for (size_t i = 0; i < categories; i++) {
			vec_add(&series->values, (i % 7 == 5 ? -1e9 : 1e9) / (double)(1 + i * i));
			vec_add(&series->errors, 1e7);
		}
	}
	return chart;
}

static void labels_never_overlap(void **state)
{
	(void)state;
	static const size_t sizes[][2] = {{1, 1}, {3, 2}, {5, 12}, {20, 2}, {60, 1}};
	struct text endless = {0};
	text_add(&endless, HOSTILE "日本");
	text_repeat(&endless, "cutlass::Gemm<W, 8> ", 350);
	const char *names[] = {"x", "9f3a01bc", "ncclDevKernel_AllReduce_Sum_f32_RING_LL",
	                       text_str(&endless)};
	for (size_t name = 0; name < ARRAY_LEN(names); name++)
		for (size_t kind = 0; kind < ARRAY_LEN(all_kinds); kind++)
			for (size_t i = 0; i < ARRAY_LEN(sizes); i++)
				assert_tidy(crowded_chart(all_kinds[kind], sizes[i][0], sizes[i][1], names[name]));
	assert_tidy(crowded_chart(CHART_LINES, 700, 12, "9f3a01bc"));
	assert_tidy(crowded_chart(CHART_LINES, 700, 2, "9f3a01bc"));
	text_free(&endless);
}

static void extreme_values_stay_on_the_page(void **state)
{
	(void)state;
	static const double pairs[][2] = {
		{NAN, NAN},        {0, 0},           {1e300, 1}, {DBL_MAX, DBL_MAX}, {DBL_MAX, -DBL_MAX},
		{-1.2e300, 1e299}, {1e-300, 5e-324}, {-3, -4},   {INFINITY, 1},
	};
	for (size_t kind = 0; kind < ARRAY_LEN(all_kinds); kind++) {
		assert_tidy((struct chart){.kind = all_kinds[kind]});
		for (size_t i = 0; i < ARRAY_LEN(pairs); i++)
			assert_tidy(chart_of(all_kinds[kind], QUANTITY_BYTES, pairs[i], 2));
	}
}

static void extension_picks_the_format(void **state)
{
	(void)state;
	static const struct {
		const char *name, *start;
	} files[] = {{"a.svg", "<?xml"}, {"a.PDF", "%PDF-"}, {"a.png", NULL}};
	char *folder = path_join(path_temporary_folder(), "chart-XXXXXX");
	assert_non_null(mkdtemp(folder));
	struct chart chart = crowded_chart(CHART_COLUMNS, 3, 2, HOSTILE);
	for (size_t i = 0; i < ARRAY_LEN(files); i++) {
		struct error err = {0};
		struct text content = {0};
		char *path = path_join(folder, files[i].name);
		bool known = files[i].start != NULL;
		assert_int_equal(chart_is_target(path), known);
		assert_int_equal(chart_write(&chart, path, &err), known);
		assert_int_equal(path_read(path, &content, &err), known);
		assert_true(!known || span_starts(text_span(&content), files[i].start));
		free(path);
		text_free(&content);
		error_clear(&err);
	}
	chart_free(&chart);
	path_remove_tree(folder);
	free(folder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(ticks_are_round_and_scaled),
		cmocka_unit_test(x_ticks_suit_their_values),
		cmocka_unit_test(guides_are_cut_at_the_axes),
		cmocka_unit_test(letters_in_one_cell_stand_side_by_side),
		cmocka_unit_test(cells_hold_any_points_at_any_size),
		cmocka_unit_test(axis_holds_error_bars),
		cmocka_unit_test(text_is_measured_and_cut),
		cmocka_unit_test(names_are_escaped),
		cmocka_unit_test(pdf_offsets_are_exact),
		cmocka_unit_test(bars_tell_signed_zero_and_missing_apart),
		cmocka_unit_test(pie_shares_the_plotted_sum),
		cmocka_unit_test(missing_value_breaks_a_line),
		cmocka_unit_test(labels_never_overlap),
		cmocka_unit_test(extreme_values_stay_on_the_page),
		cmocka_unit_test(extension_picks_the_format),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

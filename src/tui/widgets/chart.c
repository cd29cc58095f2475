#include "tui/widgets/chart.h"

#include "chart/axis.h"
#include "tui/widgets/sheet.h"

static long double largest_magnitude(const struct chart *chart)
{
	long double largest = 0;
	vec_each(series, &chart->series)
		for (size_t i = 0; i < chart->categories.count; i++)
			largest = fmaxl(largest, fabsl(series_datum(series, i).value));
	return largest;
}

static void add_bars(struct sheet *sheet, const struct chart *chart)
{
	long double largest = largest_magnitude(chart);
	bool has_groups = chart->series.count > 1;

	for (size_t i = 0; i < chart->categories.count; i++) {
		vec_each(series, &chart->series) {
			long double value = series_datum(series, i).value;
			if (has_groups && isnan(value))
				continue;

			char *label = xasprintf("%s %s", chart->categories.items[i], series->name);
			sheet_bar(sheet, has_groups ? label : chart->categories.items[i],
			          quantity_text(chart->quantity, value).text, (double)(value / largest));
			free(label);
		}
	}
}

struct widget *chart_widget_new(const char *title, const struct chart *chart)
{
	struct sheet sheet = {0};
	add_bars(&sheet, chart);
	if (chart->omitted_rows)
		sheet_text(&sheet, "and %zu more rows", chart->omitted_rows);
	return sheet_widget_new(title, &sheet);
}

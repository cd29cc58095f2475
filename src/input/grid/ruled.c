#include "input/grid/ruled.h"

#include "base/text/utf8.h"

static void split_at(struct span line, const char *separator, size_t limit, struct cells *cells)
{
	cells->count = 0;
	while (line.len) {
		if (is_blank(*separator) && is_blank(separator[1]))
			span_take_while(&line, is_blank);
		bool last = cells->count + 1 == limit;
		vec_add(cells, span_trim(last ? line : span_take_until(&line, separator)));
		if (last)
			return;
	}
}

void split_spaced(struct span line, size_t limit, struct cells *cells)
{
	split_at(span_trim(line), "  ", limit, cells);
}

void split_barred(struct span line, size_t limit, struct cells *cells)
{
	line = span_trim(line);
	if (span_skip(&line, "|") && span_chop(&line, "|"))
		split_at(line, " | ", limit, cells);
	else
		cells->count = 0;
}

bool is_ruler(struct span line)
{
	for (size_t i = 0; i < line.len; i++)
		if (!is_one_of(line.data[i], "- \t+|:"))
			return false;
	return span_contains(line, "---");
}

bool is_table_ruler(struct span line)
{
	return is_ruler(line) && (span_contains(span_trim(line), "- ") || span_contains(line, "-+-") ||
	                          span_contains(line, "-|-"));
}

void ruler_ends(struct span ruler, struct indexes *ends)
{
	for (size_t at = 1; at <= ruler.len; at++)
		if (ruler.data[at - 1] == '-' && (at == ruler.len || ruler.data[at] != '-'))
			vec_add(ends, at);
}

bool split_ruled(struct span line, const struct indexes *ends, struct cells *cells)
{
	size_t position = 0;
	bool aligned = true;
	cells->count = 0;
	for (size_t i = 0; i + 1 < ends->count; i++) {
		const char *start = line.data;
		for (; position < ends->items[i] && line.len; position++)
			utf8_take(&line);
		vec_add(cells, span_trim(span_between(start, line.data)));
		aligned &= !line.len || is_blank(*line.data);
	}
	vec_add(cells, span_trim(line));
	return aligned;
}

#include "base/text/config_lines.h"

#include "base/text/utf8.h"

bool config_lines_next(struct config_lines *lines, struct span *line)
{
	while (lines->rest.len) {
		*line = span_take_until(&lines->rest, "\n");
		lines->number++;
		span_skip(line, BYTE_ORDER_MARK);
		span_chop(line, "\r");
		char first = span_first(span_trim(*line));
		if (first && first != '#')
			return true;
	}
	return false;
}

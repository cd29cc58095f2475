#include "miner/columns.h"

#include "input/text/prefix.h"

void column_reader_init(struct column_reader *reader)
{
	*reader = (struct column_reader){.matcher = matcher_new()};
	splitter_init(&reader->splitter, ',');
}

void column_reader_free(struct column_reader *reader)
{
	splitter_free(&reader->splitter);
	vec_free(&reader->cells);
	for (size_t i = 0; i < CAPTURE_COUNT; i++)
		text_free(&reader->joined[i]);
	matcher_free(reader->matcher);
}

static void use_delimiter(struct column_reader *reader, char delimiter)
{
	if (reader->splitter.delimiter != delimiter) {
		splitter_free(&reader->splitter);
		splitter_init(&reader->splitter, delimiter);
	}
}

void header_set(struct header *header, const struct rule *rule, struct span columns,
                struct column_reader *reader)
{
	header_clear(header);
	header->rule = rule;
	header->delimiter = (char)(span_contains(columns, ",")   ? ','
	                           : span_contains(columns, ";") ? ';'
	                                                         : '\t');
	use_delimiter(reader, header->delimiter);
	if (splitter_split(&reader->splitter, columns, &reader->cells) == SPLIT_OK)
		vec_each(cell, &reader->cells)
			vec_add(&header->headings, span_dup(span_trim(*cell)));
}

void header_clear(struct header *header)
{
	header->rule = NULL;
	strings_free(&header->headings);
}

/* A heading may come twice, or in two cases, with two meanings. The first exact one counts. */
static size_t find_heading(const struct header *header, const char *wanted)
{
	size_t found = NOT_FOUND;
	for (size_t i = 0; i < header->headings.count; i++) {
		if (strcmp(header->headings.items[i], wanted) == 0)
			return i;
		if (found == NOT_FOUND && span_is_caseless(span_of(wanted), header->headings.items[i]))
			found = i;
	}
	return found;
}

static bool is_joined(enum capture capture)
{
	return capture == CAPTURE_LABEL || capture == CAPTURE_KEY;
}

static struct span apply(const struct column_rule *column, const struct header *header,
                         struct column_reader *reader)
{
	struct text *joined = &reader->joined[column->capture];
	const struct span *values =
		reader->cells.items + (reader->cells.count - header->headings.count);
	text_truncate(joined, 0);
	vec_each(heading, &column->headings) {
		size_t at = find_heading(header, *heading);
		struct span value = at == NOT_FOUND ? span_of("") : span_trim(values[at]);
		if (!value.len ||
		    (column->test && matcher_run(reader->matcher, column->test, value) != MATCH_YES))
			continue;
		if (is_joined(column->capture)) {
			text_separate(joined, " ");
			text_addf(joined, "%s=%.*s", *heading, SPAN_ARG(value));
			continue;
		}
		text_add_span(joined, value);
		/* Where semicolons part the cells, a comma is the decimal mark. */
		char *comma = header->delimiter == ';' && column->capture >= CAPTURE_ITER
		                  ? strchr(joined->data, ',')
		                  : NULL;
		if (comma && !strchr(joined->data, '.'))
			*comma = '.';
		break;
	}
	return joined->len ? text_span(joined) : span_at(NULL, 0);
}

enum value_line header_read_values(const struct header *header, const struct rule_file *file,
                                   struct span line, struct column_reader *reader,
                                   struct fields *fields)
{
	size_t count = header->headings.count, delimiters = span_count(line, header->delimiter);
	if (count < 2 || delimiters < count / 2)
		return VALUES_NONE;
	use_delimiter(reader, header->delimiter);
	if (splitter_split(&reader->splitter, span_after(line, prefix_of(line).len), &reader->cells) !=
	        SPLIT_OK ||
	    reader->cells.count < count)
		return VALUES_SHORT;
	struct span texts[CAPTURE_COUNT] = {0};
	vec_each(column, &file->columns)
		if (!texts[column->capture].data)
			texts[column->capture] = apply(column, header, reader);
	fields_convert(fields, file, texts);
	fields->reaches_end = true;
	return delimiters == span_trim(line).len ? VALUES_NONE : VALUES_READ;
}

#include "miner/engine/columns.h"

void column_reader_init(struct column_reader *reader)
{
	*reader = (struct column_reader){.matcher = matcher_new()};
	splitter_init(&reader->splitter, ',');
}

void column_reader_free(struct column_reader *reader)
{
	for (size_t i = 0; i < ARRAY_LEN(reader->joined); i++)
		text_free(&reader->joined[i]);

	splitter_free(&reader->splitter);
	vec_free(&reader->cells);
	strings_free(&reader->respelled);
	parameter_lists_free(&reader->parameters);
	matcher_free(reader->matcher);
}

static char delimiter_of(struct span columns)
{
	if (span_first(columns) == '|')
		return '|';

	for (const char *each = ",;\t|"; *each; each++)
		if (span_count(columns, *each))
			return *each;
	return ' ';
}

/* A word in brackets belongs to the one before it, as in "Min (sec)". */
static void split_on_blanks(struct span line, struct cells *cells)
{
	for (struct span word; (word = span_take_word(&line)).len;) {
		if (cells->count && span_first(word) == '(' && span_last(word) == ')')
			*vec_last(cells) = span_between(vec_last(cells)->data, span_end(word));
		else
			vec_add(cells, word);
	}
}

static void split_on_bars(struct span line, struct cells *cells)
{
	line = span_trim(line);
	span_skip(&line, "|");
	while (line.len)
		vec_add(cells, span_take_until(&line, "|"));
}

static bool split(struct column_reader *reader, char delimiter, struct span line)
{
	reader->cells.count = 0;
	if (delimiter == ' ' || delimiter == '|') {
		(delimiter == ' ' ? split_on_blanks : split_on_bars)(line, &reader->cells);
		return true;
	}

	if (reader->splitter.delimiter != delimiter) {
		splitter_free(&reader->splitter);
		splitter_init(&reader->splitter, delimiter);
	}
	return splitter_split(&reader->splitter, line, &reader->cells) == SPLIT_OK;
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

void header_set(struct header *header, const struct rule_file *file, const struct rule *rule,
                struct span columns, struct column_reader *reader)
{
	header_clear(header);
	header->rule = rule;
	header->delimiter = delimiter_of(columns);
	header->style = STYLE_UNKNOWN;
	header->is_interrupted = false;

	if (split(reader, header->delimiter, columns))
		vec_each(cell, &reader->cells)
			vec_add(&header->headings, span_dup(span_trim(*cell)));

	vec_each(column, &file->columns)
		vec_each(heading, &column->headings)
			vec_add(&header->places, find_heading(header, *heading));
}

void header_clear(struct header *header)
{
	header->rule = NULL;
	strings_free(&header->headings);
	vec_free(&header->places);
}

/* One line of values, while the column rules are applied to it. */
struct row {
	const struct header *header;
	const struct rule_file *file;
	struct column_reader *reader;
	const struct span *cells; /* one for each heading */
};

/* What the column rule takes from a cell. It may be nothing. */
static struct span value_at(const struct row *row, const struct column_rule *column, size_t place)
{
	struct matcher *matcher = row->reader->matcher;
	struct span value = place == NOT_FOUND ? span_of("") : span_trim(row->cells[place]);

	if (!value.len || !column->test)
		return value;
	if (matcher_run(matcher, column->test, value) != MATCH_YES)
		return span_of("");
	return column->test_group ? matcher_group(matcher, column->test_group) : value;
}

static void add_parameter(const struct row *row, const char *name, struct span value,
                          bool of_problem)
{
	parameter_lists_add(&row->reader->parameters, rule_file_list_for(row->file, name, of_problem),
	                    span_of(name), value);
}

static void add_parameters(const struct row *row, const struct column_rule *column,
                           const size_t *places)
{
	for (size_t i = 0; i < column->headings.count; i++) {
		if (column->use == COLUMNS_PARAMETERS) {
			add_parameter(row, column->headings.items[i], value_at(row, column, places[i]), false);
		} else if (places[i] != NOT_FOUND) {
			for (size_t place = 0; place < places[i]; place++)
				add_parameter(row, row->header->headings.items[place], value_at(row, column, place),
				              false);
			return;
		}
	}
}

/* A label and a key are made of all their columns, with the headings. */
static void join_values(const struct row *row, const struct column_rule *column,
                        const size_t *places, struct text *joined)
{
	bool headed = column->capture == CAPTURE_LABEL || column->capture == CAPTURE_KEY;

	for (size_t i = 0; i < column->headings.count; i++) {
		const char *heading = column->headings.items[i];
		struct span value = value_at(row, column, places[i]);
		if (!value.len)
			continue;

		text_separate(joined, " ");
		if (headed) {
			text_add(joined, heading);
			text_add_char(joined, '=');
			add_parameter(row, heading, value, true);
		}
		text_add_span(joined, value);

		if (!headed && column->use == COLUMNS_FIRST)
			return;
	}
}

static void read_fields(const struct row *row, struct fields *fields)
{
	struct column_reader *reader = row->reader;
	const size_t *places = row->header->places.items;

	parameter_lists_clear(&reader->parameters);
	for (size_t i = 0; i < ARRAY_LEN(reader->joined); i++)
		if (reader->joined[i].len)
			text_truncate(&reader->joined[i], 0);

	vec_each(column, &row->file->columns) {
		struct text *joined = &reader->joined[column->capture];

		if (column->use >= COLUMNS_PARAMETERS)
			add_parameters(row, column, places);
		else if (!joined->len)
			join_values(row, column, places, joined);

		if (column->parameter) {
			add_parameter(row, column->parameter, text_span(joined), false);
			text_truncate(joined, 0);
		}
		places += column->headings.count;
	}

	fields_clear(fields);
	for (enum capture i = 0; i < CAPTURE_COUNT; i++) {
		if (!reader->joined[i].len)
			continue;
		fields_set(fields, row->file, i, text_span(&reader->joined[i]),
		           text_span(&reader->joined[CAPTURE_UNIT]));
	}
	fields_set_parameters(fields, &reader->parameters);
}

static bool is_ruling(char c)
{
	return is_one_of(c, "|-:+= ");
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

/* Whether the line has nothing but such characters. */
static bool consists_of(struct span line, bool (*belongs)(char c))
{
	span_take_while(&line, belongs);
	return !line.len;
}

static bool has_number(const struct cells *cells)
{
	vec_each(cell, cells)
		if (number_length(span_trim(*cell)))
			return true;
	return false;
}

/* After an empty line, what is no row of this table is the heading of another. */
static enum value_line split_barred_row(struct header *header, struct span line,
                                        struct column_reader *reader)
{
	size_t count = header->headings.count, bars = span_count(line, '|');
	bool has_border = span_first(span_trim(line)) == '|';

	header->is_interrupted |= !span_trim(line).len;

	/* What stands before a whole row's border is some logger's. */
	if (bars == count + 1)
		line = span_after(line, span_find(line, "|"));
	else if (!has_border && bars + 1 != count)
		return VALUES_NONE;

	if (consists_of(line, is_ruling))
		return VALUES_NONE;
	if (consists_of(line, is_not_digit))
		return VALUES_END;

	split(reader, '|', line);
	if (header->is_interrupted && (reader->cells.count != count || !has_number(&reader->cells)))
		return VALUES_END;

	header->is_interrupted = false;
	return reader->cells.count == count ? VALUES_READ : VALUES_MISFIT;
}

/* Any line has blanks, so a row is known by its numbers. */
static enum value_line split_blank_row(const struct header *header, struct span line,
                                       struct column_reader *reader)
{
	size_t count = header->headings.count, numbers = 0;

	split(reader, ' ', line);
	vec_each(cell, &reader->cells)
		numbers += number_length(*cell) > 0;

	if (reader->cells.count == count)
		return numbers ? VALUES_READ : VALUES_NONE;
	return numbers * 2 >= MAX(count, reader->cells.count) ? VALUES_MISFIT : VALUES_NONE;
}

static enum value_line split_row(struct header *header, struct span line,
                                 struct column_reader *reader)
{
	size_t count = header->headings.count;

	if (header->delimiter == '|')
		return split_barred_row(header, line, reader);
	if (header->delimiter == ' ')
		return split_blank_row(header, line, reader);

	size_t delimiters = span_count(line, header->delimiter);
	if (delimiters < count / 2)
		return VALUES_NONE;
	if (!split(reader, header->delimiter, line) || reader->cells.count < count)
		return VALUES_MISFIT;
	return delimiters == span_trim(line).len ? VALUES_NONE : VALUES_READ;
}

/* Only a spreadsheet changes a tool's numbers, and between commas it has to quote them. */
static bool may_be_formatted(const struct header *header, struct span line)
{
	return header->delimiter == ',' ? span_contains(line, "\"")
	                                : is_one_of(header->delimiter, ";\t");
}

/* Other than those of 1.5e-3. */
static bool has_marks(struct span number)
{
	number = span_trim(number);
	for (size_t i = 0; i < number.len; i++)
		if (!is_digit(number.data[i]) && !is_one_of(number.data[i], ".eE+-"))
			return true;
	return false;
}

/* Writes each number as the tool did. Returns false if one could be read in two ways. */
static bool respell_numbers(struct header *header, struct column_reader *reader)
{
	vec_each(cell, &reader->cells)
		if (header->style == STYLE_UNKNOWN)
			header->style = number_style_of(*cell, STYLE_UNKNOWN);

	enum number_style style = number_style_between(header->delimiter, header->style);
	strings_free(&reader->respelled);
	vec_each(cell, &reader->cells) {
		long double value, as_printed;
		enum number_status status = number_parse(*cell, style, 1, &value);
		if (status == NUMBER_AMBIGUOUS)
			return false;

		number_parse(*cell, STYLE_POINT, 1, &as_printed);
		if (status != NUMBER_OK || (value == as_printed && !has_marks(*cell)))
			continue;

		struct text plain = {0};
		number_write(&plain, value);
		*cell = span_of(*vec_push(&reader->respelled, text_take(&plain)));
	}
	return true;
}

enum value_line header_read_values(struct header *header, const struct rule_file *file,
                                   struct span line, struct column_reader *reader,
                                   struct fields *fields)
{
	size_t count = header->headings.count;
	enum value_line found = count < 2 ? VALUES_NONE : split_row(header, line, reader);
	if (found != VALUES_READ)
		return found;

	bool is_clear = !may_be_formatted(header, line) || respell_numbers(header, reader);
	const struct span *cells = reader->cells.items + (reader->cells.count - count);
	read_fields(&(struct row){.header = header, .file = file, .reader = reader, .cells = cells},
	            fields);

	fields->unreadable |= !is_clear;
	fields->reaches_end = header->delimiter != '|' || span_last(span_trim(line)) != '|';
	return VALUES_READ;
}

#include "input/text/lines.h"

#include "input/text/clean.h"
#include "input/text/notebook.h"

enum { HEAD_BYTES = 16 * 1024, ENDLESS_LINE = 16 * LINE_LIMIT };

enum {
	BOMB_LINES = 16 * 1000 * 1000,
	BOMB_BAD_LINES = 1000 * 1000,
	BOMB_KEPT_BYTES = 128 * 1024 * 1024
};

struct buffer {
	VEC_FIELDS(char);
	size_t cleaned; /* leading bytes that need no more cleaning */
	bool has_cr;    /* among those */
};

struct lines {
	struct stream *stream;
	struct lines_options options;
	enum encoding encoding;
	struct text undecoded; /* the head, then any unfinished UTF-16 character */
	bool cr_is_newline;    /* the file comes from a classic Mac */
	bool is_notebook;
	bool at_end;
	struct buffer buffer; /* the block, then the start of a line that is not whole yet */
	struct buffer ahead;  /* that start again, then what was read ahead; or empty */
	size_t ahead_bytes;   /* of the file */
	size_t whole;         /* bytes of the buffer that became the block */
	struct span block;
	bool block_has_cr;
	uint64_t offset; /* of the end of the buffer */
	size_t number;
	size_t bare_crs; /* in compressed blocks so far; they end lines that have no number */
	struct losses losses;
	struct gauge gauge;
	bool overflowed;
};

static void append(struct lines *lines, struct span bytes)
{
	vec_reserve(&lines->buffer, lines->buffer.count + bytes.len + 1);
	memcpy(lines->buffer.items + lines->buffer.count, bytes.data, bytes.len);
	lines->buffer.count += bytes.len;
}

struct lines *lines_open(const char *path, const struct lines_options *options, struct error *err)
{
	struct stream *stream = stream_open(path, options->progress, err);
	if (!stream)
		return NULL;
	struct lines *lines = xcalloc(1, sizeof *lines);
	*lines = (struct lines){.stream = stream,
	                        .options = *options,
	                        .offset = options->start.offset,
	                        .number = options->start.lines_before + 1};
	if (options->start.offset) {
		stream_skip(stream, options->start.offset);
		return lines;
	}

	char bytes[HEAD_BYTES];
	struct span head = span_at(bytes, stream_read(stream, bytes, sizeof bytes));
	lines->offset = head.len;
	lines->at_end = head.len < sizeof bytes;

	lines->encoding = encoding_detect(&head);
	lines->is_notebook = is_notebook(head);
	lines->cr_is_newline =
		!options->hold_back && !span_contains(head, "\n") && span_count(head, '\r') > 1;
	text_add_span(&lines->undecoded, head);
	return lines;
}

void lines_close(struct lines *lines)
{
	if (!lines)
		return;
	stream_close(lines->stream);
	text_free(&lines->undecoded);
	vec_free(&lines->buffer);
	vec_free(&lines->ahead);
	vec_free(&lines->losses);
	free(lines);
}

struct span lines_head(const struct lines *lines)
{
	return text_span(&lines->undecoded);
}

void lines_decode_head(const struct lines *lines, struct text *out)
{
	struct span head = lines_head(lines);
	if (lines->encoding == ENCODING_UTF16_LE || lines->encoding == ENCODING_UTF16_BE)
		utf16_decode(out, &head, lines->encoding);
	else
		text_add_span(out, head);
}

bool lines_is_binary(const struct lines *lines)
{
	return lines->encoding == ENCODING_BINARY;
}

bool lines_is_compressed(const struct lines *lines)
{
	return stream_is_compressed(lines->stream);
}

void lines_set_gauge(struct lines *lines, struct gauge gauge)
{
	lines->gauge = gauge;
}

bool lines_overflowed(const struct lines *lines)
{
	return lines->overflowed;
}

static bool is_utf16(const struct lines *lines)
{
	return lines->encoding == ENCODING_UTF16_LE || lines->encoding == ENCODING_UTF16_BE;
}

/* Whether the text is not the file's own bytes. */
static bool is_decoded(const struct lines *lines)
{
	return is_utf16(lines) || lines->is_notebook;
}

static void decode_utf16(struct lines *lines, size_t from)
{
	struct text decoded = {0}, unfinished = {0};
	text_add_span(&lines->undecoded,
	              span_at(lines->buffer.items + from, lines->buffer.count - from));
	struct span units = text_span(&lines->undecoded);
	utf16_decode(&decoded, &units, lines->encoding);
	lines->buffer.count = from;
	append(lines, text_span(&decoded));
	text_add_span(&unfinished, units);
	text_free(&lines->undecoded);
	lines->undecoded = unfinished;
	text_free(&decoded);
}

/* Beyond the limit, a line may have to be dropped first. */
static void clean_whole_lines(struct buffer *buffer)
{
	const char *end = memrchr(buffer->items, '\n', buffer->count);
	if (!end || buffer->count > LINE_LIMIT)
		return;
	size_t whole = (size_t)(end - buffer->items) + 1;
	buffer->cleaned = clean_text(buffer->items, whole, &buffer->has_cr);
	memmove(buffer->items + buffer->cleaned, end + 1, buffer->count - whole);
	buffer->count -= whole - buffer->cleaned;
}

void lines_read_ahead(struct lines *lines)
{
	if (lines->at_end || !lines->whole || lines->ahead.count || is_decoded(lines))
		return;

	size_t kept = lines->buffer.count - lines->whole, wanted = lines->options.block_size;
	vec_reserve(&lines->ahead, kept + wanted + 1);
	memcpy(lines->ahead.items, lines->buffer.items + lines->whole, kept);
	lines->ahead_bytes = stream_read(lines->stream, lines->ahead.items + kept, wanted);
	lines->ahead.count = lines->ahead_bytes ? kept + lines->ahead_bytes : 0;
	clean_whole_lines(&lines->ahead);
}

static void take_ahead(struct lines *lines)
{
	struct buffer used = {.items = lines->buffer.items, .capacity = lines->buffer.capacity};
	lines->buffer = lines->ahead;
	lines->ahead = used;
	lines->offset += lines->ahead_bytes;
	lines->at_end = lines->ahead_bytes < lines->options.block_size;
}

static void read_more(struct lines *lines)
{
	if (lines->ahead.count) {
		take_ahead(lines);
		return;
	}
	size_t from = lines->buffer.count, wanted = lines->at_end ? 0 : lines->options.block_size;
	append(lines, is_utf16(lines) ? span_of("") : text_span(&lines->undecoded));
	vec_reserve(&lines->buffer, lines->buffer.count + wanted + 1);
	size_t got = stream_read(lines->stream, lines->buffer.items + lines->buffer.count, wanted);
	lines->buffer.count += got;
	lines->offset += got;
	lines->at_end = got < lines->options.block_size;
	if (is_utf16(lines))
		decode_utf16(lines, from);
	else
		text_free(&lines->undecoded);
}

static void drop_front(struct lines *lines, size_t bytes)
{
	lines->buffer.count -= bytes;
	if (bytes)
		memmove(lines->buffer.items, lines->buffer.items + bytes, lines->buffer.count);
}

/* A CR near the end may be half of a CRLF, so it ends nothing yet. */
static size_t whole_length(const struct lines *lines, size_t searched)
{
	const char *text = lines->buffer.items;
	size_t len = lines->buffer.count;
	const char *end = memrchr(text + searched, '\n', len - searched);
	if (!end && len > searched + 2)
		end = memrchr(text + searched, '\r', len - searched - 2);
	return end ? (size_t)(end - text) + 1 : 0;
}

/* Leaves the line's LF, so that later lines keep their numbers. */
static void drop_long_line(struct lines *lines)
{
	vec_add(&lines->losses, (struct loss){.line = lines->number,
	                                      .cause = "the line is longer than the limit of 16 MiB"});
	for (size_t dropped = 0;;) {
		const char *end = memchr(lines->buffer.items, '\n', lines->buffer.count);
		dropped += lines->buffer.count;
		drop_front(lines, end ? (size_t)(end - lines->buffer.items) : lines->buffer.count);
		if (end || lines->at_end)
			return;
		if (dropped > ENDLESS_LINE) {
			vec_last(&lines->losses)->cause =
				"the line is longer than 256 MiB, so the rest of the file is not read";
			lines->at_end = true;
			return;
		}
		read_more(lines);
	}
}

static bool starts_with_long_line(const struct lines *lines)
{
	return lines->buffer.count > LINE_LIMIT && !memchr(lines->buffer.items, '\n', LINE_LIMIT + 1) &&
	       !memchr(lines->buffer.items, '\r', LINE_LIMIT + 1);
}

static void note_error(struct lines *lines)
{
	const char *cause = stream_error(lines->stream);
	if (cause && (!lines->losses.count || vec_last(&lines->losses)->cause != cause))
		vec_add(&lines->losses, (struct loss){.line = lines->number, .cause = cause});
}

/* Short lines cost time, and rows memory, long before a bomb has made its 2 GiB. */
static void refuse_bomb(struct lines *lines)
{
	if (lines->at_end || !stream_is_repetitive(lines->stream))
		return;
	const struct gauge *gauge = &lines->gauge;
	struct expense expense = gauge->read ? gauge->read(gauge->context) : (struct expense){0};
	lines->overflowed |= expense.kept_bytes > BOMB_KEPT_BYTES;
	if (lines->overflowed)
		stream_refuse(lines->stream, BOMB_CAUSE("rows that take more than 128 MiB"));
	else if (expense.bad_lines > BOMB_BAD_LINES)
		stream_refuse(lines->stream, BOMB_CAUSE("more than a million bad rows or headers"));
	else if (lines->number + lines->bare_crs > BOMB_LINES)
		stream_refuse(lines->stream, BOMB_CAUSE("more than 16 million lines"));
}

/* Cleans the whole lines at the start of the buffer, which become the block. */
static void make_block(struct lines *lines)
{
	char *text = lines->buffer.items;
	size_t cleaned = lines->buffer.cleaned;
	size_t len = lines->is_notebook ? notebook_unwrap(text, lines->whole) : lines->whole;
	len = cleaned + clean_text(text + cleaned, len - cleaned, &lines->buffer.has_cr);
	lines->block = span_at(text, len);
	lines->block_has_cr = lines->buffer.has_cr && !lines->cr_is_newline;
	lines->buffer.cleaned = 0;
	lines->buffer.has_cr = false;

	for (size_t at = 0; lines->cr_is_newline && at < lines->block.len; at++)
		if (text[at] == '\r')
			text[at] = '\n';

	if (lines->block_has_cr && lines_is_compressed(lines))
		lines->bare_crs += span_count(lines->block, '\r');
}

static bool refill(struct lines *lines)
{
	refuse_bomb(lines);
	drop_front(lines, lines->whole);

	do {
		size_t searched = lines->buffer.count;
		read_more(lines);
		if (starts_with_long_line(lines)) {
			drop_long_line(lines);
			searched = 0;
		}
		lines->whole = whole_length(lines, lines->buffer.cleaned ? 0 : searched);
	} while (!lines->whole && !lines->at_end);

	/* After an error, the last line is known to be a fragment. */
	if (lines->at_end && !lines->options.hold_back && !stream_error(lines->stream))
		lines->whole = lines->buffer.count;
	if (!lines->whole)
		note_error(lines);

	make_block(lines);
	return lines->whole;
}

struct span lines_block(struct lines *lines)
{
	while (!lines->block.len && refill(lines))
		continue;
	return lines->block;
}

bool lines_block_is_fresh(const struct lines *lines)
{
	return !lines->block.len || lines->block.data == lines->buffer.items;
}

size_t lines_number(const struct lines *lines)
{
	return lines->number;
}

void lines_skip(struct lines *lines, size_t bytes, size_t newlines)
{
	lines->block = span_after(lines->block, bytes);
	lines->number += newlines;
}

bool line_take(struct span *block, bool may_have_cr, struct line *line)
{
	const char *end = may_have_cr ? block->data : memchr(block->data, '\n', block->len);
	while (may_have_cr && end < span_end(*block) && *end != '\n' && *end != '\r')
		end++;
	line->terminated = end && end < span_end(*block);
	line->text = line->terminated ? span_between(block->data, end) : *block;
	*block = span_after(*block, line->text.len + 1);
	return line->terminated && *end == '\n';
}

bool lines_peek(struct lines *lines, struct line *line)
{
	struct span block = lines_block(lines);
	if (!block.len)
		return false;
	line_take(&block, lines->block_has_cr, line);
	line->number = lines->number;
	return true;
}

bool lines_next(struct lines *lines, struct line *line)
{
	if (!lines_block(lines).len)
		return false;
	line->number = lines->number;
	lines->number += line_take(&lines->block, lines->block_has_cr, line);
	return true;
}

bool lines_bookmark(const struct lines *lines, struct bookmark *bookmark)
{
	*bookmark = (struct bookmark){.offset = lines->offset - (lines->buffer.count - lines->whole),
	                              .lines_before = lines->number - 1};
	return !is_decoded(lines) && !lines->cr_is_newline && !lines_is_compressed(lines) &&
	       !lines->block.len && !lines->undecoded.len;
}

const struct losses *lines_losses(const struct lines *lines)
{
	return &lines->losses;
}

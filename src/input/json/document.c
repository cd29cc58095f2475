#include "input/json/document.h"

#include "base/text/utf8.h"

enum {
	SLICES_PER_JOB = 4,
	SLICE_LIMIT = 32,
	BOMB_ITEMS = 4 * 1000 * 1000,
	BOUNDARY_BYTES = 4096, /* what is kept of a bad object, in case a boundary starts there */
};

enum array_state {
	BETWEEN_OBJECTS,
	RECOVERING, /* after a bad object, and before the next good one */
	SEEKING,    /* inside a bad object */
	AFTER_ARRAY,
};

struct place {
	const char *at;
	enum array_state state;
};

/* The objects that start in one stretch of the text. The last may reach beyond its end. */
struct slice {
	struct place from, to;
	const char *end;
	bool needs_text; /* it stopped early, at the end of what has been read */
	size_t newlines;
	VEC(char) items;
	VEC(const char *) starts; /* of the items */
	size_t bad_objects;
	const char *first_bad;
};

struct buffer {
	VEC_FIELDS(char);
};

struct json_document {
	struct stream *stream;
	const struct json_reader *reader;
	size_t batch_bytes;
	bool has_all_text;
	struct buffer text, ahead;
	struct place place; /* everything before it is done with */

	const char *counted; /* lines are counted up to here */
	size_t line;
	const char *adding;

	struct slice slices[SLICE_LIMIT];
	bool needs_text;
	size_t item_count;
	struct json_outcome outcome;
};

static const char *text_end(const struct json_document *document)
{
	return document->text.items + document->text.count;
}

static size_t line_at(struct json_document *document, const char *at)
{
	document->line += count_newlines(span_between(document->counted, at));
	document->counted = at;
	return document->line;
}

size_t json_document_line(struct json_document *document)
{
	return line_at(document, document->adding);
}

static void read_ahead(void *context)
{
	struct json_document *document = context;
	struct buffer *ahead = &document->ahead;
	if (document->has_all_text || ahead->count)
		return;

	vec_reserve(ahead, document->batch_bytes);
	ahead->count = stream_read(document->stream, ahead->items, document->batch_bytes);
}

/* Drops the text that is done with, and appends more. False if there is no more. */
static bool refill(struct json_document *document)
{
	struct buffer *text = &document->text, *ahead = &document->ahead;
	size_t kept = (size_t)(text_end(document) - document->place.at);

	read_ahead(document);
	document->has_all_text = ahead->count < document->batch_bytes;

	line_at(document, document->place.at);
	memmove(text->items, document->place.at, kept);
	vec_reserve(text, kept + ahead->count);
	if (ahead->count)
		memcpy(text->items + kept, ahead->items, ahead->count);

	text->count = kept + ahead->count;
	ahead->count = 0;
	document->place.at = document->counted = text->items;
	return text->count > kept;
}

static struct json scanner_at(const struct json_document *document, const char *at)
{
	return json_of(span_head(span_between(at, text_end(document)), JSON_VALUE_LIMIT));
}

/* Whether reading on could complete the value that starts here. */
static bool may_go_on(const struct json_document *document, const char *start)
{
	return !document->has_all_text && text_end(document) - start < JSON_VALUE_LIMIT;
}

static const char *after_space(const char *at, const char *end)
{
	while (at < end && json_is_space(*at))
		at++;
	return at;
}

/* The '{' of the next `},{"` or `},{}`, with any white space in it, or NULL. */
static const char *find_boundary(const char *at, const char *end)
{
	while ((at = memchr(at, '}', (size_t)(end - at)))) {
		at = after_space(at + 1, end);
		if (at == end || *at != ',')
			continue;

		const char *brace = at = after_space(at + 1, end);
		if (at == end || *at != '{')
			continue;

		at = after_space(at + 1, end);
		if (at < end && is_one_of(*at, "\"}"))
			return brace;
	}

	return NULL;
}

static void seek_boundary(const struct json_document *document, struct slice *slice)
{
	struct place *place = &slice->to;
	const char *end = text_end(document), *boundary = find_boundary(place->at, end);

	if (boundary) {
		*place = (struct place){.at = boundary, .state = RECOVERING};
		return;
	}

	if (end - place->at > BOUNDARY_BYTES)
		place->at = end - BOUNDARY_BYTES;
	slice->needs_text = true;
}

static void give_up_object(struct slice *slice)
{
	if (slice->to.state != RECOVERING && !slice->bad_objects++)
		slice->first_bad = slice->to.at;
	slice->to.state = SEEKING;
}

static void parse_object(const struct json_document *document, struct slice *slice, int worker)
{
	const struct json_reader *reader = document->reader;
	struct place *place = &slice->to;
	struct json json = scanner_at(document, place->at);

	vec_reserve(&slice->items, slice->items.count + reader->item_size);
	enum json_verdict verdict =
		reader->parse(reader->context, &json, slice->items.items + slice->items.count, worker);

	/* An object that is open at the file's end was cut off, unless others follow it. */
	if (json.status == JSON_CUT &&
	    (may_go_on(document, place->at) ||
	     (json.end == text_end(document) && !find_boundary(place->at, json.end)))) {
		slice->needs_text = true;
		return;
	}

	if (verdict != JSON_FOREIGN)
		place->state = BETWEEN_OBJECTS;
	if (json.status != JSON_OK) {
		give_up_object(slice);
		return;
	}

	if (verdict == JSON_KEEP) {
		slice->items.count += reader->item_size;
		vec_add(&slice->starts, place->at);
	}
	place->at = json.at;
}

static void parse_slice(const struct json_document *document, struct slice *slice, int worker)
{
	struct place *place = &slice->to;

	*place = slice->from;
	slice->items.count = slice->starts.count = slice->bad_objects = 0;
	slice->needs_text = false;

	while (!slice->needs_text && place->state != AFTER_ARRAY) {
		if (place->state == SEEKING) {
			seek_boundary(document, slice);
			continue;
		}

		struct json json = json_of(span_between(place->at, text_end(document)));
		char next = json_peek(&json);
		place->at = json.at;
		if (place->at >= slice->end)
			break;

		/* While recovering, a ']' may be that of a list inside the bad object. */
		if (next == ']' && place->state == BETWEEN_OBJECTS)
			*place = (struct place){.at = place->at + 1, .state = AFTER_ARRAY};
		else if (next == '{')
			parse_object(document, slice, worker);
		else
			give_up_object(slice);
	}
}

static void run_slice(void *context, size_t index, int worker)
{
	struct json_document *document = context;
	struct slice *slice = &document->slices[index];

	parse_slice(document, slice, worker);
	slice->newlines = count_newlines(span_between(slice->from.at, slice->end));
}

static void note_bad_object(struct json_document *document, const struct slice *slice)
{
	if (!document->outcome.bad_objects)
		document->outcome.first_bad_line =
			document->line + count_newlines(span_between(document->counted, slice->first_bad));
	document->outcome.bad_objects += slice->bad_objects;
}

static void finish_slice(void *context, size_t index)
{
	struct json_document *document = context;
	const struct json_reader *reader = document->reader;
	struct slice *slice = &document->slices[index];
	if (document->needs_text || document->place.state == AFTER_ARRAY)
		return;

	/* Its start was a guess, which is wrong where an object holds a list of objects. */
	size_t first_line = line_at(document, document->place.at);
	bool guessed_right =
		slice->from.at == document->place.at && slice->from.state == document->place.state;
	if (!guessed_right) {
		slice->from = document->place;
		parse_slice(document, slice, 0);
	}

	if (slice->bad_objects)
		note_bad_object(document, slice);
	for (size_t i = 0; i < slice->starts.count; i++) {
		document->adding = slice->starts.items[i];
		reader->add(reader->context, slice->items.items + i * reader->item_size, document);
	}

	if (guessed_right && slice->to.at == slice->end) {
		document->counted = slice->end;
		document->line = first_line + slice->newlines;
	}
	document->item_count += slice->starts.count;
	document->place = slice->to;
	document->needs_text = slice->needs_text;
}

static size_t cut_slices(struct json_document *document)
{
	size_t count = 0, bytes = document->reader->slice_bytes;
	const char *end = text_end(document);

	for (struct place from = document->place; from.at < end;) {
		struct slice *slice = &document->slices[count++];
		const char *boundary = NULL;
		if (count < SLICE_LIMIT && (size_t)(end - from.at) > bytes)
			boundary = find_boundary(from.at + bytes, end);

		slice->from = from;
		slice->end = boundary ? boundary : end;
		from = (struct place){.at = slice->end, .state = BETWEEN_OBJECTS};
	}

	return count;
}

static void read_array(struct json_document *document, bool is_bare)
{
	static const struct stages stages = {
		.task = run_slice, .finish = finish_slice, .aside = read_ahead};

	for (bool is_last = false; !is_last; refill(document)) {
		is_last = document->has_all_text;
		document->needs_text = false;

		workers_run_staged(cut_slices(document), document->reader->jobs, &stages, document);
		if (document->place.state == AFTER_ARRAY)
			return;

		if (document->item_count > BOMB_ITEMS && stream_is_repetitive(document->stream))
			stream_refuse(document->stream, BOMB_CAUSE("more than 4 million events"));
	}

	/* The format lets a bare array stay open. After a bad last object, its end is not known. */
	if (document->place.state == BETWEEN_OBJECTS)
		document->outcome.cut_off = !is_bare || document->text.count;
}

/* The first byte of the next token, or NUL. */
static char peek_token(struct json_document *document)
{
	for (;;) {
		struct json json = json_of(span_between(document->place.at, text_end(document)));
		char next = json_peek(&json);

		document->place.at = json.at;
		if (json.at < json.end || !refill(document))
			return next;
	}
}

enum member_step { MEMBER_TAKEN, MEMBER_IS_ARRAY, MEMBER_IS_BAD, MEMBERS_END };

static enum member_step take_member(struct json_document *document)
{
	const struct json_reader *reader = document->reader;

	for (;; refill(document)) {
		struct json json = scanner_at(document, document->place.at);
		struct json_value value = {0};
		struct span key;

		if (json_next_key(&json, &key)) {
			struct json ahead = json;
			if (span_is(key, reader->array_key) && json_enter(&ahead, '[')) {
				document->place.at = ahead.at;
				return MEMBER_IS_ARRAY;
			}
			value = json_take(&json);
		} else if (json.status == JSON_OK) {
			return MEMBERS_END;
		}

		if (json.status == JSON_OK) {
			if (reader->member)
				reader->member(reader->context, key, value);
			document->place.at = json.at;
			return MEMBER_TAKEN;
		}
		if (json.status == JSON_INVALID || !may_go_on(document, document->place.at))
			return MEMBER_IS_BAD;
	}
}

/* Goes to the array's key by its text, past a member that cannot be parsed. */
static bool seek_array_key(struct json_document *document)
{
	char *key = xasprintf("\"%s\"", document->reader->array_key);
	size_t found;

	do {
		struct span rest = span_after(span_between(document->place.at, text_end(document)), 1);
		found = span_find(rest, key);

		if (found != NOT_FOUND)
			document->place.at = rest.data + found;
		else if (rest.len > strlen(key))
			document->place.at = text_end(document) - strlen(key);
	} while (found == NOT_FOUND && refill(document));

	free(key);
	return found != NOT_FOUND;
}

/* Takes members up to the array. False if there is none. */
static bool find_array(struct json_document *document)
{
	/* A log whose lines are Python dictionaries is not worth searching. */
	if (peek_token(document) != '"')
		return false;

	for (;;) {
		enum member_step step = take_member(document);
		if (step == MEMBER_IS_ARRAY)
			return true;
		if (step == MEMBERS_END || (step == MEMBER_IS_BAD && !seek_array_key(document)))
			return false;
	}
}

/* Takes the file's opening bracket, and returns it. */
static char open_document(struct json_document *document, struct stream *stream,
                          const struct json_reader *reader)
{
	size_t slices = MIN((size_t)reader->jobs * SLICES_PER_JOB, SLICE_LIMIT);

	*document = (struct json_document){
		.stream = stream, .reader = reader, .batch_bytes = slices * reader->slice_bytes, .line = 1};
	vec_reserve(&document->text, 1);
	document->place.at = document->counted = document->text.items;

	refill(document);
	if (span_starts(span_at(document->text.items, document->text.count), BYTE_ORDER_MARK))
		document->place.at += strlen(BYTE_ORDER_MARK);

	char bracket = peek_token(document);
	if (bracket)
		document->place.at++;
	return bracket;
}

static void close_document(struct json_document *document)
{
	for (size_t i = 0; i < SLICE_LIMIT; i++) {
		vec_free(&document->slices[i].items);
		vec_free(&document->slices[i].starts);
	}
	vec_free(&document->text);
	vec_free(&document->ahead);
}

bool json_has_array(struct stream *stream, const char *array_key)
{
	struct json_reader reader = {
		.array_key = array_key, .slice_bytes = JSON_SLICE_BYTES / SLICES_PER_JOB, .jobs = 1};
	struct json_document document;

	bool found = open_document(&document, stream, &reader) == '{' && find_array(&document);
	close_document(&document);
	return found;
}

struct json_outcome json_read_document(struct stream *stream, const struct json_reader *reader)
{
	struct json_document document;
	struct json_outcome *outcome = &document.outcome;
	char bracket = open_document(&document, stream, reader);

	outcome->has_array = bracket == '[' || (bracket == '{' && find_array(&document));
	if (outcome->has_array)
		read_array(&document, bracket == '[');

	if (bracket == '{' && document.place.state == AFTER_ARRAY)
		while (take_member(&document) == MEMBER_TAKEN)
			continue;

	outcome->last_line = line_at(&document, text_end(&document));
	close_document(&document);
	return *outcome;
}

/*
 * document.h - a JSON file of any size: an array of objects, bare or as one member of an object.
 *
 * The file is streamed. The array is cut into slices that are parsed on all threads, and the
 * result does not depend on their number. An object that does not parse costs only itself.
 */
#ifndef PROFSIFT_INPUT_JSON_DOCUMENT_H
#define PROFSIFT_INPUT_JSON_DOCUMENT_H

#include "input/json/scanner.h"
#include "input/stream.h"

enum { JSON_VALUE_LIMIT = 16 * 1024 * 1024, JSON_SLICE_BYTES = 256 * 1024 };

enum json_verdict {
	JSON_KEEP,
	JSON_DROP,
	JSON_FOREIGN, /* not one of the array's objects at all, so perhaps a piece of a bad one */
};

struct json_document;

struct json_reader {
	const char *array_key;
	size_t item_size;
	size_t slice_bytes;
	int jobs;
	void *context;

	/*
	 * Takes one object and fills the item. It runs on any thread, with `worker` below `jobs`, and
	 * may be called twice for one object, so it must leave no trace but in the item.
	 */
	enum json_verdict (*parse)(void *context, struct json *json, void *item, int worker);

	/* These two run on the caller's thread, in the order of the file. Text lasts for the call. */
	void (*add)(void *context, const void *item, struct json_document *document);
	void (*member)(void *context, struct span key, struct json_value value); /* beside the array */
};

struct json_outcome {
	bool has_array;
	bool cut_off; /* inside the array */
	size_t last_line;
	size_t bad_objects, first_bad_line;
};

/* Whether the stream holds an object with an array under this key. Reads no further than needed. */
bool json_has_array(struct stream *stream, const char *array_key);

struct json_outcome json_read_document(struct stream *stream, const struct json_reader *reader);

/* The line on which the object that is being added starts. */
size_t json_document_line(struct json_document *document);

#endif

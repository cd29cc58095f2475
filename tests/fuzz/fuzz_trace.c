/* Any bytes as a JSON trace. However they are cut into slices, the events must be the same. */
#include "as_file.h"

#include "readers/chrome/event.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct transcript {
	struct chrome_parser parser;
	struct text text;
};

static enum json_verdict parse(void *context, struct json *json, void *item, int worker)
{
	struct transcript *transcript = context;

	(void)worker;
	return chrome_parse_event(&transcript->parser, json, item);
}

static void add(void *context, const void *item, struct json_document *document)
{
	struct transcript *transcript = context;
	const struct chrome_event *event = item;

	text_addf(&transcript->text, "%zu %d %s %lld %lld\n", json_document_line(document), event->role,
	          event->name ? event->name->text : "", (long long)event->start,
	          (long long)event->duration);
}

static char *transcribe(const char *path, struct names *names, size_t slice_bytes)
{
	struct error err = {0};
	struct transcript transcript = {0};
	struct json_reader reader = {.array_key = "traceEvents",
	                             .item_size = sizeof(struct chrome_event),
	                             .slice_bytes = slice_bytes,
	                             .jobs = 1,
	                             .context = &transcript,
	                             .parse = parse,
	                             .add = add};

	struct stream *stream = stream_open(path, NULL, &err);
	if (!stream)
		abort();

	/* Damaged compressed data gives more or less before its fault, by how much is asked for. */
	chrome_parser_init(&transcript.parser, names, true);
	if (!stream_is_compressed(stream)) {
		struct json_outcome outcome = json_read_document(stream, &reader);
		text_addf(&transcript.text, "%zu %zu %d", outcome.bad_objects, outcome.first_bad_line,
		          outcome.cut_off);
	}

	chrome_parser_free(&transcript.parser);
	stream_close(stream);
	return text_take(&transcript.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct names *names = names_new();
	struct entry entry = read_as_file(span_at((const char *)data, size), names);

	int fd = memfd_create("input", 0);
	if (fd < 0 || write(fd, data, size) != (ssize_t)size)
		abort();

	char *path = xasprintf("/proc/self/fd/%d", fd);
	char *whole = transcribe(path, names, JSON_SLICE_BYTES);
	char *sliced = transcribe(path, names, 16 + size % 97);
	if (strcmp(whole, sliced) != 0)
		abort();

	free(whole);
	free(sliced);
	free(path);
	close(fd);
	entry_free(&entry);
	names_free(names);
	return 0;
}

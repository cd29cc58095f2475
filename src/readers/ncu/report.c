/*
 * The blocks of an .ncu-rep or .ncu-repz. A launch can point at strings of a later block, so the
 * file is streamed twice: for the strings, then for the launches. Listings take a third pass, for
 * the cubins.
 */
#include "input/stream.h"
#include "readers/formats.h"
#include "readers/ncu/result.h"

enum {
	BLOCK_SOURCES = 1,
	BLOCK_RESULTS,
	BLOCK_STRINGS = 4,
	BLOCK_PAYLOAD_SIZE,
	BLOCK_RANGES = 7,
	BLOCK_GRAPHS = 9,
	TABLE_STRING = 1
};
enum {
	MAGIC_BYTES = 4,
	READ_STEP = 256 * 1024,
	MESSAGE_LIMIT = 128 * 1024 * 1024,
	STRINGS_LIMIT = 4000000
};

#define UNPACKED_LIMIT (UINT64_C(2) << 30)
#define CUT_OFF "the report is cut off; its complete launches are read"
#define DAMAGED "the report is damaged; the launches before the damage are read"

enum purpose { FOR_STRINGS, FOR_LAUNCHES, FOR_CUBINS };

struct pass {
	struct stream *stream;
	struct ncu_results *results;
	enum purpose purpose;
	VEC(char) buffer;
	uint64_t position;
	uint64_t other_results;
	const char *error;
};

static bool stop(struct pass *pass, const char *why)
{
	pass->error = pass->error ? pass->error : why;
	return false;
}

static bool advance(struct pass *pass, uint64_t bytes)
{
	pass->position += MIN(bytes, UINT64_MAX / 4);
	return !stream_is_compressed(pass->stream) || pass->position <= UNPACKED_LIMIT ||
	       stop(
			   pass,
			   "the report unpacks to more than the limit of 2 GiB; the launches before that are read");
}

static bool skip(struct pass *pass, uint64_t bytes)
{
	return advance(pass, bytes) &&
	       ((bytes <= UINT64_MAX / 4 && stream_skip(pass->stream, bytes)) || stop(pass, CUT_OFF));
}

/* Grows with what really arrives, as a damaged length could ask for anything. */
static bool read_bytes(struct pass *pass, uint64_t size)
{
	pass->buffer.count = 0;
	if (size > MESSAGE_LIMIT)
		return stop(
			pass, "a message is larger than the limit of 128 MiB; the launches before it are read");
	while (pass->buffer.count < size) {
		size_t step = MIN(size - pass->buffer.count, READ_STEP);
		vec_reserve(&pass->buffer, pass->buffer.count + step);
		size_t got = stream_read(pass->stream, pass->buffer.items + pass->buffer.count, step);
		pass->buffer.count += got;
		if (got < step)
			return stop(pass, CUT_OFF);
	}
	return advance(pass, size);
}

static bool read_length(struct pass *pass, uint64_t *length)
{
	if (!read_bytes(pass, 4))
		return false;
	*length = little_endian(pass->buffer.items, 4);
	return true;
}

static struct span buffered(const struct pass *pass)
{
	return span_at(pass->buffer.items, pass->buffer.count);
}

static void take_module(const struct pass *pass)
{
	struct ncu_code *code = &pass->results->code;
	bool damaged = false;
	struct wire message = {.rest = buffered(pass), .damaged = &damaged};
	struct span cubin = module_cubin(message);
	if (pass->purpose == FOR_LAUNCHES)
		ncu_modules_add(&code->modules, code->source->names, message);
	else if (cubin.len)
		ncu_code_add_cubin(code, module_reference(message), cubin);

	if (damaged && pass->purpose == FOR_LAUNCHES)
		report_warn(code->source->report, 0,
		            "source lines may be missing: a module of the report is damaged");
}

static void take_launch(const struct pass *pass)
{
	if (!ncu_results_add(pass->results, buffered(pass)))
		report_warn(pass->results->reader.source->report, 0, "launch %zu skipped: it is damaged",
		            pass->results->launches - 1);
}

/* A payload holds messages of modules, then those of launches. */
static bool read_payload(struct pass *pass, uint64_t size, uint64_t modules, uint64_t launches)
{
	bool wants_modules = pass->purpose != FOR_STRINGS && ncu_code_is_wanted(&pass->results->code);
	uint64_t wanted = wants_modules ? modules : 0;
	if (pass->purpose == FOR_LAUNCHES && launches)
		wanted = modules + launches;

	for (uint64_t index = 0, length; index < wanted; index++) {
		if (size < 4 || !read_length(pass, &length) || length > size - 4)
			return stop(pass, DAMAGED);
		size -= 4 + length;

		/* A cubin that is too large must not cost the launches. */
		bool skips = index < modules && (!wants_modules || length > MESSAGE_LIMIT);
		if (skips ? !skip(pass, length) : !read_bytes(pass, length))
			return false;
		if (index >= modules)
			take_launch(pass);
		else if (!skips)
			take_module(pass);
	}
	return skip(pass, size);
}

static bool read_block(struct pass *pass)
{
	uint64_t length, counts[BLOCK_GRAPHS + 1] = {0};
	if (!read_length(pass, &length)) {
		pass->error = pass->buffer.count ? pass->error : stream_error(pass->stream);
		return false;
	}
	if (!read_bytes(pass, length))
		return false;
	bool damaged = length == 0;
	struct wire header = {.rest = buffered(pass), .damaged = &damaged};
	for (struct wire_field field, string; wire_next(&header, &field);) {
		if (field.type == WIRE_VARINT && field.number <= BLOCK_GRAPHS)
			counts[field.number] = MIN(field.value, UINT64_MAX / 4);
		struct wire table = wire_inside(&header, field.bytes);
		while (field.number == BLOCK_STRINGS && pass->purpose == FOR_STRINGS &&
		       wire_next(&table, &string))
			if (string.number == TABLE_STRING && pass->results->string_ids.count < STRINGS_LIMIT)
				ncu_results_add_string(pass->results, string.bytes);
	}
	for (size_t kind = BLOCK_RANGES; kind <= BLOCK_GRAPHS; kind++)
		pass->other_results += counts[kind];
	return (!damaged || stop(pass, DAMAGED)) &&
	       read_payload(pass, counts[BLOCK_PAYLOAD_SIZE], counts[BLOCK_SOURCES],
	                    counts[BLOCK_RESULTS]);
}

static void run_pass(const struct source *source, struct ncu_results *results, enum purpose purpose)
{
	struct error err = {0};
	struct pass pass = {.stream = stream_open(source->path, source->progress, &err),
	                    .results = results,
	                    .purpose = purpose};
	uint64_t length;
	if (pass.stream && skip(&pass, MAGIC_BYTES) && read_length(&pass, &length) &&
	    skip(&pass, length))
		while (read_block(&pass))
			continue;
	if (purpose == FOR_LAUNCHES && (pass.error || err.message))
		report_warn(source->report, 0, "%s", pass.error ? pass.error : err.message);
	if (purpose == FOR_LAUNCHES && pass.other_results)
		report_warn(
			source->report, 0,
			"%llu range, command-list or graph results are skipped: only kernel launches are read",
			(unsigned long long)pass.other_results);
	stream_close(pass.stream);
	vec_free(&pass.buffer);
	error_clear(&err);
}

static bool is_ncu_report(const char *path, struct span head)
{
	(void)path;
	return head.len >= 4 && memcmp(head.data, "NVR", 4) == 0;
}

/* It makes its passes, each on a stream of its own. */
static void read_ncu_report(const struct source *source, struct lines *lines)
{
	(void)lines;
	struct ncu_results results = {.code = {.source = source}};
	ncu_start(&results.reader, source, source_origin(source, TOOL_NCU, FORM_DATABASE),
	          PART_METRICS);
	run_pass(source, &results, FOR_STRINGS);
	run_pass(source, &results, FOR_LAUNCHES);
	if (results.code.kernels.count)
		run_pass(source, &results, FOR_CUBINS);

	struct listings listings = ncu_code_finish(&results.code);
	if (listings.count)
		recorder_part(&results.reader.recorder, PART_LISTINGS)->listings = listings;

	if (results.nameless_metrics)
		report_warn(
			source->report, 0,
			"%zu metric values are skipped: their names are in a part of the report that is missing",
			results.nameless_metrics);
	ncu_finish(&results.reader);
	ncu_results_free(&results);
}

const struct file_format ncu_report_format = {
	.name = "Nsight Compute report", .probe = is_ncu_report, .read = read_ncu_report};

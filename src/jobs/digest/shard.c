#include "jobs/digest/shard.h"

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/text/number.h"
#include "input/stream.h"

/* Opening a file on a cluster's file system takes about as long as reading this much of it. */
enum { FILE_WEIGHT = 256 * 1024 };

/* A shard's file has these for each source. Each ends in NUL, the one byte that no path holds. */
enum word { WORD_UNIT, WORD_FINGERPRINT, WORD_NAMED, WORD_FOLDER, WORD_PATH, WORDS };

struct weighed {
	const struct digest_unit *unit;
	uint64_t weight;
};

static int compare_heaviest_first(const void *a, const void *b)
{
	const struct weighed *x = a, *y = b;
	return x->weight != y->weight ? COMPARE(y->weight, x->weight) : COMPARE(x->unit, y->unit);
}

static struct shard *lightest_of(const struct shards *shards)
{
	struct shard *lightest = shards->items;
	vec_each(shard, shards)
		if (shard->weight < lightest->weight)
			lightest = shard;
	return lightest;
}

void shards_deal(struct shards *shards, const struct digest_units *units, size_t limit)
{
	VEC(struct weighed) pending = {0};
	vec_each(unit, units) {
		uint64_t weight = digest_unit_size(unit) + unit->files.count * FILE_WEIGHT;
		if (unit->state == UNIT_PENDING)
			vec_add(&pending, (struct weighed){.unit = unit, .weight = weight});
	}

	vec_sort(&pending, compare_heaviest_first);
	vec_each(next, &pending) {
		struct shard *shard = shards->count < MAX(limit, 1) ? vec_push(shards, (struct shard){0})
		                                                    : lightest_of(shards);
		vec_add(&shard->units, next->unit);
		shard->weight += next->weight;
	}
	vec_free(&pending);
}

void shards_free(struct shards *shards)
{
	vec_each(shard, shards)
		vec_free(&shard->units);
	vec_free(shards);
}

bool shard_write(const struct shard *shard, const char *path, struct error *err)
{
	struct outfile out;
	if (!outfile_open(&out, path, err))
		return false;

	vec_each(unit, &shard->units)
		vec_each(file, &(*unit)->files)
			fprintf(out.stream, "%s%c%lld%c%d%c%s%c%s%c", (*unit)->name, 0,
			        (long long)(*unit)->fingerprint, 0, file->named, 0, file->folder, 0, file->path,
			        0);
	return outfile_commit(&out, err);
}

static bool read_all(const char *path, struct text *content, struct error *err)
{
	char buffer[16 * 1024];
	struct stream *stream = stream_open(path, NULL, err);
	if (!stream)
		return fail(err, "%s: %s", path, err->message);

	for (size_t got; (got = stream_read(stream, buffer, sizeof buffer));)
		text_add_span(content, span_at(buffer, got));
	bool whole = !stream_error(stream) || fail(err, "%s: %s", path, stream_error(stream));

	stream_close(stream);
	return whole;
}

static bool take_source(struct span *rest, struct digest_units *units)
{
	const char *words[WORDS];
	for (size_t i = 0; i < WORDS; i++) {
		if (!memchr(rest->data, '\0', rest->len))
			return false;
		words[i] = rest->data;
		*rest = span_after(*rest, strlen(words[i]) + 1);
	}

	int64_t fingerprint;
	if (!number_parse_int(span_of(words[WORD_FINGERPRINT]), &fingerprint) ||
	    strchr(words[WORD_UNIT], '/'))
		return false;

	if (!units->count || strcmp(vec_last(units)->name, words[WORD_UNIT]) != 0)
		vec_add(units, (struct digest_unit){.name = xstrdup(words[WORD_UNIT]),
		                                    .fingerprint = fingerprint});

	struct stat info = {0};
	stat(words[WORD_PATH], &info);
	struct files *files = &vec_last(units)->files;
	vec_add(files, (struct file){.path = xstrdup(words[WORD_PATH]),
	                             .folder = xstrdup(words[WORD_FOLDER]),
	                             .stamp = stamp_of(&info),
	                             .named = *words[WORD_NAMED] == '1'});
	return true;
}

bool shard_read(const char *path, struct digest_units *units, struct error *err)
{
	struct text content = {0};
	bool valid = read_all(path, &content, err);
	for (struct span rest = text_span(&content); valid && rest.len;)
		valid = take_source(&rest, units) || fail(err, "%s: not the list of a shard", path);
	text_free(&content);
	return valid;
}

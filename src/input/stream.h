/*
 * stream.h - a file's bytes, unpacked on the fly if it is gzip or zstd.
 *
 * Files are read, never mapped, so one that shrinks under us cannot kill the program.
 */
#ifndef PROFSIFT_INPUT_STREAM_H
#define PROFSIFT_INPUT_STREAM_H

#include "base/error.h"
#include "base/text/span.h"
#include "base/workers.h"

/* The cause for refusing a repetitive stream that has passed this limit. */
#define BOMB_CAUSE(limit)                                                                          \
	"it looks like a compression bomb: " limit ", packed over 500 to 1; if it is real, unpack it"

struct stream;

/* Adds the bytes that it reads to progress, which may be NULL, and ends if that is cancelled. */
struct stream *stream_open(const char *path, struct progress *progress, struct error *err);
void stream_close(struct stream *stream);

/* Gives fewer bytes than asked only at the end, or after an error. */
size_t stream_read(struct stream *stream, char *buffer, size_t size);

/* False if the stream ends sooner. */
bool stream_skip(struct stream *stream, uint64_t bytes);

bool stream_is_compressed(const struct stream *stream);

/* Whether it has so far unpacked over 500 to 1, as only text that repeats itself does. */
bool stream_is_repetitive(const struct stream *stream);

/* Ends the stream. The cause must be static. */
void stream_refuse(struct stream *stream, const char *cause);

/* Why the stream ended early, or NULL. */
const char *stream_error(const struct stream *stream);

#endif

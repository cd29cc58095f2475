#include "input/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PACKED_BUFFER = 64 * 1024, BOMB_RATIO = 500, GZIP_WINDOW_BITS = 15 + 16 };

#define BOMB_BYTES (UINT64_C(2) << 30)

struct stream {
	int fd;
	uint64_t size, offset, unpacked;
	struct progress *progress;
	const char *error;
	/* Unpacks from `waiting` and returns the bytes made. NULL for a plain file. */
	size_t (*unpack)(struct stream *stream, char *buffer, size_t size);
	char *packed;
	struct span waiting;
	bool frame_open;
	z_stream gzip;
	ZSTD_DStream *zstd;
};

static size_t read_raw(struct stream *stream, char *buffer, size_t size)
{
	ssize_t got;
	do
		got = progress_cancelled(stream->progress)
		          ? 0
		          : pread(stream->fd, buffer, size, (off_t)stream->offset);
	while (got < 0 && errno == EINTR);

	if (got < 0) {
		stream->error = "the file could not be read to its end";
		return 0;
	}

	stream->offset += (size_t)got;
	progress_advance(stream->progress, (size_t)got);
	return (size_t)got;
}

static size_t unpack_gzip(struct stream *stream, char *buffer, size_t size)
{
	z_stream *gzip = &stream->gzip;
	/* Tapes and some copies pad a file with zeros. */
	while (!stream->frame_open && stream->waiting.len && !*stream->waiting.data)
		stream->waiting = span_after(stream->waiting, 1);
	if (!stream->frame_open && !stream->waiting.len)
		return 0;

	gzip->next_in = (Bytef *)stream->packed + (stream->waiting.data - stream->packed);
	gzip->avail_in = (uInt)stream->waiting.len;
	gzip->next_out = (Bytef *)buffer;
	gzip->avail_out = (uInt)MIN(size, UINT32_MAX);
	int status = inflate(gzip, Z_NO_FLUSH);
	size_t made = (size_t)((char *)gzip->next_out - buffer);
	stream->waiting = span_after(stream->waiting, stream->waiting.len - gzip->avail_in);
	stream->frame_open = status != Z_STREAM_END;

	if (status == Z_MEM_ERROR)
		out_of_memory();
	if (status == Z_STREAM_END)
		inflateReset(gzip);
	else if (status != Z_OK && status != Z_BUF_ERROR)
		stream->error = "the gzip data is damaged";
	return made;
}

static size_t unpack_zstd(struct stream *stream, char *buffer, size_t size)
{
	ZSTD_inBuffer in = {.src = stream->waiting.data, .size = stream->waiting.len};
	ZSTD_outBuffer out = {.size = size};
	out.dst = buffer;
	if (!stream->frame_open && !in.size)
		return 0;

	size_t status = ZSTD_decompressStream(stream->zstd, &out, &in);
	stream->waiting = span_after(stream->waiting, in.pos);
	stream->frame_open = status != 0;
	if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
		out_of_memory();
	if (ZSTD_isError(status))
		stream->error = "the zstd data is damaged, or needs a window over 128 MiB";
	return out.pos;
}

static void detect_compression(struct stream *stream)
{
	char magic[4] = {0};
	if (pread(stream->fd, magic, sizeof magic, 0) < (ssize_t)sizeof magic)
		return;

	bool skippable_frame = (magic[0] & 0xf0) == 0x50 && memcmp(magic + 1, "\x2a\x4d\x18", 3) == 0;
	if (memcmp(magic, "\x1f\x8b", 2) == 0) {
		stream->unpack = unpack_gzip;
		if (inflateInit2(&stream->gzip, GZIP_WINDOW_BITS) != Z_OK)
			out_of_memory();
	} else if (memcmp(magic, "\x28\xb5\x2f\xfd", 4) == 0 || skippable_frame) {
		stream->unpack = unpack_zstd;
		if (!(stream->zstd = ZSTD_createDStream()))
			out_of_memory();
		ZSTD_initDStream(stream->zstd);
	}

	if (stream->unpack) {
		stream->packed = xmalloc(PACKED_BUFFER);
		stream->waiting = span_at(stream->packed, 0);
	}
}

struct stream *stream_open(const char *path, struct progress *progress, struct error *err)
{
	struct stat info;
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0 || fstat(fd, &info) != 0) {
		error_set(err, "cannot be read: %s", strerror(errno));
		if (fd >= 0)
			close(fd);
		return NULL;
	}

	struct stream *stream = xcalloc(1, sizeof *stream);
	stream->fd = fd;
	stream->size = (uint64_t)info.st_size;
	stream->progress = progress;
	detect_compression(stream);
	return stream;
}

void stream_close(struct stream *stream)
{
	if (!stream)
		return;

	if (stream->unpack == unpack_gzip)
		inflateEnd(&stream->gzip);
	ZSTD_freeDStream(stream->zstd);
	free(stream->packed);
	close(stream->fd);
	free(stream);
}

static size_t read_packed(struct stream *stream, char *buffer, size_t size)
{
	while (!stream->error && !progress_cancelled(stream->progress)) {
		size_t made = stream->unpack(stream, buffer, size);
		stream->unpacked += made;
		if (stream->unpacked > BOMB_BYTES && stream_is_repetitive(stream))
			stream_refuse(stream, BOMB_CAUSE("more than 2 GiB"));
		if (made)
			return made;
		if (stream->waiting.len)
			continue;

		stream->waiting = span_at(stream->packed, read_raw(stream, stream->packed, PACKED_BUFFER));
		if (!stream->waiting.len) {
			if (stream->frame_open && !stream->error)
				stream->error = "the compressed file is cut off";
			break;
		}
	}
	return 0;
}

size_t stream_read(struct stream *stream, char *buffer, size_t size)
{
	size_t total = 0;
	for (size_t got = 1; got && total < size; total += got)
		got = (stream->unpack ? read_packed : read_raw)(stream, buffer + total, size - total);
	return total;
}

bool stream_skip(struct stream *stream, uint64_t bytes)
{
	if (!stream->unpack) {
		stream->offset += bytes;
		return stream->offset <= stream->size;
	}

	char unwanted[16 * 1024];
	for (size_t got = 1; got && bytes; bytes -= got)
		got = stream_read(stream, unwanted, MIN(bytes, sizeof unwanted));
	return !bytes;
}

bool stream_is_compressed(const struct stream *stream)
{
	return stream->unpack;
}

bool stream_is_repetitive(const struct stream *stream)
{
	return stream->unpacked / BOMB_RATIO > stream->offset - stream->waiting.len;
}

void stream_refuse(struct stream *stream, const char *cause)
{
	if (!stream->error)
		stream->error = cause;
}

const char *stream_error(const struct stream *stream)
{
	return stream->error;
}

#include "input/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/os/path.h"
#include "base/os/signals.h"

enum { POLL_MS = 50 };

static bool write_all(int fd, struct span bytes)
{
	while (bytes.len) {
		ssize_t written = write(fd, bytes.data, bytes.len);
		if (written < 0 && errno != EINTR)
			return false;
		bytes = span_after(bytes, (size_t)MAX(written, 0));
	}
	return true;
}

static bool copy_all(int from, int to, const struct progress *progress)
{
	char buffer[64 * 1024];
	while (!progress_cancelled(progress) && !signals_stop()) {
		struct pollfd waiting = {.fd = from, .events = POLLIN};
		if (poll(&waiting, 1, POLL_MS) <= 0)
			continue;
		ssize_t got = read(from, buffer, sizeof buffer);
		if (got == 0)
			break;
		if (got < 0 ? errno != EINTR && errno != EAGAIN
		            : !write_all(to, span_at(buffer, (size_t)got)))
			return false;
	}
	return true;
}

/* A file with no name cannot be left behind, but SQLite opens only files that have one. */
static void drop_name(struct spool *spool)
{
	char magic[6] = {0};
	char *nameless = xasprintf("/proc/self/fd/%d", spool->fd);
	if (pread(spool->fd, magic, sizeof magic, 0) >= 0 &&
	    memcmp(magic, "SQLite", sizeof magic) != 0 && memcmp(magic, "NVIDIA", sizeof magic) != 0 &&
	    path_exists(nameless) && unlink(spool->path) == 0) {
		string_replace(&spool->path, nameless);
		spool->named = false;
		signals_release();
	}
	free(nameless);
}

bool spool_fill(struct spool *spool, const char *source, const struct progress *progress,
                struct error *err)
{
	bool is_stdin = strcmp(source, "-") == 0;
	spool->path = path_join(path_temporary_folder(), "profsift-input-XXXXXX");

	/* The hold lasts for as long as the file has a name. */
	signals_hold();
	spool->fd = mkostemp(spool->path, O_CLOEXEC);
	spool->named = spool->fd >= 0;
	if (!spool->named)
		signals_release();

	int from = is_stdin ? STDIN_FILENO : open(source, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	bool copied = spool->fd >= 0 && from >= 0 && copy_all(from, spool->fd, progress);
	if (copied) {
		drop_name(spool);
	} else {
		error_set(err, "cannot copy %s to %s: %s", is_stdin ? "standard input" : source,
		          path_temporary_folder(), strerror(errno));
		spool_free(spool);
	}
	if (!is_stdin && from >= 0)
		close(from);
	return copied;
}

void spool_free(struct spool *spool)
{
	if (spool->named) {
		unlink(spool->path);
		signals_release();
	}

	if (spool->path && spool->fd >= 0)
		close(spool->fd);
	free(spool->path);
	*spool = (struct spool){0};
}

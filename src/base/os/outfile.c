#include "base/os/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/path.h"
#include "base/os/signals.h"

#define TEMPORARY_PREFIX ".profsift-tmp-"

enum { ATTEMPT_LIMIT = 1000 };

static FILE *create_temporary(struct outfile *file, const struct stat *previous)
{
	char *folder = span_dup(path_folder(file->path));
	int fd = -1;

	signals_hold();
	for (int attempt = 0; attempt < ATTEMPT_LIMIT; attempt++) {
		free(file->temporary);
		file->temporary =
			xasprintf("%s/" TEMPORARY_PREFIX "%ld-%d", folder, (long)getpid(), attempt);
		fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (fd >= 0 || errno != EEXIST)
			break;
	}
	free(folder);

	if (fd < 0) {
		string_replace(&file->temporary, NULL);
		signals_release();
		return NULL;
	}

	if (previous)
		fchmod(fd, previous->st_mode & 0777);
	return fdopen(fd, "w");
}

/* Renaming needs only the folder's permission, so the file's own is looked at here. */
static FILE *replace_file(struct outfile *file, const struct stat *previous)
{
	errno = EACCES;
	if (!(previous->st_mode & 0222) || access(file->path, W_OK) != 0)
		return NULL;

	return create_temporary(file, previous);
}

static bool is_standard_output(const char *path)
{
	return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* It may lead to a file, but one that the shell has open, and that must keep its place. */
static bool is_descriptor(const char *path)
{
	return strcmp(path, "/dev/stderr") == 0 || span_starts(span_of(path), "/dev/fd/");
}

static bool is_written_directly(const char *path)
{
	struct stat info;
	return is_descriptor(path) ||
	       (stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode));
}

static FILE *open_stream(struct outfile *file, const char *path)
{
	struct stat info;

	if (is_written_directly(path))
		return fopen(path, "ae");
	if (stat(path, &info) != 0)
		return errno == ENOENT ? create_temporary(file, NULL) : NULL;

	errno = EISDIR;
	return S_ISDIR(info.st_mode) ? NULL : replace_file(file, &info);
}

bool outfile_open(struct outfile *file, const char *path, struct error *err)
{
	*file = (struct outfile){0};
	if (is_standard_output(path)) {
		file->stream = stdout;
		return true;
	}

	file->path = path_resolve(path);
	file->stream = open_stream(file, path);
	if (file->stream)
		return true;

	error_set(err, "cannot write %s: %s", path, strerror(errno));
	outfile_abandon(file);
	return false;
}

bool outfile_check(const char *path, struct error *err)
{
	/* Opening a pipe and closing it again would end its reader. */
	if (is_standard_output(path) || is_written_directly(path))
		return true;

	struct outfile trial;
	bool writable = outfile_open(&trial, path, err);
	outfile_abandon(&trial);
	return writable;
}

static void forget_temporary(struct outfile *file)
{
	string_replace(&file->temporary, NULL);
	signals_release();
}

bool outfile_commit(struct outfile *file, struct error *err)
{
	bool written = fflush(file->stream) == 0 && !ferror(file->stream);

	if (written && file->temporary) {
		written = fclose(file->stream) == 0 && rename(file->temporary, file->path) == 0;
		file->stream = NULL;
		if (written)
			forget_temporary(file);
	}

	if (!written)
		error_set(err, "cannot write %s: %s", file->path ? file->path : "the output",
		          strerror(errno));
	outfile_abandon(file);
	return written;
}

void outfile_abandon(struct outfile *file)
{
	if (file->stream && file->stream != stdout)
		fclose(file->stream);

	if (file->temporary) {
		unlink(file->temporary);
		forget_temporary(file);
	}

	free(file->path);
	*file = (struct outfile){0};
}

bool outfile_write(const char *path, struct span content, struct error *err)
{
	struct outfile file;
	if (!outfile_open(&file, path, err))
		return false;

	fwrite(content.data, 1, content.len, file.stream);
	return outfile_commit(&file, err);
}

bool outfile_is_temporary(const char *name)
{
	return span_starts(span_of(name), TEMPORARY_PREFIX);
}

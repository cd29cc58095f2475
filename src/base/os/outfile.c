#include "base/os/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/path.h"

#define TEMPORARY_PREFIX ".profsift-tmp-"

enum { ATTEMPT_LIMIT = 1000 };

static FILE *create_temporary(struct outfile *file, const struct stat *previous)
{
	char *folder = span_dup(path_folder(file->path));
	int fd = -1;
	for (int attempt = 0; fd < 0 && attempt < ATTEMPT_LIMIT && (attempt == 0 || errno == EEXIST);
	     attempt++) {
		free(file->temporary);
		file->temporary =
			xasprintf("%s/" TEMPORARY_PREFIX "%ld-%d", folder, (long)getpid(), attempt);
		fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	}
	free(folder);
	if (fd < 0) {
		string_replace(&file->temporary, NULL);
		return NULL;
	}
	if (previous)
		fchmod(fd, previous->st_mode & 0777);
	return fdopen(fd, "w");
}

bool outfile_open(struct outfile *file, const char *path, struct error *err)
{
	*file = (struct outfile){0};
	if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
		file->stream = stdout;
		return true;
	}
	struct stat info;
	bool exists = stat(path, &info) == 0;
	file->path = path_resolve(path);
	if (exists && !S_ISREG(info.st_mode))
		file->stream = fopen(path, "we");
	else
		file->stream = create_temporary(file, exists ? &info : NULL);
	if (file->stream)
		return true;
	error_set(err, "cannot write %s: %s", path, strerror(errno));
	outfile_abandon(file);
	return false;
}

bool outfile_commit(struct outfile *file, struct error *err)
{
	bool written = fflush(file->stream) == 0 && !ferror(file->stream);
	if (written && file->temporary) {
		written = fclose(file->stream) == 0 && rename(file->temporary, file->path) == 0;
		file->stream = NULL;
	}
	if (written)
		string_replace(&file->temporary, NULL);
	else
		error_set(err, "cannot write %s: %s", file->path ? file->path : "the output",
		          strerror(errno));
	outfile_abandon(file);
	return written;
}

void outfile_abandon(struct outfile *file)
{
	if (file->stream && file->stream != stdout)
		fclose(file->stream);
	if (file->temporary)
		unlink(file->temporary);
	free(file->temporary);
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

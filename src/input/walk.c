#include "input/walk.h"

#include <errno.h>

#include "base/os/outfile.h"
#include "base/os/path.h"

enum { DEPTH_LIMIT = 64 };

struct walk {
	struct walker *walker;
	struct files *files;
	struct notes *notes;
	const struct progress *progress;
	struct idmap seen;
};

struct stamp stamp_of(const struct stat *info)
{
	return (struct stamp){
		.device = info->st_dev,
		.inode = info->st_ino,
		.size = (uint64_t)info->st_size,
		.modified_ns = (int64_t)((uint64_t)info->st_mtim.tv_sec * 1000000000 +
	                             (uint64_t)info->st_mtim.tv_nsec),
	};
}

bool stamp_equal(const struct stamp *a, const struct stamp *b)
{
	return memcmp(a, b, sizeof *a) == 0;
}

static void note(struct walk *walk, const char *path, enum note_level level, char *message)
{
	notes_add(walk->notes, strpool_intern(&walk->walker->note_files, span_of(path)), 0, level,
	          message);
}

static bool is_first_visit(struct walk *walk, const char *path, const struct stat *info)
{
	size_t known = walk->seen.keys.count;
	if (idmap_add(&walk->seen, KEY(info->st_dev, info->st_ino, 0)) == known)
		return true;
	note(walk, path, NOTE_INFO, xstrdup("skipped: already read under another name"));
	return false;
}

static void add_file(struct walk *walk, const char *path, const char *source, const char *folder,
                     const struct stat *info, bool named)
{
	vec_add(walk->files, (struct file){.path = xstrdup(path),
	                                   .source = xstrdup(source),
	                                   .folder = xstrdup(folder),
	                                   .stamp = stamp_of(info),
	                                   .named = named});
}

static void walk_folder(struct walk *walk, const char *path, const char *absolute, int depth);

static bool is_link(const char *path)
{
	struct stat info;
	return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

static bool is_backup(const char *path)
{
	struct span original = span_of(path);
	if (!span_chop(&original, "~"))
		return false;

	struct stat info;
	char *name = span_dup(original);
	bool exists = stat(name, &info) == 0;
	free(name);
	return exists;
}

/* What macOS, editors and office programs keep beside a file, under much the same name. */
static bool is_leftover(const char *path)
{
	struct span name = span_of(path_base(path));
	return span_starts(name, "._") || span_starts(name, ".#") || span_starts(name, ".~lock.") ||
	       span_starts(name, "~$") || (span_first(name) == '#' && span_last(name) == '#') ||
	       (span_first(name) == '.' && (span_ends(name, ".swp") || span_ends(name, ".swo"))) ||
	       is_backup(path);
}

/* Scratch space is purged, so a link may be all that is left of a rank's report. */
static void note_unreachable(struct walk *walk, const char *path, int cause)
{
	if (cause == ENOENT && is_link(path))
		note(walk, path, NOTE_WARNING, xstrdup("skipped: a link to a file that is not there"));
	else
		note(walk, path, cause == ENOENT || cause == ELOOP ? NOTE_INFO : NOTE_WARNING,
		     xasprintf("skipped: %s", strerror(cause)));
}

/* `own` is what lstat() gave, or NULL to ask about the file that the path leads to. */
static void walk_entry(struct walk *walk, const char *path, const struct stat *own,
                       const char *folder, int depth)
{
	const char *name = path_base(path);
	struct stat info = own ? *own : (struct stat){0};
	if (is_leftover(path)) {
		note(walk, path, NOTE_INFO, xstrdup("skipped: left by macOS or an editor"));
	} else if (!own && stat(path, &info) != 0) {
		note_unreachable(walk, path, errno);
	} else if (S_ISREG(info.st_mode)) {
		if (!outfile_is_temporary(name) && is_first_visit(walk, path, &info))
			add_file(walk, path, path, folder, &info, false);
	} else if (!S_ISDIR(info.st_mode)) {
		note(walk, path, NOTE_INFO, xstrdup("skipped: a pipe, socket or device"));
	} else if (*name == '.') {
		note(walk, path, NOTE_INFO, xstrdup("skipped: a hidden folder"));
	} else if (depth >= DEPTH_LIMIT) {
		note(walk, path, NOTE_WARNING,
		     xasprintf("skipped: more than %d folder levels deep", DEPTH_LIMIT));
	} else if (is_first_visit(walk, path, &info)) {
		char *absolute = path_join(folder, name);
		walk_folder(walk, path, absolute, depth + 1);
		free(absolute);
	}
}

static void walk_folder(struct walk *walk, const char *path, const char *absolute, int depth)
{
	struct strings names = {0}, links = {0};
	if (!path_list(path, &names))
		note(walk, path, NOTE_WARNING, xasprintf("skipped: %s", strerror(errno)));

	/* Links come last, so that "latest -> run7" does not take the place of run7. */
	for (size_t i = 0; i < names.count && !progress_cancelled(walk->progress); i++) {
		char *child = path_join(path, names.items[i]);
		struct stat info;
		if (lstat(child, &info) != 0 || S_ISLNK(info.st_mode))
			strings_add(&links, child);
		else
			walk_entry(walk, child, &info, absolute, depth);
		free(child);
	}

	vec_each(link, &links)
		walk_entry(walk, *link, NULL, absolute, depth);
	strings_free(&links);
	strings_free(&names);
}

static bool walk_root(struct walk *walk, const char *path, struct spool *spool, struct error *err)
{
	struct stat info = {0};
	bool is_stdin = strcmp(path, "-") == 0;
	if (!is_stdin && !spool->path && stat(path, &info) != 0)
		return fail(err, "%s: %s", path, strerror(errno));

	bool piped = !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
	if (!is_stdin && (S_ISCHR(info.st_mode) || S_ISBLK(info.st_mode)))
		return fail(err, "%s: is a device", path);
	if (piped && !spool->path && !spool_fill(spool, path, walk->progress, err))
		return false;
	if (piped && fstat(spool->fd, &info) != 0)
		return fail(err, "%s: %s", path, strerror(errno));
	if (!is_first_visit(walk, path, &info))
		return true;

	struct span parent = path_folder(piped ? "" : path);
	char *folder = span_dup(S_ISDIR(info.st_mode) ? span_of(path) : parent);
	char *absolute = path_resolve(folder);
	if (S_ISDIR(info.st_mode))
		walk_folder(walk, path, absolute, 0);
	else
		add_file(walk, path, piped ? spool->path : path, absolute, &info, true);

	free(absolute);
	free(folder);
	return true;
}

bool walker_list(struct walker *walker, struct files *files, struct notes *notes,
                 const struct progress *progress, struct error *err)
{
	struct walk walk = {.walker = walker, .files = files, .notes = notes, .progress = progress};
	while (walker->spools.count < walker->paths.count)
		vec_add(&walker->spools, (struct spool){0});
	bool opened = true;
	for (size_t i = 0; opened && i < walker->paths.count; i++)
		opened = walk_root(&walk, walker->paths.items[i], &walker->spools.items[i], err);

	idmap_free(&walk.seen);
	return opened;
}

void walker_free(struct walker *walker)
{
	vec_each(spool, &walker->spools)
		spool_free(spool);
	vec_free(&walker->spools);
	strings_free(&walker->paths);
	strpool_free(&walker->note_files);
}

void file_free(struct file *file)
{
	free(file->path);
	free(file->source);
	free(file->folder);
}

char *file_version(const char *folder, const char *path, const struct stamp *stamp)
{
	return xasprintf("%s/%s\n%llu\n%lld", folder, path_base(path), (unsigned long long)stamp->size,
	                 (long long)stamp->modified_ns);
}

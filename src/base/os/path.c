#include "base/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALL_FILE_LIMIT = 16 * 1024 * 1024, OPEN_FOLDER_LIMIT = 32, LINK_LIMIT = 40 };

const char *path_base(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slash ? slash + 1 : path;
}

struct span path_folder(const char *path)
{
	const char *slash = strrchr(path, '/');
	return span_at(path, slash ? MAX((size_t)(slash - path), 1) : 0);
}

const char *path_extension(const char *path)
{
	const char *dot = strrchr(path_base(path), '.');
	return dot ? dot + 1 : "";
}

char *path_join(const char *folder, const char *name)
{
	if (!*folder || strcmp(folder, ".") == 0 || *name == '/')
		return xstrdup(name);
	return xasprintf("%s%s%s", folder, span_ends(span_of(folder), "/") ? "" : "/", name);
}

char *path_absolute(const char *path)
{
	char *here = getcwd(NULL, 0);
	char *absolute =
		here && strcmp(path, ".") == 0 ? xstrdup(here) : path_join(here ? here : ".", path);
	free(here);
	return absolute;
}

/* Where a link leads, or NULL if it is none. */
static char *link_target(const char *path)
{
	char target[PATH_MAX] = {0};
	if (readlink(path, target, sizeof target - 1) < 0)
		return NULL;

	char *folder = span_dup(path_folder(path));
	char *joined = path_join(folder, target);
	free(folder);
	return joined;
}

char *path_resolve(const char *path)
{
	char *resolved = realpath(*path ? path : ".", NULL);
	if (resolved)
		return resolved;

	resolved = path_absolute(path);
	char *target;
	for (int links = 0; links < LINK_LIMIT && (target = link_target(resolved)); links++) {
		free(resolved);
		resolved = target;
	}
	return resolved;
}

char *path_expand_home(const char *path)
{
	const char *home = getenv("HOME");
	return home && span_starts(span_of(path), "~/") ? path_join(home, path + 2) : xstrdup(path);
}

char *path_user_folder(const char *variable, const char *fallback)
{
	const char *chosen = getenv(variable), *home = getenv("HOME");
	if (chosen && *chosen)
		return path_join(chosen, "profsift");
	return home && *home ? xasprintf("%s/%s/profsift", home, fallback) : NULL;
}

char *path_user_config(const char *name)
{
	char *folder = path_user_folder("XDG_CONFIG_HOME", ".config");
	char *path = folder ? path_join(folder, name) : NULL;
	free(folder);
	return path;
}

const char *path_temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");
	return folder && *folder ? folder : "/tmp";
}

bool path_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
	struct stat info;
	return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static int compare_names(const void *a, const void *b)
{
	return natural_compare(*(char *const *)a, *(char *const *)b);
}

bool path_list(const char *folder, struct strings *names)
{
	DIR *listing = opendir(*folder ? folder : ".");
	if (!listing)
		return false;

	for (const struct dirent *entry; (entry = readdir(listing));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			strings_add(names, entry->d_name);
	closedir(listing);

	vec_sort(names, compare_names);
	return true;
}

bool path_make_folders(const char *path, struct error *err)
{
	if (!*path || path_is_folder(path))
		return true;

	char *parent = span_dup(path_folder(path));
	bool made = path_make_folders(parent, err);
	free(parent);

	if (made && mkdir(path, 0777) != 0) {
		int cause = errno;
		return path_is_folder(path) || fail(err, "%s: %s", path, strerror(cause));
	}
	return made;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
	(void)info, (void)type, (void)place;
	remove(path);
	return 0;
}

void path_remove_tree(const char *path)
{
	nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool path_read(const char *path, struct text *content, struct error *err)
{
	FILE *file = fopen(path, "re");
	if (!file)
		return fail(err, "%s: %s", path, strerror(errno));

	char buffer[4096];
	for (size_t got;
	     content->len <= SMALL_FILE_LIMIT && (got = fread(buffer, 1, sizeof buffer, file)) > 0;)
		text_add_span(content, span_at(buffer, got));

	int cause = ferror(file) ? errno : 0;
	if (content->len > SMALL_FILE_LIMIT)
		cause = EFBIG;
	fclose(file);
	return !cause || fail(err, "%s: %s", path, strerror(cause));
}

#include "jobs/bench/program.h"

#include <sys/stat.h>

#include "base/os/path.h"
#include "base/os/process.h"

static char *executable_in(const char *folder, const char *name)
{
	char *path = path_join(folder, name), *found = process_find(path);
	free(path);
	return found;
}

/* Leaves out links, which may lead anywhere, and CMake's own trial programs. */
static void add_subfolders(const char *folder, struct strings *subfolders)
{
	struct strings names = {0};
	path_list(folder, &names);
	vec_each(name, &names) {
		char *path = path_join(folder, *name);
		struct stat info;
		if (strcmp(*name, "CMakeFiles") != 0 && lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
			strings_add(subfolders, path);
		free(path);
	}
	strings_free(&names);
}

/* Appends the matches at the least depth that has any. */
static void search(const struct strings *folders, const char *name, struct strings *matches)
{
	vec_each(folder, folders) {
		char *found = executable_in(*folder, name);
		if (found)
			vec_add(matches, found);
	}

	if (matches->count || !folders->count)
		return;

	struct strings deeper = {0};
	vec_each(folder, folders)
		add_subfolders(*folder, &deeper);
	search(&deeper, name, matches);
	strings_free(&deeper);
}

/* PATH is not searched: an installed copy would be measured in place of every commit. */
static char *locate_name(const char *name, const char *build_folder, struct error *err)
{
	struct strings top = {0}, matches = {0};
	strings_add(&top, build_folder);
	search(&top, name, &matches);

	char *found = matches.count == 1 ? xstrdup(matches.items[0]) : NULL;
	size_t shared = strlen(build_folder) + 1;
	if (matches.count > 1)
		error_set(err, "the build made several programs called '%s'; write %s or %s", name,
		          matches.items[0] + shared, matches.items[1] + shared);
	else if (!found)
		error_set(err, "the build made no program called '%s'; check --target, or give a path",
		          name);

	strings_free(&matches);
	strings_free(&top);
	return found;
}

char *program_locate(const char *program, const char *build_folder, struct error *err)
{
	if (!strchr(program, '/'))
		return locate_name(program, build_folder, err);
	char *found = executable_in(build_folder, program);
	if (!found)
		found = process_find(program);
	if (!found)
		error_set(err, "%s: no such program", program);
	return found;
}

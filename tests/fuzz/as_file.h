/*
 * as_file.h - bytes read as an input file, keeping all that any view could ask for.
 */
#ifndef PROFSIFT_TESTS_AS_FILE_H
#define PROFSIFT_TESTS_AS_FILE_H

#include <math.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/entry.h"
#include "miner/ruleset.h"

/* Every kept row must be one that could have been measured. */
static inline void check_report(const struct report *report)
{
	vec_each(part, &report->parts)
		vec_each(timing, &(*part)->timings)
			if (!timing->name || timing->total < 0 || isinf(timing->total) ||
			    timing->calls < UNKNOWN)
				abort();
}

/* The caller frees the entry before the names. */
static inline struct entry read_with_rules(struct span content, struct names *names,
                                           const struct ruleset *rules)
{
	int fd = memfd_create("input", 0);
	if (fd < 0 || write(fd, content.data, content.len) != (ssize_t)content.len)
		abort();
	struct entry entry = {.file = {.path = xstrdup("input"),
	                               .source = xasprintf("/proc/self/fd/%d", fd),
	                               .folder = xstrdup("/"),
	                               .named = true}};
	struct stat info;
	if (fstat(fd, &info) != 0)
		abort();
	entry.file.stamp = stamp_of(&info);
	struct request request = {.needs = EVENT_NEEDS | NEED_LISTINGS | NEED_CANDIDATES};
	struct name_cache cache = {.names = names};
	entry_read(&entry, &(struct read_context){.names = names,
	                                          .name_cache = &cache,
	                                          .request = &request,
	                                          .text = {.rules = rules},
	                                          .jobs = 1});
	name_cache_free(&cache);
	close(fd);
	check_report(entry.reports.items[0]);
	return entry;
}

static inline struct entry read_as_file(struct span content, struct names *names)
{
	return read_with_rules(content, names, &(struct ruleset){0});
}

#endif

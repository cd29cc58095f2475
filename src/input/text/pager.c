#include "input/text/pager.h"

#include "input/text/clean.h"

enum { WINDOW_LINES = 2048, SHOWN_BYTES = 8192 };

struct pager {
	char *path;
	VEC(struct bookmark) bookmarks; /* in order; a compressed file has none */
	struct strings window;
	size_t window_start;
	size_t line_count; /* 0 until the end was seen */
};

static struct lines *open_before(const struct pager *pager, size_t number,
                                 struct progress *progress, struct error *err)
{
	struct lines_options options = {.block_size = SMALL_BLOCK, .progress = progress};
	vec_each(bookmark, &pager->bookmarks)
		if (bookmark->lines_before + 1 < number)
			options.start = *bookmark;
	return lines_open(pager->path, &options, err);
}

struct pager *pager_open(const char *path, struct error *err)
{
	struct pager *pager = xcalloc(1, sizeof *pager);
	pager->path = xstrdup(path);
	struct lines *lines = open_before(pager, 1, NULL, err);
	bool is_text = lines && (!lines_is_binary(lines) || fail(err, "it is not a text file"));
	lines_close(lines);
	if (is_text)
		return pager;

	pager_close(pager);
	return NULL;
}

void pager_close(struct pager *pager)
{
	if (!pager)
		return;
	vec_free(&pager->bookmarks);
	strings_free(&pager->window);
	free(pager->path);
	free(pager);
}

/* Passes over the blocks that end before this line. Returns the last line that it saw begin. */
static size_t skip_to(struct pager *pager, struct lines *lines, size_t number)
{
	size_t last = lines_number(lines) - 1;
	for (struct span block; (block = lines_block(lines)).len;) {
		size_t newlines = count_newlines(block);
		struct bookmark bookmark;
		if (lines_number(lines) + newlines >= number)
			break;

		lines_skip(lines, block.len, newlines);
		last = lines_number(lines) - (span_last(block) == '\n');
		if (lines_bookmark(lines, &bookmark) &&
		    (!pager->bookmarks.count || bookmark.offset > vec_last(&pager->bookmarks)->offset))
			vec_add(&pager->bookmarks, bookmark);
	}
	return last;
}

static void load_window(struct pager *pager, size_t start, struct progress *progress)
{
	struct error ignored = {0};
	struct lines *lines = open_before(pager, start, progress, &ignored);
	error_clear(&ignored);
	strings_free(&pager->window);
	pager->window_start = start;
	if (!lines)
		return;

	skip_to(pager, lines, start);
	for (struct line line; lines_next(lines, &line) && line.number < start + WINDOW_LINES;) {
		if (line.number < start)
			continue;
		/* After a bare CR, a terminal would show the later text. */
		if (line.number < start + pager->window.count)
			free(pager->window.items[--pager->window.count]);
		vec_add(&pager->window, span_dup(span_head(line.text, SHOWN_BYTES)));
	}

	lines_close(lines);
	if (progress_cancelled(progress))
		pager->window_start = 0;
}

static const char *fetch_line(struct pager *pager, size_t number, struct progress *progress)
{
	if (!pager->window_start || number < pager->window_start ||
	    number >= pager->window_start + WINDOW_LINES)
		load_window(pager, number > WINDOW_LINES / 2 ? number - WINDOW_LINES / 2 : 1, progress);
	return pager->window_start && number - pager->window_start < pager->window.count
	           ? pager->window.items[number - pager->window_start]
	           : NULL;
}

const char *pager_line(struct pager *pager, size_t number)
{
	return fetch_line(pager, number, NULL);
}

size_t pager_reach(struct pager *pager, size_t number, struct progress *progress)
{
	if (fetch_line(pager, number, progress))
		return number;

	struct error ignored = {0};
	struct lines *lines =
		pager->line_count ? NULL : open_before(pager, SIZE_MAX, progress, &ignored);
	size_t last = lines ? skip_to(pager, lines, SIZE_MAX) : pager->line_count;
	if (!progress_cancelled(progress))
		pager->line_count = last;
	lines_close(lines);
	error_clear(&ignored);
	return MAX(last, 1);
}

/* The first or last matching line from `first` to `last`, or 0. */
static size_t search_range(struct pager *pager, const struct regex *regex, size_t first,
                           size_t last, bool want_first, struct progress *progress)
{
	struct error ignored = {0};
	struct lines *lines = open_before(pager, first, progress, &ignored);
	struct matcher *matcher = matcher_new();
	size_t found = 0;

	for (struct line line;
	     lines && !(found && want_first) && lines_next(lines, &line) && line.number <= last;)
		if (line.number >= first && matcher_run(matcher, regex, line.text) == MATCH_YES)
			found = line.number;

	matcher_free(matcher);
	lines_close(lines);
	error_clear(&ignored);
	return found;
}

size_t pager_search(struct pager *pager, const struct regex *regex, size_t from, bool forward,
                    struct progress *progress)
{
	if (forward) {
		size_t found = search_range(pager, regex, from + 1, SIZE_MAX, true, progress);
		return found ? found : search_range(pager, regex, 1, from, true, progress);
	}

	size_t near = from > WINDOW_LINES ? from - WINDOW_LINES : 1;
	size_t found = search_range(pager, regex, near, from - 1, false, progress);
	found = found ? found : search_range(pager, regex, 1, near, false, progress);
	return found ? found : search_range(pager, regex, from, SIZE_MAX, false, progress);
}

/* The timeline against plain counting, on seeded random traces and a few by hand. */
#include "random.h"
#include "traces.h"

#include "base/text/utf8.h"
#include "chart/glyphs.h"
#include "views/timeline/describe.h"

enum { ROUNDS = 60, LENGTH = 4000, DEVICES = 2 };

struct fixture {
	struct sample_trace samples[2];
	struct part part;
	struct run runs[2];
	struct set set;
	struct categories *categories;
	struct browser *browser;
};

static void add_run(struct fixture *fixture, struct sample_trace sample)
{
	size_t index = fixture->set.runs.count;
	fixture->samples[index] = sample;
	fixture->part.origin.abilities = CAN_WINDOW;
	fixture->runs[index] = (struct run){.name = "run", .events = sample.trace};
	fixture->runs[index].traces[PART_KERNELS] = &fixture->part;
	vec_add(&fixture->set.runs, &fixture->runs[index]);
}

static struct browser *open_browser(struct fixture *fixture, int cells)
{
	struct error err = {0};
	struct set *set = &fixture->set;
	set->name = "set";
	set->ranked = true;
	fixture->categories = categories_load(NULL, &err);

	struct scope scope = {.sets = {.items = &set, .count = 1}, .categories = fixture->categories};
	fixture->browser = browser_new(&scope, &err);
	assert_non_null(fixture->browser);
	browser_resize(fixture->browser, cells, 40);
	return fixture->browser;
}

static void close_fixture(struct fixture *fixture)
{
	browser_free(fixture->browser);
	categories_free(fixture->categories);
	for (size_t i = 0; i < fixture->set.runs.count; i++)
		sample_trace_free(&fixture->samples[i]);
	vec_free(&fixture->set.runs);
}

/* Events overlap, touch and have no length, and most lanes have several blocks. */
static struct sample_trace random_trace(uint64_t *seed)
{
	static const char *const kinds[] = {"kernel", "kernel", "kernel", "copy",
	                                    "call",   "range",  "op"};
	static const char *const names[] = {"gemm", "ncclAllReduce", "relu"};
	struct strings lines = {0};
	size_t longest = 1 + random_below(seed, 30);

	strings_add(&lines, "kernel 0 1 gemm");
	for (size_t i = random_below(seed, 1500); i > 0; i--) {
		size_t start = random_below(seed, LENGTH / 2);
		size_t length = random_below(seed, random_below(seed, 200) ? longest : LENGTH / 2);
		const char *kind = kinds[random_below(seed, ARRAY_LEN(kinds))];
		const char *name = names[random_below(seed, ARRAY_LEN(names))];
		size_t place = random_below(seed, 1000);
		strings_addf(&lines, "%s %zu %zu %s gpu=%zu stream=%zu id=%zu", kind, start, start + length,
		             name, place % DEVICES, place % 3, place);
	}

	vec_add(&lines, NULL);
	struct sample_trace sample = sample_trace_of((const char *const *)lines.items);
	strings_free(&lines);
	return sample;
}

/* For each ns, how much work a device runs: all of it, or only what computes. */
static void count_running(const struct trace *trace, uint32_t device, bool computes,
                          int running[LENGTH])
{
	memset(running, 0, LENGTH * sizeof *running);
	vec_each(event, &trace->events) {
		const struct label *label = label_of(trace, event);
		if (track_of(trace, event)->device != device ||
		    (computes && (label->kind != EVENT_KERNEL || strstr(label->name->text, "nccl"))))
			continue;
		for (int64_t time = event->start; time < end_of(event); time++)
			running[time]++;
	}
}

static int64_t time_with(const int running[LENGTH], struct period period, int least)
{
	int64_t sum = 0;
	for (int64_t time = period.start; time < period.end; time++)
		sum += running[time] >= least;
	return sum;
}

static void check_bins(const struct timeline_row *row, const struct bins *bins)
{
	int all[LENGTH], computing[LENGTH];
	count_running(row->lane.trace, row->device, false, all);
	count_running(row->lane.trace, row->device, true, computing);

	int64_t sum = 0;
	for (int i = 0; i < bins->count; i++) {
		struct period bin = {bins_edge(bins, i), bins_edge(bins, i + 1)};
		struct totals totals = lane_totals_in(&row->lane, bin);
		assert_true(bin.start < bin.end);
		assert_int_equal(totals.covered[COVER_ALL], time_with(all, bin, 1));
		assert_int_equal(totals.covered[COVER_TWICE], time_with(all, bin, 2));
		assert_int_equal(totals.covered[COVER_COMPUTE], time_with(computing, bin, 1));
		sum += totals.covered[COVER_ALL];
	}
	assert_int_equal(sum, time_with(all, bins->period, 1));
}

static void bins_add_up_to_the_busy_time_at_any_zoom(void **state)
{
	(void)state;
	for (uint64_t round = 0, seed = 1; round < ROUNDS; round++) {
		struct fixture fixture = {0};
		add_run(&fixture, random_trace(&seed));
		const struct timeline *timeline = &open_browser(&fixture, 60)->timeline;

		int64_t start = (int64_t)random_below(&seed, LENGTH / 2);
		struct period part = {start, start + 1 + (int64_t)random_below(&seed, LENGTH / 2)};
		struct bins zooms[] = {bins_of(timeline_span(timeline), 1 + (int)random_below(&seed, 300)),
		                       bins_of(part, 1 + (int)random_below(&seed, 300))};
		vec_each(row, &timeline->rows)
			for (size_t i = 0; row->kind == ROW_DEVICE && i < ARRAY_LEN(zooms); i++)
				check_bins(row, &zooms[i]);
		close_fixture(&fixture);
	}
}

static void every_event_can_be_reached(void **state)
{
	(void)state;
	for (uint64_t round = 0, seed = 2; round < ROUNDS / 6; round++) {
		struct fixture fixture = {0};
		add_run(&fixture, random_trace(&seed));
		const struct timeline *timeline = &open_browser(&fixture, 60)->timeline;

		struct cursor cursor = {0};
		vec_each(event, &fixture.samples[0].trace->events) {
			assert_true(cursor_to_event(timeline, &cursor, 0, event));
			assert_ptr_equal(cursor_event(timeline, cursor), event);
		}

		size_t events = 1;
		for (cursor = (struct cursor){0}; cursor_step(timeline, &cursor, 1, 1);)
			events += !cursor.is_gap;
		assert_int_equal(events, timeline->rows.items[0].lane.count);
		while (cursor_step(timeline, &cursor, -1, 1))
			events -= !cursor.is_gap;
		assert_int_equal(events, 1);
		close_fixture(&fixture);
	}
}

static void gaps_are_those_of_the_view(void **state)
{
	(void)state;
	for (uint64_t round = 0, seed = 4; round < ROUNDS / 2; round++) {
		struct fixture fixture = {0};
		add_run(&fixture, random_trace(&seed));
		struct browser *browser = open_browser(&fixture, 60);
		struct gaps gaps = gaps_find(fixture.samples[0].trace);
		assert_int_equal(browser->gaps.total, gaps.count);

		vec_each(gap, &gaps) {
			struct gap single = {.time = gap->time, .after = gap->after, .host = NO_INDEX};
			gap_find_cause(&browser->runs[0].finder, &single);
			assert_int_equal(single.cause, gap->cause);
			assert_int_equal(single.host, gap->host);
		}
		vec_free(&gaps);
		close_fixture(&fixture);
	}
}

static void move_at_random(struct browser *browser, uint64_t *seed)
{
	static void (*const moves[])(struct browser *, int) = {browser_pan, browser_go_to_end,
	                                                       browser_zoom, browser_zoom};
	static bool (*const jumps[])(struct browser *) = {browser_cross, browser_fold, browser_undo};
	int direction = random_below(seed, 2) ? 1 : -1;

	switch (random_below(seed, 9)) {
	case 0:
		jumps[random_below(seed, ARRAY_LEN(jumps))](browser);
		break;
	case 1:
		browser_step(browser, direction, random_below(seed, 2));
		break;
	case 2:
		browser_move_rows(browser, direction);
		break;
	case 3:
		browser_next_gap(browser, direction);
		break;
	case 4:
		browser_fit_cursor(browser);
		break;
	case 5:
		browser_resize(browser, 1 + (int)random_below(seed, 100), 10);
		break;
	default:
		moves[random_below(seed, ARRAY_LEN(moves))](browser, direction);
	}
}

static void the_cursor_stays_in_the_picture(void **state)
{
	(void)state;
	for (uint64_t round = 0, seed = 3; round < ROUNDS / 6; round++) {
		struct fixture fixture = {0};
		add_run(&fixture, random_trace(&seed));
		add_run(&fixture, random_trace(&seed));
		struct browser *browser = open_browser(&fixture, 60);

		for (int move = 0; move < 100; move++) {
			struct picture picture = {0};
			struct description description;
			size_t above, below, cursors = 0;
			move_at_random(browser, &seed);
			browser_draw(browser, 5, &picture, &above, &below);
			browser_describe(browser, &description);

			for (size_t i = 0; i < MIN(picture.lines.count, 5); i++) {
				cursors += picture.lines.items[i].has_cursor;
				free(line_glyphs(&picture, &picture.lines.items[i]));
			}
			assert_int_equal(cursors, 1);
			assert_int_equal(browser->at.start % browser_cell(browser), 0);
			description_free(&description);
			picture_free(&picture);
		}
		close_fixture(&fixture);
	}
}

/* The lines of the first stream, in ten cells of 100 ns, joined by "|". */
static void assert_stream(struct sample_trace sample, const char *expected)
{
	struct fixture fixture = {0};
	add_run(&fixture, sample);
	const struct browser *browser = open_browser(&fixture, 10);
	struct composition composition = {.timeline = &browser->timeline,
	                                  .names = &browser->names,
	                                  .bins = bins_of((struct period){0, 1000}, 10),
	                                  .tick_cells = 10};
	struct picture picture = {0};
	compose_start(&composition, &picture);
	compose_row(&composition, 1, &picture);

	struct text text = {0};
	vec_each(line, &picture.lines) {
		struct glyph *glyphs = line_glyphs(&picture, line);
		text_separate(&text, "|");
		for (int x = 0; x < picture.cell_count; x++)
			utf8_put(&text, glyphs[x].character);
		free(glyphs);
	}
	assert_string_equal(text_str(&text), expected);

	text_free(&text);
	picture_free(&picture);
	close_fixture(&fixture);
}

static void narrow_events_are_heights_and_wide_ones_bars(void **state)
{
	(void)state;
	assert_stream(SAMPLE_TRACE("kernel 0 2 a", "kernel 100 150 a", "kernel 200 299 a",
	                           "kernel 300 400 a", "kernel 450 450 a", "kernel 500 1000 ab"),
	              "▁▄▇█▁[ab·]");
}

static void only_an_overlap_that_can_be_seen_takes_a_line(void **state)
{
	(void)state;
	assert_stream(SAMPLE_TRACE("kernel 0 510 a", "kernel 500 1000 b"), "[a··][b··]");
	assert_stream(SAMPLE_TRACE("kernel 0 700 a", "kernel 400 1000 b"), "[a····]███|    [b···]");
	assert_stream(SAMPLE_TRACE("kernel 0 1000 a", "kernel 200 350 b"), "[a·······]|  █▄      ");
}

static void ranks_are_lined_up_on_their_collectives(void **state)
{
	(void)state;
	struct fixture fixture = {0};
	add_run(&fixture, SAMPLE_TRACE("kernel 0 10 a", "kernel 10 100 ncclAllReduce"));
	add_run(&fixture, SAMPLE_TRACE("kernel 0 480 a", "kernel 480 500 ncclAllReduce"));
	const struct timeline *timeline = &open_browser(&fixture, 60)->timeline;

	assert_int_equal(timeline->alignment, ALIGNED_BY_COLLECTIVES);
	assert_int_equal(timeline->runs.items[0].shift, 400);
	assert_int_equal(timeline->runs.items[1].shift, 0);
	close_fixture(&fixture);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(bins_add_up_to_the_busy_time_at_any_zoom),
		cmocka_unit_test(every_event_can_be_reached),
		cmocka_unit_test(gaps_are_those_of_the_view),
		cmocka_unit_test(the_cursor_stays_in_the_picture),
		cmocka_unit_test(narrow_events_are_heights_and_wide_ones_bars),
		cmocka_unit_test(only_an_overlap_that_can_be_seen_takes_a_line),
		cmocka_unit_test(ranks_are_lined_up_on_their_collectives),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

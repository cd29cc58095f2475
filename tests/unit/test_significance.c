#include "traces.h"

#include "analysis/significance.h"
#include "base/student.h"
#include "views/compare/diff.h"

enum { KERNELS = 200, RUNS = 5, COMPARISONS = 500, CALLS = 100 };
enum { STEPS = 6, STEP_COMPARISONS = 1000 };

#define NOISE 0.03

static void expect_near(double value, double wanted, double tolerance)
{
	if (!(fabs(value - wanted) <= tolerance))
		fail_msg("%.9g is not %.9g", value, wanted);
}

/* Two-sided critical values, to the three decimals that printed tables give. */
static void t_distribution_agrees_with_the_tables(void **state)
{
	(void)state;
	static const double levels[] = {0.10, 0.05, 0.01, 0.001};
	static const struct {
		double freedom, critical[ARRAY_LEN(levels)];
	} rows[] = {
		{1, {6.314, 12.706, 63.657, 636.619}}, {2, {2.920, 4.303, 9.925, 31.599}},
		{4, {2.132, 2.776, 4.604, 8.610}},     {8, {1.860, 2.306, 3.355, 5.041}},
		{12, {1.782, 2.179, 3.055, 4.318}},    {30, {1.697, 2.042, 2.750, 3.646}},
		{120, {1.658, 1.980, 2.617, 3.373}},
	};
	for (size_t row = 0; row < ARRAY_LEN(rows); row++) {
		for (size_t i = 0; i < ARRAY_LEN(levels); i++) {
			double t = rows[row].critical[i];
			expect_near(student_critical(levels[i], rows[row].freedom), t, 0.00051);
			expect_near(student_p_value(t, rows[row].freedom), levels[i], levels[i] / 500);
			expect_near(student_p_value(-t, rows[row].freedom), levels[i], levels[i] / 500);
		}
	}
}

/* The logarithms are spread evenly about 0 on the base side, and about the change on the other. */
static void add_trial(struct trials *trials, size_t pool, double spread, double change)
{
	struct trial *trial = vec_push(trials, (struct trial){.pool = pool});
	for (int run = -1; run <= 1; run++) {
		trial_add(trial, BASE, exp(run * spread));
		trial_add(trial, NEW, exp(run * spread + change));
	}
}

static void variance_is_shrunk_within_a_pool_and_all_tests_count(void **state)
{
	(void)state;
	struct trials trials = {0};
	add_trial(&trials, 0, 0.01, 0.1);
	add_trial(&trials, 0, 0.03, 0);
	add_trial(&trials, 1, 0.5, 0);
	trials_judge(&trials);
	/* Its own variance of 0.0001 and the pool's 0.0005 have four degrees of freedom each. */
	double error = sqrt(0.0003 * 2 / 3);
	expect_near(trials.items[0].p_value, 3 * student_p_value(0.1 / error, 8), 1e-12);
	expect_near(trials.items[0].low_pct, 100 * expm1(0.1 - student_critical(0.05 / 3, 8) * error),
	            1e-9);
	expect_near(trials.items[1].p_value, 1, 0);
	vec_free(&trials);
}

/* SplitMix64, so that every C library draws the same numbers. */
static double uniform(uint64_t *seed)
{
	uint64_t bits = *seed += 0x9e3779b97f4a7c15;
	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
	return ((double)((bits ^ bits >> 31) >> 11) + 0.5) * 0x1p-53;
}

static double normal(uint64_t *seed)
{
	double radius = sqrt(-2 * log(uniform(seed)));
	return radius * cos(2 * M_PI * uniform(seed));
}

struct capture {
	struct run runs[RUNS];
	struct part *parts[RUNS];
	struct set set;
	struct option_values options;
	struct scope scope;
};

static void capture_start(struct capture *capture, struct names *names)
{
	*capture = (struct capture){.set = {.name = xstrdup("app")},
	                            .scope = {.view = &kernels_view, .options = &capture->options}};
	option_set(&capture->options, &fail_above_option, "5");
	vec_add(&capture->scope.sets, &capture->set);
	for (size_t run = 0; run < RUNS; run++) {
		capture->parts[run] = part_new(PART_KERNELS, &(struct origin){0});
		capture->runs[run].parts[PART_KERNELS] = capture->parts[run];
		vec_add(&capture->set.runs, &capture->runs[run]);
		for (int kernel = 0; kernel < KERNELS; kernel++) {
			char *name = xasprintf("kernel%d", kernel);
			part_add_timing(capture->parts[run], names_intern(names, NAME_KERNEL, span_of(name)),
			                NULL);
			free(name);
		}
	}
}

static void capture_free(struct capture *capture)
{
	for (size_t run = 0; run < RUNS; run++)
		part_free(capture->parts[run]);
	vec_free(&capture->set.runs);
	vec_free(&capture->scope.sets);
	options_free(&capture->options);
	free(capture->set.name);
}

/* The first kernel takes `slowdown` times as long as it should. */
static void capture_draw(struct capture *capture, int64_t calls, double slowdown, uint64_t *seed)
{
	for (size_t run = 0; run < RUNS; run++) {
		for (int kernel = 0; kernel < KERNELS; kernel++) {
			struct timing *timing = &capture->parts[run]->timings.items[kernel];
			double each = 1000.0 * (kernel + 1) * (kernel ? 1 : slowdown);
			timing->calls = timing->timed_calls = calls;
			timing->total = (double)calls * each * (1 + NOISE * normal(seed));
		}
	}
}

/* Counts the comparisons in which the gate fails that first kernel, or without a slowdown, any. */
static int count_alarms(int64_t new_calls, double slowdown, uint64_t seed)
{
	struct names *names = names_new();
	struct capture base, new;
	int alarms = 0;
	capture_start(&base, names);
	capture_start(&new, names);
	for (int i = 0; i < COMPARISONS; i++) {
		struct error err = {0};
		capture_draw(&base, CALLS, 1, &seed);
		capture_draw(&new, new_calls, slowdown, &seed);
		struct table *table = diff_build(&base.scope, &new.scope, &err);
		assert_non_null(table);
		bool alarm = false;
		vec_each(row, &table->failing_rows)
			alarm |= slowdown == 1 || same_string(table_text(table, 0, *row), "kernel0");
		alarms += alarm;
		table_free(table);
	}
	capture_free(&base);
	capture_free(&new);
	names_free(names);
	print_message("# %d alarms in %d comparisons\n", alarms, COMPARISONS);
	return alarms;
}

static void noise_seldom_fails_the_gate(void **state)
{
	(void)state;
	assert_in_range(count_alarms(CALLS, 1, 1), 0, COMPARISONS / 100 - 1);
}

static void more_calls_seldom_fail_the_gate(void **state)
{
	(void)state;
	assert_in_range(count_alarms(CALLS * 130 / 100, 1, 2), 0, COMPARISONS / 100 - 1);
}

static void one_regression_is_found(void **state)
{
	(void)state;
	assert_in_range(count_alarms(CALLS, 1.2, 3), COMPARISONS * 95 / 100, COMPARISONS);
}

/* A run of a loop. All its steps share the run's luck, and each adds a little noise of its own. */
static struct trace *draw_steps(struct names *names, double slowdown, uint64_t *seed)
{
	struct trace_builder builder = {0};
	double usual = 1e6 * slowdown * (1 + NOISE * normal(seed));
	long long start = 0;

	for (int step = 0; step < STEPS; step++) {
		long long end = start + llround(usual * (1 + NOISE / 3 * normal(seed)));
		char *lines[] = {xasprintf("range %lld %lld ProfilerStep#%d", start, end, step),
		                 xasprintf("kernel %lld %lld work", start + 10, end - 10)};
		for (size_t i = 0; i < ARRAY_LEN(lines); i++) {
			struct event event = sample_event(names, span_of(lines[i]));
			trace_add(&builder, &event);
			free(lines[i]);
		}
		start = end;
	}
	return trace_finish(&builder, TIME_SINCE_CAPTURE);
}

static bool steps_fail_the_gate(struct capture sides[SIDES], struct names *names, double slowdown,
                                uint64_t *seed)
{
	VEC(struct trace *) traces = {0};
	for (enum side side = BASE; side < SIDES; side++)
		vec_each(run, &sides[side].set.runs)
			(*run)->events =
				*vec_push(&traces, draw_steps(names, side == NEW ? slowdown : 1, seed));

	struct error err = {0};
	struct table *table = diff_build(&sides[BASE].scope, &sides[NEW].scope, &err);
	assert_non_null(table);
	bool fails = table->failing_rows.count;

	table_free(table);
	vec_each(trace, &traces)
		trace_free(*trace);
	vec_free(&traces);
	return fails;
}

static int count_step_alarms(size_t runs, double slowdown, uint64_t seed)
{
	struct names *names = names_new();
	struct capture sides[SIDES];
	for (struct capture *side = sides; side < sides + SIDES; side++) {
		capture_start(side, names);
		option_set(&side->options, &fail_above_option, "3");
		side->scope.view = &steps_view;
		side->set.runs.count = runs;
		for (size_t run = 0; run < runs; run++) {
			side->parts[run]->origin.abilities = CAN_WINDOW;
			side->runs[run].traces[PART_KERNELS] = side->parts[run];
		}
	}

	int alarms = 0;
	for (int i = 0; i < STEP_COMPARISONS; i++)
		alarms += steps_fail_the_gate(sides, names, slowdown, &seed);

	capture_free(&sides[BASE]);
	capture_free(&sides[NEW]);
	names_free(names);
	print_message("# %d alarms in %d comparisons of %zu runs\n", alarms, STEP_COMPARISONS, runs);
	return alarms;
}

static void noise_seldom_fails_the_gate_on_steps(void **state)
{
	(void)state;
	assert_in_range(count_step_alarms(2, 1, 4), 0, STEP_COMPARISONS / 100 - 1);
	assert_in_range(count_step_alarms(RUNS, 1, 5), 0, STEP_COMPARISONS / 100 - 1);
}

static void a_slower_step_is_found(void **state)
{
	(void)state;
	assert_in_range(count_step_alarms(RUNS, 1.15, 6), STEP_COMPARISONS * 95 / 100,
	                STEP_COMPARISONS);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(t_distribution_agrees_with_the_tables),
		cmocka_unit_test(variance_is_shrunk_within_a_pool_and_all_tests_count),
		cmocka_unit_test(noise_seldom_fails_the_gate),
		cmocka_unit_test(more_calls_seldom_fail_the_gate),
		cmocka_unit_test(one_regression_is_found),
		cmocka_unit_test(noise_seldom_fails_the_gate_on_steps),
		cmocka_unit_test(a_slower_step_is_found),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Hot kernels that keep no unit of the GPU busy, or keep one busy with wasted accesses. */
#include "base/os/path.h"
#include "views/findings/finding.h"
#include "views/source/source.h"

/* Nsight Compute draws the same line between a kernel that is bound and one that waits. */
#define NEAR_LIMIT_PCT 60.0

/* A shorter kernel is over before it could fill the GPU, and its launch is what costs. */
#define SHORTEST_KERNEL_NS 10e3

/* Lines with one kind of wasteful access are to blame if they have this much of the samples. */
#define WASTEFUL_LINES_PCT 10.0

enum { MOST_KERNELS = 3 };

#define GLOBAL_LOADS                                                                               \
	"Warps wait for global memory. Coalesce the accesses, reuse data through shared memory, or "   \
	"keep more loads in flight."
#define BARRIERS                                                                                   \
	"Warps wait for each other. Even out their work, or synchronise fewer or less often."
#define DEPENDENCIES                                                                               \
	"Instructions wait for the ones before. Unroll, so that independent work lies between them, "  \
	"or raise the occupancy."

static const struct remedy stall_remedies[] = {
	{"long", GLOBAL_LOADS},
	{"memory_dependency", GLOBAL_LOADS},
	{"short", "Warps wait for shared memory or special functions. Remove bank conflicts, and keep "
              "reused values in registers."},
	{"membar", "Warps wait at memory fences. Use fewer, or ones of a narrower scope."},
	{"barrier", BARRIERS},
	{"sync", BARRIERS},
	{"mio", "The queue to shared memory is full. Use fewer, wider accesses."},
	{"lg", "The queue to global memory is full. Use fewer, wider accesses, and avoid spills."},
	{"tex", "The texture queue is full. Use fewer fetches, and no FP64 where the GPU has little."},
	{"math", "One pipe is oversubscribed in bursts. Mix in other work, or use a cheaper type."},
	{"instruction", "Warps wait for their code. Unroll less, or give each more work."},
	{"branch", "Warps wait on branches. Make neighbouring threads take the same path."},
	{"wait", DEPENDENCIES},
	{"exec_dependency", DEPENDENCIES},
	{NULL, "It waits more than it works. Raise the occupancy, or give each thread more independent "
           "work; ncu --set full tells what it waits for."},
};

static const struct remedy access_remedies[] = {
	{"bank", "Threads of a warp use the same bank of shared memory. Pad the tile by one column, or "
             "swizzle its index."},
	{NULL,
     "Let neighbouring threads touch neighbouring addresses, or stage the data through shared "
     "memory."},
};

static const char *const waste_kinds[] = {"uncoalesced", "bank conflicts"};

/* The lines that have one kind of wasteful access. */
struct waste {
	const char *kind;
	size_t hottest, count;
	double share_pct;
};

struct hot_kernel {
	size_t row; /* of the metrics */
	double busiest_pct, impact;
	struct table *lines; /* owned; NULL without source counters */
	size_t line;         /* the hottest; NOT_FOUND if none is known */
	struct waste waste;  /* without lines, unless it is to blame */
};

struct kernel_rule {
	struct findings *findings;
	const struct basis *basis;
	struct table *metrics;
	struct idmap kernel_keys;
	struct doubles kernel_times; /* by key */
	double whole;
};

static bool is_same_kernel(const struct table *table, size_t row, const struct table *metrics,
                           size_t metrics_row)
{
	return same_string(text_at(table, row, "name"), text_at(metrics, metrics_row, "name"));
}

/* Returns the reason, which the caller frees, or NULL. */
static char *add_top_stall(struct text *out, const struct kernel_rule *rule, size_t kernel)
{
	struct table *stalls = basis_ask(rule->basis, &stalls_view);
	char *reason = NULL;

	/* They come largest first. A warp that is selected, or could be, is not held up. */
	for (size_t row = 0; stalls && row < stalls->row_count && !reason; row++) {
		if (!is_same_kernel(stalls, row, rule->metrics, kernel) ||
		    span_find_caseless(span_of(text_at(stalls, row, "reason")), "selected") != NOT_FOUND)
			continue;

		reason = xstrdup(text_at(stalls, row, "reason"));
		text_addf(out, "; top stall %s, %s", reason,
		          quantity_text(QUANTITY_PERCENT, number_at(stalls, row, "share_pct")).text);
	}
	table_free(stalls);
	return reason;
}

/* The first word of its short name if no other kernel has that, as whole names fill lines. */
static char *pattern_for(const struct table *metrics, size_t kernel)
{
	struct text word = {0};
	add_short_name(&word, metrics, kernel, "name");
	size_t len = 0;
	while (len < word.len && (is_alnum(word.data[len]) || word.data[len] == '_'))
		len++;
	text_truncate(&word, len);

	bool is_telling = len > 0;
	for (size_t row = 0; row < metrics->row_count && is_telling; row++) {
		struct span name = span_of(text_at(metrics, row, "name"));
		if (row == kernel)
			is_telling = span_contains(name, text_str(&word));
		else
			is_telling = span_find_caseless(name, text_str(&word)) == NOT_FOUND;
	}

	if (is_telling)
		return text_take(&word);
	text_free(&word);
	return exact_pattern(text_at(metrics, kernel, "name"));
}

static struct link link_to_lines(const struct kernel_rule *rule, size_t kernel)
{
	struct link link = basis_link(rule->basis, &source_view);
	option_set(&link.options, &listed_kernel_option, text_at(rule->metrics, kernel, "name"));
	return link;
}

static void add_lines(struct text *out, const struct table *lines, size_t row, size_t others,
                      double share_pct)
{
	text_addf(out, "%s:%.0f", path_base(text_at(lines, row, "file")),
	          number_at(lines, row, "line"));
	if (others)
		text_addf(out, " and %zu more line%s", others, plural(others));
	text_addf(out, ", %s of the samples", quantity_text(QUANTITY_PERCENT, share_pct).text);
}

static void describe_waste(struct finding *finding, const struct hot_kernel *hot)
{
	const struct waste *waste = &hot->waste;
	text_addf(&finding->title, ": %s at ", text_at(hot->lines, waste->hottest, "problem"));
	add_lines(&finding->title, hot->lines, waste->hottest, waste->count - 1, waste->share_pct);
	text_add(&finding->advice, remedy_for(access_remedies, waste->kind));
}

static void describe_waiting(struct finding *finding, const struct kernel_rule *rule,
                             const struct hot_kernel *hot)
{
	const char *limiter = text_at(rule->metrics, hot->row, "limiter");
	text_add(&finding->title, ": its busiest unit");
	if (limiter)
		text_addf(&finding->title, ", %s,", limiter);
	text_addf(&finding->title, " is at %s of peak",
	          quantity_text(QUANTITY_PERCENT, hot->busiest_pct).text);

	char *stall = add_top_stall(&finding->title, rule, hot->row);
	if (hot->line != NOT_FOUND) {
		text_add(&finding->title, "; hottest line ");
		add_lines(&finding->title, hot->lines, hot->line, 0,
		          number_at(hot->lines, hot->line, "share_pct"));
	}

	double waves = number_at(rule->metrics, hot->row, "waves");
	if (waves < 1)
		text_addf(&finding->advice,
		          "Its grid is %s of one wave, too small to fill the GPU. Launch more blocks, or "
		          "batch several such launches into one.",
		          quantity_text(QUANTITY_PERCENT, 100 * waves).text);
	else
		text_add(&finding->advice, remedy_for(stall_remedies, stall));
	free(stall);
}

static void report_kernel(const struct kernel_rule *rule, const struct hot_kernel *hot)
{
	const struct basis *basis = rule->basis;
	struct finding *finding =
		findings_add(rule->findings, basis->set->name, hot->impact, rule->whole);

	if (basis->devices)
		add_impact_in(&finding->title, basis, hot->impact);
	else
		add_impact_of(&finding->title, hot->impact, rule->whole, "kernel time");
	text_add(&finding->title, " at stake in ");
	add_short_name(&finding->title, rule->metrics, hot->row, "name");

	if (hot->waste.count)
		describe_waste(finding, hot);
	else
		describe_waiting(finding, rule, hot);

	if (hot->waste.count || hot->line != NOT_FOUND) {
		finding->evidence = link_to_lines(rule, hot->row);
		if (hot->waste.count)
			strings_addf(&finding->evidence.select.where, "problem~%s", hot->waste.kind);
		return;
	}
	finding->evidence = basis_link(basis, &metrics_view);
	if (rule->metrics->row_count > 1)
		vec_add(&finding->evidence.select.match, pattern_for(rule->metrics, hot->row));
}

/* Its time in the timeline if there is one, as only some of its launches may have been replayed. */
static double total_time(const struct kernel_rule *rule, size_t row)
{
	size_t found = idmap_find(&rule->kernel_keys, KEY(table_row_key(rule->metrics, row), 0, 0));
	return found == NOT_FOUND ? NAN : rule->kernel_times.items[found];
}

static void learn_times(struct kernel_rule *rule, const struct table *kernels)
{
	for (size_t row = 0; row < kernels->row_count; row++) {
		size_t id = idmap_add(&rule->kernel_keys, KEY(table_row_key(kernels, row), 0, 0));
		if (id == rule->kernel_times.count)
			vec_add(&rule->kernel_times, number_at(kernels, row, "total_ns"));
	}
	rule->whole = rule->basis->devices ? rule->basis->span : column_sum(kernels, "total_ns");
}

static int compare_impacts(const void *a, const void *b)
{
	const struct hot_kernel *x = a, *y = b;
	return x->impact != y->impact ? COMPARE(y->impact, x->impact) : COMPARE(x->row, y->row);
}

/* The lines come hottest first. */
static void find_line(struct hot_kernel *hot, const struct kernel_rule *rule)
{
	struct link link = link_to_lines(rule, hot->row);
	const struct table *lines = hot->lines = rule->basis->asker->answer(rule->basis->asker, &link);
	link_free(&link);
	if (lines && text_at(lines, 0, "file") && number_at(lines, 0, "samples") > 0)
		hot->line = 0;
}

static struct waste sum_waste(const struct table *lines, const char *kind)
{
	struct waste waste = {.kind = kind};
	for (size_t row = 0; number_at(lines, row, "share_pct") >= 0; row++) {
		if (!text_at(lines, row, "file") ||
		    !span_contains(span_of(text_at(lines, row, "problem")), kind))
			continue;

		if (!waste.count++)
			waste.hottest = row;
		waste.share_pct += number_at(lines, row, "share_pct");
	}

	/* An export counts inlined code under its callers too. */
	waste.share_pct = fmin(waste.share_pct, 100);
	return waste;
}

static void find_waste(struct hot_kernel *hot)
{
	for (size_t i = 0; hot->lines && i < ARRAY_LEN(waste_kinds); i++) {
		struct waste waste = sum_waste(hot->lines, waste_kinds[i]);
		if (waste.share_pct >= WASTEFUL_LINES_PCT && waste.share_pct > hot->waste.share_pct)
			hot->waste = waste;
	}
}

/* Its impact is NAN if nothing is wrong with it. */
static struct hot_kernel judge_kernel(const struct kernel_rule *rule, size_t row, double time)
{
	double compute = number_at(rule->metrics, row, "compute_pct");
	double memory = number_at(rule->metrics, row, "memory_pct");
	struct hot_kernel hot = {
		.row = row, .busiest_pct = fmax(compute, memory), .impact = NAN, .line = NOT_FOUND};
	find_line(&hot, rule);

	/* Where arithmetic is the limit, wasted accesses hide behind it. */
	if (!(compute > memory))
		find_waste(&hot);

	if (hot.waste.count)
		hot.impact = time * hot.waste.share_pct / 100;
	else if (compute < NEAR_LIMIT_PCT && memory < NEAR_LIMIT_PCT)
		hot.impact = time * (1 - hot.busiest_pct / 100);
	return hot;
}

static void report_hottest(const struct kernel_rule *rule)
{
	const struct basis *basis = rule->basis;
	double gpus = 1;
	if (basis->devices)
		gpus = fmax((double)basis->devices->row_count / (double)basis->set->runs, 1);

	VEC(struct hot_kernel) hottest = {0};
	for (size_t row = 0; row < rule->metrics->row_count; row++) {
		double time = total_time(rule, row) / gpus;
		if (!is_at_stake(time, rule->whole) ||
		    number_at(rule->metrics, row, "duration_ns") < SHORTEST_KERNEL_NS)
			continue;

		struct hot_kernel hot = judge_kernel(rule, row, time);
		if (is_at_stake(hot.impact, rule->whole))
			vec_add(&hottest, hot);
		else
			table_free(hot.lines);
	}

	vec_sort(&hottest, compare_impacts);
	for (size_t i = 0; i < hottest.count; i++) {
		if (i < MOST_KERNELS)
			report_kernel(rule, &hottest.items[i]);
		table_free(hottest.items[i].lines);
	}
	vec_free(&hottest);
}

void find_slow_kernels(struct findings *findings, const struct basis *basis)
{
	struct kernel_rule rule = {
		.findings = findings, .basis = basis, .metrics = basis_ask(basis, &metrics_view)};
	struct table *kernels = rule.metrics ? basis_ask(basis, &kernels_view) : NULL;
	if (kernels) {
		learn_times(&rule, kernels);
		report_hottest(&rule);
	}

	idmap_free(&rule.kernel_keys);
	vec_free(&rule.kernel_times);
	table_free(kernels);
	table_free(rule.metrics);
}

/* Idle time: one finding for each cause that matters alone, and one for all the rest. */
#include "base/text/utf8.h"
#include "views/findings/finding.h"
#include "views/trace/shared.h"

/* Gaps under this on average are the cost of launching, whatever the host was in. */
#define SHORT_GAP_NS 1e6

enum { HOST_WIDTH = 60 };

#define LAUNCH_LESS                                                                                \
	"Launch fewer, larger kernels: replay the step as a CUDA graph, fuse operators "               \
	"(torch.compile), or raise the batch size."
#define PREFETCH                                                                                   \
	"Load the next batch while the GPU works: more loader workers, prefetching and pinned memory."
#define READ_LATER                                                                                 \
	"Reading a value back empties the GPU's queue. Keep it on the GPU, or read it a step later."

static const struct remedy host_remedies[] = {
	{"loader", PREFETCH},
	{"load_batch", PREFETCH},
	{"zero_grad", "Each gradient is zeroed by a kernel of its own. Pass set_to_none=True."},
	{"Optimizer.step", "Update all parameters in a few kernels: pass fused=True or foreach=True."},
	{"aten::item", READ_LATER},
	{"_local_scalar_dense", READ_LATER},
	{"aten::nonzero", READ_LATER},
	{NULL, "The GPU has nothing queued meanwhile. Launch its next work first, move this to another "
           "thread, or make it cheaper."},
};

static const struct remedy cause_remedies[] = {
	{"queue", "The work had been launched, so this is latency between kernels, or a wait for an "
              "event of another stream. Fuse short kernels, or replay them as a CUDA graph."},
	{"unknown", "To learn why, capture the API calls, copies and ranges too: nsys profile -t "
                "cuda,nvtx --export sqlite, or rocprofv3 --sys-trace."},
	{"paging",
     "Each page moves when it is first touched. Move the whole range at once, to the GPU or back to the host, with cudaMemPrefetchAsync; or copy explicitly."},
	{"sync", "Drop this synchronisation, or wait on an event of only the stream that is needed."},
	{"copy", "The copy holds up the thread that launches. Use pinned memory and an asynchronous "
             "copy, on a stream of its own."},
	{"alloc", "Allocate once and reuse the memory, or take it from a pool (cudaMallocAsync)."},
	{"launch", LAUNCH_LESS},
	{NULL, "Make this call once, outside the loop, or on another thread."},
};

static bool is_caused_by(const struct table *totals, size_t row, const char *cause)
{
	return same_string(text_at(totals, row, "cause"), cause);
}

/* A step's own marker says no more than that the host was in the step. */
static bool names_host(const struct table *totals, size_t row)
{
	const char *host = text_at(totals, row, "host");
	return host && strcmp(host, "ProfilerStep") != 0;
}

/* Mostly one long gap in an API call, as when a context is made or a library loaded. */
static bool is_one_call(const struct table *totals, size_t row)
{
	return (is_caused_by(totals, row, "alloc") || is_caused_by(totals, row, "api") ||
	        is_caused_by(totals, row, "launch")) &&
	       number_at(totals, row, "max_ns") > number_at(totals, row, "duration_ns") / 2;
}

/* PyTorch writes what a range is, then a "#" and the class that does it. */
static void add_host(struct text *out, const struct table *totals, size_t row)
{
	struct span host = span_of(text_at(totals, row, "host"));
	size_t mark = span_find(host, "#");
	if (mark != NOT_FOUND && mark > 0 && span_contains(span_after(host, mark), "."))
		host.len = mark;
	utf8_add_fitted(out, host, HOST_WIDTH, CUT_MIDDLE);
}

void add_gap_cause(struct text *out, const struct table *totals, size_t row)
{
	if (names_host(totals, row)) {
		text_add(out, "while the host is in ");
		add_host(out, totals, row);
	} else if (is_caused_by(totals, row, "queue")) {
		text_add(out, "between kernels that were already queued");
	} else if (is_caused_by(totals, row, "paging")) {
		text_add(out, "between migrations of unified memory");
	} else if (is_caused_by(totals, row, "unknown")) {
		text_add(out, "for a cause that was not recorded");
	} else {
		text_add(out, "while the host runs code that no range names");
	}
}

const char *gap_advice(const struct table *totals, size_t row)
{
	if (!is_caused_by(totals, row, "host"))
		return remedy_for(cause_remedies, text_at(totals, row, "cause"));
	if (names_host(totals, row))
		return remedy_for(host_remedies, text_at(totals, row, "host"));
	return "Put ranges (NVTX, record_function) around the host's work to see what it does, and "
		   "launch the GPU's next work before it.";
}

/* Some rows of the totals, added up for one GPU. */
struct idle {
	double time, gaps;
	size_t largest; /* a row */
};

struct idle_rule {
	struct findings *findings;
	const struct basis *basis;
	const struct table *totals;
	double gpus; /* of a run, over which the totals are summed */
};

/* The rows come largest first. */
static void add_row(struct idle *idle, const struct idle_rule *rule, size_t row)
{
	if (idle->gaps == 0)
		idle->largest = row;
	idle->time += number_at(rule->totals, row, "duration_ns") / rule->gpus;
	idle->gaps += number_at(rule->totals, row, "gaps") / rule->gpus;
}

static struct finding *start_finding(const struct idle_rule *rule, const struct idle *idle)
{
	const struct basis *basis = rule->basis;
	struct finding *finding =
		findings_add(rule->findings, basis->set->name, idle->time, basis->span);

	add_impact_in(&finding->title, basis, idle->time);
	text_add(&finding->title, " idle ");
	finding->evidence = basis_link(basis, &gaps_view);
	option_set(&finding->evidence.options, &by_cause_option, "");
	return finding;
}

static void report_one_cause(const struct idle_rule *rule, const struct idle *idle)
{
	struct finding *finding = start_finding(rule, idle);
	add_gap_cause(&finding->title, rule->totals, idle->largest);
	text_add(&finding->advice, gap_advice(rule->totals, idle->largest));
}

static void report_long_calls(const struct idle_rule *rule, const struct idle *idle)
{
	struct finding *finding = start_finding(rule, idle);
	text_addf(&finding->title, "in slow API calls, %s of it in one ",
	          quantity_text(QUANTITY_TIME, number_at(rule->totals, idle->largest, "max_ns")).text);
	add_host(&finding->title, rule->totals, idle->largest);

	text_add(&finding->advice,
	         "One call this long is usually set-up: a context, a library's kernels or a memory "
	         "pool. Pay it once in a process that lives on, and warm up before you measure.");
}

/* A host that keeps waiting for the GPU cannot queue work ahead, however fast it launches. */
static void advise_on_waits(struct finding *finding, const struct idle_rule *rule)
{
	const struct basis *basis = rule->basis;
	struct table *calls = basis->steps ? basis_ask(basis, &api_view) : NULL;

	for (size_t row = 0; calls && row < calls->row_count; row++) {
		const char *name = text_at(calls, row, "name");
		double count = round(number_at(calls, row, "calls") / rule->gpus / basis->step_count);
		if (span_contains(span_of(name), "Synchronize") && count >= 2 &&
		    is_at_stake_in(basis, number_at(calls, row, "total_ns") / rule->gpus)) {
			text_addf(&finding->advice,
			          "The host cannot run ahead, as it waits in %s %.0f times a step: first "
			          "remove what causes that (.item(), .cpu(), blocking copies). ",
			          name, count);
			break;
		}
	}
	table_free(calls);
}

static void report_rest(const struct idle_rule *rule, const struct idle *idle)
{
	const struct basis *basis = rule->basis;
	const struct table *totals = rule->totals;
	bool are_rare = idle->gaps < basis->step_count;
	double count = round(are_rare ? fmax(idle->gaps, 1) : idle->gaps / fmax(basis->step_count, 1));
	bool are_short = idle->time < SHORT_GAP_NS * idle->gaps;
	bool awaits_host = !is_caused_by(totals, idle->largest, "queue") &&
	                   !is_caused_by(totals, idle->largest, "paging") &&
	                   !is_caused_by(totals, idle->largest, "unknown");

	struct finding *finding = start_finding(rule, idle);
	text_addf(&finding->title, "in %s gap%s of %s%s%s", quantity_text(QUANTITY_COUNT, count).text,
	          plural((size_t)count), quantity_text(QUANTITY_TIME, idle->time / idle->gaps).text,
	          idle->gaps > 1 ? " on average" : "", are_rare ? ", over all steps" : "");

	if (are_short && awaits_host && !are_rare) {
		text_add(&finding->title, ": the host launches too slowly");
		advise_on_waits(finding, rule);
		text_add(&finding->advice, LAUNCH_LESS);
		return;
	}

	text_add(&finding->title,
	         number_at(totals, idle->largest, "share_pct") < 90 ? ", above all " : ", ");
	add_gap_cause(&finding->title, totals, idle->largest);
	text_add(&finding->advice, gap_advice(totals, idle->largest));
}

/* Where the host is slow everywhere, the operator with the most gaps is not to blame. */
static bool stands_alone(const struct idle_rule *rule, const struct idle *idle)
{
	return is_at_stake_in(rule->basis, idle->time) &&
	       (idle->time >= SHORT_GAP_NS * idle->gaps ||
	        (names_host(rule->totals, idle->largest) &&
	         !is_caused_by(rule->totals, idle->largest, "launch") &&
	         number_at(rule->totals, idle->largest, "share_pct") >= 100.0 / 3));
}

static void sort_out_gaps(const struct idle_rule *rule)
{
	const struct basis *basis = rule->basis;
	struct idle long_calls = {0}, rest = {0};

	for (size_t row = 0; row < rule->totals->row_count; row++) {
		struct idle own = {0};
		add_row(&own, rule, row);

		if (basis->step_count <= 1 && own.time >= SHORT_GAP_NS && is_one_call(rule->totals, row)) {
			/* A kernel is loaded by its first launch, which is warm-up. */
			if (!is_caused_by(rule->totals, row, "launch"))
				add_row(&long_calls, rule, row);
		} else if (stands_alone(rule, &own)) {
			report_one_cause(rule, &own);
		} else {
			add_row(&rest, rule, row);
		}
	}

	if (is_at_stake_in(basis, long_calls.time))
		report_long_calls(rule, &long_calls);
	if (is_at_stake_in(basis, rest.time))
		report_rest(rule, &rest);
}

void find_idle(struct findings *findings, const struct basis *basis)
{
	struct moments idle = column_moments(basis->devices, "idle_ns");
	bool has_kernels = column_sum(basis->devices, "busy_compute_ns") > 0;
	if (!has_kernels || basis->set->is_serialised || !is_at_stake_in(basis, idle.mean))
		return;

	struct link link = basis_link(basis, &gaps_view);
	option_set(&link.options, &by_cause_option, "");
	struct table *totals = basis->asker->answer(basis->asker, &link);
	link_free(&link);

	if (totals)
		sort_out_gaps(&(struct idle_rule){
			.findings = findings, .basis = basis, .totals = totals, .gpus = basis_gpus(basis)});
	table_free(totals);
}

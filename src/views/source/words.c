/* The counters of instructions, put into words. */
#include "views/source/source.h"

/* An access that wastes less than this share of what it needs is not worth a mark. */
#define NOTABLE_EXCESS 0.1

static const struct {
	const char *reason, *meaning;
} meanings[] = {
	{"barrier", "waiting for the rest of the block at a barrier"},
	{"branch_resolving", "waiting for the target of a branch"},
	{"dispatch_stall", "held back by the dispatcher"},
	{"drain", "waiting for its stores to finish before it exits"},
	{"gmma", "waiting for a warp group's matrix multiply"},
	{"imc_miss", "waiting for constant memory"},
	{"lg_throttle", "the queue for global and local memory is full"},
	{"long_scoreboard", "waiting for a load from global or local memory"},
	{"math_pipe_throttle", "waiting for a busy arithmetic pipe"},
	{"membar", "waiting at a memory fence"},
	{"mio_throttle", "the queue that mostly serves shared memory is full"},
	{"no_instruction", "waiting for instructions to be fetched"},
	{"no_instructions", "waiting for instructions to be fetched"},
	{"not_selected", "ready, but another warp went first"},
	{"selected", "issuing, and so not stalled"},
	{"short_scoreboard", "waiting for shared memory or a special function"},
	{"sleeping", "asleep, or yielding"},
	{"tex_throttle", "the queue for textures, or for slow FP64, is full"},
	{"wait", "waiting out the fixed latency of arithmetic"},
};

const char *stall_meaning(const char *reason)
{
	for (size_t i = 0; i < ARRAY_LEN(meanings); i++)
		if (same_string(meanings[i].reason, reason))
			return meanings[i].meaning;
	return NULL;
}

/* The factor is of what was moved over what would have sufficed. */
static void write_excess(struct text *out, const char *problem, double excess, double total)
{
	double needed = total - excess;
	if (!(excess > 0) || excess < NOTABLE_EXCESS * needed)
		return;

	text_separate(out, ", ");
	text_add(out, problem);
	if (needed > 0)
		text_addf(out, " %.*f×", total / needed < 9.95 ? 1 : 0, total / needed);
}

void write_access_problems(struct text *out, const struct counts *counts)
{
	const double *of = counts->of;
	write_excess(out, "uncoalesced", of[COUNTER_EXCESS_SECTORS], of[COUNTER_SECTORS]);
	write_excess(out, "bank conflicts", of[COUNTER_EXCESS_WAVEFRONTS], of[COUNTER_WAVEFRONTS]);
}

static void write_word(struct text *out, bool applies, const char *word)
{
	if (applies) {
		text_separate(out, " ");
		text_add(out, word);
	}
}

void write_access(struct text *out, struct access access)
{
	write_word(out, access.spaces & SPACE_GLOBAL, "global");
	write_word(out, access.spaces & SPACE_LOCAL, "local");
	write_word(out, access.spaces & SPACE_SHARED, "shared");
	write_word(out, access.operations & ACCESS_LOAD, "load");
	write_word(out, access.operations & ACCESS_STORE, "store");
	if (out->len && access.bits)
		text_addf(out, " %u", access.bits);
}

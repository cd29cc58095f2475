#include "names/copies.h"

bool is_copy_name(struct span name)
{
	return span_first(name) == '[' &&
	       (span_starts_caseless(name, "[CUDA ") || span_starts_caseless(name, "[Unified Memory"));
}

static bool is_joint(char c)
{
	return is_one_of(c, " -_");
}

static bool skip_word(struct span *rest, const char *word)
{
	if (!span_starts_caseless(*rest, word))
		return false;
	*rest = span_after(*rest, strlen(word));
	span_take_while(rest, is_joint);
	return true;
}

static const char *take_place(struct span *rest)
{
	static const char *const places[] = {"Host", "Device", "Array", "Peer"};
	for (size_t i = 0; i < ARRAY_LEN(places); i++) {
		const char initial[] = {places[i][0], '\0'};
		if (skip_word(rest, places[i]) || skip_word(rest, initial))
			return places[i];
	}
	return NULL;
}

bool copy_label(struct text *label, struct span name)
{
	if (span_skip(&name, "["))
		span_chop(&name, "]");
	else if (!span_starts(name, "MEMORY_COPY_") && !span_starts(name, "Copy") &&
	         !span_contains(name, "_TO_"))
		return false;
	skip_word(&name, "CUDA");
	if (span_is_caseless(name, "memset")) {
		text_add(label, "memset");
		return true;
	}
	bool unified = false;
	for (bool skipped = true; skipped;) {
		skipped =
			skip_word(&name, "memcpy") || skip_word(&name, "memory") || skip_word(&name, "copy");
		if (skip_word(&name, "unified"))
			skipped = unified = true;
	}
	const char *from = take_place(&name);
	const char *to = from && skip_word(&name, "to") ? take_place(&name) : NULL;
	if (!to || name.len)
		return false;
	text_addf(label, "%s%s→%s", unified ? "Unified " : "", from, to);
	return true;
}

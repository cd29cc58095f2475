/* Lines of any bytes as the names of kernels, copies and files. Short names must fit and differ. */
#include "base/strpool.h"
#include "base/text/utf8.h"
#include "model/runs/name_fields.h"
#include "model/runs/name_keys.h"
#include "model/runs/stems.h"
#include "names/names.h"
#include "names/shorten.h"
#include "names/signature.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void take_apart(const char *name)
{
	struct text scratch = {0}, masked = {0};
	signature_loose_key(&scratch, span_of(name));
	mask_counters(&masked, stem_of(name));
	add_without_bare_numbers(&scratch, text_span(&masked));
	is_host_name(span_of(name));
	leading_process_id(text_span(&masked));
	add_unmasked(&scratch, text_span(&masked));
	text_free(&scratch);
	text_free(&masked);
}

static void shorten(const struct strpool *distinct, enum shortening how)
{
	VEC(struct span) names = {0};
	struct strings labels = {0};
	struct strpool seen = {0};
	for (size_t id = 0; id < strpool_count(distinct); id++)
		vec_add(&names, strpool_get(distinct, id));
	shorten_names(names.items, names.count, how, SHORT_NAME_WIDTH, &labels);
	for (size_t i = 0; i < names.count; i++)
		if (utf8_width(span_of(labels.items[i])) > SHORT_NAME_WIDTH ||
		    strpool_add(&seen, span_of(labels.items[i])) != i)
			abort();
	strpool_free(&seen);
	strings_free(&labels);
	vec_free(&names);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct names *names = names_new();
	struct strpool distinct = {0};
	for (struct span rest = span_at((const char *)data, size); rest.len;) {
		char *line = span_dup(span_take_until(&rest, "\n"));
		take_apart(line);
		names_intern(names, NAME_COPY, span_of(line));
		strpool_add(&distinct, span_of(names_intern(names, NAME_KERNEL, span_of(line))->text));
		free(line);
	}
	shorten(&distinct, SHORTEN_KERNELS);
	shorten(&distinct, SHORTEN_LABELS);
	strpool_free(&distinct);
	names_free(names);
	return 0;
}

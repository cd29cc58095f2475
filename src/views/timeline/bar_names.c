#include "views/timeline/bar_names.h"

#include "names/copies.h"
#include "names/range_names.h"
#include "names/shorten.h"

struct bar_names bar_names_make(const struct timeline *timeline)
{
	struct bar_names names = {0};
	VEC(struct span) kernels = {0};
	vec_each(run, &timeline->runs)
		vec_each(label, &run->trace->labels)
			if (label->kind == EVENT_KERNEL &&
			    idmap_add(&names.ids, KEY(label->name, 0, 0)) == kernels.count)
				vec_add(&kernels, span_of(label->name->text));

	shorten_names(kernels.items, kernels.count, SHORTEN_KERNELS, SHORT_NAME_WIDTH, &names.texts);
	vec_free(&kernels);
	return names;
}

void bar_names_free(struct bar_names *names)
{
	idmap_free(&names->ids);
	strings_free(&names->texts);
}

char *bar_name(const struct bar_names *names, const struct label *label)
{
	if (label->kind == EVENT_KERNEL)
		return xstrdup(names->texts.items[idmap_find(&names->ids, KEY(label->name, 0, 0))]);

	struct text text = {0};
	int64_t step;
	if (range_is_profiler_step(label->name, &step)) {
		text_addf(&text, "step %lld", (long long)step);
	} else if (label->kind != EVENT_COPY || !copy_label(&text, span_of(label->name->text))) {
		struct span folded = range_folded(label->name);
		span_skip(&folded, "autograd::engine::evaluate_function: ");
		text_add_span(&text, folded);
	}
	return text_take(&text);
}

char *bar_text(const struct bar_names *names, const struct label *label)
{
	static const char *const prefixes[] = {"aten::", "nn.Module: ", "cuda", "hip", "Memcpy "};
	char *name = bar_name(names, label);
	struct span rest = span_of(name);
	bool has_prefix = label->kind != EVENT_KERNEL && !is_range(label->kind);
	for (size_t i = 0; has_prefix && i < ARRAY_LEN(prefixes); i++)
		span_skip(&rest, prefixes[i]);

	char *text = span_dup(rest);
	free(name);
	return text;
}

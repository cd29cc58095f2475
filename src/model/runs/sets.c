/* Which runs are repeats or ranks of one program. */
#include "base/text/number.h"
#include "base/text/regex.h"
#include "model/runs/set_builder.h"
#include "model/runs/stems.h"

static const char *mask(struct set_builder *builder, struct span text, unsigned *numbering)
{
	struct text masked = {0};
	*numbering |= mask_numbers(&masked, text);
	const char *string = strpool_intern(&builder->strings, text_span(&masked));
	text_free(&masked);
	return string;
}

/* Sizes are round, and process ids rarely all are. rocprof always leads with the id. */
static bool looks_like_process_id(const struct run *run, struct span digits)
{
	int64_t number;
	return number_parse_int(digits, &number) &&
	       (run->tool == TOOL_ROCPROF || (number > 300 && number % 32 != 0 && number % 50 != 0));
}

static void mask_process_ids(struct set_builder *builder)
{
	struct idmap by_process = {0};
	for (int pass = 0; pass < 2; pass++) {
		vec_each(masked, &builder->runs) {
			struct span digits = leading_process_id(span_of(masked->stem));
			if (!digits.len)
				continue;
			char *pattern = xasprintf("%c%s", NUMBER_MASK, masked->stem + digits.len);
			const char *stem = strpool_intern(&builder->strings, span_of(pattern));
			free(pattern);
			if (pass == 0 && looks_like_process_id(masked->run, digits))
				idmap_add(&by_process, KEY(masked->folder, stem, 0));
			if (pass == 1 && idmap_find(&by_process, KEY(masked->folder, stem, 0)) != NOT_FOUND)
				masked->stem = stem;
		}
	}
	idmap_free(&by_process);
}

/* A run that records no command line goes with its fellows, if they all record the same. */
static void share_commands(struct set_builder *builder)
{
	struct idmap ids = {0};
	VEC(const char *) commands = {0};
	vec_each(masked, &builder->runs) {
		if (!masked->command)
			continue;
		size_t id = idmap_add(&ids, KEY(masked->folder, masked->stem, masked->run->tool));
		if (id == commands.count)
			vec_add(&commands, masked->command);
		else if (commands.items[id] != masked->command)
			commands.items[id] = NULL;
	}
	vec_each(masked, &builder->runs) {
		size_t id = idmap_find(&ids, KEY(masked->folder, masked->stem, masked->run->tool));
		if (!masked->command && id < commands.count)
			masked->command = commands.items[id];
	}
	vec_free(&commands);
	idmap_free(&ids);
}

static void mask_runs(struct set_builder *builder)
{
	size_t shared = shared_folder_length(&builder->model->runs);
	vec_each(run, &builder->model->runs) {
		struct masked masked = {.run = *run, .numbering = (*run)->rank ? NUMBERED_RANK : 0};
		unsigned ignored = 0;
		masked.folder = mask(builder, span_of(folder_below(*run, shared)), &masked.numbering);
		masked.stem = mask(builder, span_of((*run)->stem), &masked.numbering);
		masked.command = (*run)->command ? mask(builder, span_of((*run)->command), &ignored) : NULL;
		vec_add(&builder->runs, masked);
	}
	mask_process_ids(builder);
	share_commands(builder);
}

static void gather(struct set_builder *builder, enum set_rule rule)
{
	struct sets *sets = &builder->model->sets;
	struct idmap ids = {0};
	vec_each(masked, &builder->runs) {
		struct run *run = masked->run;
		size_t command =
			masked->command ? strpool_add(&builder->strings, span_of(masked->command)) + 1 : 0;
		struct key key = rule == SETS_MERGED ? KEY(0, 0, run->tool)
		                 : rule == SETS_SPLIT
		                     ? KEY(run, 0, 0)
		                     : KEY(masked->folder, masked->stem, command * TOOL_COUNT + run->tool);
		size_t id = idmap_add(&ids, key);
		if (id == sets->count) {
			struct set *set = xcalloc(1, sizeof *set);
			set->tool = run->tool;
			set->ranked = true;
			vec_add(sets, set);
			vec_add(&builder->founders, masked);
		}
		sets->items[id]->ranked &= (masked->numbering & NUMBERED_RANK) != 0;
		vec_add(&sets->items[id]->all_runs, run);
	}
	idmap_free(&ids);
}

static void link_traced_sets(struct set_builder *builder, enum set_rule rule)
{
	const struct sets *sets = &builder->model->sets;
	for (size_t i = 0; rule == SETS_AUTOMATIC && i < sets->count; i++) {
		for (size_t j = 0; sets->items[i]->tool == TOOL_NCU && j < sets->count; j++) {
			const struct masked *replay = builder->founders.items[i],
								*other = builder->founders.items[j];
			if (other->run->tool == TOOL_NSYS && other->run->parts[PART_KERNELS] &&
			    other->folder == replay->folder && other->stem == replay->stem)
				sets->items[i]->traced_set = sets->items[j];
		}
	}
}

static bool exclude_matching(const struct sets *sets, const char *pattern, struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return false;
	struct matcher *matcher = matcher_new();

	vec_each(set, sets) {
		vec_each(run, &(*set)->all_runs) {
			char *full = xasprintf("%s/%s", (*set)->name, (*run)->name);
			if (matcher_run(matcher, regex, span_of((*run)->name)) == MATCH_YES ||
			    matcher_run(matcher, regex, span_of(full)) == MATCH_YES)
				(*run)->excluded = true;
			free(full);
		}
	}
	matcher_free(matcher);
	regex_free(regex);

	return true;
}

bool model_find_sets(struct model *model, enum set_rule rule, const struct strings *excluded,
                     struct error *err)
{
	struct set_builder builder = {.model = model};
	sets_free(&model->sets);
	mask_runs(&builder);
	gather(&builder, rule);
	link_traced_sets(&builder, rule);
	name_sets(&builder, rule);
	vec_free(&builder.runs);
	vec_free(&builder.founders);
	strpool_free(&builder.strings);
	vec_each(run, &model->runs)
		(*run)->excluded = false;
	bool valid = true;
	vec_each(pattern, excluded)
		valid = valid && exclude_matching(&model->sets, *pattern, err);
	vec_each(set, &model->sets)
		vec_each(run, &(*set)->all_runs)
			if (!(*run)->excluded)
				vec_add(&(*set)->runs, *run);
	return valid;
}

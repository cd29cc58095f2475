/* Which runs are repeats or ranks of one experiment: what their files record, then their names. */
#include "base/text/regex.h"
#include "model/runs/likeness.h"
#include "model/runs/name_fields.h"
#include "model/runs/name_keys.h"
#include "model/runs/set_builder.h"
#include "model/runs/stems.h"

/* So that thousands of runs that all differ are not each compared with all the others. */
enum { FOUNDERS_COMPARED = 32 };

enum { NAMES_SPELLED_OUT = 3 };

struct applicants {
	VEC_FIELDS(struct applicant *);
};

/* Applicants sorted into lists by some key. */
struct groups {
	struct idmap ids;
	VEC(struct applicants) lists;
};

static void groups_add(struct groups *groups, struct key key, struct applicant *applicant)
{
	size_t id = idmap_add(&groups->ids, key);
	if (id == groups->lists.count)
		vec_add(&groups->lists, (struct applicants){0});
	vec_add(&groups->lists.items[id], applicant);
}

static void groups_free(struct groups *groups)
{
	vec_each(list, &groups->lists)
		vec_free(list);
	vec_free(&groups->lists);
	idmap_free(&groups->ids);
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

static const char *intern_text(struct set_builder *builder, struct text *text)
{
	const char *string = strpool_intern(&builder->strings, text_span(text));
	text_free(text);
	return string;
}

/* Each rank may be told its own number, GPU, port or file. */
static void mask_digits(struct text *out, struct span text)
{
	while (text.len) {
		text_add_span(out, span_take_while(&text, is_not_digit));
		if (span_take_while(&text, is_digit).len)
			text_add_char(out, NUMBER_MASK);
	}
}

static const char *masked_command(struct set_builder *builder, const struct run *run,
                                  void (*mask)(struct text *out, struct span text))
{
	if (!run->command)
		return NULL;

	struct text masked = {0};
	struct span command = span_of(run->command);
	span_skip(&command, "./");
	mask(&masked, command);
	return intern_text(builder, &masked);
}

static void read_names(struct set_builder *builder)
{
	const struct runs *runs = &builder->model->runs;
	size_t shared = runs_shared_folder(runs);
	struct name_key *keys = xcalloc(runs->count, sizeof *keys);
	struct idmap places = {0};

	for (size_t i = 0; i < runs->count; i++) {
		const struct run *run = runs->items[i];
		keys[i] = (struct name_key){
			.folder = folder_below(run->folder, shared),
			.stem = run->stem,
			.tool = run->tool,
			.has_rank = run->has_world_rank,
			.rank = run->world_rank,
			.place = idmap_add(&places, KEY(run->rank, run->ordinal, 0)),
		};
	}
	name_keys_make(keys, runs->count, &builder->strings);

	for (size_t i = 0; i < runs->count; i++) {
		struct run *run = runs->items[i];
		struct span device = run_device(run);
		struct applicant applicant = {
			.run = run,
			.folder = keys[i].masked_folder,
			.stem = keys[i].masked_stem,
			.family = keys[i].masked_stem,
			.command = masked_command(builder, run, mask_counters),
			.device = device.len ? strpool_intern(&builder->strings, device) : NULL,
			.ranked = keys[i].ranked || run->rank,
		};
		vec_add(&builder->runs, applicant);
	}

	idmap_free(&places);
	free(keys);
}

/* Runs of jobs of different sizes are never together, nor are those of different profilers. */
static uint64_t kind_of_job(const struct run *run)
{
	return (uint64_t)run->world_size * TOOL_COUNT + run->tool;
}

static void group_by_name(struct set_builder *builder, struct groups *groups)
{
	vec_each(applicant, &builder->runs)
		groups_add(groups, KEY(applicant->folder, applicant->family, kind_of_job(applicant->run)),
		           applicant);
}

static size_t count_recorded_ranks(const struct applicants *list)
{
	struct idmap ranks = {0};
	vec_each(applicant, list)
		if ((*applicant)->run->has_world_rank)
			idmap_add(&ranks, KEY((*applicant)->run->world_rank, 0, 0));

	size_t count = ranks.keys.count;
	idmap_free(&ranks);
	return count;
}

/* Files that say which rank they are need no names, unless two in a folder claim the same. */
static void join_recorded_ranks(struct set_builder *builder)
{
	struct groups jobs = {0};
	vec_each(applicant, &builder->runs) {
		const struct run *run = applicant->run;
		if (run->has_world_rank)
			groups_add(
				&jobs,
				KEY(applicant->folder, masked_command(builder, run, mask_digits), kind_of_job(run)),
				applicant);
	}

	vec_each(job, &jobs.lists)
		if (count_recorded_ranks(job) == job->count)
			vec_each(applicant, job)
				(*applicant)->family = job->items[0]->family;

	groups_free(&jobs);
}

/* Ranks whose commands all differ, and only in numbers, were each told their own. */
static void excuse_rank_arguments(struct set_builder *builder, const struct applicants *list)
{
	struct idmap commands = {0};
	bool ranked = true;
	vec_each(applicant, list) {
		ranked &= (*applicant)->ranked;
		idmap_add(&commands, KEY((*applicant)->command, 0, 0));
	}

	if (ranked && commands.keys.count == list->count)
		vec_each(applicant, list)
			(*applicant)->command = masked_command(builder, (*applicant)->run, mask_digits);
	idmap_free(&commands);
}

static const char **command_slot(struct applicant *applicant)
{
	return &applicant->command;
}

static const char **device_slot(struct applicant *applicant)
{
	return &applicant->device;
}

/* A run that does not record something goes with its fellows, if they all record the same. */
static void share_unanimous(const struct applicants *list,
                            const char **(*slot)(struct applicant *applicant))
{
	const char *agreed = NULL;
	vec_each(applicant, list) {
		const char *value = *slot(*applicant);
		if (agreed && value && value != agreed)
			return;
		if (value)
			agreed = value;
	}

	vec_each(applicant, list)
		*slot(*applicant) = agreed;
}

static void complete_records(struct set_builder *builder)
{
	struct groups groups = {0};
	group_by_name(builder, &groups);

	vec_each(list, &groups.lists) {
		/* Files that all record rank 0 are repeats. */
		bool ranked = count_recorded_ranks(list) > 1;
		vec_each(applicant, list)
			(*applicant)->ranked |= ranked;

		if (list->count > 1)
			excuse_rank_arguments(builder, list);
		share_unanimous(list, command_slot);

		/* One job can span several models of GPU. */
		vec_each(applicant, list)
			if (ranked)
				(*applicant)->device = list->items[0]->device;
		share_unanimous(list, device_slot);
	}

	groups_free(&groups);
}

/* Lists the runs that record the same, and whose names differ in no more than bare numbers. */
static void group_by_loose_name(struct set_builder *builder, struct groups *groups)
{
	struct idmap records = {0};

	vec_each(applicant, &builder->runs) {
		struct text loose = {0};
		add_without_bare_numbers(&loose, span_of(applicant->family));
		size_t record = idmap_add(
			&records, KEY(applicant->command, applicant->device, kind_of_job(applicant->run)));
		groups_add(groups, KEY(applicant->folder, intern_text(builder, &loose), record), applicant);
	}

	idmap_free(&records);
}

static bool differs_in_counters(const struct applicants *list)
{
	struct idmap seen = {0};
	VEC(const char *) stems = {0};
	vec_each(applicant, list)
		if (idmap_add(&seen, KEY((*applicant)->family, 0, 0)) == stems.count)
			vec_add(&stems, (*applicant)->family);

	bool counters = stems.count > 1 && !stems_are_sweep(stems.items, stems.count);
	vec_free(&stems);
	idmap_free(&seen);
	return counters;
}

static bool records_whole_commands(const struct applicants *list)
{
	vec_each(applicant, list)
		if (!(*applicant)->run->command ||
		    span_ends(span_of((*applicant)->run->command), " " UNKNOWN_ARGUMENTS))
			return false;
	return true;
}

/*
 * An equal command line makes "x" and "x-2" repeats. It does not join "naive" and "tiled", or two
 * folders: a program that was built anew is started with the same words.
 */
static void join_equal_commands(struct set_builder *builder)
{
	struct groups groups = {0};
	group_by_loose_name(builder, &groups);

	vec_each(list, &groups.lists)
		if (records_whole_commands(list) && differs_in_counters(list))
			vec_each(applicant, list)
				(*applicant)->family = list->items[0]->family;

	groups_free(&groups);
}

static size_t find_alike(const struct applicants *founders, const struct part *kernels)
{
	size_t first = founders->count - MIN(founders->count, FOUNDERS_COMPARED);
	for (size_t i = first; i < founders->count; i++)
		if (!kernels_mostly_differ(run_kernels(founders->items[i]->run), kernels))
			return founders->items[i]->group;
	return NOT_FOUND;
}

/* The stages of a pipeline run different kernels, so ranks are not parted by theirs. */
static void part_by_kernels(const struct applicants *list, size_t *group_count)
{
	size_t first_group = (*group_count)++;
	struct applicants founders = {0};
	struct idmap fingerprints = {0};
	struct indexes known_groups = {0};

	vec_each(each, list) {
		struct applicant *applicant = *each;
		const struct part *kernels = run_kernels(applicant->run);
		applicant->group = first_group;
		if (!kernels || applicant->ranked || list->count == 1)
			continue;

		size_t id = idmap_add(&fingerprints, KEY(kernels_fingerprint(kernels), 0, 0));
		if (id == known_groups.count) {
			size_t group = find_alike(&founders, kernels);
			if (group == NOT_FOUND) {
				group = founders.count ? (*group_count)++ : first_group;
				vec_add(&founders, applicant);
			}
			vec_add(&known_groups, group);
		}
		applicant->group = known_groups.items[id];
	}

	vec_free(&known_groups);
	idmap_free(&fingerprints);
	vec_free(&founders);
}

static void part_by_records(struct set_builder *builder)
{
	struct idmap names = {0};
	struct groups groups = {0};
	vec_each(applicant, &builder->runs) {
		size_t name = idmap_add(
			&names, KEY(applicant->folder, applicant->family, kind_of_job(applicant->run)));
		groups_add(&groups, KEY(name, applicant->command, applicant->device), applicant);
	}

	size_t group_count = 0;
	vec_each(list, &groups.lists)
		part_by_kernels(list, &group_count);

	groups_free(&groups);
	idmap_free(&names);
}

void group_runs(struct set_builder *builder)
{
	read_names(builder);
	join_recorded_ranks(builder);
	complete_records(builder);
	join_equal_commands(builder);
	part_by_records(builder);
}

/* A pattern for --join that matches these sets, as a word for the shell. */
static char *join_pattern(const struct strings *names)
{
	struct text pattern = {0}, word = {0};

	if (names->count <= NAMES_SPELLED_OUT) {
		struct set_edits edits = {0};
		set_edits_join(&edits, names);
		text_add(&pattern, edits.items[0].pattern);
		set_edits_free(&edits);
	} else {
		text_add_char(&pattern, '^');
		for (struct span rest = span_of(*vec_last(names)); rest.len;) {
			regex_quote(&pattern, span_take_while(&rest, is_not_digit));
			text_add(&pattern, span_take_while(&rest, is_digit).len ? "\\d+" : "");
		}
		text_add_char(&pattern, '$');
	}

	text_add_shell_word(&word, text_str(&pattern));
	text_free(&pattern);
	return text_take(&word);
}

static bool may_be_alike(const struct part *a, const struct part *b)
{
	return !a || !b || kernels_fingerprint(a) == kernels_fingerprint(b) ||
	       !kernels_mostly_differ(a, b);
}

static void note_family(struct model *model, const struct applicants *list)
{
	const struct run *first = list->items[0]->run;
	struct idmap seen = {0};
	struct strings names = {0};

	vec_each(applicant, list) {
		size_t known = seen.keys.count;
		if (idmap_add(&seen, KEY((*applicant)->group, 0, 0)) == known &&
		    may_be_alike(run_kernels(first), run_kernels((*applicant)->run)))
			strings_add(&names, model->sets.items[(*applicant)->group]->name);
	}

	if (names.count > 1) {
		char *pattern = join_pattern(&names);
		notes_add(
			&model->set_notes, first->reports.items[0]->path, 0, NOTE_INFO,
			xasprintf("%zu sets, from %s to %s, differ only in a number; if they are ranks or "
		              "repeats, --join %s makes them one",
		              names.count, names.items[0], *vec_last(&names), pattern));
		free(pattern);
	}

	strings_free(&names);
	idmap_free(&seen);
}

void note_bare_numbers(struct set_builder *builder)
{
	struct groups groups = {0};
	group_by_loose_name(builder, &groups);

	vec_each(list, &groups.lists)
		if (differs_in_counters(list))
			note_family(builder->model, list);

	groups_free(&groups);
}

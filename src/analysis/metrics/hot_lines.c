#include "analysis/metrics/hot_lines.h"

static int compare_heat(const void *a, const void *b)
{
	const struct hot_line *x = a, *y = b;
	for (size_t counter = COUNTER_SAMPLES; counter <= COUNTER_EXECUTIONS; counter++)
		if (x->counts.of[counter] != y->counts.of[counter])
			return COMPARE(y->counts.of[counter], x->counts.of[counter]);

	if (!x->line.path || !y->line.path)
		return COMPARE(!x->line.path, !y->line.path);
	if (x->line.path != y->line.path)
		return strcmp(x->line.path, y->line.path);
	return COMPARE(x->line.number, y->line.number);
}

static void add_instruction(struct hot_line *line, const struct instruction *instruction)
{
	counts_add(&line->counts, &instruction->counts);
	line->instructions++;
}

static void add_advice(struct hot_line *line, const char *text)
{
	vec_each(known, &line->advice)
		if (*known == text)
			return;
	vec_add(&line->advice, text);
}

struct hot_lines hot_lines_of(const struct listing *listing)
{
	struct hot_lines lines = {0};
	size_t no_line = listing->lines.count;
	vec_each(line, &listing->lines)
		vec_add(&lines, (struct hot_line){.line = *line});
	vec_add(&lines, (struct hot_line){0});

	size_t *owners = xcalloc(listing->instructions.count, sizeof *owners);
	for (size_t id = 0; id < listing->instructions.count; id++)
		owners[id] = no_line;
	vec_each(placement, &listing->placements) {
		owners[placement->instruction] = placement->line;
		add_instruction(&lines.items[placement->line],
		                &listing->instructions.items[placement->instruction]);
	}
	for (size_t id = 0; id < listing->instructions.count; id++)
		if (owners[id] == no_line)
			add_instruction(&lines.items[no_line], &listing->instructions.items[id]);

	/* Advice on a line repeats that on its instructions, which then need not speak. */
	vec_each(marker, &listing->markers)
		if (marker->line != NOT_FOUND)
			add_advice(&lines.items[marker->line], marker->text);
	vec_each(marker, &listing->markers)
		if (marker->instruction != NOT_FOUND &&
		    !lines.items[owners[marker->instruction]].advice.count)
			add_advice(&lines.items[owners[marker->instruction]], marker->text);
	free(owners);

	size_t kept = 0;
	vec_each(line, &lines) {
		if (line->instructions)
			lines.items[kept++] = *line;
		else
			vec_free(&line->advice);
	}
	lines.count = kept;
	vec_sort(&lines, compare_heat);
	return lines;
}

void hot_lines_free(struct hot_lines *lines)
{
	vec_each(line, lines) {
		counts_free(&line->counts);
		vec_free(&line->advice);
	}
	vec_free(lines);
}

double listing_total(const struct listing *listing, enum counter counter)
{
	double total = 0;
	vec_each(instruction, &listing->instructions)
		total += instruction->counts.of[counter];
	return total;
}

const struct stall_count *top_stall(const struct counts *counts)
{
	const struct stall_count *top = NULL;
	vec_each(stall, &counts->stalls)
		if (!top || stall->samples > top->samples ||
		    (stall->samples == top->samples && strcmp(stall->reason, top->reason) < 0))
			top = stall;
	return top;
}

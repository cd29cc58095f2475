#include "tui/table/folds.h"

/* A row starts open if it holds so much of the whole that its own line says nothing. */
#define DOMINANT_SHARE 0.9

static void find_parents(struct folds *folds, size_t depth_column)
{
	struct indexes ancestors = {0};
	for (size_t row = 0; row < folds->table->row_count; row++) {
		long double depth = table_number(folds->table, depth_column, row);
		while (ancestors.count && ancestors.count > depth)
			ancestors.count--;

		folds->branches[row].parent = ancestors.count ? *vec_last(&ancestors) : NOT_FOUND;
		folds->branches[row].depth = (int)ancestors.count;
		vec_add(&ancestors, row);
	}
	vec_free(&ancestors);
}

/* Rows as numbers from 1, so that 0 is none, or for a parent, the top. */
struct links {
	uint32_t first_child, last_child, next;
	bool is_listed;
};

static size_t parent_link(const struct folds *folds, size_t link)
{
	size_t parent = folds->branches[link - 1].parent;
	return parent == NOT_FOUND ? 0 : parent + 1;
}

static void append_child(struct links *links, size_t parent, size_t child)
{
	if (links[parent].last_child)
		links[links[parent].last_child].next = (uint32_t)child;
	else
		links[parent].first_child = (uint32_t)child;
	links[parent].last_child = (uint32_t)child;
	links[child].is_listed = true;
}

/* An ancestor that was not selected itself is there to show what is below it, so it starts open. */
static struct links *link_rows(struct folds *folds)
{
	struct links *links = xcalloc(folds->table->row_count + 1, sizeof *links);
	vec_each(row, &folds->flat)
		append_child(links, parent_link(folds, *row + 1), *row + 1);

	vec_each(row, &folds->flat) {
		for (size_t link = parent_link(folds, *row + 1); link && !links[link].is_listed;
		     link = parent_link(folds, link)) {
			append_child(links, parent_link(folds, link), link);
			folds->branches[link - 1].is_open = true;
		}
	}
	return links;
}

static void list_depth_first(struct folds *folds, const struct links *links)
{
	for (size_t link = links[0].first_child; link;) {
		vec_add(&folds->unfolded, (uint32_t)link - 1);
		folds->branches[link - 1].has_children = links[link].first_child;
		if (links[link].first_child) {
			link = links[link].first_child;
			continue;
		}

		while (link && !links[link].next)
			link = parent_link(folds, link);
		link = links[link].next;
	}
}

static long double weight_of(const struct folds *folds, size_t row)
{
	long double value =
		table_number(folds->table, table_column_flagged(folds->table, COLUMN_MEASURE), row);
	return isnan(value) ? 0 : fabsl(value);
}

static void open_dominant_rows(struct folds *folds)
{
	long double whole = 0;
	vec_each(row, &folds->unfolded)
		if (!folds->branches[*row].depth)
			whole += weight_of(folds, *row);

	for (size_t row = folds_heaviest_child(folds, NOT_FOUND);
	     row != NOT_FOUND && weight_of(folds, row) >= DOMINANT_SHARE * whole;
	     row = folds_heaviest_child(folds, row))
		folds->branches[row].is_open = true;
}

static struct key key_of(const struct folds *folds, size_t row)
{
	return KEY(table_row_key(folds->table, row), 0, 0);
}

void folds_arrange(struct folds *folds, const struct table *table, const struct rows *selected)
{
	size_t depth_column = table ? table_column_in_role(table, ROLE_DEPTH) : NOT_FOUND;
	free(folds->branches);
	folds->branches = NULL;
	folds->table = table;
	folds->is_filled = false;
	folds->flat.count = folds->unfolded.count = 0;
	if (depth_column == NOT_FOUND)
		return;

	folds->branches = xcalloc(table->row_count + 1, sizeof *folds->branches);
	vec_each(row, selected)
		vec_add(&folds->flat, *row);
	find_parents(folds, depth_column);
	struct links *links = link_rows(folds);
	list_depth_first(folds, links);
	free(links);

	open_dominant_rows(folds);
	for (size_t row = 0; selected->count == table->row_count && row < table->row_count; row++) {
		size_t choice = idmap_find(&folds->choices, key_of(folds, row));
		if (choice != NOT_FOUND)
			folds->branches[row].is_open = folds->chosen_open.items[choice];
	}
}

void folds_list(const struct folds *folds, struct rows *rows)
{
	int deepest = 0;
	rows->count = 0;
	vec_each(row, &folds->unfolded) {
		const struct branch *branch = &folds->branches[*row];
		if (branch->depth > deepest)
			continue;

		vec_add(rows, *row);
		deepest = branch->depth + branch->is_open;
	}
}

void folds_fill(struct folds *folds, size_t lines)
{
	size_t *children = xcalloc(folds->table->row_count, sizeof *children);
	vec_each(row, &folds->unfolded)
		if (folds->branches[*row].parent != NOT_FOUND)
			children[folds->branches[*row].parent]++;

	struct rows listed = {0};
	for (;;) {
		size_t heaviest = NOT_FOUND;
		folds_list(folds, &listed);
		vec_each(row, &listed) {
			bool may_open = children[*row] && !folds->branches[*row].is_open &&
			                listed.count + children[*row] <= lines &&
			                idmap_find(&folds->choices, key_of(folds, *row)) == NOT_FOUND;
			if (may_open &&
			    (heaviest == NOT_FOUND || weight_of(folds, *row) > weight_of(folds, heaviest)))
				heaviest = *row;
		}
		if (heaviest == NOT_FOUND)
			break;
		folds->branches[heaviest].is_open = true;
	}

	folds->is_filled = true;
	vec_free(&listed);
	free(children);
}

void folds_set_open(struct folds *folds, size_t row, bool is_open)
{
	size_t choice = idmap_add(&folds->choices, key_of(folds, row));
	if (choice == folds->chosen_open.count)
		vec_add(&folds->chosen_open, is_open);
	folds->chosen_open.items[choice] = is_open;
	folds->branches[row].is_open = is_open;
}

void folds_reveal(struct folds *folds, size_t row)
{
	while ((row = folds->branches[row].parent) != NOT_FOUND)
		folds_set_open(folds, row, true);
}

size_t folds_heaviest_child(const struct folds *folds, size_t row)
{
	size_t heaviest = NOT_FOUND;
	vec_each(child, &folds->unfolded)
		if (folds->branches[*child].parent == row &&
		    (heaviest == NOT_FOUND || weight_of(folds, *child) > weight_of(folds, heaviest)))
			heaviest = *child;
	return heaviest;
}

void folds_free(struct folds *folds)
{
	free(folds->branches);
	vec_free(&folds->flat);
	vec_free(&folds->unfolded);
	idmap_free(&folds->choices);
	vec_free(&folds->chosen_open);
}

/* show --follow: each row of a log's view, printed once it is complete. */
#include <poll.h>
#include <unistd.h>

#include "base/os/signals.h"
#include "cli/show.h"

enum { POLL_MS = 250 };

struct follower {
	struct invocation *invocation;
	struct workspace *workspace;
	struct idmap printed; /* hashes of rows and warnings, each with which repeat it is */
	bool has_heading;
};

/*
 * A row is known by its content, so that one in a log that was written anew is printed again.
 * Extra columns come and go as the log grows.
 */
static uint64_t hash_row(const struct table *table, size_t row)
{
	uint64_t hash = 0;
	for (size_t column = 0; column < table->columns.count; column++)
		if (!(table_spec(table, column)->flags & COLUMN_EXTRA))
			hash = table_hash_cell(hash, table, column, row);
	return hash;
}

static bool is_new(struct follower *follower, uint64_t hash, size_t line)
{
	size_t known = follower->printed.keys.count;
	return idmap_add(&follower->printed, KEY(hash, line, 0)) == known;
}

static void keep_new_rows(struct follower *follower, struct selection *selection)
{
	const struct table *table = selection->table;
	bool *unfinished = xcalloc(table->row_count, sizeof *unfinished);
	size_t kept = 0;
	vec_each(row, &table->unfinished_rows)
		unfinished[*row] = follower->workspace->settings.follow;
	vec_each(row, &selection->rows)
		if (!unfinished[*row] && is_new(follower, hash_row(table, *row), 0))
			selection->rows.items[kept++] = *row;
	selection->rows.count = kept;
	free(unfinished);
}

static void print_new_warnings(struct follower *follower, bool quietly)
{
	struct notes notes = {0};
	model_notes(&follower->workspace->model, &notes);
	vec_each(note, &notes)
		if (note->level == NOTE_WARNING &&
		    is_new(follower, span_hash(span_of(note->file)) ^ span_hash(span_of(note->message)),
		           note->line + 1) &&
		    !quietly)
			batch_print_note(note);
	vec_free(&notes);
}

static bool print_new_rows(struct follower *follower, struct error *err)
{
	struct query *query = &follower->invocation->query;
	struct table *table = workspace_answer_news(follower->workspace, query, err);
	if (!table)
		return !err->message;

	struct selection selection;
	bool printed = selection_make(&selection, table, &query->select, err);
	if (printed) {
		struct print_options options = {.format = follower->invocation->format,
		                                .streamed = true,
		                                .continued = follower->has_heading};
		keep_new_rows(follower, &selection);
		printed = !selection.rows.count || print_to_file(&selection, &options, NULL, err);
		follower->has_heading |= selection.rows.count > 0;
		selection_free(&selection);
	}
	table_free(table);
	return printed;
}

static bool check_usage(struct invocation *invocation, struct error *err)
{
	struct query *query = &invocation->query;
	if (!query->view)
		query->view = view_flagged(invocation->settings.pattern ? VIEW_OF_PATTERN : VIEW_FOLLOWED);
	if (query->view->flags & VIEW_OF_SETS)
		return fail(
			err,
			"--follow prints the views of logs, such as tuning, iterations and matches; the screen can follow any");
	if (query->select.group_by.count || query->select.pivot)
		return fail(
			err, "--follow prints rows as they come, so it cannot go with --group-by or --pivot");
	if (query->select.sort || query->select.top || query->select.rows || invocation->output)
		return fail(
			err,
			"--follow prints rows as they come, so it cannot go with --sort, --top, --rows or -o");
	return true;
}

/* Waits a moment. Returns false if nobody reads the output any more. */
static bool wait_for_more(void)
{
	struct pollfd output = {.fd = STDOUT_FILENO};
	return signals_stop() || poll(&output, 1, POLL_MS) <= 0;
}

int show_following(struct invocation *invocation, struct workspace *workspace, struct error *err)
{
	struct follower follower = {.invocation = invocation, .workspace = workspace};
	invocation->query.as_loaded = true;
	signals_catch_stop();
	print_new_warnings(&follower, true);
	bool working = check_usage(invocation, err) && print_new_rows(&follower, err);
	while (working && workspace->settings.follow && wait_for_more()) {
		unsigned generation = workspace->generation;
		struct error absent = {0};

		/* On the way out, what is still open is printed as a last reading finds it. */
		workspace->settings.follow = !signals_stop();
		/* A log that is being rotated can be missing for a moment. */
		if (workspace_load(workspace, &invocation->query, true, NULL, &absent) &&
		    (generation != workspace->generation || signals_stop())) {
			print_new_warnings(&follower, false);
			working = print_new_rows(&follower, err);
		}
		error_clear(&absent);
	}
	idmap_free(&follower.printed);
	return working ? batch_status(invocation, workspace, err) : STATUS_ERROR;
}

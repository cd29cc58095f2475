/* Events are read once, and only for the sets that a query asks about. */
#include "unit.h"

#include <stdio.h>
#include <unistd.h>

#include "base/os/path.h"
#include "workspace/workspace.h"

struct fixture {
	char *folder;
	struct workspace *workspace;
};

static void write_trace(const char *folder, const char *name, const char *kernel)
{
	char *path = path_join(folder, name);
	FILE *file = fopen(path, "w");
	assert_non_null(file);
	fputs("Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Device,Strm,Name\n", file);
	for (int i = 1; i <= 3; i++)
		fprintf(file, "%d00,50,%d,%d,1,1,32,1,1,GPU (0),7,%s\n", i, i, 1 + i % 2, kernel);
	assert_int_equal(fclose(file), 0);
	free(path);
}

static int open_workspace(void **state)
{
	struct fixture *fixture = xmalloc(sizeof *fixture);
	fixture->folder = path_join(path_temporary_folder(), "profsift-test-XXXXXX");
	assert_non_null(mkdtemp(fixture->folder));
	write_trace(fixture->folder, "first_cuda_gpu_trace.csv", "scale");
	write_trace(fixture->folder, "second_cuda_gpu_trace.csv", "shift");

	struct settings settings = {0};
	struct error err = {0};
	strings_add(&settings.paths, fixture->folder);
	fixture->workspace = workspace_open(&settings, NULL, &err);
	settings_free(&settings);
	*state = fixture;
	return !fixture->workspace;
}

static int close_workspace(void **state)
{
	struct fixture *fixture = *state;
	workspace_close(fixture->workspace);
	path_remove_tree(fixture->folder);
	free(fixture->folder);
	free(fixture);
	return 0;
}

/* The set and the option may be NULL. */
static size_t count_rows(struct workspace *workspace, const struct view *view, const char *set,
                         const struct view_option *option, const char *value)
{
	struct query query = {.view = view};
	struct error err = {0};
	if (set)
		strings_add(&query.sets, set);
	if (option)
		option_set(&query.options, option, value);

	struct table *table = workspace_answer(workspace, &query, NULL, &err);
	size_t rows = table ? table->row_count : 0;
	table_free(table);
	query_free(&query);
	error_clear(&err);
	return rows;
}

static void events_come_only_when_and_where_needed(void **state)
{
	struct workspace *workspace = ((struct fixture *)*state)->workspace;
	const struct runs *runs = &workspace->model.runs;

	assert_int_equal(count_rows(workspace, &kernels_view, NULL, &group_option, "base"), 2);
	assert_null(runs->items[0]->events);

	assert_int_equal(count_rows(workspace, &launches_view, "second", NULL, NULL), 3);
	assert_null(runs->items[0]->events);
	assert_non_null(runs->items[1]->events);
}

/* A file that was read again would now be missed, and the model would change. */
static void no_later_query_reads_a_file(void **state)
{
	const struct fixture *fixture = *state;
	struct workspace *workspace = fixture->workspace;
	assert_int_equal(count_rows(workspace, &runs_view, NULL, NULL, NULL), 2);
	unsigned generation = workspace->generation;
	path_remove_tree(fixture->folder);

	assert_int_equal(count_rows(workspace, &kernels_view, NULL, NULL, NULL), 2);
	assert_int_equal(count_rows(workspace, &kernels_view, NULL, &group_option, "shape"), 4);
	assert_int_equal(count_rows(workspace, &kernels_view, "first", &group_option, "launch"), 3);
	assert_int_equal(count_rows(workspace, &launches_view, NULL, &from_option, "200ns"), 4);
	assert_int_equal(count_rows(workspace, &launches_view, NULL, &to_option, "200ns"), 2);
	assert_int_equal(count_rows(workspace, &kernels_view, NULL, &range_option, "step"), 0);
	assert_int_equal(count_rows(workspace, &launches_view, NULL, NULL, NULL), 6);
	assert_int_equal(workspace->generation, generation);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(events_come_only_when_and_where_needed, open_workspace,
	                                    close_workspace),
		cmocka_unit_test_setup_teardown(no_later_query_reads_a_file, open_workspace,
	                                    close_workspace),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

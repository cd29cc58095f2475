/* Any bytes as a digest. One that is accepted must survive every view and being written again. */
#include <unistd.h>

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "readers/digest/digest.h"
#include "readers/digest/writer.h"
#include "workspace/workspace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void build_views(const char *path, struct error *err)
{
	struct settings settings = {.jobs = 1};
	strings_add(&settings.paths, path);
	struct workspace *workspace = workspace_open(&settings, NULL, err);
	if (!workspace)
		abort();
	for (const struct view *const *view = all_views; *view; view++) {
		struct query query = {.view = *view};
		struct table *table = workspace_answer(workspace, &query, NULL, err);
		struct sheet sheet = {0};
		if (table && table->row_count)
			workspace_explain(workspace, &query, table, 0, NULL, &sheet);
		sheet_free(&sheet);
		table_free(table);
	}
	workspace_close(workspace);
	settings_free(&settings);
}

static void write_again(const char *path, struct names *names, const struct reports *reports,
                        int64_t fingerprint, struct error *err)
{
	struct reports copy = {0};
	int64_t copied_fingerprint;
	if (!digest_write(path, reports, fingerprint, err) ||
	    !digest_load(path, names, &copy, &copied_fingerprint, err) ||
	    copy.count != reports->count || copied_fingerprint != fingerprint)
		abort();
	reports_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *path = path_join(path_temporary_folder(), "profsift-fuzz-XXXXXX");
	struct error err = {0};
	int fd = mkstemp(path);
	if (fd < 0 || close(fd) != 0 || !outfile_write(path, span_at((const char *)data, size), &err))
		abort();
	struct names *names = names_new();
	struct reports reports = {0};
	int64_t fingerprint;
	if (digest_load(path, names, &reports, &fingerprint, &err)) {
		build_views(path, &err);
		write_again(path, names, &reports, fingerprint, &err);
	} else if (reports.count || !err.message) {
		abort();
	}
	reports_free(&reports);
	names_free(names);
	error_clear(&err);
	unlink(path);
	free(path);
	return 0;
}

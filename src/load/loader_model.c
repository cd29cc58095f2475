/* Which of the reports that were read go into the model, so that no source counts twice. */
#include "base/os/path.h"
#include "load/loader.h"

/* A source is known by its place or, if the whole campaign was moved, by name, size and time. */
static bool is_new_source(struct strpool *seen, const struct report *report,
                          const struct stamp *stamp)
{
	char *place = path_join(report->folder, path_base(report->path));
	char *traits =
		xasprintf("%s/%s\n%llu\n%lld", path_base(report->folder), path_base(report->path),
	              (unsigned long long)stamp->size, (long long)stamp->modified_ns / 1000000000);
	bool is_new = !report->digest || (strpool_find(seen, span_of(place)) == NOT_FOUND &&
	                                  strpool_find(seen, span_of(traits)) == NOT_FOUND);
	strpool_add(seen, span_of(place));
	if (!report->digest)
		strpool_add(seen, span_of(traits));
	free(place);
	free(traits);
	return is_new;
}

static void add_digested(const struct loader *loader, struct model *model)
{
	struct strpool seen = {0};
	vec_each(entry, &loader->entries)
		if (entry->reports.count &&
		    (!entry->is_nsys_report || report_has_data(entry->reports.items[0])))
			is_new_source(&seen, entry->reports.items[0], &entry->file.stamp);
	vec_each(entry, &loader->entries) {
		for (size_t i = 1; i < entry->reports.count; i++) {
			const struct report *report = entry->reports.items[i];
			if (is_new_source(&seen, report,
			                  &(struct stamp){.size = report->source_size,
			                                  .modified_ns = report->source_modified_ns}))
				vec_add(&model->reports, report);
			else
				notes_add(&model->notes, entry->file.path, 0, NOTE_INFO,
				          xasprintf("not counted for %s, which is already open", report->path));
		}
	}
	strpool_free(&seen);
}

static int compare_reports(const void *a, const void *b)
{
	const struct report *x = *(const struct report *const *)a,
						*y = *(const struct report *const *)b;
	return natural_compare(x->path, y->path);
}

void loader_fill_model(const struct loader *loader, struct model *model)
{
	bool has_digests = false;
	vec_each(note, &loader->walk_notes)
		notes_add(&model->notes, note->file, 0, note->level, xstrdup(note->message));
	vec_each(entry, &loader->entries) {
		if (entry->passed_over)
			continue;

		if (!entry->reports.count)
			notes_add(&model->notes, entry->file.path, 0, NOTE_WARNING,
			          xstrdup("not read: loading was cancelled"));
		else
			vec_add(&model->reports, entry->reports.items[0]);
		if (entry->is_nsys_report && !entry->exported)
			notes_add(&model->notes, entry->file.path, 0, NOTE_INFO,
			          xstrdup("not converted: the same run is read from another file"));
		has_digests |= entry->reports.count > 1;
	}
	if (has_digests)
		add_digested(loader, model);
	/* So the order of the arguments, or of a set of digests, never changes a result. */
	vec_sort(&model->reports, compare_reports);
}

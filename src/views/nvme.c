#include "views/nvme.h"

#define GIB 1073741824.0

enum {
	FILE_NAME,
	OP,
	SUBMIT,
	OVERLAP,
	PROCESSES,
	THREADS,
	QUEUE_DEPTH,
	BLOCK,
	RATE,
	STATUS,
	BUFFER,
	COLUMNS
};

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = {.name = "file", .title = "File", .flags = COLUMN_KEY | COLUMN_PATH, .rank = 5},
	[OP] = {.name = "op", .title = "Op", .rank = 1},
	[SUBMIT] = {.name = "submit", .title = "Submit", .rank = 2},
	[OVERLAP] = {.name = "overlap", .title = "Overlap", .rank = 2},
	[PROCESSES] = {.name = "processes", .title = "Procs", .quantity = QUANTITY_COUNT, .rank = 3},
	[THREADS] = {.name = "threads", .title = "Threads", .quantity = QUANTITY_COUNT, .rank = 2},
	[QUEUE_DEPTH] = {.name = "queue_depth",
                     .title = "Depth",
                     .quantity = QUANTITY_COUNT,
                     .rank = 2},
	[BLOCK] = {.name = "block_bytes",
               .title = "Block",
               .quantity = QUANTITY_BYTES,
               .flags = COLUMN_BINARY,
               .rank = 2},
	[RATE] = {.name = "bytes_per_s",
              .title = "Speed",
              .quantity = QUANTITY_BYTE_RATE,
              .flags = COLUMN_BAR | COLUMN_MEASURE,
              .rank = 1},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .rank = 3},
	[BUFFER] = {.name = "buffer", .title = "Buffer", .flags = COLUMN_EXTRA, .rank = 4},
};

static bool has_io(const struct report *report)
{
	return report->io.present;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t failed = 0;
	table->reading_order =
		"op,submit,overlap,buffer,processes,threads,queue_depth,block_bytes,bytes_per_s,status";
	vec_each(report, &scope->model->reports) {
		const struct io_run *run = &(*report)->io;
		if (!run->present)
			continue;
		table_add_row(table);
		table_put_text(table, FILE_NAME, (*report)->path);
		table_put_text(table, OP, run->writes ? "write" : "read");
		table_put_text(table, SUBMIT, run->submit);
		table_put_text(table, OVERLAP, run->overlap);
		table_put_number(table, PROCESSES, run->processes);
		table_put_number(table, THREADS, run->threads);
		table_put_number(table, QUEUE_DEPTH, run->queue_depth);
		table_put_number(table, BLOCK, run->block_bytes);
		table_put_number(table, RATE, run->gib_per_s * GIB);
		table_put_text(table, STATUS, isnan(run->gib_per_s) ? "failed" : "ok");
		table_put_text(table, BUFFER, run->buffer);
		failed += isnan(run->gib_per_s) != 0;
	}
	text_addf(&table->summary, "%zu run%s · %zu failed", table->row_count, plural(table->row_count),
	          failed);
	return table;
}

static bool same_setting(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

/* A naming that lacks the process count or the buffer pairs with any. */
static bool are_pair(const struct io_run *read, const struct io_run *write)
{
	return read->present && write->present && !read->writes && write->writes &&
	       same_string(read->submit, write->submit) && same_string(read->overlap, write->overlap) &&
	       same_setting(read->threads, write->threads) && read->queue_depth == write->queue_depth &&
	       read->block_bytes == write->block_bytes &&
	       (isnan(read->processes) || same_setting(read->processes, write->processes)) &&
	       same_string(read->buffer ? read->buffer : "cpu", write->buffer ? write->buffer : "cpu");
}

static void write_block(struct text *json, const struct io_run *run)
{
	text_addf(json, "{\n  \"aio\": {\n    \"block_size\": %.0f,\n    \"queue_depth\": %.0f,\n",
	          run->block_bytes, run->queue_depth);
	if (!isnan(run->threads))
		text_addf(json, "    \"intra_op_parallelism\": %.0f,\n", run->threads);
	if (same_string(run->buffer, "gds"))
		text_add(json, "    \"use_gds\": true,\n");
	text_addf(json, "    \"single_submit\": %s,\n    \"overlap_events\": %s\n  }\n}\n",
	          same_string(run->submit, "single") ? "true" : "false",
	          same_string(run->overlap, "overlap") ? "true" : "false");
}

bool nvme_recommend(const struct model *model, struct text *json, struct strings *remarks,
                    struct error *err)
{
	const struct io_run *best_read = NULL, *best_write = NULL;
	size_t unused = 0;
	vec_each(one, &model->reports) {
		const struct io_run *run = &(*one)->io;
		bool paired = false;
		for (size_t i = 0; run->present && i < model->reports.count; i++) {
			const struct io_run *other = &model->reports.items[i]->io;
			double sum = run->gib_per_s + other->gib_per_s;
			if (isnan(sum) || !(are_pair(run, other) || are_pair(other, run)))
				continue;
			paired = true;
			if (!run->writes &&
			    (!best_read || sum > best_read->gib_per_s + best_write->gib_per_s)) {
				best_read = run;
				best_write = other;
			}
		}
		unused += run->present && !paired;
	}
	if (!best_read)
		return fail(err, "no read log and write log with the same settings both have a speed");
	write_block(json, best_read);
	strings_addf(remarks, "best pair: read %.2f GiB/s, write %.2f GiB/s", best_read->gib_per_s,
	             best_write->gib_per_s);
	if (unused)
		strings_addf(remarks, "%zu log%s skipped: failed, or without a partner that has a speed",
		             unused, plural(unused));
	return true;
}

const struct view nvme_view = {
	.name = "nvme",
	.title = "NVMe sweep",
	.summary = "the speed of each run of a DeepSpeed NVMe sweep",
	.screen_sort = "bytes_per_s",
	.report_has = has_io,
	.build = build,
};

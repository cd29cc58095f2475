/* The runs of a DeepSpeed NVMe sweep. */
#include "views/logs/nvme_recommend.h"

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
	[FILE_NAME] = {.name = "file",
                   .title = "File",
                   .flags = COLUMN_KEY | COLUMN_PATH,
                   .priority = 5,
                   .role = ROLE_FILE},
	[OP] = {.name = "op", .role = ROLE_IDENTITY, .title = "Op", .priority = 1},
	[SUBMIT] = {.name = "submit", .role = ROLE_IDENTITY, .title = "Submit", .priority = 2},
	[OVERLAP] = {.name = "overlap", .role = ROLE_IDENTITY, .title = "Overlap", .priority = 2},
	[PROCESSES] = {.name = "processes",
                   .role = ROLE_IDENTITY,
                   .title = "Procs",
                   .quantity = QUANTITY_COUNT,
                   .priority = 3,
                   .combine = COMBINE_SAME},
	[THREADS] = {.name = "threads",
                 .role = ROLE_IDENTITY,
                 .title = "Threads",
                 .quantity = QUANTITY_COUNT,
                 .priority = 2,
                 .combine = COMBINE_SAME},
	[QUEUE_DEPTH] = {.name = "queue_depth",
                     .role = ROLE_IDENTITY,
                     .title = "Depth",
                     .quantity = QUANTITY_COUNT,
                     .priority = 2,
                     .combine = COMBINE_SAME},
	[BLOCK] = {.name = "block_bytes",
               .role = ROLE_IDENTITY,
               .title = "Block",
               .quantity = QUANTITY_BYTES,
               .flags = COLUMN_BINARY,
               .priority = 2,
               .combine = COMBINE_SAME},
	[RATE] = {.name = "bytes_per_s",
              .title = "Speed",
              .quantity = QUANTITY_BYTE_RATE,
              .flags = COLUMN_BAR | COLUMN_MEASURE,
              .priority = 1,
              .combine = COMBINE_MAX},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 3},
	[BUFFER] = {.name = "buffer",
                .role = ROLE_IDENTITY,
                .title = "Buffer",
                .flags = COLUMN_EXTRA,
                .priority = 4},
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
	table->chart =
		(struct chart_layout){.categories = "submit,overlap,threads,queue_depth,block_bytes",
	                          .series = "op",
	                          .summarised = true};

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

static const struct view_option recommend_option = {
	.name = "recommend",
	.help = "print DeepSpeed's aio block for the best pair",
	.write = nvme_recommend,
};

const struct view nvme_view = {
	.name = "nvme",
	.title = "NVMe sweep",
	.summary = "the speed of each run of a DeepSpeed NVMe sweep",
	.options = OPTION_LIST(&recommend_option),
	.screen_sort = "bytes_per_s",
	.report_has = has_io,
	.build = build,
};

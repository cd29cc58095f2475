#include "views/logs/nvme_recommend.h"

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

bool nvme_recommend(const struct scope *scope, struct text *json, struct strings *remarks,
                    struct error *err)
{
	const struct model *model = scope->model;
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

#include "readers/digest/writer.h"

#include <zstd.h>

#include "base/os/outfile.h"
#include "input/grid/cells.h"
#include "readers/digest/records.h"

enum { PENDING_LIMIT = 256 * 1024, PACKED_ROOM = 16 * 1024, COMPRESSION_LEVEL = 6 };

struct writer {
	FILE *stream;
	ZSTD_CCtx *zstd;
	struct text pending, cell;
	size_t records;
};

/* With sound parameters, compression can fail only for want of memory. */
static void pack(struct writer *writer, ZSTD_EndDirective directive)
{
	char packed[PACKED_ROOM];
	ZSTD_inBuffer in = {.src = writer->pending.data, .size = writer->pending.len};
	size_t unflushed;
	do {
		ZSTD_outBuffer out = {.dst = packed, .size = sizeof packed};
		unflushed = ZSTD_compressStream2(writer->zstd, &out, &in, directive);
		if (ZSTD_isError(unflushed))
			out_of_memory();
		fwrite(out.dst, 1, out.pos, writer->stream);
	} while (directive == ZSTD_e_end ? unflushed > 0 : in.pos < in.size);
	text_truncate(&writer->pending, 0);
}

static void put(struct writer *writer, enum record_kind kind, const void *record)
{
	text_add(&writer->pending, digest_records[kind].name);
	for (const struct digest_cell *cell = digest_records[kind].cells; cell->member; cell++) {
		text_truncate(&writer->cell, 0);
		digest_cell_encode(&writer->cell, cell, record);
		text_add_char(&writer->pending, ',');
		cell_write(&writer->pending, text_span(&writer->cell), ',');
	}
	text_add_char(&writer->pending, '\n');
	writer->records++;
	if (writer->pending.len > PENDING_LIMIT)
		pack(writer, ZSTD_e_continue);
}

static void put_outline(struct writer *writer, const struct outline *outline)
{
	put(writer, RECORD_OUTLINE, outline);
	vec_each(step, &outline->steps)
		put(writer, RECORD_STEP, step);

	for (enum extent_kind kind = 0; kind < EXTENTS; kind++) {
		const struct extent *extent = &outline->extents[kind];
		put(writer, RECORD_EXTENT, &(struct stored_extent){.kind = kind, .extent = *extent});
		vec_each(device, &extent->devices)
			put(writer, RECORD_DEVICE, device);
		vec_each(gaps, &extent->gaps)
			put(writer, RECORD_GAPS, gaps);
		vec_each(node, &extent->nodes)
			put(writer, RECORD_NODE, node);
	}
}

static void put_part(struct writer *writer, const struct part *part)
{
	put(writer, RECORD_PART, part);
	for (size_t i = 0; i < part->timings.count; i++) {
		put(writer, RECORD_TIMING, &part->timings.items[i]);
		if (i < part->op_times.count)
			put(writer, RECORD_OP_TIMES, &part->op_times.items[i]);
	}
	vec_each(profile, &part->kernel_metrics) {
		put(writer, RECORD_PROFILE, profile);
		vec_each(reading, &profile->sums)
			put(writer, RECORD_READING,
			    &(struct stored_reading){.reading = *reading, .metric = *reading->metric});
		vec_each(advice, &profile->advice)
			put(writer, RECORD_ADVICE, advice);
	}
	if (part->outline)
		put_outline(writer, part->outline);
}

static void put_report(struct writer *writer, const struct report *report)
{
	put(writer, RECORD_SOURCE,
	    &(struct stored_source){.path = report->path,
	                            .folder = report->folder,
	                            .size = (int64_t)report->source_size,
	                            .modified_ns = report->source_modified_ns});
	vec_each(note, &report->notes)
		put(writer, RECORD_NOTE,
		    &(struct stored_note){
				.line = note->line, .level = note->level, .message = note->message});
	vec_each(part, &report->parts)
		if ((*part)->kind != PART_LISTINGS)
			put_part(writer, *part);
	vec_each(problem, &report->problems)
		if (!problem->withdrawn)
			put(writer, RECORD_PROBLEM, problem);
	vec_each(result, &report->results)
		if (!result->withdrawn)
			put(writer, RECORD_RESULT, result);
	vec_each(iteration, &report->iterations)
		put(writer, RECORD_ITERATION, iteration);
	if (report->io.present)
		put(writer, RECORD_IO_RUN, &report->io);
	vec_each(entry, &report->history)
		put(writer, RECORD_HISTORY, entry);
}

bool digest_write(const char *path, const struct reports *reports, int64_t fingerprint,
                  struct error *err)
{
	struct outfile file;
	if (!outfile_open(&file, path, err))
		return false;
	struct writer writer = {.stream = file.stream, .zstd = ZSTD_createCCtx()};
	if (!writer.zstd)
		out_of_memory();
	ZSTD_CCtx_setParameter(writer.zstd, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
	ZSTD_CCtx_setParameter(writer.zstd, ZSTD_c_checksumFlag, 1);
	text_addf(&writer.pending, DIGEST_MAGIC ",%d,%lld\n", DIGEST_VERSION, (long long)fingerprint);
	vec_each(report, reports)
		put_report(&writer, *report);
	put(&writer, RECORD_END, &(struct stored_end){.records = writer.records});
	pack(&writer, ZSTD_e_end);
	ZSTD_freeCCtx(writer.zstd);
	text_free(&writer.pending);
	text_free(&writer.cell);
	return outfile_commit(&file, err);
}

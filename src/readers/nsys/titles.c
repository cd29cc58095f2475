#include "base/os/path.h"
#include "model/runs/stems.h"
#include "readers/nsys/nsys.h"

#define TIMES "Time (%),Total Time (ns),"
#define STATISTICS ",Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),"

static const struct nsys_report reports[] = {
	{.name = "cuda_gpu_kern_sum",
     .old_name = "gpukernsum",
     .title = "CUDA Kernel Statistics",
     .kind = PART_KERNELS,
     .csv_header = TIMES "Instances" STATISTICS "Name"},
	{.name = "cuda_api_sum",
     .old_name = "cudaapisum",
     .title = "CUDA API Statistics",
     .kind = PART_API,
     .csv_header = TIMES "Num Calls" STATISTICS "Name"},
	{.name = "cuda_gpu_mem_time_sum",
     .old_name = "gpumemtimesum",
     .kind = PART_COPY_TIME,
     .csv_header = TIMES "Count" STATISTICS "Operation"},
	{.name = "cuda_gpu_mem_size_sum",
     .old_name = "gpumemsizesum",
     .kind = PART_COPY_SIZE,
     .csv_header = "Total (MB),Count,Avg (MB),Med (MB),Min (MB),Max (MB),StdDev (MB),Operation"},
	{.name = "nvtx_sum",
     .old_name = "nvtxsum",
     .title = "NVTX Range Statistics",
     .kind = PART_NVTX,
     .csv_header = TIMES "Instances" STATISTICS "Style,Range"},
	{.name = "nvtx_pushpop_sum",
     .old_name = "nvtxppsum",
     .title = "NVTX Push-Pop Range Statistics",
     .kind = PART_PUSHPOP,
     .csv_header = TIMES "Instances" STATISTICS "Range"},
	{.name = "nvtx_startend_sum",
     .old_name = "nvtxsesum",
     .title = "NVTX Start-End Range Statistics",
     .kind = PART_STARTEND,
     .csv_header = TIMES "Instances" STATISTICS "Range"},
	{.name = "osrt_sum",
     .old_name = "osrtsum",
     .title = "Operating System Runtime API Statistics",
     .kind = PART_OSRT,
     .csv_header = TIMES "Num Calls" STATISTICS "Name"},
	/* These have the same headers as the reports above. */
	{.name = "openacc_sum",
     .old_name = "openaccsum",
     .title = "OpenACC Event Statistics",
     .kind = PART_NOT_SHOWN},
	{.name = "openmp_sum",
     .old_name = "openmpevtsum",
     .title = "OpenMP Event Statistics",
     .kind = PART_NOT_SHOWN},
	{.name = "mpi_event_sum", .old_name = "mpievtsum", .kind = PART_NOT_SHOWN},
	{.name = "syscall_sum", .kind = PART_NOT_SHOWN},
	{.name = "nvvideo_api_sum", .kind = PART_NOT_SHOWN},
	{.name = "vulkan_api_sum", .kind = PART_NOT_SHOWN},
	{.name = "_marker_sum", .old_name = "markerssum", .kind = PART_NOT_SHOWN},
	{.name = "_pix_sum", .old_name = "pixsum", .kind = PART_NOT_SHOWN},
	{.name = "_range_sum", .old_name = "khrdebug", .kind = PART_NOT_SHOWN},
};

static bool mentions(struct span text, const char *word)
{
	return word && span_contains(text, word);
}

/* A name may hold two, as in "a_gpukernsum.csv_cuda_api_sum". The last is nsys's own. */
static const struct nsys_report *report_named_in(struct span text)
{
	const struct nsys_report *found = NULL;
	size_t furthest = 0;
	for (const struct nsys_report *report = reports; report < reports + ARRAY_LEN(reports);
	     report++) {
		const char *name = mentions(text, report->name) ? report->name : report->old_name;
		if (mentions(text, name) && (!found || span_find_last(text, name) > furthest)) {
			furthest = span_find_last(text, name);
			found = report;
		}
	}
	return found;
}

const struct nsys_report *nsys_report_of_file(const char *path)
{
	return report_named_in(name_without_extension(path));
}

static bool has_options(struct span text)
{
	return span_contains(text, "base") || span_contains(text, "mangled") ||
	       span_contains(text, "nvtx-name");
}

static void notice_processing(struct joblog *log, struct span rest)
{
	struct preamble *preamble = joblog_preamble(log);
	struct span input = span_take_until(&rest, "] with [");
	if (!rest.len || !(span_chop(&input, ".sqlite") || span_chop(&input, ".nsys-rep") ||
	                   span_chop(&input, ".qdrep")))
		return;
	log->needs_nsys_stems = true;
	preamble->nsys_capture = NULL;
	preamble->nsys_stem = names_string(log->source->names, input);
	preamble->nsys_options = has_options(span_after(rest, span_find_last(rest, ".py")));
}

/* "[1/8] [====100%] X.nsys-rep" comes before the tables of "nsys profile --stats=true". */
static void notice_capture(struct joblog *log, struct span text)
{
	static const char full_bar[] = "=100%] ";
	size_t bar = span_find_last(text, full_bar);
	struct span stem = span_after(text, bar == NOT_FOUND ? text.len : bar + strlen(full_bar));
	if (!span_chop(&stem, ".nsys-rep"))
		return;

	/* Ranks that write at once have their tables in any order, so those get what the names share.
	 */
	struct preamble *preamble = joblog_preamble(log);
	struct span previous = span_of(preamble->nsys_capture);
	if (preamble->nsys_capture_used)
		log->needs_nsys_stems |= previous.len && !span_equal(previous, stem);
	else if (shared_words(previous, stem).len)
		stem = shared_words(previous, stem);

	preamble->nsys_capture = names_string(log->source->names, stem);
	preamble->nsys_capture_used = false;
}

void nsys_settle_stems(struct joblog *log)
{
	const char *own_stem = NULL;

	vec_each(part, &log->source->report->parts) {
		struct origin *origin = &(*part)->origin;
		if (log->needs_nsys_stems || origin->tool != TOOL_NSYS || !origin->stem_logged)
			continue;

		if (!own_stem)
			own_stem = source_origin(log->source, TOOL_NSYS, FORM_TEXT).stem;
		origin->stem = own_stem;
		origin->stem_logged = false;
	}
}

/* Another rank's output can cut a table in two, and nothing says whose rows the rest are. */
static bool is_stray_row(struct span text)
{
	size_t numbers = 0;
	struct span percent = span_take_word(&text);
	if (percent.len < 3 || percent.len > 5 || !is_one_of(percent.data[percent.len - 2], ".,"))
		return false;
	struct span word = percent;
	for (; word.len && number_length(word) == word.len; word = span_take_word(&text))
		numbers++;
	return numbers >= 6 && numbers <= 8 && word.len;
}

static bool names_a_report(struct span text)
{
	return span_starts(text, "** ") || span_starts(text, "Running [") ||
	       span_starts(text, "Exporting [");
}

void nsys_notice(struct joblog *log, const struct line *line)
{
	struct span text = line->text;
	size_t processing = span_find(text, "Processing [");
	const struct nsys_report *report = NULL;
	if (processing != NOT_FOUND)
		notice_processing(log, span_after(text, processing + strlen("Processing [")));
	if (span_ends(span_trim(text), ".nsys-rep"))
		notice_capture(log, span_trim(text));

	bool executing = span_ends(span_trim(text), "stats report");
	if (executing) {
		struct preamble *preamble = joblog_preamble(log);
		preamble->nsys_stem = preamble->nsys_capture;
		preamble->nsys_capture_used = true;
	}

	if (processing != NOT_FOUND || executing || names_a_report(span_trim(text))) {
		report = report_named_in(
			span_after(text, processing == NOT_FOUND ? 0 : span_find_last(text, "[")));
	} else if (span_contains(text, " Statistics")) {
		for (size_t i = 0; i < ARRAY_LEN(reports); i++)
			report = mentions(text, reports[i].title) ? &reports[i] : report;
	} else {
		if (log->has_nsys_text && is_stray_row(text))
			report_warn(
				log->source->report, line->number,
				"row skipped: it is outside any table, perhaps parted from its own by other output");
		return;
	}
	joblog_preamble(log)->nsys_title = report ? (size_t)(report - reports) + 1 : 0;
}

const struct nsys_report *nsys_announced_report(struct joblog *log)
{
	size_t title = joblog_preamble(log)->nsys_title;
	return title ? &reports[title - 1] : NULL;
}

struct origin nsys_origin(struct joblog *log, const struct grid *grid)
{
	struct preamble *preamble = joblog_preamble(log);
	struct origin origin = joblog_origin(log, TOOL_NSYS, grid_form(grid), grid->header_line);
	const char *path = log->source->report->path;
	struct span suffix = span_after(name_without_extension(path), stem_of(path).len);
	origin.second_best = preamble->nsys_options || has_options(suffix);
	if (preamble->nsys_stem) {
		origin.stem = preamble->nsys_stem;
		origin.stem_logged = true;
	} else {
		log->needs_nsys_stems = true;
	}
	preamble->nsys_title = 0;
	preamble->nsys_options = false;
	return origin;
}

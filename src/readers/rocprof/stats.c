/* rocprof's statistics: the CSV files of versions 1 and 3, and version 3's text summary. */
#include "base/os/path.h"
#include "readers/formats.h"
#include "readers/rocprof/rocprof.h"

/* In the order in which their cells are asked for the style of numbers. */
enum role { TOTAL, AVERAGE, CALLS, MINIMUM, MAXIMUM, DEVIATION, PERCENT, NAME, DOMAIN, ROLES };

static const struct heading headings[] = {
	{"Percentage", PERCENT, QUANTITY_NUMBER},
	{"AverageNs", AVERAGE, QUANTITY_TIME},
	{"Calls", CALLS, QUANTITY_NUMBER},
	{"TotalDurationNs", TOTAL, QUANTITY_TIME},
	{"Duration", TOTAL, QUANTITY_TIME},
	{"MinNs", MINIMUM, QUANTITY_TIME},
	{"Min", MINIMUM, QUANTITY_TIME},
	{"MaxNs", MAXIMUM, QUANTITY_TIME},
	{"Max", MAXIMUM, QUANTITY_TIME},
	{"StdDev", DEVIATION, QUANTITY_TIME},
	{"Name", NAME, QUANTITY_TEXT},
	{"Domain", DOMAIN, QUANTITY_TEXT},
};

struct sign {
	const char *text;
	enum part_kind kind;
};

/* Every kind of table has the same header, so the file's name decides, or else its rows do. */
static const struct sign file_signs[] = {
	{"kernel_stats", PART_KERNELS},
	{"hip_api_stats", PART_API},
	{"hip_stats", PART_API},
	{"hsa_api_stats", PART_NESTED_API},
	{"hsa_stats", PART_NESTED_API},
	{"copy_stats", PART_COPY_TIME},
	{"marker_api_stats", PART_NVTX},
	{"marker_stats", PART_NVTX},
	{"domain_stats", PART_NOT_SHOWN},
	{"_api_stats", PART_NOT_SHOWN},
	{"allocation_stats", PART_NOT_SHOWN},
	{"scratch_memory_stats", PART_NOT_SHOWN},
	{".stats.", PART_KERNELS},
	/* From "rocpd summary". */
	{"kernels_summary", PART_KERNELS},
	{"hip_summary", PART_API},
	{"hsa_summary", PART_NESTED_API},
	{"memory_copies_summary", PART_COPY_TIME},
	{"markers_summary", PART_NVTX},
	{"domain_summary", PART_NOT_SHOWN},
	{"rccl_summary", PART_NOT_SHOWN},
	{"allocations_summary", PART_NOT_SHOWN},
	{"scratch_memory_summary", PART_NOT_SHOWN},
	{"summary_by_rank", PART_NOT_SHOWN},
};

static const struct sign name_signs[] = {
	{"__hip", PART_API},
	{"hsa_", PART_NESTED_API},
	{"CopyHostTo", PART_COPY_TIME},
	{"CopyDeviceTo", PART_COPY_TIME},
	{"async-copy", PART_COPY_TIME},
	{"MEMORY_COPY_", PART_COPY_TIME},
	{"MEMORY_ALLOCATION", PART_NOT_SHOWN},
};

static enum part_kind kind_by_name(struct span name)
{
	for (size_t i = 0; i < ARRAY_LEN(name_signs); i++)
		if (span_starts(name, name_signs[i].text))
			return name_signs[i].kind;
	if (rocprof_domain_kind(name) != PART_NOT_SHOWN && is_upper(span_first(name)) &&
	    is_upper(span_last(name)))
		return PART_NOT_SHOWN;
	return span_skip(&name, "hip") && is_upper(span_first(name)) && !span_contains(name, "(")
	           ? PART_API
	           : PART_KERNELS;
}

static enum part_kind kind_of_table(const char *path, struct span first_name, struct span domain)
{
	if (domain.len)
		return rocprof_domain_kind(domain);
	/* The user's prefix may hold a sign too. The last is rocprof's own. */
	enum part_kind kind = kind_by_name(first_name);
	size_t furthest = 0;
	for (size_t i = 0; i < ARRAY_LEN(file_signs); i++) {
		size_t at = span_find_last(span_of(path_base(path)), file_signs[i].text);
		if (at != NOT_FOUND && at + strlen(file_signs[i].text) > furthest) {
			furthest = at + strlen(file_signs[i].text);
			kind = file_signs[i].kind;
		}
	}
	return kind;
}

static void notice_title(struct joblog *log, const struct line *line)
{
	struct span title = span_trim(line->text);
	if (span_skip(&title, "ROCPROFV3 ") && span_ends(title, "SUMMARY:"))
		joblog_preamble(log)->rocprof_recap =
			span_is(title, "SUMMARY:") || span_contains(title, " + ");
}

static bool has_summary_of(const struct report *report, enum part_kind kind,
                           const struct origin *origin)
{
	vec_each(part, &report->parts)
		if ((*part)->kind == kind && (*part)->origin.tool == TOOL_ROCPROF &&
		    (*part)->origin.rank == origin->rank && !(*part)->origin.second_best)
			return true;
	return false;
}

/* People add up the columns in a spreadsheet, and save that row with the others. */
static bool is_sum_of(const struct part *part, struct span name, int64_t calls)
{
	return part && span_is_caseless(name, "total") && part_calls(part) == calls &&
	       part->timings.count > 1;
}

static bool read_stats(struct joblog *log, struct grid *grid)
{
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	if (!field_present(&fields[NAME]) || !field_present(&fields[CALLS]) ||
	    !field_present(&fields[TOTAL]) ||
	    (!field_present(&fields[DOMAIN]) && grid_column(grid, "TotalDurationNs") == NOT_FOUND &&
	     grid_column(grid, "Percent (Inc)") == NOT_FOUND))
		return false;
	const struct source *source = log->source;
	struct origin origin = joblog_origin(log, TOOL_ROCPROF, grid_form(grid), grid->header_line);
	struct part *parts[PART_KINDS] = {0};
	struct row *row = &grid->row;
	enum part_kind kind = PART_NOT_SHOWN;
	/* The closing table repeats the others, so it gives only the kinds that had none. */
	origin.second_best = joblog_preamble(log)->rocprof_recap;
	fields[DEVIATION].unit = fields[TOTAL].unit;
	grid_settle_fields(grid, fields, NAME);
	for (size_t rows = 0; grid_next(grid); rows++) {
		struct span name = row_name(row, &fields[NAME]);
		if (!rows || field_present(&fields[DOMAIN]))
			kind = kind_of_table(source->report->path, name, row_text(row, &fields[DOMAIN]));
		if (!rows && kind == PART_NOT_SHOWN)
			report_info(
				source->report, grid->header_line,
				"table not counted: it repeats other tables' totals, or holds a kind that profsift does not show");
		struct timing timing = {.calls = row_count(row, &fields[CALLS]),
		                        .total = row_amount(row, &fields[TOTAL]),
		                        .median = NAN};
		timing.min = (double)row_amount(row, &fields[MINIMUM]);
		timing.max = (double)row_amount(row, &fields[MAXIMUM]);
		timing.sd = (double)row_amount(row, &fields[DEVIATION]);
		if (kind == PART_NOT_SHOWN ||
		    (origin.second_best && has_summary_of(source->report, kind, &origin)) ||
		    !grid_row_is_valid(grid) || is_sum_of(parts[kind], name, timing.calls))
			continue;
		if (!parts[kind]) {
			origin.ordinal = report_next_ordinal(source->report, kind, &origin);
			parts[kind] = report_add_part(source->report, kind, &origin);
		}
		timing.name = cached_name(source->name_cache, part_name_class(kind), name);
		part_add_summary(parts[kind], timing);
	}
	return true;
}

const struct table_format rocprof_stats_format = {
	.name = "rocprof statistics",
	.key_columns = "Name,Calls,TotalDurationNs,AverageNs",
	.notice = notice_title,
	.read_grid = read_stats,
};

/*
 * Nsight Compute's source page as CSV: "ncu --page source --csv", of "sass" or of "cuda,sass".
 * It is not valid CSV, since the quotes in source text are not doubled.
 */
#include "base/text/haystack.h"
#include "input/grid/cells.h"
#include "readers/formats.h"
#include "readers/ncu/disassembly.h"
#include "readers/ncu/modules.h"

#define DELIMITERS ",;\t"

/* What a column holds: a counter, or one of these. */
enum role { LINE = COUNTERS, ADDRESS, SPACE, OPERATION, SIZE, ROLES };

/* Titles depend on the version that profiled. Of two with one role, the first column counts. */
static const struct {
	const char *title;
	int role;
} titles[] = {
	{"Line No", LINE},
	{"Address", ADDRESS},
	{"Warp Stall Sampling (All Samples)", COUNTER_SAMPLES},
	{"Warp Stall Sampling (All Cycles)", COUNTER_SAMPLES},
	{"Sampling Data (All)", COUNTER_SAMPLES},
	{"# Samples", COUNTER_SAMPLES},
	{"Instructions Executed", COUNTER_EXECUTIONS},
	{"Predicated-On Thread Instructions Executed", COUNTER_THREADS},
	{"L2 Theoretical Sectors Global", COUNTER_SECTORS},
	{"L2 Sectors Global", COUNTER_SECTORS},
	{"L2 Theoretical Sectors Global Excessive", COUNTER_EXCESS_SECTORS},
	{"L2 Sectors Global Excessive", COUNTER_EXCESS_SECTORS},
	{"L1 Wavefronts Shared", COUNTER_WAVEFRONTS},
	{"L1 Sectors Shared", COUNTER_WAVEFRONTS},
	{"L1 Wavefronts Shared Excessive", COUNTER_EXCESS_WAVEFRONTS},
	{"L1 Sectors Shared Excessive", COUNTER_EXCESS_WAVEFRONTS},
	{"Address Space", SPACE},
	{"Memory Address Space", SPACE},
	{"Access Operation", OPERATION},
	{"Memory Access Operation", OPERATION},
	{"Access Size", SIZE},
	{"Memory Access Size", SIZE},
};

/* The page shortens these reasons. */
static const struct {
	const char *printed, *reason;
} short_reasons[] = {
	{"long_sb", "long_scoreboard"},
	{"short_sb", "short_scoreboard"},
	{"lg", "lg_throttle"},
	{"mio", "mio_throttle"},
	{"tex", "tex_throttle"},
	{"math", "math_pipe_throttle"},
	{"imc", "imc_miss"},
	{"dispatch", "dispatch_stall"},
	{"no_inst", "no_instructions"},
	{"sleep", "sleeping"},
};

struct stall_column {
	size_t column;
	const char *reason;
};

struct kernel {
	struct listing total;
	struct listing launch; /* the one being read, whose offsets are still addresses */
	struct idmap paths;    /* that this launch has had a block for */
};

struct page {
	const struct source *source;
	struct splitter splitter;
	struct cells cells;
	size_t line_number;

	size_t columns[ROLES], column_count; /* of the last header */
	VEC(struct stall_column) stalls;
	bool has_lines;

	struct idmap kernel_ids;
	VEC(struct kernel) kernels;
	const struct name *name; /* of the block being read */
	const char *path;
	size_t kernel, line; /* the same; NOT_FOUND before the first */
};

static bool is_quoted_throughout(struct span text)
{
	return span_first(text) == '"' && span_last(text) == '"' && span_contains(text, "\",\"");
}

/* No first cell holds a delimiter, up to the first header. */
static void learn_delimiter(struct page *page, struct span text)
{
	for (size_t i = 0; i < text.len; i++) {
		if (is_one_of(text.data[i], DELIMITERS)) {
			splitter_free(&page->splitter);
			splitter_init(&page->splitter, text.data[i]);
			return;
		}
	}
}

/* A spreadsheet may have saved the page again, as valid CSV. */
static bool split(struct page *page, struct span text)
{
	struct cells *cells = &page->cells;
	struct span trimmed = span_trim(text);
	if (span_ends(trimmed, "\","))
		trimmed.len--;
	if (!is_quoted_throughout(trimmed))
		return splitter_split(&page->splitter, text, cells) == SPLIT_OK;

	cells->count = 0;
	text = span_at(trimmed.data + 1, trimmed.len - 2);
	for (size_t end; (end = span_find(text, "\",\"")) != NOT_FOUND;) {
		vec_add(cells, span_head(text, end));
		text = span_after(text, end + 3);
	}
	vec_add(cells, text);

	/* Any cells too many are pieces of the source text. */
	size_t first = page->columns[LINE] + 1;
	if (page->columns[LINE] == NOT_FOUND || cells->count <= page->column_count ||
	    !span_all_digits(cells->items[first - 1]))
		return true;

	size_t last = first + cells->count - page->column_count;
	cells->items[first] = span_between(cells->items[first].data, span_end(cells->items[last]));
	cells->count = page->column_count;
	memmove(cells->items + first + 1, cells->items + last + 1,
	        (cells->count - first - 1) * sizeof *cells->items);
	return true;
}

static struct span cell(const struct page *page, int role)
{
	return span_trim(cell_at(&page->cells, page->columns[role]));
}

/* What follows "Line No" and "Address" is their text. */
static struct span text_after(const struct page *page, int role)
{
	return span_trim(cell_at(&page->cells, page->columns[role] + 1));
}

static void end_launch(struct kernel *kernel)
{
	struct listing *launch = &kernel->launch;
	uint64_t start = UINT64_MAX;
	vec_each(instruction, &launch->instructions)
		start = MIN(start, instruction->address);

	/* Operands can hold addresses, which differ from launch to launch. */
	vec_each(instruction, &launch->instructions) {
		struct span text = span_of(instruction->text);
		instruction->offset = instruction->address - start;
		launch->functions.items[0].build +=
			span_hash(span_take_word(&text)) * (instruction->offset + 1);
	}

	if (launch->instructions.count)
		listing_add(&kernel->total, launch);
	listing_free(launch);
	*launch = (struct listing){0};
	idmap_free(&kernel->paths);
}

/* A launch has one block for each file, so a file that comes again begins the next launch. */
static void begin_block(struct page *page)
{
	/* The program's window exports one kernel, without its name. */
	const struct source *source = page->source;
	if (!page->name)
		page->name = names_intern(source->names, NAME_KERNEL,
		                          span_of(source_origin(source, TOOL_NCU, FORM_CSV).stem));

	page->line = NOT_FOUND;
	page->kernel = idmap_add(&page->kernel_ids, KEY(page->name, 0, 0));
	if (page->kernel == page->kernels.count)
		vec_add(&page->kernels, (struct kernel){.total = {.name = page->name}});

	struct kernel *kernel = &page->kernels.items[page->kernel];
	if (idmap_find(&kernel->paths, KEY(page->path, 0, 0)) != NOT_FOUND)
		end_launch(kernel);
	idmap_add(&kernel->paths, KEY(page->path, 0, 0));

	listing_function(&kernel->launch, (struct function){.name = page->name});
	for (size_t counter = 0; counter < COUNTERS; counter++)
		kernel->launch.launches[counter] = page->columns[counter] != NOT_FOUND;
}

static void add_stall_column(struct page *page, size_t column, struct span printed)
{
	struct text lowered = {0};
	for (size_t i = 0; i < printed.len; i++)
		text_add_char(&lowered, to_lower(printed.data[i]));

	struct span reason = text_span(&lowered);
	for (size_t i = 0; i < ARRAY_LEN(short_reasons); i++)
		if (span_is(reason, short_reasons[i].printed))
			reason = span_of(short_reasons[i].reason);

	const char *shared = names_string(page->source->names, reason);
	text_free(&lowered);
	vec_each(known, &page->stalls)
		if (known->reason == shared)
			return;
	vec_add(&page->stalls, (struct stall_column){.column = column, .reason = shared});
}

static void forget_header(struct page *page)
{
	for (size_t role = 0; role < ROLES; role++)
		page->columns[role] = NOT_FOUND;
	page->stalls.count = 0;
	page->kernel = NOT_FOUND;
}

static void read_header(struct page *page)
{
	forget_header(page);
	page->column_count = page->cells.count;
	for (size_t column = 0; column < page->cells.count; column++) {
		struct span title = span_trim(page->cells.items[column]);
		for (size_t i = 0; i < ARRAY_LEN(titles); i++)
			if (span_is_caseless(title, titles[i].title) &&
			    page->columns[titles[i].role] == NOT_FOUND)
				page->columns[titles[i].role] = column;

		struct span reason = span_after(title, strlen("stall_"));
		if (span_starts_caseless(title, "stall_") && reason.len && !span_contains(reason, "("))
			add_stall_column(page, column, reason);
	}

	page->has_lines |= page->columns[LINE] != NOT_FOUND;
	begin_block(page);
}

static bool is_header(const struct cells *cells)
{
	for (size_t i = 0; i < 3; i++)
		if (span_is_caseless(span_trim(cell_at(cells, i)), "Address") &&
		    span_is_caseless(span_trim(cell_at(cells, i + 1)), "Source"))
			return true;
	return false;
}

/* Counts are whole, so any mark in one groups its digits. */
static bool read_count(const struct page *page, size_t column, double *count)
{
	struct span text = span_trim(cell_at(&page->cells, column));
	long double value = 0;
	enum number_status status =
		span_is(text, "-") ? NUMBER_ABSENT : number_parse(text, STYLE_GROUPED, 1, &value);

	*count = status == NUMBER_OK ? (double)value : 0;
	if (status == NUMBER_ABSENT || (status == NUMBER_OK && value >= 0))
		return true;

	report_warn(page->source->report, page->line_number, "row skipped: '%.*s' is not a count",
	            SPAN_ARG(span_head(text, 40)));
	return false;
}

static bool read_counts(const struct page *page, struct counts *counts)
{
	for (size_t counter = 0; counter < COUNTERS; counter++)
		if (!read_count(page, page->columns[counter], &counts->of[counter]))
			return false;

	vec_each(stall, &page->stalls) {
		double samples;
		if (!read_count(page, stall->column, &samples))
			return false;
		counts_add_stall(counts, stall->reason, samples);
	}
	return true;
}

static uint16_t bit_if(struct span text, const char *word, uint16_t bit)
{
	return span_find_caseless(text, word) == NOT_FOUND ? 0 : bit;
}

static struct access read_access(const struct page *page)
{
	struct span space = cell(page, SPACE), operation = cell(page, OPERATION);
	int64_t bits;
	if (!number_parse_int(cell(page, SIZE), &bits) || bits < 0 || bits > UINT16_MAX)
		bits = 0;

	return (struct access){
		.spaces = bit_if(space, "global", SPACE_GLOBAL) | bit_if(space, "local", SPACE_LOCAL) |
	              bit_if(space, "shared", SPACE_SHARED),
		.operations =
			bit_if(operation, "load", ACCESS_LOAD) | bit_if(operation, "store", ACCESS_STORE),
		.bits = (uint16_t)bits,
	};
}

/* An inlined instruction comes again under each line that it belongs to, and counts once. */
static void read_instruction(struct page *page, struct listing *launch, uint64_t address)
{
	size_t id = idmap_find(&launch->instruction_ids, KEY(0, address, 0));
	if (id == NOT_FOUND) {
		struct counts counts = {0};
		if (!read_counts(page, &counts)) {
			counts_free(&counts);
			return;
		}

		id = listing_instruction(launch, 0, address, address);
		struct instruction *instruction = &launch->instructions.items[id];
		instruction->counts = counts;
		instruction->access = read_access(page);
		instruction->text = shared_instruction_text(page->source->names, text_after(page, ADDRESS));
	}

	if (page->line != NOT_FOUND)
		vec_add(&launch->placements, (struct placement){.instruction = id, .line = page->line});
}

static void read_source_line(struct page *page, struct listing *launch, uint32_t number)
{
	struct span text = text_after(page, LINE);
	struct source_line line = {.path = page->path, .number = number};
	if (!span_is(text, "<Unable to open source file>"))
		line.text = names_string(page->source->names, text);
	page->line = page->path ? listing_line(launch, line) : NOT_FOUND;
}

static void read_row(struct page *page)
{
	struct report *report = page->source->report;
	if (page->cells.count != page->column_count) {
		report_warn(report, page->line_number, "row skipped: it has %zu cells, and its header %zu",
		            page->cells.count, page->column_count);
		/* What follows a lost line must not go to the line before it. */
		if (cell(page, LINE).len)
			page->line = NOT_FOUND;
		return;
	}

	struct listing *launch = &page->kernels.items[page->kernel].launch;
	struct span digits = cell(page, ADDRESS);
	int64_t number;
	uint64_t address;
	span_skip(&digits, "0x");
	if (number_parse_int(cell(page, LINE), &number) && number >= 0 && number <= UINT32_MAX)
		read_source_line(page, launch, (uint32_t)number);
	else if (parse_hex(digits, &address))
		read_instruction(page, launch, address);
	else if (!span_is(digits, "..."))
		report_warn(report, page->line_number, "row skipped: it has neither line nor address");
}

static void read_line(struct page *page, struct span text)
{
	struct names *names = page->source->names;
	if (!page->kernels.count)
		learn_delimiter(page, text);
	if (!split(page, text)) {
		report_warn(page->source->report, page->line_number, "row skipped: a quote is misplaced");
		return;
	}

	struct span first = span_trim(cell_at(&page->cells, 0));
	struct span second = span_trim(cell_at(&page->cells, 1));
	bool names_kernel =
		span_is_caseless(first, "Kernel Name") || span_is_caseless(first, "Function Name");
	if (names_kernel && second.len) {
		page->name = names_intern(names, NAME_KERNEL, second);
		forget_header(page);
	} else if (span_is_caseless(first, "File Path") || span_is_caseless(first, "File Name")) {
		page->path = shared_source_path(names, second);
		forget_header(page);
	} else if (is_header(&page->cells)) {
		read_header(page);
	} else if (page->kernel != NOT_FOUND && page->source->request->needs & NEED_LISTINGS) {
		read_row(page);
	}
}

static void finish(struct page *page)
{
	struct origin origin = source_origin(page->source, TOOL_NCU, FORM_CSV);
	origin.second_best = !page->has_lines;
	struct part *part = NULL;
	if (page->kernels.count)
		part = report_add_part(page->source->report, PART_LISTINGS, &origin);

	vec_each(kernel, &page->kernels) {
		end_launch(kernel);
		listing_seal(&kernel->total);
		vec_add(&part->listings, kernel->total);
	}

	splitter_free(&page->splitter);
	vec_free(&page->cells);
	vec_free(&page->stalls);
	vec_free(&page->kernels);
	idmap_free(&page->kernel_ids);
}

/* The text of a file with CRLF line ends keeps its CR, which breaks its row in two. */
static bool next_row(struct page *page, struct lines *lines, struct text *row)
{
	struct line line;
	if (!lines_next(lines, &line))
		return false;

	page->line_number = line.number;
	text_set(row, line.text);
	if (lines_peek(lines, &line) && span_starts(line.text, "\",\"") && lines_next(lines, &line))
		text_add_span(row, line.text);
	return true;
}

static void read_source_page(const struct source *source, struct lines *lines)
{
	struct page page = {.source = source};
	splitter_init(&page.splitter, ',');
	forget_header(&page);

	struct text row = {0};
	while (next_row(&page, lines, &row)) {
		/* ncu's own messages start with "==". */
		struct span text = span_trim(text_span(&row));
		if (text.len && !span_starts(text, "=="))
			read_line(&page, text_span(&row));
	}
	text_free(&row);

	source_note_losses(source, lines);
	finish(&page);
}

static bool is_between_cells(char c)
{
	return is_one_of(c, DELIMITERS "\" ");
}

static bool has_address_and_source(struct span head)
{
	for (size_t at; (at = span_find_caseless(head, "Address")) != NOT_FOUND;) {
		head = span_after(head, at + strlen("Address"));
		struct span between = span_take_while(&head, is_between_cells);
		bool is_delimited = span_count(between, ' ') < between.len;
		if (is_delimited && span_starts_caseless(head, "Source"))
			return true;
	}
	return false;
}

static bool is_source_page(const char *path, struct span head)
{
	struct haystack haystack;
	(void)path;
	haystack_init_unread(&haystack, head);
	if (!haystack_has_caseless(&haystack, "address") || !has_address_and_source(head))
		return false;

	for (size_t i = 0; i < ARRAY_LEN(titles); i++)
		if (titles[i].role < COUNTERS && span_find_caseless(head, titles[i].title) != NOT_FOUND)
			return true;
	return false;
}

const struct file_format ncu_source_format = {.name = "Nsight Compute source page",
                                              .probe = is_source_page,
                                              .read = read_source_page,
                                              .is_text = true};

#include "readers/ncu/disassembly.h"

#include <unistd.h>

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"

#define PROGRAM "nvdisasm"

const char *shared_instruction_text(struct names *names, struct span text)
{
	text = span_trim(text);
	span_chop(&text, ";");

	struct text words = {0};
	for (struct span word; (word = span_take_word(&text)).len;) {
		text_separate(&words, " ");
		text_add_span(&words, word);
	}

	struct span whole = text_span(&words);
	const char *shared = span_is(whole, "???") ? NULL : names_string(names, whole);
	text_free(&words);
	return shared;
}

bool parse_hex(struct span digits, uint64_t *value)
{
	*value = 0;
	for (size_t i = 0; i < digits.len; i++) {
		char c = to_lower(digits.data[i]);
		if (!is_digit(c) && (c < 'a' || c > 'f'))
			return false;
		*value = *value << 4 | (uint64_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
	}
	return digits.len && digits.len <= 2 * sizeof *value;
}

/* Names repeat, so of the sections with this one, it is the next that was asked for. */
static uint32_t take_section(const struct elf *elf, struct span name, bool *asked)
{
	for (uint32_t i = 0; i < elf->sections.count; i++) {
		if (asked[i] && span_equal(elf->sections.items[i].name, name)) {
			asked[i] = false;
			return i;
		}
	}
	return 0;
}

/* Under a line ".section NAME,FLAGS", each instruction follows its offset, which is in a comment.
 */
static void read_output(struct disassembly *disassembly, struct names *names, struct span output,
                        const struct elf *elf, bool *asked)
{
	uint32_t section = 0;
	while (output.len) {
		struct span line = span_trim(span_take_until(&output, "\n"));
		uint64_t offset;
		if (span_skip(&line, ".section") && is_blank(span_first(line))) {
			section = take_section(elf, span_trim(span_take_until(&line, ",")), asked);
		} else if (section && span_skip(&line, "/*") &&
		           parse_hex(span_take_until(&line, "*/"), &offset)) {
			size_t id = idmap_add(&disassembly->ids, KEY(section, offset, 0));
			if (id == disassembly->texts.count)
				vec_add(&disassembly->texts, shared_instruction_text(names, line));
		}
	}
}

/* It reads only named files. */
static bool run_on(struct span cubin, const char *functions, const struct source *source,
                   struct text *output, struct error *err)
{
	char *path = path_join(path_temporary_folder(), "profsift-cubin-XXXXXX");
	struct strings command = {0};
	struct text errors = {0};
	signals_hold();

	int fd = mkstemp(path), status = -1;
	if (fd < 0) {
		error_set(err, "cannot write to %s", path_temporary_folder());
	} else if (outfile_write(path, cubin, err)) {
		struct process_options options = {
			.output = output, .errors = &errors, .progress = source->progress};
		command_add(&command, PROGRAM, "--print-code", "--cuda-function-index", functions, path,
		            NULL);
		status = process_run(&command, &options, err);
	}
	if (status > 0) {
		struct span why = text_span(&errors);
		why = span_take_until(&why, "\n");
		error_set(err, "%.*s", SPAN_ARG(why.len ? why : span_of(PROGRAM " failed")));
	}

	if (fd >= 0) {
		close(fd);
		unlink(path);
	}
	signals_release();
	free(path);
	strings_free(&command);
	text_free(&errors);
	return status == 0;
}

void disassemble(struct disassembly *disassembly, const struct source *source, struct span cubin,
                 const struct elf *elf, const struct indexes *symbols)
{
	if (!symbols->count || !process_is_installed(PROGRAM))
		return;

	bool *asked = xcalloc(elf->sections.count, sizeof *asked);
	struct text functions = {0}, output = {0};
	vec_each(index, symbols) {
		struct elf_symbol symbol;
		if (elf_symbol(elf, *index, &symbol) && !asked[symbol.section]) {
			asked[symbol.section] = true;
			text_separate(&functions, ",");
			text_addf(&functions, "%zu", *index);
		}
	}

	struct error err = {0};
	if (run_on(cubin, text_str(&functions), source, &output, &err))
		read_output(disassembly, source->names, text_span(&output), elf, asked);
	else
		report_info(source->report, 0, "some instructions have no text: %s", err.message);

	error_clear(&err);
	text_free(&functions);
	text_free(&output);
	free(asked);
}

void disassembly_free(struct disassembly *disassembly)
{
	idmap_free(&disassembly->ids);
	vec_free(&disassembly->texts);
}

const char *disassembly_text(const struct disassembly *disassembly, uint32_t section,
                             uint64_t offset)
{
	size_t id = idmap_find(&disassembly->ids, KEY(section, offset, 0));
	return id == NOT_FOUND ? NULL : disassembly->texts.items[id];
}

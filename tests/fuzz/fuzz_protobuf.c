/* Any bytes as an .ncu-rep, which is protocol buffers in blocks. */
#include "as_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char magic[] = "NVR";
	struct text report = {0};
	text_add_span(&report, span_at(magic, sizeof magic));
	text_add_span(&report, span_after(span_at((const char *)data, size), sizeof magic));
	struct names *names = names_new();
	struct entry entry = read_as_file(text_span(&report), names);
	entry_free(&entry);
	names_free(names);
	text_free(&report);
	return 0;
}

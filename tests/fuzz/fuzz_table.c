/* Any bytes as a text file that may hold profiler tables. */
#include "as_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct names *names = names_new();
	struct entry entry = read_as_file(span_at((const char *)data, size), names);
	entry_free(&entry);
	names_free(names);
	return 0;
}

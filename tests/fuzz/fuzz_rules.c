/* Any bytes as a rule file. One that is accepted has its examples checked. */
#include "miner/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct error err = {0};
	struct strings failures = {0};
	struct rule_file *file =
		rule_file_parse("fuzz.rules", "fuzz", span_at((const char *)data, size), &err);
	if (file)
		rule_file_check_examples(file, &failures);
	else if (!span_starts(span_of(err.message), "fuzz.rules"))
		abort();
	rule_file_free(file);
	strings_free(&failures);
	error_clear(&err);
	return 0;
}

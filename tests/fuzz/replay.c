/*
 * replay.c - a main() for a fuzz target, so that saved inputs run as tests without libFuzzer.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The buffer has the input's exact size, so that AddressSanitizer sees a read past its end. */
static int replay(const char *path)
{
	int status = EXIT_FAILURE;
	uint8_t *data = NULL;
	struct stat info;
	FILE *file = fopen(path, "rb");
	if (!file || fstat(fileno(file), &info) != 0)
		goto out;
	size_t size = (size_t)info.st_size;
	data = malloc(size ? size : 1);
	if (!data || fread(data, 1, size, file) != size)
		goto out;
	LLVMFuzzerTestOneInput(data, size);
	status = EXIT_SUCCESS;
out:
	if (status != EXIT_SUCCESS)
		perror(path);
	free(data);
	if (file)
		fclose(file);
	return status;
}

int main(int argc, char **argv)
{
	LLVMFuzzerTestOneInput((const uint8_t *)"", 0);
	for (int i = 1; i < argc; i++) {
		fprintf(stderr, "%s\n", argv[i]);
		if (replay(argv[i]) != EXIT_SUCCESS)
			return EXIT_FAILURE;
	}
	return EXIT_SUCCESS;
}

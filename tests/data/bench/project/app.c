/* Prints its arguments, then the launches of two events for the stand-in profiler to record. */
#include <stdio.h>

#include "cost.h"

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++)
		printf("argument <%s>\n", argv[i]);
	for (int event = 0; event < 2; event++) {
		printf("launch ccl_kernel 100\n");
		printf("launch fit %d\n", FIT_NS * SCALE);
	}
	return 0;
}

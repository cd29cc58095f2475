#include "model/trace/outline.h"

void outline_free(struct outline *outline)
{
	if (!outline)
		return;

	for (size_t i = 0; i < EXTENTS; i++) {
		vec_free(&outline->extents[i].devices);
		vec_free(&outline->extents[i].gaps);
		vec_free(&outline->extents[i].nodes);
	}
	vec_free(&outline->steps);
	free(outline);
}

/*
 * labels.h - what a Chrome-format trace calls its processes and threads, and what follows from it.
 *
 * XLA and rocprof give their events no category: only these labels tell a kernel from a call.
 * A zeroed set of labels is empty. It borrows their text from the pool of names.
 */
#ifndef PROFSIFT_READERS_CHROME_LABELS_H
#define PROFSIFT_READERS_CHROME_LABELS_H

#include "readers/chrome/event.h"

struct chrome_labels {
	struct idmap ids;
	VEC(const char *) texts;
	bool has_copy_row; /* rocprof's */
};

void chrome_labels_add(struct chrome_labels *labels, const struct chrome_event *label);
void chrome_labels_free(struct chrome_labels *labels);

/* NULL if the thread has no label. */
const char *chrome_thread_label(const struct chrome_labels *labels, int64_t pid, int64_t tid);

/*
 * Gives an event of no category its role, device and thread, and says which tool writes such
 * events. False, with nothing changed, while a label that it takes is missing.
 */
bool chrome_place_event(const struct chrome_labels *labels, struct chrome_event *event,
                        enum tool *tool);

#endif

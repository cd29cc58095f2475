/*
 * writers.h - who printed a line of a log, where several processes print at once.
 *
 * A rule may match anywhere in a line, so any prefix lies in the lead before its match. A word
 * there names a writer if its values interrupt each other, and two of them each tell a whole story:
 * they open or close a problem, and have its records. A log level or a counter does not.
 */
#ifndef PROFSIFT_MINER_ENGINE_WRITERS_H
#define PROFSIFT_MINER_ENGINE_WRITERS_H

#include "input/text/prefix_shape.h"
#include "miner/engine/fields.h"

/* A line, and where a rule has matched it. */
struct sighting {
	struct span line;
	const struct rule *rule; /* NULL if none has, and then the rest is not set */
	const struct fields *fields;
	size_t lead;
};

struct sightings {
	VEC_FIELDS(struct sighting);
	bool
		lists_once; /* the tool tries a kernel once for a problem, so the first one starts a list */
};

/* A zeroed one knows only the launchers of prefix.h. */
struct writers {
	struct prefix_shapes shapes;
	struct text name;
};

/* Learns from the lines as one rule file sees them, in the order of the log. */
void writers_learn(struct writers *writers, const struct sightings *sightings);

/* The writer's name, or an empty span. It lasts until the next call. */
struct span writers_name(struct writers *writers, struct span line);

void writers_free(struct writers *writers);

/* The lead without any launcher's prefix and without blanks around it. A progress bar is none. */
struct span lead_of(struct span line, size_t lead);

/* The line without a launcher's prefix, and without a lead like this one of an earlier line. */
struct span without_lead(struct span line, struct span lead);

#endif

/*
 * embedded.h - data files compiled into the program by build-aux/embed.
 */
#ifndef PROFSIFT_BASE_EMBEDDED_H
#define PROFSIFT_BASE_EMBEDDED_H

struct embedded_file {
	const char *name; /* without folder or extension; NULL ends a list */
	const char *text;
};

#endif

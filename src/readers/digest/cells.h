/*
 * cells.h - one member of a struct as one cell of a digest, and back without loss.
 */
#ifndef PROFSIFT_READERS_DIGEST_CELLS_H
#define PROFSIFT_READERS_DIGEST_CELLS_H

#include "base/text/text.h"
#include "model/report.h"

/* An empty cell is a missing value: NAN, UNKNOWN or NULL. */
enum stored_as {
	AS_FLAG,    /* bool */
	AS_WORD,    /* an enumeration, by the names of its values */
	AS_INTEGER, /* int64_t */
	AS_COUNT,   /* int64_t, not negative */
	AS_SIZE,    /* size_t */
	AS_NUMBER,  /* double */
	AS_AMOUNT,  /* double, not negative */
	AS_SUM,     /* long double */
	AS_TOTAL,   /* long double, not negative */
	AS_BYTES,   /* const char *, in any encoding, which lasts as long as the decoder */
	AS_SHARED,  /* const char *, from names_string() */
	AS_OWN,     /* const char *, from report_string() */
	AS_NAME,    /* const struct name * */
	AS_BUCKETS, /* struct samples *, which lasts until the decoder's next */
};

struct digest_cell {
	const char *member; /* NULL ends a list */
	size_t offset;
	enum stored_as type;
	bool required;
	int since; /* the first version that has it, or 0; in earlier ones the member is zero */
	const char *(*word)(unsigned value); /* for AS_WORD; NULL past the last value */
};

/* Where decoded strings go. Set the first three members, which are borrowed, and zero the rest. */
struct digest_decoder {
	struct names *names;
	struct report *report;
	enum name_class name_class;
	struct strpool bytes;
	struct samples samples;
	struct text scratch;
};

/* Appends the member's text, which holds no control character but is not yet quoted. */
void digest_cell_encode(struct text *out, const struct digest_cell *cell, const void *record);

/* Sets the member. False if text is not what digest_cell_encode() could have written. */
bool digest_cell_decode(struct digest_decoder *decoder, const struct digest_cell *cell,
                        struct span text, void *record);

void digest_decoder_free(struct digest_decoder *decoder);

#endif

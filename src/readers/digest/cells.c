#include "readers/digest/cells.h"

#include <float.h>
#include <stdio.h>

#include "base/text/number.h"

/* More calls than memory could have held, and few enough that runs add up within 64 bits. */
#define BUCKET_CALLS_LIMIT (INT64_C(1) << 36)

enum { NUMBER_ROOM = 64, BYTE_ORDER_MARK_LEAD = 0xef };

static const char hex_digits[] = "0123456789abcdef";

/* Reading lines would drop or act on these bytes. */
static bool is_plain_byte(char c)
{
	unsigned char byte = (unsigned char)c;
	return byte >= ' ' && byte != '\\' && byte != BYTE_ORDER_MARK_LEAD;
}

static void encode_string(struct text *out, const char *string)
{
	for (struct span rest = span_of(string); rest.len; rest = span_after(rest, 1)) {
		text_add_span(out, span_take_while(&rest, is_plain_byte));
		if (rest.len)
			text_addf(out, "\\%02x", (unsigned char)*rest.data);
	}
}

static void encode_real(struct text *out, long double value, bool is_long)
{
	char brief[NUMBER_ROOM];
	if (number_is_integer(value)) {
		number_write_int(out, (int64_t)value);
	} else if (isfinite(value)) {
		snprintf(brief, sizeof brief, "%.*Lg", DBL_DIG, value);
		if ((is_long ? strtold(brief, NULL) : strtod(brief, NULL)) == value)
			text_add(out, brief);
		else
			text_addf(out, "%.*Lg", is_long ? LDBL_DECIMAL_DIG : DBL_DECIMAL_DIG, value);
	}
}

static void encode_buckets(struct text *out, const struct samples *samples)
{
	struct buckets buckets = {0};
	if (samples)
		buckets_add_samples(&buckets, samples);
	vec_each(bucket, &buckets)
		text_addf(out, "%s%lld:%lld", bucket == buckets.items ? "" : " ", (long long)bucket->index,
		          (long long)bucket->calls);
	vec_free(&buckets);
}

void digest_cell_encode(struct text *out, const struct digest_cell *cell, const void *record)
{
	const void *member = (const char *)record + cell->offset;
	switch (cell->type) {
	case AS_FLAG:
		number_write_int(out, *(const bool *)member);
		break;
	case AS_WORD:
		text_add(out, cell->word(*(const unsigned *)member));
		break;
	case AS_INTEGER:
	case AS_COUNT:
		if (cell->type == AS_INTEGER || *(const int64_t *)member != UNKNOWN)
			number_write_int(out, *(const int64_t *)member);
		break;
	case AS_SIZE:
		text_addf(out, "%zu", *(const size_t *)member);
		break;
	case AS_NUMBER:
	case AS_AMOUNT:
		encode_real(out, *(const double *)member, false);
		break;
	case AS_SUM:
	case AS_TOTAL:
		encode_real(out, *(const long double *)member, true);
		break;
	case AS_BYTES:
	case AS_SHARED:
	case AS_OWN:
		encode_string(out, *(const char *const *)member);
		break;
	case AS_NAME:
		encode_string(out, (*(const struct name *const *)member)->text);
		break;
	case AS_BUCKETS:
		encode_buckets(out, *(struct samples *const *)member);
		break;
	}
}

static bool decode_word(const struct digest_cell *cell, struct span text, unsigned *value)
{
	for (*value = 0; cell->word(*value); ++*value)
		if (span_is(text, cell->word(*value)))
			return true;
	return false;
}

static bool decode_count(struct span text, int64_t *count)
{
	*count = UNKNOWN;
	return !text.len || (number_parse_int(text, count) && *count >= 0);
}

static bool decode_size(struct span text, size_t *size)
{
	int64_t count;
	if (!text.len || !decode_count(text, &count))
		return false;
	*size = (size_t)count;
	return (int64_t)*size == count;
}

static bool is_number_character(char c)
{
	return is_digit(c) || is_one_of(c, "+-.e");
}

static bool decode_real(enum stored_as type, struct span text, void *member)
{
	bool is_long = type == AS_SUM || type == AS_TOTAL;
	long double value = NAN;
	int64_t whole;
	if (number_parse_int(text, &whole)) {
		value = whole;
	} else if (text.len) {
		char digits[NUMBER_ROOM] = "", *end;
		struct span rest = span_head(text, sizeof digits - 1);
		struct span spelled = span_take_while(&rest, is_number_character);
		memcpy(digits, spelled.data, spelled.len);
		value = is_long ? strtold(digits, &end) : strtod(digits, &end);
		if (end != digits + spelled.len || spelled.len != text.len || !isfinite(value))
			return false;
	}
	if (is_long)
		*(long double *)member = value;
	else
		*(double *)member = (double)value;
	return type == AS_NUMBER || type == AS_SUM || !isless(value, 0);
}

static bool unescape(struct text *scratch, struct span *text)
{
	struct span rest = *text;
	if (!span_contains(rest, "\\"))
		return true;
	text_set(scratch, span_of(""));
	for (size_t at; (at = span_find(rest, "\\")) != NOT_FOUND; rest = span_after(rest, at + 3)) {
		char high = span_first(span_after(rest, at + 1)),
			 low = span_first(span_after(rest, at + 2));
		if (!is_one_of(high, hex_digits) || !is_one_of(low, hex_digits) ||
		    (high == '0' && low == '0'))
			return false;
		text_add_span(scratch, span_head(rest, at));
		text_add_char(scratch, (char)strtol((const char[]){high, low, '\0'}, NULL, 16));
	}
	text_add_span(scratch, rest);
	*text = text_span(scratch);
	return true;
}

static bool decode_string(struct digest_decoder *decoder, enum stored_as type, struct span text,
                          void *member)
{
	if (!unescape(&decoder->scratch, &text))
		return false;
	if (type == AS_NAME)
		*(const struct name **)member = names_intern(decoder->names, decoder->name_class, text);
	else if (type == AS_BYTES)
		*(const char **)member = strpool_intern(&decoder->bytes, text);
	else
		*(const char **)member = type == AS_OWN ? report_string(decoder->report, text)
		                                        : names_string(decoder->names, text);
	return true;
}

static bool decode_buckets(struct samples *samples, struct span text, struct samples **member)
{
	struct buckets *buckets = &samples->buckets;
	buckets->count = 0;
	*member = text.len ? samples : NULL;
	for (int64_t previous = -1; text.len; previous = vec_last(buckets)->index) {
		struct span pair = span_take_until(&text, " ");
		struct bucket bucket;
		if (!number_parse_int(span_take_until(&pair, ":"), &bucket.index) ||
		    !number_parse_int(pair, &bucket.calls) || bucket.index <= previous ||
		    bucket_start(bucket.index) > 0x1p64 || bucket.calls < 1 ||
		    bucket.calls > BUCKET_CALLS_LIMIT)
			return false;
		vec_add(buckets, bucket);
	}
	return true;
}

bool digest_cell_decode(struct digest_decoder *decoder, const struct digest_cell *cell,
                        struct span text, void *record)
{
	void *member = (char *)record + cell->offset;
	if (cell->required && !text.len)
		return false;
	switch (cell->type) {
	case AS_FLAG:
		*(bool *)member = span_is(text, "1");
		return span_is(text, "0") || span_is(text, "1");
	case AS_WORD:
		return decode_word(cell, text, member);
	case AS_INTEGER:
		return number_parse_int(text, member);
	case AS_COUNT:
		return decode_count(text, member);
	case AS_SIZE:
		return decode_size(text, member);
	case AS_NUMBER:
	case AS_AMOUNT:
	case AS_SUM:
	case AS_TOTAL:
		return decode_real(cell->type, text, member);
	case AS_BUCKETS:
		return decode_buckets(&decoder->samples, text, member);
	default:
		return decode_string(decoder, cell->type, text, member);
	}
}

void digest_decoder_free(struct digest_decoder *decoder)
{
	strpool_free(&decoder->bytes);
	vec_free(&decoder->samples.buckets);
	text_free(&decoder->scratch);
}

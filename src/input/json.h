/*
 * json.h - the flat objects of a JSON array, which is how nsys prints a table as JSON.
 */
#ifndef PROFSIFT_INPUT_JSON_H
#define PROFSIFT_INPUT_JSON_H

#include "base/text/span.h"
#include "base/vec.h"

enum json_step { JSON_OBJECT, JSON_NEEDS_MORE, JSON_END, JSON_INVALID };

/* Removes the next object from *rest, and replaces keys and values with its members. */
enum json_step json_take_object(struct span *rest, struct strings *keys, struct strings *values);

#endif

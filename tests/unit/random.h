/*
 * random.h - the same pseudo-random numbers on every machine, for property tests.
 */
#ifndef PROFSIFT_TESTS_RANDOM_H
#define PROFSIFT_TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

static inline size_t random_below(uint64_t *seed, size_t limit)
{
	*seed = *seed * UINT64_C(6364136223846793005) + 1;
	return (size_t)(*seed >> 33) % limit;
}

#endif

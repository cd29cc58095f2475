/*
 * unit.h - cmocka, with the headers that it needs. Include it before any of profsift's.
 */
#ifndef PROFSIFT_TESTS_UNIT_H
#define PROFSIFT_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* base/error.h has a macro of this name. cmocka's fail_msg() used it, so it is defined anew. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#endif

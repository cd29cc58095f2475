/*
 * operation.h - the word that says what a kernel does, where its function's name does not.
 *
 * The results borrow from the arguments.
 */
#ifndef PROFSIFT_NAMES_OPERATION_H
#define PROFSIFT_NAMES_OPERATION_H

#include "names/signature.h"

/* The base, unless that is as bland as "kernel": "gemvx" of "internal::gemvx::kernel<int>". */
struct span signature_telling_base(const struct signature *signature);

/* "GeluCUDAKernelImpl" is "Gelu", and "CUDAFunctor_add" is "add". */
struct span word_gist(struct span word);

/* The gist of what a general kernel is applied with, as "Mul" of an elementwise one, or nothing. */
struct span signature_functor(const struct signature *signature);

#endif

/*
 * A file named *.simd.c is compiled once for each instruction set, with MZ_ISA naming it. Vector
 * code in it is written against SIMDe, which maps AVX2 calls to whatever the target has.
 */
#ifndef MAZED_BASE_SIMD_H
#define MAZED_BASE_SIMD_H

#include <stdbool.h>

#define MZ_JOIN(name, isa) name##_##isa
#define MZ_NAME_FOR(name, isa) MZ_JOIN(name, isa)

/* Defines this compilation's copy of a kernel. */
#define MZ_KERNEL(name) MZ_NAME_FOR(name, MZ_ISA)

#define MZ_DECLARE_KERNEL(result, name, ...)                                                       \
    result name##_portable(__VA_ARGS__);                                                           \
    result name##_avx2(__VA_ARGS__)

/* MZ_BEST calls the copy that suits the processor. */
#ifdef __x86_64__
/* Set before main from the processor; MAZED_SIMD=portable turns it off. */
extern bool mz_use_avx2;
#define MZ_BEST(name, ...) (mz_use_avx2 ? name##_avx2 : name##_portable)(__VA_ARGS__)
#else
#define MZ_BEST(name, ...) name##_portable(__VA_ARGS__)
#endif

#endif

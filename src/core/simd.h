// Four float lanes. With JOY_SCALAR each operation is a loop that gives the same bits.
//
// Minimum and maximum are compare-and-select, which every target can do exactly: on a tie or a NaN
// they give the first argument. There is no fused multiply-add and no estimate.
#ifndef JOY_CORE_SIMD_H
#define JOY_CORE_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define JOY_INLINE static inline __attribute__((always_inline))
#define JOY_NOINLINE static __attribute__((noinline))

#if defined(JOY_SCALAR)
#include "core/simd_scalar.h"
#else
#include "core/simd_vector.h"
#endif

// Loads and stores take 16 bytes at any address.
JOY_INLINE Wide wide_load(const void *from) {
    Wide a;
    memcpy(&a, from, sizeof a);
    return a;
}

JOY_INLINE void wide_store(void *to, Wide a) { memcpy(to, &a, sizeof a); }
JOY_INLINE Wide wide_splat(float x) { return wide_make(x, x, x, x); }
JOY_INLINE Wide wide_zero(void) { return wide_splat(0.0f); }
JOY_INLINE WideMask wide_greater(Wide a, Wide b) { return wide_less(b, a); }

// a + b c and a - b c, each rounded twice.
JOY_INLINE Wide wide_add_mul(Wide a, Wide b, Wide c) { return wide_add(a, wide_mul(b, c)); }
JOY_INLINE Wide wide_sub_mul(Wide a, Wide b, Wide c) { return wide_sub(a, wide_mul(b, c)); }

typedef struct WideQuad {
    Wide x, y, z, w;
} WideQuad;

// Four records of four floats become four lanes of x, y, z and w, or the reverse.
JOY_INLINE WideQuad wide_transpose(Wide a, Wide b, Wide c, Wide d) {
    Wide ab_low = WIDE_SHUFFLE(a, b, 0, 4, 1, 5);
    Wide cd_low = WIDE_SHUFFLE(c, d, 0, 4, 1, 5);
    Wide ab_high = WIDE_SHUFFLE(a, b, 2, 6, 3, 7);
    Wide cd_high = WIDE_SHUFFLE(c, d, 2, 6, 3, 7);
    return (WideQuad){
        WIDE_SHUFFLE(ab_low, cd_low, 0, 1, 4, 5), WIDE_SHUFFLE(ab_low, cd_low, 2, 3, 6, 7),
        WIDE_SHUFFLE(ab_high, cd_high, 0, 1, 4, 5), WIDE_SHUFFLE(ab_high, cd_high, 2, 3, 6, 7)};
}

#endif

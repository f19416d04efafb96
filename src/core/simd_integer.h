// Between float lanes and small whole numbers.
#ifndef JOY_CORE_SIMD_INTEGER_H
#define JOY_CORE_SIMD_INTEGER_H

#include "core/simd.h"

// The nearest whole numbers, for sizes below 2^22.
JOY_INLINE Wide wide_round(Wide a) {
    Wide shift = wide_splat(0x1.8p23f);
    return wide_sub(wide_add(a, shift), shift);
}

// The lanes hold whole numbers from 0 to 2^23 - 1. Added to 2^23, they are its low bits.
JOY_INLINE void wide_to_indices(Wide a, uint32_t indices[4]) {
    wide_store(indices, wide_add(a, wide_splat(0x1p23f)));
    for (int lane = 0; lane < 4; lane++) {
        indices[lane] &= 0x7fffffU;
    }
}

// For each lane, the number at its index and the one after that.
JOY_INLINE void wide_gather_pairs(const int16_t *numbers, const uint32_t indices[4], Wide *first,
                                  Wide *second) {
#if defined(JOY_SCALAR)
    for (int lane = 0; lane < 4; lane++) {
        first->lanes[lane] = numbers[indices[lane]];
        second->lanes[lane] = numbers[indices[lane] + 1];
    }
#else
    typedef uint32_t Words __attribute__((vector_size(16)));
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
    memcpy(&a, numbers + indices[0], sizeof a);
    memcpy(&b, numbers + indices[1], sizeof b);
    memcpy(&c, numbers + indices[2], sizeof c);
    memcpy(&d, numbers + indices[3], sizeof d);
    Words pairs = {a, b, c, d};
    *first = __builtin_convertvector((WideMask)(pairs << 16) >> 16, Wide);
    *second = __builtin_convertvector((WideMask)pairs >> 16, Wide);
#endif
}

#endif

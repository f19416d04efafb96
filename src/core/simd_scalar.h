// simd.h one lane at a time: for targets without SIMD, and as a check on the others.
#ifndef JOY_CORE_SIMD_SCALAR_H
#define JOY_CORE_SIMD_SCALAR_H

typedef struct Wide {
    float lanes[4];
} Wide;

typedef uint32_t WideMask; // bit i is lane i

#define WIDE_SHUFFLE(a, b, x, y, z, w) wide_shuffle(a, b, (const int[]){x, y, z, w})

JOY_INLINE Wide wide_make(float x, float y, float z, float w) { return (Wide){{x, y, z, w}}; }
JOY_INLINE float wide_lane(Wide a, int lane) { return a.lanes[lane]; }
JOY_INLINE WideMask mask_and(WideMask a, WideMask b) { return a & b; }
JOY_INLINE WideMask mask_or(WideMask a, WideMask b) { return a | b; }
JOY_INLINE uint32_t mask_bits(WideMask mask) { return mask; }

#define LANEWISE(signature, expression)                                                            \
    static inline Wide signature {                                                                 \
        Wide result;                                                                               \
        for (int i = 0; i < 4; i++) {                                                              \
            result.lanes[i] = (expression);                                                        \
        }                                                                                          \
        return result;                                                                             \
    }

LANEWISE(wide_add(Wide a, Wide b), a.lanes[i] + b.lanes[i])
LANEWISE(wide_sub(Wide a, Wide b), a.lanes[i] - b.lanes[i])
LANEWISE(wide_mul(Wide a, Wide b), a.lanes[i] * b.lanes[i])
LANEWISE(wide_div(Wide a, Wide b), a.lanes[i] / b.lanes[i])
LANEWISE(wide_min(Wide a, Wide b), b.lanes[i] < a.lanes[i] ? b.lanes[i] : a.lanes[i])
LANEWISE(wide_max(Wide a, Wide b), a.lanes[i] < b.lanes[i] ? b.lanes[i] : a.lanes[i])
LANEWISE(wide_negate(Wide a), -a.lanes[i])
LANEWISE(wide_abs(Wide a), fabsf(a.lanes[i]))
LANEWISE(wide_sqrt(Wide a), sqrtf(a.lanes[i]))
LANEWISE(wide_select(WideMask mask, Wide yes, Wide no), mask >> i & 1U ? yes.lanes[i] : no.lanes[i])
LANEWISE(wide_shuffle(Wide a, Wide b, const int *from),
         from[i] < 4 ? a.lanes[from[i] % 4] : b.lanes[from[i] % 4])

static inline WideMask wide_less(Wide a, Wide b) {
    WideMask mask = 0;
    for (int i = 0; i < 4; i++) {
        mask |= (WideMask)(a.lanes[i] < b.lanes[i]) << i;
    }
    return mask;
}

static inline WideMask wide_less_equal(Wide a, Wide b) {
    WideMask mask = 0;
    for (int i = 0; i < 4; i++) {
        mask |= (WideMask)(a.lanes[i] <= b.lanes[i]) << i;
    }
    return mask;
}

#endif

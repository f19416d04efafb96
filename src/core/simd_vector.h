// simd.h on the compiler's vector types: wasm SIMD, SSE2 or NEON.
#ifndef JOY_CORE_SIMD_VECTOR_H
#define JOY_CORE_SIMD_VECTOR_H

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "no SIMD on this target: define JOY_SCALAR"
#endif

typedef float Wide __attribute__((vector_size(16)));
typedef int32_t WideMask __attribute__((vector_size(16)));

// Lanes 0 to 3 come from a, 4 to 7 from b.
#define WIDE_SHUFFLE(a, b, x, y, z, w) __builtin_shufflevector(a, b, x, y, z, w)

JOY_INLINE Wide wide_make(float x, float y, float z, float w) { return (Wide){x, y, z, w}; }
JOY_INLINE float wide_lane(Wide a, int lane) { return a[lane]; }
JOY_INLINE Wide wide_add(Wide a, Wide b) { return a + b; }
JOY_INLINE Wide wide_sub(Wide a, Wide b) { return a - b; }
JOY_INLINE Wide wide_mul(Wide a, Wide b) { return a * b; }
JOY_INLINE Wide wide_div(Wide a, Wide b) { return a / b; }
JOY_INLINE Wide wide_negate(Wide a) { return -a; }
JOY_INLINE Wide wide_abs(Wide a) { return (Wide)((WideMask)a & INT32_MAX); }
JOY_INLINE WideMask wide_less(Wide a, Wide b) { return a < b; }
JOY_INLINE WideMask wide_less_equal(Wide a, Wide b) { return a <= b; }
JOY_INLINE WideMask mask_and(WideMask a, WideMask b) { return a & b; }
JOY_INLINE WideMask mask_or(WideMask a, WideMask b) { return a | b; }

JOY_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return (Wide)(((WideMask)yes & mask) | ((WideMask)no & ~mask));
}

// mask_bits sets bit i for each true lane i.
#if defined(__wasm_simd128__)
JOY_INLINE Wide wide_min(Wide a, Wide b) { return (Wide)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
JOY_INLINE Wide wide_max(Wide a, Wide b) { return (Wide)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
JOY_INLINE Wide wide_sqrt(Wide a) { return (Wide)wasm_f32x4_sqrt((v128_t)a); }
JOY_INLINE uint32_t mask_bits(WideMask mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#elif defined(__SSE2__)
JOY_INLINE Wide wide_min(Wide a, Wide b) { return _mm_min_ps(b, a); }
JOY_INLINE Wide wide_max(Wide a, Wide b) { return _mm_max_ps(b, a); }
JOY_INLINE Wide wide_sqrt(Wide a) { return _mm_sqrt_ps(a); }
JOY_INLINE uint32_t mask_bits(WideMask mask) { return (uint32_t)_mm_movemask_ps((Wide)mask); }
#else
JOY_INLINE Wide wide_min(Wide a, Wide b) { return wide_select(b < a, b, a); }
JOY_INLINE Wide wide_max(Wide a, Wide b) { return wide_select(a < b, b, a); }
JOY_INLINE Wide wide_sqrt(Wide a) { return (Wide)vsqrtq_f32((float32x4_t)a); }
JOY_INLINE uint32_t mask_bits(WideMask mask) {
    return vaddvq_u32((uint32x4_t)(mask & (WideMask){1, 2, 4, 8}));
}
#endif

#endif

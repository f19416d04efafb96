// Clipping four lines at a time against slabs.
#ifndef JOY_GEOMETRY_CLIP_H
#define JOY_GEOMETRY_CLIP_H

#include "core/simd.h"

// The part of a line from parameter `enter` to `leave`. It is empty if enter > leave.
typedef struct Spans {
    Wide enter, leave;
} Spans;

JOY_INLINE Spans spans_around_zero(Wide half_length) {
    return (Spans){wide_negate(half_length), half_length};
}

// Keeps the t for which low <= t * rate <= high. A line parallel to the slab divides by zero: that
// gives the right infinity, or on the boundary a NaN, which the minimum and maximum pass over.
JOY_INLINE Spans clip_to_slab(Spans spans, Wide rate, Wide low, Wide high) {
    WideMask falling = wide_less(rate, wide_splat(0.0f));
    Wide speed = wide_abs(rate);
    Wide enter = wide_div(wide_select(falling, wide_negate(high), low), speed);
    Wide leave = wide_div(wide_select(falling, wide_negate(low), high), speed);
    return (Spans){wide_max(spans.enter, enter), wide_min(spans.leave, leave)};
}

#endif

// Two boxes. Of fifteen axes, the one that parts them most is the normal. Seen along it, the faces
// that look at each other overlap in a polygon, whose corners are the candidates for the patch.
// That holds for an edge's axis too, so a box that tips over an edge keeps its other supports.
#include "geometry/clip.h"
#include "geometry/pair.h"

// Edges within this sine of parallel give no axis of their own.
#define PARALLEL_SINE 1e-5f

// A box this many times larger than A takes A's part, since a small turn of the small box's axes
// would be a long way at the large one's size.
#define HUGE_RATIO 16.0f

// A face is widened by this share of the other's size, so that rounding cannot drop a shared
// corner.
#define SLACK 5e-7f

// A box, and the other one as seen along its axes. Each Wide is a vector.
typedef struct Box {
    Wide half;
    Wide axes[3]; // in world space
    Wide other_axes[3];
    Wide other_centre;
} Box;

typedef struct Axis {
    Wide normal; // along the owner's axes, toward the other box
    float separation;
    int owner;
} Axis;

// Builds the four rotations at once: of each box in the world, and of each as the other sees it.
JOY_INLINE void view_boxes(const Pair *pair, Box *a, Box *b) {
    JoyQuat b_in_a = quat_mul(quat_conjugate(*pair->turn_a), *pair->turn_b);
    WideFrame frames =
        wide_frame_of_quat(wide_transpose(wide_load(pair->turn_a), wide_load(pair->turn_b),
                                          wide_make(b_in_a.x, b_in_a.y, b_in_a.z, b_in_a.w),
                                          wide_make(b_in_a.x, b_in_a.y, b_in_a.z, -b_in_a.w)));
    WideQuad x = wide_transpose(frames.x.x, frames.x.y, frames.x.z, wide_zero());
    WideQuad y = wide_transpose(frames.y.x, frames.y.y, frames.y.z, wide_zero());
    WideQuad z = wide_transpose(frames.z.x, frames.z.y, frames.z.z, wide_zero());
    Wide3 offsets = wide_frame_into(frames, wide3_splat(pair->offset));
    WideQuad offset = wide_transpose(offsets.x, offsets.y, offsets.z, wide_zero());
    *a = (Box){lanes_of_vec3(pair->a->half_extents), {x.x, y.x, z.x}, {x.z, y.z, z.z}, offset.x};
    *b = (Box){lanes_of_vec3(pair->b->half_extents),
               {x.y, y.y, z.y},
               {x.w, y.w, z.w},
               wide_negate(offset.y)};
}

JOY_INLINE Wide world_direction(const Box *box, Wide local) {
    return lanes_combine(box->axes[0], box->axes[1], box->axes[2], local);
}

// Lane i is the separation along the owner's axis i.
JOY_INLINE Wide face_separations(const Box boxes[2], int owner) {
    const Box *box = &boxes[owner];
    Wide extents = lanes_combine(wide_abs(box->other_axes[0]), wide_abs(box->other_axes[1]),
                                 wide_abs(box->other_axes[2]), boxes[1 - owner].half);
    return wide_sub(wide_sub(wide_abs(box->other_centre), box->half), extents);
}

JOY_INLINE Axis best_face(const Box boxes[2], const Wide faces[2], int owner) {
    return (Axis){lanes_unit_axis(greatest_axis(faces[owner]), boxes[owner].other_centre),
                  greatest_of_three(faces[owner]), owner};
}

// Lane i is the separation along e_i x edge, where the edge is the other box's axis `j`. The other
// box's extent is projected in full: the usual shortcut through the rotation's cofactors is all
// rounding when the edges are nearly parallel.
JOY_INLINE Wide edge_separations(const Box boxes[2], int j) {
    const Box *box = &boxes[0];
    int k = next_axis(j);
    int l = next_axis(k);
    Wide edge = box->other_axes[j];
    Wide next = wide_abs(lanes_yzx(edge));
    Wide last = wide_abs(lanes_zxy(edge));
    Wide sines = wide_sqrt(wide_add_mul(wide_mul(next, next), last, last));
    Wide own = wide_add_mul(wide_mul(lanes_yzx(box->half), last), lanes_zxy(box->half), next);
    Wide other = wide_add_mul(wide_mul(wide_abs(lanes_cross(edge, box->other_axes[k])),
                                       wide_splat(wide_lane(boxes[1].half, k))),
                              wide_abs(lanes_cross(edge, box->other_axes[l])),
                              wide_splat(wide_lane(boxes[1].half, l)));
    Wide apart = wide_sub(wide_sub(wide_abs(lanes_cross(edge, box->other_centre)), own), other);
    return wide_select(wide_greater(sines, wide_splat(PARALLEL_SINE)), wide_div(apart, sines),
                       wide_splat(-FLT_MAX));
}

// The best axis across two edges, if it beats `face`.
JOY_INLINE Axis best_axis(const Box boxes[2], Axis face) {
    Wide x = edge_separations(boxes, 0);
    Wide y = edge_separations(boxes, 1);
    Wide z = edge_separations(boxes, 2);
    float separation = greatest_of_three(wide_max(wide_max(x, y), z));
    if (!(separation > face.separation)) {
        return face;
    }
    int found = __builtin_ctz(lanes_reaching(x, separation) | lanes_reaching(y, separation) << 4 |
                              lanes_reaching(z, separation) << 8);
    Wide edge = boxes[0].other_axes[found >> 2];
    Wide own_edge = lanes_unit_axis(found & 3, lanes_cross(edge, boxes[0].other_centre));
    Wide across = lanes_cross(own_edge, edge);
    return (Axis){wide_div(across, wide_splat(vec3_length(vec3_of_lanes(across)))), separation, 0};
}

// The other box's face, seen along the normal: x and y run along the sides of the owner's face,
// from under the other's centre, and z is the separation.
typedef struct Outline {
    JoyVec3 centre;
    JoyVec3 sides[2]; // for each metre along the face's own axes
    float half[2];
    float low[2], high[2]; // the owner's face
} Outline;

JOY_INLINE void project_faces(const Box *box, const Box *other, Wide normal, Outline *outline,
                              SpotBasis *basis) {
    int w = greatest_axis(wide_abs(normal));
    int u = next_axis(w);
    int v = next_axis(u);
    float normal_u = wide_lane(normal, u);
    float normal_v = wide_lane(normal, v);
    float normal_w = wide_lane(normal, w);
    float per_w = 1.0f / normal_w;

    // Lane i is for the other's axis i.
    Wide3 axes;
    axes.z = wide_mul(other->other_axes[w], wide_splat(per_w));
    axes.x = wide_sub_mul(other->other_axes[u], axes.z, wide_splat(normal_u));
    axes.y = wide_sub_mul(other->other_axes[v], axes.z, wide_splat(normal_v));
    Wide slopes =
        lanes_combine(other->other_axes[0], other->other_axes[1], other->other_axes[2], normal);
    int face = greatest_axis(wide_abs(slopes));
    int first = next_axis(face);
    int second = next_axis(first);

    float height =
        (wide_lane(box->other_centre, w) - copysignf(wide_lane(box->half, w), normal_w)) * per_w;
    outline->centre = vec3_scale(vec3_in_lane(axes, face),
                                 -copysignf(wide_lane(other->half, face), wide_lane(slopes, face)));
    outline->centre.z += height;
    outline->sides[0] = vec3_in_lane(axes, first);
    outline->sides[1] = vec3_in_lane(axes, second);
    outline->half[0] = wide_lane(other->half, first);
    outline->half[1] = wide_lane(other->half, second);

    Wide middle = wide_sub(wide_mul(normal, wide_splat(height)), box->other_centre);
    Wide low = wide_sub(middle, box->half);
    Wide high = wide_add(middle, box->half);
    outline->low[0] = wide_lane(low, u);
    outline->low[1] = wide_lane(low, v);
    outline->high[0] = wide_lane(high, u);
    outline->high[1] = wide_lane(high, v);

    basis->per_u = box->axes[u];
    basis->per_v = box->axes[v];
    basis->per_separation = world_direction(box, normal);
    basis->origin = wide_mul(basis->per_separation, wide_splat(-height));
}

JOY_INLINE Spots spots_where(WideMask present, Wide3 points) {
    return (Spots){points.x, points.y, wide_select(present, points.z, wide_splat(NO_SPOT))};
}

// Where the outline's four edges enter and leave the owner's face. They run head to tail, so an
// edge's end counts only if a cut parts it from the start of the next.
JOY_INLINE void clip_edges(const Outline *outline, float slack, Spots spots[2]) {
    Wide3 first = wide3_splat(outline->sides[0]);
    Wide3 second = wide3_splat(outline->sides[1]);
    Wide signs = wide_make(1.0f, -1.0f, -1.0f, 1.0f);
    WideMask along_first = wide_less(wide_make(0.0f, 1.0f, 0.0f, 1.0f), wide_splat(0.5f));
    Wide half_length =
        wide_select(along_first, wide_splat(outline->half[0]), wide_splat(outline->half[1]));
    Wide half_width = WIDE_SHUFFLE(half_length, half_length, 1, 0, 3, 2);
    Wide3 directions =
        wide3_scale(wide3_select(along_first, first, second), wide_make(-1.0f, -1.0f, 1.0f, 1.0f));
    Wide3 middles =
        wide3_add_scaled(wide3_splat(outline->centre), wide3_select(along_first, second, first),
                         wide_mul(half_width, signs));

    Spans spans = spans_around_zero(half_length);
    spans =
        clip_to_slab(spans, directions.x, wide_sub(wide_splat(outline->low[0] - slack), middles.x),
                     wide_sub(wide_splat(outline->high[0] + slack), middles.x));
    spans =
        clip_to_slab(spans, directions.y, wide_sub(wide_splat(outline->low[1] - slack), middles.y),
                     wide_sub(wide_splat(outline->high[1] + slack), middles.y));
    WideMask crosses = wide_less_equal(spans.enter, spans.leave);
    spots[0] = spots_where(crosses, wide3_add_scaled(middles, directions, spans.enter));
    Wide cut_from_start =
        wide_select(crosses, wide_add(half_length, spans.enter), wide_splat(1.0f));
    Wide cut_at_corner = wide_add(wide_sub(half_length, spans.leave),
                                  WIDE_SHUFFLE(cut_from_start, cut_from_start, 1, 2, 3, 0));
    spots[1] = spots_where(mask_and(crosses, wide_greater(cut_at_corner, wide_zero())),
                           wide3_add_scaled(middles, directions, spans.leave));
}

// The corners of the owner's face that lie within the outline.
JOY_INLINE Spots covered_corners(const Outline *outline) {
    JoyVec3 first = outline->sides[0];
    JoyVec3 second = outline->sides[1];
    Wide3 corners;
    corners.x = wide_make(outline->high[0], outline->low[0], outline->low[0], outline->high[0]);
    corners.y = wide_make(outline->high[1], outline->high[1], outline->low[1], outline->low[1]);
    Wide x = wide_sub(corners.x, wide_splat(outline->centre.x));
    Wide y = wide_sub(corners.y, wide_splat(outline->centre.y));

    // Cramer's rule. The face looks along the normal, so the determinant is at least 1 / sqrt(3).
    Wide inverse = wide_splat(1.0f / (first.x * second.y - first.y * second.x));
    Wide along_first =
        wide_mul(wide_sub_mul(wide_mul(x, wide_splat(second.y)), y, wide_splat(second.x)), inverse);
    Wide along_second =
        wide_mul(wide_sub_mul(wide_mul(y, wide_splat(first.x)), x, wide_splat(first.y)), inverse);
    corners.z =
        wide_add_mul(wide_add_mul(wide_splat(outline->centre.z), along_first, wide_splat(first.z)),
                     along_second, wide_splat(second.z));
    return spots_where(
        mask_and(wide_less_equal(wide_abs(along_first), wide_splat(outline->half[0])),
                 wide_less_equal(wide_abs(along_second), wide_splat(outline->half[1]))),
        corners);
}

typedef struct Limits {
    float reach, tolerance;
    float slack; // beyond the usual
} Limits;

// Fills the patch as if the axis's owner were A, and gives the least separation.
static float touch_faces(const Box boxes[2], const Axis *axis, const Limits *limits, Patch *patch) {
    Outline outline;
    SpotBasis basis;
    project_faces(&boxes[axis->owner], &boxes[1 - axis->owner], axis->normal, &outline, &basis);
    Spots spots[3];
    clip_edges(&outline, SLACK * (outline.half[0] + outline.half[1]) + limits->slack, spots);
    spots[2] = covered_corners(&outline);
    patch_start(patch, vec3_of_lanes(basis.per_separation), axis->separation);
    return joy_reduce_spots(spots, 3, &basis, limits->reach, limits->tolerance, patch);
}

// Boxes that graze can overlap on every axis and yet, by rounding, have faces that do not. Widening
// the face until they do finds the place.
JOY_NOINLINE void touch_grazing(const Box boxes[2], const Axis *axis, float size, Patch *patch) {
    Limits limits = {FLT_MAX, 0.0f, FLT_EPSILON * size + FLT_MIN};
    float deepest = touch_faces(boxes, axis, &limits, patch);
    while (patch->count == 0 && limits.slack < FLT_MAX) {
        limits.slack *= 2.0f;
        deepest = touch_faces(boxes, axis, &limits, patch);
    }
    limits.reach = deepest;
    touch_faces(boxes, axis, &limits, patch);
    patch->count = 1;
    patch->separations[0] = axis->separation;
}

// Gives the box that the patch treats as A.
JOY_INLINE int collide_views(const Pair *pair, const Box boxes[2], Patch *patch) {
    Wide faces[2] = {face_separations(boxes, 0), face_separations(boxes, 1)};
    float first_separation = greatest_of_three(faces[0]);
    Axis best = best_face(boxes, faces, greatest_of_three(faces[1]) > first_separation);
    if (best.separation <= pair->reach) {
        best = best_axis(boxes, best);
    }
    if (best.separation > pair->reach) {
        patch_start(patch, vec3_of_lanes(world_direction(&boxes[best.owner], best.normal)),
                    best.separation);
        return best.owner;
    }

    // A face that is nearly the best is steadier from step to step, but may miss the deepest point.
    Limits limits = {pair->reach, pair_tolerance(pair), 0.0f};
    float good_enough = best.separation - limits.tolerance;
    Axis steady = best_face(boxes, faces, first_separation < good_enough);
    if ((steady.separation >= good_enough) & (steady.separation < best.separation)) {
        float deepest = touch_faces(boxes, &steady, &limits, patch);
        if (patch->count > 0 && deepest <= best.separation + limits.tolerance) {
            return steady.owner;
        }
    }
    touch_faces(boxes, &best, &limits, patch);
    if (patch->count == 0 && best.separation <= 0.0f) {
        touch_grazing(boxes, &best, extent_sum(pair->a) + extent_sum(pair->b), patch);
    }
    return best.owner;
}

void joy_collide_boxes(const Pair *pair, Patch *patch) {
    Box boxes[2];
    int a = extent_sum(pair->b) > HUGE_RATIO * extent_sum(pair->a);
    view_boxes(pair, &boxes[a], &boxes[1 - a]);
    if (collide_views(pair, boxes, patch) != a) {
        patch_flip(patch, vec3_negate(pair->offset));
    }
}

// A triangle against a convex shape. Boxes, spheres and capsules have direct ways to their normal,
// and leave only the rare hard cases to the search.
#include "geometry/convex.h"
#include "geometry/convex/touch.h"
#include "geometry/pair.h"

// Edges within this sine of parallel give no axis of their own.
#define PARALLEL_SINE 1e-5f

// Up to this sine a capsule is level with a face: its side is straight below its axis, to within a
// fraction of a tolerance.
#define LEVEL_SINE 0.04f

// Both cores are measured from B's position.
typedef struct Meeting {
    Core triangle, b;
    Encounter encounter;
} Meeting;

static void begin_meeting(const JoyVec3 corners[3], const Shape *b, const JoyPose *pose_b,
                          float reach, Meeting *meeting) {
    JoyVec3 arms[3];
    for (int k = 0; k < 3; k++) {
        arms[k] = vec3_sub(corners[k], pose_b->position);
    }
    joy_place_triangle(&meeting->triangle, arms);
    joy_place_core(&meeting->b, b, &pose_b->quaternion);
    meeting->encounter =
        (Encounter){&meeting->triangle, &meeting->b, VEC3_ZERO, reach, meeting->b.tolerance};
}

JOY_INLINE Wide3 edges_of_triangle(Wide3 corners) {
    Wide3 next = {WIDE_SHUFFLE(corners.x, corners.x, 1, 2, 0, 1),
                  WIDE_SHUFFLE(corners.y, corners.y, 1, 2, 0, 1),
                  WIDE_SHUFFLE(corners.z, corners.z, 1, 2, 0, 1)};
    return wide3_sub(next, corners);
}

JOY_INLINE bool is_over(const Core *triangle, JoyVec3 point) {
    Wide3 corners = triangle->corners[0];
    Wide3 inward = wide3_cross(wide3_splat(triangle->frame.y), edges_of_triangle(corners));
    Wide depths = wide3_dot(inward, wide3_sub(wide3_splat(point), corners));
    return !mask_bits(wide_less_equal(depths, wide_zero()));
}

// The nearest points of a sphere's or capsule's core and the three edges, found as for two
// capsules. False if rounding has spoilt the direction between them.
static bool approach_edges(const Meeting *meeting, Approach *approach) {
    const Core *b = &meeting->b;
    Wide3 corners = meeting->triangle.corners[0];
    Wide3 edges = edges_of_triangle(corners);
    Wide3 axis = wide3_splat(b->frame.y);
    Wide least = wide_splat(LEAST_SQUARE);
    Wide one = wide_splat(1.0f);
    Wide along = wide_zero();
    float half = b->shape->half_extents.y;
    if (half > 0.0f) {
        Wide3 across = wide3_cross(edges, axis);
        Wide t = wide_div(wide3_dot(wide3_cross(axis, corners), across),
                          wide_add(wide3_dot(across, across), least));
        Wide3 passing = wide3_add_scaled(corners, edges, wide_clamp(t, wide_zero(), one));
        along = wide_clamp(wide3_dot(passing, axis), wide_splat(-half), wide_splat(half));
    }
    Wide3 arms = wide3_sub(wide3_scale(axis, along), corners);
    Wide t = wide_div(wide3_dot(arms, edges), wide_add(wide3_dot(edges, edges), least));
    Wide3 between = wide3_sub_scaled(arms, edges, wide_clamp(t, wide_zero(), one));
    Wide squares = wide3_dot(between, between);
    float squared = least_of_four(squares);
    if (!(squared > LEAST_SQUARE)) {
        return false;
    }
    int edge = __builtin_ctz(lanes_reaching(wide_negate(squares), -squared) | 8U);
    float distance = sqrtf(squared);
    JoyVec3 normal = vec3_scale(vec3_in_lane(between, edge), 1.0f / distance);
    float gap = -greatest_of_four(wide3_dot(corners, wide3_splat(normal))) -
                half * fabsf(vec3_dot(b->frame.y, normal));
    bool is_apart = gap - b->radius > meeting->encounter.reach;
    approach->normal = normal;
    approach->separation = (is_apart ? gap : distance) - b->radius;
    approach->point =
        vec3_add_scaled(vec3_scale(b->frame.y, wide_lane(along, edge)), normal, -b->radius);
    return is_apart || (distance - gap <= 0.5f * b->tolerance &&
                        approach->separation <= meeting->encounter.reach);
}

// The best of a box's three axes and the nine across two edges, if it beats the face's. Each Wide
// is a vector along the box's axes.
static Approach best_box_axis(const Meeting *meeting, const Approach *face) {
    Frame frame = meeting->b.frame;
    Wide half = lanes_of_vec3(meeting->b.shape->half_extents);
    Wide3 local = wide_frame_into(
        (WideFrame){wide3_splat(frame.x), wide3_splat(frame.y), wide3_splat(frame.z)},
        meeting->triangle.corners[0]);
    WideQuad rows = wide_transpose(local.x, local.y, local.z, wide_zero());
    Wide corners[3] = {rows.x, rows.y, rows.z};

    // Along each axis the triangle spans from `low` to `high`, and lies on the side of their sum.
    Wide low = wide_min(wide_min(rows.x, rows.y), rows.z);
    Wide high = wide_max(wide_max(rows.x, rows.y), rows.z);
    Wide gaps = wide_sub(wide_max(low, wide_negate(high)), half);
    float best = greatest_of_three(gaps);
    Wide normal = lanes_unit_axis(greatest_axis(gaps), wide_negate(wide_add(low, high)));
    for (int k = 0; k < 3 && best <= meeting->encounter.reach; k++) {
        // Lane i is for the axis e_i x edge.
        Wide edge = wide_sub(corners[next_axis(k)], corners[k]);
        Wide next = wide_abs(lanes_yzx(edge));
        Wide last = wide_abs(lanes_zxy(edge));
        Wide lengths = wide_sqrt(wide_add_mul(wide_mul(next, next), last, last));
        Wide own = lanes_cross(edge, corners[k]);
        Wide opposite = lanes_cross(edge, corners[next_axis(next_axis(k))]);
        Wide apart =
            wide_sub(wide_max(wide_min(own, opposite), wide_negate(wide_max(own, opposite))),
                     wide_add_mul(wide_mul(lanes_yzx(half), last), lanes_zxy(half), next));
        Wide least = wide_add_mul(wide_splat(1e-15f), wide_abs(edge), wide_splat(PARALLEL_SINE));
        gaps = wide_select(wide_greater(lengths, least), wide_div(apart, lengths),
                           wide_splat(-FLT_MAX));
        if (greatest_of_three(gaps) > best) {
            best = greatest_of_three(gaps);
            int axis = greatest_axis(gaps);
            Wide unit = lanes_unit_axis(axis, wide_negate(wide_add(own, opposite)));
            normal = wide_div(lanes_cross(unit, edge), wide_splat(wide_lane(lengths, axis)));
        }
    }
    return best > face->separation
               ? (Approach){frame_from(frame, vec3_of_lanes(normal)), best, face->point}
               : *face;
}

// The face is steadier from step to step than an axis that is only a little better, but it will do
// only if it has a point as deep.
static bool touch_face_instead(const Meeting *meeting, const Approach *face, const Approach *best,
                               Patch *patch) {
    const Encounter *encounter = &meeting->encounter;
    return face->separation >= best->separation - encounter->tolerance &&
           joy_overlap_facets(encounter, face, patch) <= best->separation + encounter->tolerance &&
           patch->count > 0;
}

// As with two boxes, there may be no points where a corner is nearest to a corner or an edge.
static bool touch_box(const Meeting *meeting, const Approach *face, Patch *patch) {
    const Encounter *encounter = &meeting->encounter;
    Approach best = best_box_axis(meeting, face);
    if (best.separation > encounter->reach) {
        patch_start(patch, best.normal, best.separation);
        return true;
    }
    if (best.separation > face->separation && touch_face_instead(meeting, face, &best, patch)) {
        return true;
    }
    float deepest = joy_overlap_facets(encounter, &best, patch);
    return best.separation > 0.0f ||
           (patch->count > 0 && deepest <= best.separation + encounter->tolerance);
}

void joy_collide_triangle(const JoyVec3 corners[3], const Shape *b, const JoyPose *pose_b,
                          float reach, Patch *patch) {
    Meeting meeting;
    begin_meeting(corners, b, pose_b, reach, &meeting);
    const Core *triangle = &meeting.triangle;
    JoyVec3 corner = vec3_in_lane(triangle->corners[0], 0);
    float side = vec3_dot(triangle->frame.y, vec3_sub(meeting.b.middle, corner));
    Approach face =
        approach_plane(&meeting.b, vec3_scale(triangle->frame.y, copysignf(1.0f, side)), corner);
    bool core_is_clear = face.separation + b->radius > 0.0f;
    if (face.separation > reach || (core_is_clear && is_over(triangle, face.point))) {
        joy_touch(&meeting.encounter, &face, patch);
        return;
    }
    if (b->type == JOY_SHAPE_BOX && touch_box(&meeting, &face, patch)) {
        return;
    }
    Approach best;
    bool is_round = b->type == JOY_SHAPE_SPHERE || b->type == JOY_SHAPE_CAPSULE;
    if (!(is_round && core_is_clear && approach_edges(&meeting, &best))) {
        joy_find_approach(&meeting.encounter, &best);
    }
    bool has_flat_side =
        !is_round ||
        (b->half_extents.y > 0.0f && fabsf(vec3_dot(meeting.b.frame.y, face.normal)) < LEVEL_SINE);
    if (best.separation > reach || !has_flat_side ||
        !touch_face_instead(&meeting, &face, &best, patch)) {
        joy_touch(&meeting.encounter, &best, patch);
    }
}

void joy_collide_triangle_face(const JoyVec3 corners[3], JoyVec3 normal, const Shape *b,
                               const JoyPose *pose_b, float reach, Patch *patch) {
    Meeting meeting;
    begin_meeting(corners, b, pose_b, reach, &meeting);
    Approach face = approach_plane(&meeting.b, normal, vec3_sub(corners[0], pose_b->position));
    patch_start(patch, normal, face.separation);
    if (face.separation <= reach) {
        joy_overlap_facets(&meeting.encounter, &face, patch);
    }
}

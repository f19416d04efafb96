// Pairs with a hull or a cylinder in them.
#include "geometry/convex/touch.h"
#include "geometry/pair.h"

void joy_collide_cylinder_sphere(const Pair *pair, Patch *patch) {
    Frame frame = frame_of_quat(*pair->turn_a);
    JoyVec3 radial = radial_toward(&frame, pair->offset);
    float height = vec3_dot(pair->offset, frame.y);
    JoyVec3 axial = vec3_scale(frame.y, copysignf(1.0f, height));
    float past_side = vec3_dot(pair->offset, radial) - pair->a->half_extents.x;
    float past_cap = fabsf(height) - pair->a->half_extents.y;
    float distance = float_max(past_side, past_cap);
    JoyVec3 normal = past_side > past_cap ? radial : axial;
    if (past_side > 0.0f && past_cap > 0.0f) {
        normal = vec3_add_scaled(vec3_scale(radial, past_side), axial, past_cap);
        distance = vec3_length(normal);
        normal = vec3_unit_or(normal, axial);
    }
    patch_start(patch, normal, distance - pair->b->radius);
    if (patch->gap <= pair->reach) {
        patch_add(patch, vec3_scale(normal, -pair->b->radius), patch->gap);
    }
}

void joy_collide_plane_convex(const Pair *pair, Patch *patch) {
    Core b;
    joy_place_core(&b, pair->b, pair->turn_b);
    Encounter encounter = {NULL, &b, pair->offset, pair->reach, b.tolerance};
    Approach approach = approach_plane(&b, up_axis(pair->turn_a), vec3_negate(pair->offset));
    joy_touch(&encounter, &approach, patch);
}

// Floors and walls need no search. The face of box A that B's middle is farthest beyond is the best
// axis if B's deepest point is over it, and no nearer to any other face than it is deep.
JOY_INLINE bool approach_box_face(const Encounter *encounter, Approach *approach) {
    Frame frame = encounter->a->frame;
    Wide half = lanes_of_vec3(encounter->a->shape->half_extents);
    Wide middle =
        lanes_of_vec3(frame_into(frame, vec3_add(encounter->offset, encounter->b->middle)));
    int face = greatest_axis(wide_sub(wide_abs(middle), half));
    JoyVec3 normal = frame_from(frame, vec3_of_lanes(lanes_unit_axis(face, middle)));
    JoyVec3 on_face = vec3_sub(vec3_scale(normal, wide_lane(half, face)), encounter->offset);
    *approach = approach_plane(encounter->b, normal, on_face);
    Wide point = lanes_of_vec3(frame_into(frame, vec3_add(encounter->offset, approach->point)));
    float depth = float_max(-approach->separation, 0.0f);
    uint32_t roomy = lanes_reaching(wide_sub(half, wide_abs(point)), depth) | 1U << face;
    return approach->separation > encounter->reach ||
           ((roomy & 7U) == 7U && depth <= wide_lane(half, face));
}

void joy_collide_convex(const Pair *pair, Patch *patch) {
    Core a;
    Core b;
    joy_place_core(&a, pair->a, pair->turn_a);
    joy_place_core(&b, pair->b, pair->turn_b);
    Encounter encounter = {&a, &b, pair->offset, pair->reach, float_min(a.tolerance, b.tolerance)};
    Approach approach;
    if (a.type != JOY_SHAPE_BOX || !approach_box_face(&encounter, &approach)) {
        joy_find_approach(&encounter, &approach);
    }
    joy_touch(&encounter, &approach, patch);
}

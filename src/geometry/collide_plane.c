// Shapes against a plane, whose normal is always the patch's.
#include "geometry/capsule_side.h"

void joy_collide_plane_sphere(const Pair *pair, Patch *patch) {
    JoyVec3 normal = up_axis(pair->turn_a);
    float separation = vec3_dot(pair->offset, normal) - pair->b->radius;
    patch_start(patch, normal, separation);
    if (separation <= pair->reach) {
        patch_add(patch, vec3_scale(normal, -pair->b->radius), separation);
    }
}

void joy_collide_plane_capsule(const Pair *pair, Patch *patch) {
    JoyVec3 normal = up_axis(pair->turn_a);
    JoyVec3 axis = up_axis(pair->turn_b);
    float height = vec3_dot(pair->offset, normal);
    float slope = vec3_dot(axis, normal);
    float rise = pair->b->half_extents.y * fabsf(slope);
    float separation = height - rise - pair->b->radius;
    patch_start(patch, normal, separation);
    if (separation > pair->reach) {
        return;
    }
    JoyVec3 high_end = vec3_scale(axis, copysignf(pair->b->half_extents.y, slope));
    JoyVec3 low_end = vec3_negate(high_end);
    patch_add(patch, vec3_add_scaled(low_end, normal, -pair->b->radius), separation);
    if (capsule_is_lying(axis, normal)) {
        JoyVec3 below = vec3_add_scaled(high_end, normal, -(height + rise));
        prop_capsule(pair, axis, (JoyVec3[]){below, below}, patch);
    }
}

// The corners of the face that looks most nearly at the plane.
void joy_collide_plane_box(const Pair *pair, Patch *patch) {
    JoyVec3 normal = up_axis(pair->turn_a);
    Frame frame = frame_of_quat(*pair->turn_b);
    JoyVec3 slopes = frame_into(frame, normal);
    float height = vec3_dot(pair->offset, normal);
    patch_start(patch, normal, height - vec3_dot(vec3_abs(slopes), pair->b->half_extents));
    if (patch->gap > pair->reach) {
        return;
    }

    Wide axes[3] = {lanes_of_vec3(frame.x), lanes_of_vec3(frame.y), lanes_of_vec3(frame.z)};
    Wide slope = lanes_of_vec3(slopes);
    Wide half = lanes_of_vec3(pair->b->half_extents);
    int face = greatest_axis(wide_abs(slope));
    int u = next_axis(face);
    int v = next_axis(u);
    float to_face = -copysignf(wide_lane(half, face), wide_lane(slope, face));

    Spots corners;
    corners.u = wide_mul(wide_make(1.0f, -1.0f, -1.0f, 1.0f), wide_splat(wide_lane(half, u)));
    corners.v = wide_mul(wide_make(1.0f, 1.0f, -1.0f, -1.0f), wide_splat(wide_lane(half, v)));
    Wide middle = wide_splat(height + to_face * wide_lane(slope, face));
    corners.separation =
        wide_add_mul(wide_add_mul(middle, corners.u, wide_splat(wide_lane(slope, u))), corners.v,
                     wide_splat(wide_lane(slope, v)));
    SpotBasis basis = {wide_mul(axes[face], wide_splat(to_face)), axes[u], axes[v], wide_zero()};
    joy_reduce_spots(&corners, 1, &basis, pair->reach, shape_tolerance(pair->b), patch);
}

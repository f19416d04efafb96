// Where a surface is flat or gently hollow, a convex shape can touch it only with its corners. So a
// box stands on the corners of its lowest face, and a sphere or a capsule on the ends of its core.
#include "geometry/capsule_side.h"
#include "geometry/parts/meeting.h"
#include "geometry/parts/triangle_contact.h"
#include "geometry/patch.h"

// A surface may bulge between the feet by about this share of their distance.
static const float BULGE_SHARE = 2e-4f;

// A deeper foot might lie under a triangle that the shape does not cross, m.
static const float DEEPEST_FOOT = 0.01f;

typedef enum Bend { BEND_FLAT, BEND_HOLLOW, BEND_OTHER } Bend;

// `inward` is the unit vector across the side and into the triangle.
static Bend bend_at(const Meeting *meeting, uint32_t side, JoyVec3 inward) {
    Fan wings;
    gather_wings(meeting, side, (uint32_t)next_axis((int)side), &wings);
    if (wings.spoke_count != 2) {
        return BEND_OTHER;
    }
    float width = -vec3_dot(wings.spokes[1], inward);
    float rise = vec3_dot(wings.spokes[1], meeting->face);
    if (!(fabsf(rise) < RIM_SINE * width)) {
        return BEND_OTHER;
    }
    // A drop d in each width w bulges by d (L / w)^2 / 2 over a half length L.
    float length = vec3_length(meeting->visitor->core_half_extents);
    if (rise < -LEVEL_SINE * width || -rise * length > 4.0f * BULGE_SHARE * width * width) {
        return BEND_OTHER;
    }
    return rise > LEVEL_SINE * width ? BEND_HOLLOW : BEND_FLAT;
}

// Sets the corners of the core that look at the face, and gives a bit for each.
JOY_INLINE uint32_t find_feet(const Visitor *visitor, JoyVec3 face, Wide3 *feet) {
    const Frame *axes = &visitor->axes;
    JoyVec3 half = visitor->core_half_extents;
    JoyVec3 slopes = frame_into(*axes, face);
    if (visitor->shape->type != JOY_SHAPE_BOX) {
        float down = -copysignf(half.y, slopes.y);
        *feet = wide3_scale(wide3_splat(axes->y), wide_make(down, -down, 0.0f, 0.0f));
        bool is_long = half.y > LEVEL_SINE * visitor->shape->radius;
        return is_long && capsule_is_lying(axes->y, face) ? 3 : 1;
    }
    Wide signs[3];
    Wide slope = lanes_of_vec3(slopes);
    int axis = greatest_axis(wide_abs(slope));
    signs[axis] = wide_splat(-copysignf(1.0f, wide_lane(slope, axis)));
    signs[next_axis(axis)] = wide_make(1.0f, -1.0f, -1.0f, 1.0f);
    signs[next_axis(next_axis(axis))] = wide_make(1.0f, 1.0f, -1.0f, -1.0f);
    *feet = wide_frame_from(
        (WideFrame){wide3_splat(axes->x), wide3_splat(axes->y), wide3_splat(axes->z)},
        wide3_mul((Wide3){signs[0], signs[1], signs[2]}, wide3_splat(half)));
    return 15;
}

bool joy_touch_with_feet(const Meeting *meeting, uint32_t near_sides, Patch *patch) {
    const Visitor *visitor = meeting->visitor;
    const Shape *shape = visitor->shape;
    if (shape->type > JOY_SHAPE_CAPSULE) {
        return false;
    }
    JoyVec3 face = meeting->face;
    Wide3 feet;
    uint32_t lanes = find_feet(visitor, face, &feet);
    Wide heights = wide_sub(wide3_dot(feet, wide3_splat(face)),
                            wide_splat(vec3_dot(meeting->corners[0], face) + shape->radius));
    float half_width = least_of_three(lanes_of_vec3(shape->half_extents)) + shape->radius;
    if (least_of_four(heights) < -float_min(half_width, DEEPEST_FOOT)) {
        return false;
    }

    // Lane k is for side k.
    Wide3 starts = wide_corners(meeting->corners);
    Wide3 ends = {lanes_yzx(starts.x), lanes_yzx(starts.y), lanes_yzx(starts.z)};
    Wide3 across = wide3_cross(wide3_splat(face), wide3_sub(ends, starts));
    Wide lengths = wide_max(wide3_length(across), wide_splat(FLT_MIN));
    across = wide3_scale(across, wide_div(wide_splat(meeting->winding), lengths));
    Wide offsets = wide3_dot(across, starts);

    // Rounding and level edges leave narrow gaps between the spaces over the triangles.
    float slack = 2.0f * LEVEL_SINE * half_width + 1e-6f * greatest_of_three(lengths);
    lanes &= mask_bits(wide_less_equal(heights, wide_splat(meeting->reach->most)));
    // Across a hollow the slope is felt before a foot is over it, and by one sunk in the crease.
    Wide overhangs = wide_select(wide_less(heights, wide_splat(-SLIDING_SLOP)),
                                 wide_negate(wide_add(heights, wide_splat(shape->radius))),
                                 wide_splat(meeting->reach->most));
    overhangs = wide_max(overhangs, wide_zero());
    for (int side = 0; side < 3; side++) {
        JoyVec3 inward = vec3_in_lane(across, side);
        Bend bend = near_sides >> side & 1 ? bend_at(meeting, (uint32_t)side, inward) : BEND_FLAT;
        if (bend == BEND_OTHER) {
            return false;
        }
        Wide depths =
            wide_sub(wide3_dot(feet, wide3_splat(inward)), wide_splat(wide_lane(offsets, side)));
        lanes &= lanes_reaching(bend == BEND_HOLLOW ? wide_add(depths, overhangs) : depths, -slack);
    }
    patch_start(patch, face, 0.0f);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        patch_add(patch, vec3_add_scaled(vec3_in_lane(feet, lane), face, -shape->radius),
                  wide_lane(heights, lane));
    }
    return true;
}

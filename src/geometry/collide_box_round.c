// A box against a sphere or a capsule, worked out along the box's axes but from the round shape's
// centre, so that a small body keeps its precision on a huge floor.
#include "geometry/capsule_side.h"
#include "geometry/clip.h"

// A capsule that strays sideways by less than this share of its radius while it runs beside an edge
// rests on that edge all the way.
#define EDGE_STRAY 0.25f

// A core within this sine of an edge's direction gives no axis of its own.
#define PARALLEL_SINE 1e-5f

typedef struct Bounds {
    Wide low, high;
} Bounds;

// The points t * axis for t within +-half_length.
typedef struct Core {
    Wide axis;
    float half_length;
} Core;

// A direction out of the box, and how far the core lies beyond the box that way.
typedef struct Exit {
    Wide normal;
    float distance;
} Exit;

JOY_INLINE Bounds box_seen_from(Wide centre, Wide half) {
    return (Bounds){wide_sub(wide_negate(half), centre), wide_sub(half, centre)};
}

JOY_INLINE Wide nearest_in(Bounds box, Wide point) { return wide_clamp(point, box.low, box.high); }
JOY_INLINE Wide core_point(Core core, float t) { return wide_mul(core.axis, wide_splat(t)); }
JOY_INLINE float lanes_dot(Wide a, Wide b) { return vec3_dot(vec3_of_lanes(a), vec3_of_lanes(b)); }

JOY_INLINE Exit exit_by_face(Wide centre, Wide extents) {
    Wide distances = wide_sub(wide_abs(centre), extents);
    return (Exit){lanes_unit_axis(greatest_axis(distances), centre), greatest_of_three(distances)};
}

void joy_collide_box_sphere(const Pair *pair, Patch *patch) {
    Frame frame = frame_of_quat(*pair->turn_a);
    Wide half = lanes_of_vec3(pair->a->half_extents);
    Wide centre = lanes_of_vec3(frame_into(frame, pair->offset));
    Wide between = wide_sub(centre, wide_clamp(centre, wide_negate(half), half));
    float squared = lanes_dot(between, between);
    float distance = sqrtf(squared);
    Exit exit = squared > LEAST_SQUARE ? (Exit){wide_div(between, wide_splat(distance)), distance}
                                       : exit_by_face(centre, half);
    JoyVec3 normal = frame_from(frame, vec3_of_lanes(exit.normal));
    float separation = exit.distance - pair->b->radius;
    patch->normal = normal;
    patch->count = separation <= pair->reach;
    patch->points[0] = vec3_scale(normal, -pair->b->radius);
    patch->separations[0] = separation;
    patch->gap = separation;
}

// Half the rate at which the squared distance to the box grows along the core, at four places.
JOY_INLINE Wide distance_slopes(Bounds box, Core core, Wide t) {
    Wide3 axis = wide3_splat(vec3_of_lanes(core.axis));
    Wide3 low = wide3_splat(vec3_of_lanes(box.low));
    Wide3 high = wide3_splat(vec3_of_lanes(box.high));
    Wide3 point = wide3_scale(axis, t);
    Wide3 nearest = {wide_clamp(point.x, low.x, high.x), wide_clamp(point.y, low.y, high.y),
                     wide_clamp(point.z, low.z, high.z)};
    return wide3_dot(axis, wide3_sub(point, nearest));
}

// Where the core crosses each slab of the box, and in the last lane its own ends.
JOY_INLINE Spans slab_crossings(Bounds box, Core core) {
    Spans whole = spans_around_zero(wide_splat(core.half_length));
    Spans inside = clip_to_slab(whole, core.axis, box.low, box.high);
    return (Spans){wide_min(inside.enter, whole.leave), wide_max(inside.leave, whole.enter)};
}

// The t at which the core is nearest the box. The slope of the squared distance only rises, and is
// straight between the crossings, so its root lies on the line between the two that straddle zero.
static float nearest_along(const Bounds *box, const Core *core) {
    Spans t = slab_crossings(*box, *core);
    Wide enter_slope = distance_slopes(*box, *core, t.enter);
    Wide leave_slope = distance_slopes(*box, *core, t.leave);
    WideMask enter_falls = wide_less(enter_slope, wide_zero());
    WideMask leave_falls = wide_less(leave_slope, wide_zero());
    Wide first = wide_splat(-core->half_length);
    Wide last = wide_splat(core->half_length);
    Wide least = wide_splat(-FLT_MAX);
    Wide most = wide_splat(FLT_MAX);
    float before = greatest_of_four(wide_max(wide_select(enter_falls, t.enter, first),
                                             wide_select(leave_falls, t.leave, first)));
    float after = least_of_four(
        wide_min(wide_select(enter_falls, last, t.enter), wide_select(leave_falls, last, t.leave)));
    float fall = greatest_of_four(wide_max(wide_select(enter_falls, enter_slope, least),
                                           wide_select(leave_falls, leave_slope, least)));
    float rise = least_of_four(wide_min(wide_select(enter_falls, most, enter_slope),
                                        wide_select(leave_falls, most, leave_slope)));
    return before + (after - before) * (fall / (fall - rise));
}

// The shortest way out for a core that touches the box: through a face, or past an edge.
static Exit find_exit(Wide centre, Wide half, const Core *core, float tolerance) {
    Wide slant = wide_abs(core->axis);
    Exit face = exit_by_face(centre, wide_add_mul(half, slant, wide_splat(core->half_length)));

    // Lane i is for the axis e_i x core.
    Wide sines = wide_sqrt(wide_add_mul(wide_mul(lanes_yzx(slant), lanes_yzx(slant)),
                                        lanes_zxy(slant), lanes_zxy(slant)));
    Wide offsets = lanes_cross(core->axis, centre);
    Wide extents = wide_add_mul(wide_mul(lanes_yzx(half), lanes_zxy(slant)), lanes_zxy(half),
                                lanes_yzx(slant));
    Wide distances =
        wide_select(wide_greater(sines, wide_splat(PARALLEL_SINE)),
                    wide_div(wide_sub(wide_abs(offsets), extents), sines), wide_splat(-FLT_MAX));
    float distance = greatest_of_three(distances);
    if (distance <= face.distance + tolerance) {
        return face;
    }
    int edge = greatest_axis(distances);
    Wide across = lanes_cross(lanes_unit_axis(edge, offsets), core->axis);
    return (Exit){wide_div(across, wide_splat(wide_lane(sines, edge))), distance};
}

// The stretch of the core that lies over the face which the normal leaves, or beside one of its
// edges, as its two ends.
JOY_INLINE void find_stretch(Bounds box, Core core, Wide normal, float radius, float ends[2]) {
    Spans t = slab_crossings(box, core);
    Wide slant = wide_abs(core.axis);
    int face = greatest_axis(wide_abs(normal));
    int u = next_axis(face);
    int v = next_axis(u);
    int along = wide_lane(slant, u) < wide_lane(slant, v) ? v : u;
    int across = u + v - along;
    ends[0] = wide_lane(t.enter, along);
    ends[1] = wide_lane(t.leave, along);
    if (wide_lane(slant, across) * (ends[1] - ends[0]) > EDGE_STRAY * radius) {
        ends[0] = float_max(ends[0], wide_lane(t.enter, across));
        ends[1] = float_min(ends[1], wide_lane(t.leave, across));
    }
}

void joy_collide_box_capsule(const Pair *pair, Patch *patch) {
    Frame frame = frame_of_quat(*pair->turn_a);
    JoyVec3 axis = up_axis(pair->turn_b);
    float radius = pair->b->radius;
    Wide half = lanes_of_vec3(pair->a->half_extents);
    Wide centre = lanes_of_vec3(frame_into(frame, pair->offset));
    Core core = {lanes_of_vec3(frame_into(frame, axis)), pair->b->half_extents.y};
    Bounds box = box_seen_from(centre, half);

    float along = nearest_along(&box, &core);
    Wide between = wide_sub(core_point(core, along), nearest_in(box, core_point(core, along)));
    float distance = sqrtf(lanes_dot(between, between));
    float noise = ROUNDING_TOLERANCE * core.half_length;
    bool core_is_clear = distance * distance > noise * noise + LEAST_SQUARE;
    Exit exit = core_is_clear ? (Exit){wide_div(between, wide_splat(distance)), distance}
                              : find_exit(centre, half, &core, pair_tolerance(pair));
    JoyVec3 normal = frame_from(frame, vec3_of_lanes(exit.normal));
    float separation = exit.distance - radius;
    if (separation > pair->reach) {
        Wide support = wide_select(wide_less(exit.normal, wide_zero()), box.low, box.high);
        float dip = core.half_length * fabsf(lanes_dot(core.axis, exit.normal));
        patch_start(patch, normal, -lanes_dot(support, exit.normal) - dip - radius);
        return;
    }

    // Moved along the normal until they just touch, the shapes show which parts face each other.
    Wide shift = wide_mul(exit.normal, wide_splat(separation));
    Bounds touching = {wide_add(box.low, shift), wide_add(box.high, shift)};
    JoyVec3 point = vec3_add_scaled(vec3_scale(axis, along), normal, -radius);
    if (!core_is_clear) {
        Wide nearest = nearest_in(touching, core_point(core, nearest_along(&touching, &core)));
        point = frame_from(frame, vec3_of_lanes(nearest));
    }
    patch_start(patch, normal, separation);
    patch_add(patch, point, separation);

    if (capsule_is_lying(axis, normal)) {
        float ends[2];
        find_stretch(touching, core, exit.normal, radius, ends);
        JoyVec3 props[2];
        for (int i = 0; i < 2; i++) {
            Wide nearest = wide_sub(nearest_in(touching, core_point(core, ends[i])), shift);
            props[i] = frame_from(frame, vec3_of_lanes(nearest));
        }
        prop_capsule(pair, axis, props, patch);
    }
}

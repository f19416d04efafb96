// An SDF shape's surface as squares, for characters to walk on and for pictures. Wherever a line of
// a lattice crosses the surface, the middles of the four cubes around it are moved onto the
// surface. A cube's middle goes to the same place whoever asks, so the squares leave no gaps.
#include "geometry/sdf/field.h"
#include "geometry/sdf/queries.h"

typedef struct Skinning {
    Field field;
    JoyVec3 origin; // of the lattice
    float side;
    Aabb range; // of the lattice's points that matter
    QuadCall *call;
    void *context;
} Skinning;

JOY_INLINE Wide3 on_lattice(const Skinning *skinning, JoyVec3 point, Wide3 offsets) {
    return wide3_add_scaled(wide3_splat(skinning->origin), wide3_add(wide3_splat(point), offsets),
                            wide_splat(skinning->side));
}

static void make_square(const Skinning *skinning, JoyVec3 point, int axis) {
    Wide turn[3];
    turn[axis] = wide_splat(0.5f);
    turn[(axis + 1) % 3] = wide_make(-0.5f, 0.5f, 0.5f, -0.5f);
    turn[(axis + 2) % 3] = wide_make(-0.5f, -0.5f, 0.5f, 0.5f);
    Wide3 middles = on_lattice(skinning, point, (Wide3){turn[0], turn[1], turn[2]});
    Wide most = wide_splat(skinning->side);
    for (int round = 0; round < 2; round++) {
        Samples samples = joy_sample_field(&skinning->field, &middles);
        middles = wide3_sub_scaled(middles, samples.normal,
                                   wide_clamp(samples.distance, wide_negate(most), most));
    }
    JoyVec3 corners[4];
    for (int lane = 0; lane < 4; lane++) {
        corners[lane] = vec3_in_lane(middles, lane);
    }
    skinning->call(skinning->context, corners);
}

// The first three lanes are the next points along the axes, and the last is the point itself.
static void visit_point(const Skinning *skinning, JoyVec3 point) {
    Wide3 steps = {wide_make(1, 0, 0, 0), wide_make(0, 1, 0, 0), wide_make(0, 0, 1, 0)};
    Wide3 points = on_lattice(skinning, point, steps);
    uint32_t inside = mask_bits(wide_less(joy_field_bound(&skinning->field, &points), wide_zero()));
    for (int axis = 0; axis < 3; axis++) {
        if ((inside >> axis & 1) != inside >> 3) {
            make_square(skinning, point, axis);
        }
    }
}

static void visit_block(const Skinning *skinning, JoyVec3 corner,
                        float span) { // NOLINT(misc-no-recursion)
    if (!aabb_overlaps(skinning->range,
                       (Aabb){corner, vec3_add(corner, vec3_splat(span - 1.0f))})) {
        return;
    }
    if (span == 1.0f) {
        visit_point(skinning, corner);
        return;
    }
    float half = 0.5f * span;
    Wide3 middle = on_lattice(skinning, corner, wide3_splat(vec3_splat(half)));
    float distance = fabsf(wide_lane(joy_field_bound(&skinning->field, &middle), 0));
    for (int i = 0; distance <= (span + 0.5f) * skinning->side && i < 8; i++) {
        JoyVec3 offset = {i & 1 ? half : 0.0f, i & 2 ? half : 0.0f, i & 4 ? half : 0.0f};
        visit_block(skinning, vec3_add(corner, offset), half);
    }
}

// A baked shape's lattice takes every so many of its nodes.
void joy_skin_sdf(const Shape *shape, Aabb box, float side, QuadCall *call, void *context) {
    Skinning skinning = {joy_field_of(shape, (JoyPose){VEC3_ZERO, QUAT_IDENTITY}), .call = call,
                         context};
    const Field *field = &skinning.field;
    float thinnest = 0.7f * sdf_of(shape)->measures.inner_radius * shape->scale.x;
    skinning.side =
        float_max(floorf(float_min(side, thinnest) / field->grain), 1.0f) * field->grain;
    skinning.origin = vec3_sub(field->bounds.min, vec3_splat(2.0f * skinning.side));
    float inverse = 1.0f / skinning.side;
    skinning.range = aabb_grow((Aabb){vec3_scale(vec3_sub(box.min, skinning.origin), inverse),
                                      vec3_scale(vec3_sub(box.max, skinning.origin), inverse)},
                               2.0f);
    float span = 1.0f;
    while (span <
           largest_component(vec3_sub(field->bounds.max, field->bounds.min)) * inverse + 4.0f) {
        span *= 2.0f;
    }
    visit_block(&skinning, VEC3_ZERO, span);
}

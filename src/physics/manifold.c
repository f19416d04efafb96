#include "physics/manifold.h"

// What the last manifold of a pair leaves to the next.
typedef struct Legacy {
    uint32_t count;
    JoyVec3 points[MAX_PATCH_POINTS]; // from B's centre of mass
    float impulses[MAX_PATCH_POINTS];
    JoyVec3 friction;
    float twist;
} Legacy;

static void read_legacy(const Manifold *old, JoyVec3 normal, Legacy *legacy) {
    legacy->count = 0;
    legacy->friction = VEC3_ZERO;
    legacy->twist = 0.0f;
    if (old->point_count == 0 || vec3_dot(old->normal, normal) < WARM_START_COSINE) {
        return;
    }
    JoyVec3 cotangent = vec3_cross(old->normal, old->tangent);
    legacy->count = old->point_count;
    for (uint32_t i = 0; i < old->point_count; i++) {
        legacy->points[i] = vec3_add_scaled(vec3_add_scaled(old->arm_b, cotangent, old->a[i]),
                                            old->tangent, -old->b[i]);
        legacy->impulses[i] = old->impulses[i];
    }
    legacy->friction = vec3_add_scaled(vec3_scale(old->tangent, old->friction_impulses[0]),
                                       cotangent, old->friction_impulses[1]);
    legacy->twist = old->friction_impulses[2];
}

// Each old impulse goes to the nearest new point, so the load that the pair carries stays the same.
static void inherit_impulses(const Legacy *legacy, const Patch *patch, Manifold *manifold) {
    for (uint32_t old = 0; old < legacy->count; old++) {
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < patch->count; i++) {
            JoyVec3 between = vec3_sub(patch->points[i], legacy->points[old]);
            float squared = vec3_dot(between, between);
            nearest = squared < least ? i : nearest;
            least = float_min(least, squared);
        }
        manifold->impulses[nearest] += legacy->impulses[old];
    }
}

// Friction acts at the centre, so points that are still apart count for less. Sets both arms.
static void find_centre(const Patch *patch, Manifold *manifold) {
    JoyVec3 centre = patch->points[0];
    float separation = patch->separations[0];
    if (patch->count > 1) {
        float least = separation;
        for (uint32_t i = 1; i < patch->count; i++) {
            least = float_min(least, patch->separations[i]);
        }
        float touching = float_max(least, 0.0f);
        float total = 0.0f;
        centre = VEC3_ZERO;
        separation = 0.0f;
        for (uint32_t i = 0; i < patch->count; i++) {
            float apart = float_max(patch->separations[i] - touching, 0.0f);
            float weight = float_max(1.0f - apart * (1.0f / CONTACT_MARGIN), 0.0f);
            centre = vec3_add_scaled(centre, patch->points[i], weight);
            separation += weight * patch->separations[i];
            total += weight;
        }
        centre = vec3_scale(centre, 1.0f / total);
        separation /= total;
    }
    manifold->arm_b = centre;
    // A fixed body does not turn, and an arm from the origin could be huge.
    manifold->arm_a =
        manifold->pair.motion_a == 0
            ? VEC3_ZERO
            : vec3_add_scaled(vec3_add(centre, manifold->offset), patch->normal, -separation);
}

JOY_INLINE Surface surface_of(const JoyWorld *world, const Body *body, uint32_t part) {
    if (body->shape.type != SHAPE_COMPOUND) {
        return body->surface;
    }
    Collider collider = collider_of(world, body);
    return joy_part_surface(&collider, part);
}

// It can roll while its centre of mass rises and falls.
static bool may_rock(const Body *body) {
    return body->kind == BODY_DYNAMIC &&
           (body->flags & BODY_HAS_CENTRE || body->shape.type >= SHAPE_COMPOUND);
}

static uint16_t traits_of(const JoyWorld *world, const Body *a, const Body *b) {
    float lightness_a = motion_of(world, a)->inverse_mass;
    float lightness_b = motion_of(world, b)->inverse_mass;
    bool is_lopsided =
        lightness_a > 0.0f &&
        float_min(lightness_a, lightness_b) < LOPSIDED_SHARE * float_max(lightness_a, lightness_b);
    return (uint16_t)(((a->flags | b->flags) & BODY_REPORTS ? MANIFOLD_REPORTS : 0) |
                      (is_lopsided ? MANIFOLD_LOPSIDED : 0));
}

void joy_remake_manifold(const JoyWorld *world, const PatchSet *set, uint32_t index,
                         Manifold *manifold) {
    const Patch *patch = &set->patches[index];
    Legacy legacy;
    read_legacy(manifold, patch->normal, &legacy);

    Pair pair = manifold->pair;
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    const JoyPose *pose_a = &world->motions.items[pair.motion_a].pose;
    const JoyPose *pose_b = &world->motions.items[pair.motion_b].pose;
    Surface surface_a = surface_of(world, a, set->parts_a[index]);
    Surface surface_b = surface_of(world, b, set->parts_b[index]);
    manifold->normal = patch->normal;
    manifold->point_count = (uint16_t)patch->count;
    manifold->traits = (uint16_t)(traits_of(world, a, b) |
                                  (legacy.count > 0 ? manifold->traits & MANIFOLD_BRACED : 0));
    manifold->friction = surface_a.friction * surface_b.friction;
    manifold->restitution = surface_a.restitution * surface_b.restitution;
    manifold->offset = vec3_sub(world->envelopes.items[pair.motion_b].position,
                                world->envelopes.items[pair.motion_a].position);
    manifold->tolerance = float_min(RECYCLE_SHARE * least_half_width(a, b), CONTACT_MARGIN);
    if (a->joint_link != 0 || b->joint_link != 0 ||
        (patch->count < 3 && (may_rock(a) || may_rock(b)))) {
        manifold->tolerance *= b->shape.type == SHAPE_SDF && b->joint_link == 0
                                   ? SDF_RECYCLE_SHARE
                                   : ROCKING_RECYCLE_SHARE;
    }
    manifold->quaternion_a = pose_a->quaternion;
    manifold->quaternion_b = pose_b->quaternion;
    manifold->next = 0;
    find_centre(patch, manifold);
    if (a->kind == BODY_KINEMATIC) {
        // The arm of the middle of the step, so that a load on a turntable follows the chord of its
        // circle. Along the tangent it would spiral outward.
        JoyVec3 travel = vec3_sub(world->envelopes.items[pair.motion_b].drift,
                                  world->envelopes.items[pair.motion_a].drift);
        travel = vec3_add_scaled(travel, patch->normal, -vec3_dot(travel, patch->normal));
        manifold->arm_a = vec3_add_scaled(manifold->arm_a, travel, 0.5f);
    }

    JoyVec3 tangent = vec3_perpendicular(patch->normal);
    JoyVec3 cotangent = vec3_cross(patch->normal, tangent);
    manifold->tangent = tangent;
    wide_store(manifold->a, wide_zero());
    wide_store(manifold->b, wide_zero());
    wide_store(manifold->separations, wide_zero());
    wide_store(manifold->impulses, wide_zero());
    for (uint32_t i = 0; i < patch->count; i++) {
        JoyVec3 from_centre = vec3_sub(patch->points[i], manifold->arm_b);
        manifold->a[i] = vec3_dot(from_centre, cotangent);
        manifold->b[i] = -vec3_dot(from_centre, tangent);
        manifold->separations[i] = patch->separations[i];
    }
    inherit_impulses(&legacy, patch, manifold);
    wide_store(manifold->friction_impulses,
               wide_make(vec3_dot(legacy.friction, tangent), vec3_dot(legacy.friction, cotangent),
                         patch->count > 1 ? legacy.twist : 0.0f, 0.0f));
}

// Among the old manifolds that face the same way and have no successor yet, the nearest.
static uint32_t find_predecessor(const Patch *patch, const Manifold *old, uint32_t count,
                                 uint32_t taken) {
    JoyVec3 sum = patch->points[0];
    for (uint32_t i = 1; i < patch->count; i++) {
        sum = vec3_add(sum, patch->points[i]);
    }
    JoyVec3 middle = vec3_scale(sum, 1.0f / (float)patch->count);
    uint32_t nearest = NO_INDEX;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        JoyVec3 between = vec3_sub(old[i].arm_b, middle);
        float squared = vec3_dot(between, between);
        if (!(taken >> i & 1U) && squared < least &&
            vec3_dot(old[i].normal, patch->normal) >= WARM_START_COSINE) {
            nearest = i;
            least = squared;
        }
    }
    return nearest;
}

void joy_remake_manifolds(const JoyWorld *world, const PatchSet *set, const Manifold *old,
                          uint32_t old_count, Manifold *made) {
    _Static_assert(MAX_PATCHES <= 32, "each has a bit of `taken`");
    uint32_t taken = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t predecessor = find_predecessor(&set->patches[i], old, old_count, taken);
        if (predecessor != NO_INDEX) {
            made[i] = old[predecessor];
            taken |= 1U << predecessor;
        } else {
            made[i].pair = old->pair;
            made[i].point_count = 0;
        }
        joy_remake_manifold(world, set, i, &made[i]);
    }
}

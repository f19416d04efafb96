#include "physics/narrow_phase.h"

#include "geometry/convex.h"
#include "physics/manifold.h"
#include "physics/motion.h"

// For a pair that is to be collided in the next step whatever it does. No plane parts a shape with
// parts from another, so such a pair always has this.
static const float NO_GAP = -1e20f;

// A point is lifted by at most this many times its height over the deepest, so one that is level
// with that goes on bearing its load.
static const float MOST_LIFT = 16.0f;

// How far ahead a pair looks.
typedef struct Outlook {
    float touch; // for its nearest point
    float rest;  // for the other points of a patch
} Outlook;

// Looking further than the smaller body's half width would make fast bodies hit what they only
// pass. Against the level a sweep makes up for that, but only for travel: so turning counts in
// full, and so do the far points of a body that has hit, which swing in up to twice as fast as it
// came.
static Outlook outlook_of(const JoyWorld *world, const Body *a, const Body *b) {
    const Envelope *envelope_a = &world->envelopes.items[a->motion];
    const Envelope *envelope_b = &world->envelopes.items[b->motion];
    float width = a->motion ? float_min(foresight_of(a), foresight_of(b)) : foresight_of(b);
    float travel =
        vec3_length(vec3_sub(envelope_a->drift, envelope_b->drift)) + envelope_a->turning;
    if (a->kind == BODY_DYNAMIC) {
        float ahead = float_min(travel + envelope_b->turning, width);
        return (Outlook){ahead, ahead};
    }
    float ahead = float_min(travel, width) + envelope_b->turning;
    float swing = travel > width ? 2.0f * float_min(travel, envelope_b->turn_radius) : 0.0f;
    return (Outlook){ahead, float_max(ahead, swing)};
}

// False if the patch is of no use.
static bool trim(Patch *patch, float closing, float margin, Outlook outlook) {
    if (least_separation(patch) > margin + float_min(closing, outlook.touch)) {
        // Clipped points need not be the nearest of the whole shapes, so they prove no gap.
        patch->gap = NO_GAP;
        return false;
    }
    float reach = margin + (closing > outlook.touch ? 2.0f * closing : closing);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        patch->points[kept] = patch->points[i];
        patch->separations[kept] = patch->separations[i];
        kept += patch->separations[i] <= reach;
    }
    patch->count = kept;
    return true;
}

static void collide_solids(const JoyWorld *world, const Body *a, const Body *b, float reach,
                           PatchSet *set) {
    Shape shape_a = shape_of(world, a);
    Shape shape_b = shape_of(world, b);
    const JoyPose *pose_a = pose_of(world, a);
    const JoyPose *pose_b = pose_of(world, b);
    Patch *patch = set->patches;
    joy_collide(&shape_a, pose_a, &shape_b, pose_b, reach, patch);
    if (patch->count > 0 && a->kind != BODY_DYNAMIC) {
        JoyPose from_b = {vec3_sub(pose_a->position, pose_b->position), pose_a->quaternion};
        JoyVec3 travel = vec3_sub(world->envelopes.items[b->motion].drift,
                                  world->envelopes.items[a->motion].drift);
        joy_smooth_graze(&shape_a, &from_b, &shape_b, &pose_b->quaternion, travel, reach, patch);
    }
    set->count = patch->count > 0;
    set->parts_a[0] = set->parts_b[0] = 0;
}

static void measure_from_centre(const Motion *motion, PatchSet *set) {
    JoyVec3 centre = motion_centre_offset(motion);
    for (uint32_t i = 0; i < set->count; i++) {
        for (uint32_t k = 0; k < set->patches[i].count; k++) {
            set->patches[i].points[k] = vec3_sub(set->patches[i].points[k], centre);
        }
    }
}

// The solver takes each point along its tangent. Those just ahead of where a curved shape rolls
// would then strike the ground, though their arcs lift them by (w x (w x r)) t^2 / 2. So all but
// the deepest are given that lift, for the step and the one substep that the solver looks beyond
// it.
static void allow_for_rolling(const JoyWorld *world, const Motion *motion, PatchSet *set) {
    const Settings *settings = &world->settings;
    float time = settings->fixed_step * (1.0f + 1.0f / (float)settings->solver_substeps);
    JoyVec3 turn = vec3_scale(motion->angular_velocity, time);
    for (Patch *patch = set->patches; patch < set->patches + set->count; patch++) {
        uint32_t deepest = deepest_point(patch);
        JoyVec3 inward = vec3_cross(turn, vec3_cross(turn, patch->points[deepest]));
        float lift = float_max(0.5f * vec3_dot(inward, patch->normal), 0.0f);
        for (uint32_t k = 0; k < patch->count; k++) {
            float height = patch->separations[k] - patch->separations[deepest];
            patch->separations[k] += float_min(lift, MOST_LIFT * height);
        }
    }
}

static bool has_parts(const Body *a, const Body *b) {
    return a->shape.type >= SHAPE_COMPOUND || b->shape.type >= SHAPE_COMPOUND;
}

void joy_collide_pair(JoyWorld *world, Pair pair, float margin, PatchSet *set) {
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    Outlook outlook = outlook_of(world, a, b);
    if (has_parts(a, b)) {
        Collider collider_a = collider_of(world, a);
        Collider collider_b = collider_of(world, b);
        const Envelope *envelope_a = &world->envelopes.items[pair.motion_a];
        const Envelope *envelope_b = &world->envelopes.items[pair.motion_b];
        float swing = envelope_a->turning + envelope_b->turning + (outlook.rest - outlook.touch);
        Reach reach = {margin + float_min(swing, outlook.rest), margin + outlook.rest,
                       vec3_sub(envelope_b->drift, envelope_a->drift)};
        joy_collide_parts(&collider_a, &collider_b, &reach, set);
    } else {
        collide_solids(world, a, b, margin + outlook.rest, set);
    }

    const Envelope *envelopes = world->envelopes.items;
    uint32_t kept = 0;
    if (a->shape.type == SHAPE_SDF || b->shape.type == SHAPE_SDF) {
        // An impact may turn it toward any of its patches, and no sweep will make up for that.
        kept = set->count;
        world->sdf_effort.iterations += set->effort.iterations;
        world->sdf_effort.distance_queries += set->effort.distance_queries;
    }
    for (uint32_t i = kept; i < set->count; i++) {
        Patch *patch = &set->patches[i];
        float closing =
            approach(&envelopes[pair.motion_a], &envelopes[pair.motion_b], patch->normal);
        if (trim(patch, closing, margin, outlook) && kept++ != i) {
            set->patches[kept - 1] = *patch;
            set->parts_a[kept - 1] = set->parts_a[i];
            set->parts_b[kept - 1] = set->parts_b[i];
        }
    }
    set->count = kept;
    if (kept > 0 && motion_of(world, b)->traits & TRAIT_OFF_CENTRE) {
        measure_from_centre(motion_of(world, b), set);
    }
    if (b->shape.type == SHAPE_SDF) {
        allow_for_rolling(world, motion_of(world, b), set);
    }
}

NearPair joy_make_near_pair(const JoyWorld *world, Pair pair, const PatchSet *set) {
    if (has_parts(&world->bodies.items[pair.slot_a], &world->bodies.items[pair.slot_b])) {
        return (NearPair){pair, {0.0f, 1.0f, 0.0f}, NO_GAP};
    }
    const Patch *patch = set->patches;
    JoyVec3 between = vec3_sub(world->envelopes.items[pair.motion_b].position,
                               world->envelopes.items[pair.motion_a].position);
    return (NearPair){pair, patch->normal, patch->gap - vec3_dot(patch->normal, between)};
}

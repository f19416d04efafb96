// Continuous collision. A fast body is cast along the path that the solver gave it, and stops for
// this step where it first hits. It keeps its velocity, so the contact of the next step has the
// whole impact.
#include "geometry/convex.h"
#include "physics/broad_phase.h"
#include "physics/motion.h"
#include "physics/narrow_phase.h"
#include "physics/solver/stages.h"

typedef struct Sweep {
    const JoyWorld *world;
    const Body *body;
    Collider shell; // the body, a little thinner
    Collider core;  // a ball at its centre of mass
    Aabb box;       // around the body where it starts
    JoyVec3 turn;
    float skin;
    bool has_core; // a compound may be hollow there
} Sweep;

static JoyVec3 shift_of(const Solver *solver, uint32_t motion) {
    if (!is_awake(solver->world, motion)) {
        return VEC3_ZERO;
    }
    JoyVec3 shift;
    memcpy(&shift, &solver->bodies[motion].shift, sizeof shift);
    return vec3_tame(shift, 2.0f * MAX_SPEED);
}

static void set_shift(Solver *solver, uint32_t motion, JoyVec3 shift, float share_of_turn) {
    shift = motion_unlocked(&solver->world->motions.items[motion], LOCKS_POSITION_X, shift);
    solver->bodies[motion].shift = wide_make(shift.x, shift.y, shift.z, 0.0f);
    solver->bodies[motion].turn = wide_mul(solver->bodies[motion].turn, wide_splat(share_of_turn));
}

// A shared shape can only be scaled. About its centre of mass, a hull then stays within itself; a
// compound does not, so none of it may move by more than the skin.
static void shrink(Collider *collider, const ShapeMeasures *measures, float outer_radius,
                   float skin) {
    Shape *shape = &collider->shape;
    if (shape->type >= SHAPE_HULL) {
        float lost = skin / (shape_has_parts(shape) ? outer_radius : measures->inner_radius);
        shape->scale = vec3_scale(shape->scale, 1.0f - lost);
        collider->pose.position = pose_point(collider->pose, vec3_scale(measures->centre, lost));
    } else if (shape->radius > 0.0f) {
        shape->radius -= skin;
    } else {
        shape->half_extents = vec3_sub(shape->half_extents, vec3_splat(skin));
    }
}

static Sweep begin_sweep(const Solver *solver, const Body *body) {
    const JoyWorld *world = solver->world;
    const Motion *motion = motion_of(world, body);
    Sweep sweep = {world, body, collider_of(world, body)};
    ShapeMeasures measures;
    joy_measure_shape(&sweep.shell.shape, &measures);
    sweep.core = (Collider){{JOY_SHAPE_SPHERE, .radius = SWEEP_CORE_SHARE * measures.inner_radius},
                            {pose_point(motion->pose, measures.centre), QUAT_IDENTITY},
                            body->surface};
    PartHit nearest;
    sweep.has_core = !shape_has_parts(&sweep.shell.shape) ||
                     joy_closest_point_parts(&sweep.shell, sweep.core.pose.position,
                                             sweep.core.shape.radius, UINT32_MAX, false, &nearest);
    sweep.skin = float_min(SWEEP_SKIN_SHARE * measures.inner_radius, MAX_SWEEP_SKIN);
    shrink(&sweep.shell, &measures, motion->turn_radius + motion->radius, sweep.skin);
    memcpy(&sweep.turn, &solver->bodies[body->motion].turn, sizeof sweep.turn);
    sweep.turn = vec3_tame(sweep.turn, MAX_TURN_PER_STEP);
    Shape box = {JOY_SHAPE_BOX, motion->half_extents, motion->radius};
    sweep.box = shape_bounds(
        &box, (JoyPose){pose_point(motion->pose, motion->box_centre), motion->pose.quaternion});
    return sweep;
}

static Aabb swept_box(const Sweep *sweep, JoyVec3 shift) {
    return aabb_union(sweep->box,
                      (Aabb){vec3_add(sweep->box.min, shift), vec3_add(sweep->box.max, shift)});
}

// A cast does not turn. A point that the turn takes away from the surface gets there later or
// never: so it is with the corner that a body topples about, which would otherwise hold it up for
// ever.
static float share_before(const Sweep *sweep, const PartHit *hit, JoyVec3 travel) {
    float share = hit->distance / vec3_length(travel);
    JoyVec3 centre =
        vec3_add_scaled(motion_centre(motion_of(sweep->world, sweep->body)), travel, share);
    float closing = -vec3_dot(travel, hit->normal);
    float retreat = vec3_dot(vec3_cross(sweep->turn, vec3_sub(hit->point, centre)), hit->normal);
    if (!(retreat > 0.0f && vec3_length(sweep->turn) < MAX_SWEEP_TURN)) {
        return share;
    }
    float gap = share * closing;
    return closing - retreat > gap + sweep->skin ? gap / (closing - retreat) : 1.0f;
}

// Where a sweep ends.
typedef struct Stop {
    float share; // of the way
    uint32_t slot;
    JoyVec3 normal;
} Stop;

static void stop_earlier(Stop *stop, Stop found) {
    if (found.share < stop->share || (found.share == stop->share && found.slot < stop->slot)) {
        *stop = found;
    }
}

// A hollow middle may pass what fits through it, such as a peg, but not a floor.
static bool overlaps_after(const Sweep *sweep, const Collider *target, JoyVec3 way) {
    Collider moved = sweep->shell;
    moved.pose.position = vec3_add(moved.pose.position, way);
    return joy_overlap_parts(&moved, target, PARTS_SOLID);
}

// A shell that is at a surface already has had a contact with it in this step. Stopping it there
// again could go on for ever, so that is left to the core.
static void cast_against(const Sweep *sweep, uint32_t slot, JoyVec3 travel, Stop *stop) {
    const Body *other = &sweep->world->bodies.items[slot];
    float length = vec3_length(travel);
    if (length <= FAST_SHARE * sweep->body->inner_radius ||
        !may_collide(sweep->world, sweep->body, other)) {
        return;
    }
    JoyVec3 direction = vec3_scale(travel, 1.0f / length);
    Collider target = collider_of(sweep->world, other);
    PartHit hit;
    // Holding back a limb that only grazes would tear it from its joints.
    if ((sweep->body->joint_link == 0 || !sweep->has_core) &&
        joy_cast_parts(&sweep->shell, direction, length, &target, PARTS_SOLID, false, &hit) &&
        (!sweep->has_core || hit.distance > sweep->skin)) {
        stop_earlier(stop, (Stop){share_before(sweep, &hit, travel), slot, hit.normal});
    }
    if ((sweep->has_core || sweep->body->shape.type == SHAPE_SDF) &&
        joy_cast_parts(&sweep->core, direction, length, &target, PARTS_SOLID, false, &hit) &&
        (sweep->has_core || overlaps_after(sweep, &target, vec3_scale(direction, hit.distance)))) {
        stop_earlier(stop, (Stop){hit.distance / length, slot, hit.normal});
    }
}

// A body that cannot set out at all still slides and turns, as far as a slow one might.
static void creep(Solver *solver, const Sweep *sweep, JoyVec3 shift, JoyVec3 normal) {
    float most = FAST_SHARE * sweep->body->inner_radius;
    JoyVec3 slide = vec3_add_scaled(shift, normal, -float_min(vec3_dot(shift, normal), 0.0f));
    float turning = vec3_length(sweep->turn) * motion_of(sweep->world, sweep->body)->turn_radius;
    set_shift(solver, sweep->body->motion,
              vec3_scale(slide, most / float_max(vec3_length(slide), most)),
              most / float_max(turning, most));
}

// A body must not keep the speed of a fall that it was spared, or it would bounce higher than it
// began: v'^2 = v^2 - 2 g . s, for the way s that it does not go.
static void undo_fall(Solver *solver, uint32_t motion, JoyVec3 way) {
    const JoyWorld *world = solver->world;
    Wide *velocity = &solver->bodies[motion].velocity;
    Wide squares = wide_mul(*velocity, *velocity);
    float squared = wide_lane(squares, 0) + wide_lane(squares, 1) + wide_lane(squares, 2);
    float gain =
        2.0f * world->motions.items[motion].gravity_scale * vec3_dot(world->settings.gravity, way);
    if (fabsf(gain) < squared) {
        *velocity = wide_mul(*velocity, wide_splat(sqrtf(1.0f - gain / squared)));
    }
}

static void sweep_against_fixed(Solver *solver, const Sweep *sweep) {
    JoyWorld *world = solver->world;
    JoyVec3 shift = shift_of(solver, sweep->body->motion);
    Stop stop = {1.0f};
    uint32_t count = joy_find_fixed_bodies(world, swept_box(sweep, shift));
    for (uint32_t i = joy_drop_crowd(world, count, sweep->core.pose.position); i-- > 0;) {
        cast_against(sweep, world->found.items[i], shift, &stop);
    }
    if (stop.share == 0.0f) {
        creep(solver, sweep, shift, stop.normal);
    } else if (stop.share < 1.0f) {
        set_shift(solver, sweep->body->motion, vec3_scale(shift, stop.share), stop.share);
        undo_fall(solver, sweep->body->motion, vec3_scale(shift, 1.0f - stop.share));
    }
}

// Two bullets both stop where they meet. Any other body goes its whole way, and takes the bullet
// along.
static void sweep_against_moving(Solver *solver, const Sweep *sweep) {
    JoyWorld *world = solver->world;
    uint32_t bullet = sweep->body->motion;
    JoyVec3 shift = shift_of(solver, bullet);
    Stop stop = {1.0f};
    uint32_t count = joy_find_moving_bodies(world, swept_box(sweep, shift));
    for (uint32_t i = joy_drop_crowd(world, count, sweep->core.pose.position); i-- > 0;) {
        uint32_t slot = world->found.items[i];
        cast_against(sweep, slot,
                     vec3_sub(shift, shift_of(solver, world->bodies.items[slot].motion)), &stop);
    }
    float share = stop.share;
    if (share == 1.0f) {
        return;
    }
    uint32_t struck = world->bodies.items[stop.slot].motion;
    JoyVec3 other_shift = shift_of(solver, struck);
    if (world->motions.items[struck].traits & TRAIT_BULLET && is_awake(world, struck)) {
        set_shift(solver, struck, vec3_scale(other_shift, share), share);
        other_shift = VEC3_ZERO;
    }
    set_shift(solver, bullet, vec3_add_scaled(other_shift, vec3_sub(shift, other_shift), share),
              share);
}

// Far cheaper than beginning a sweep, and most fast bodies are in the open.
static bool passes_fixed_bodies(Solver *solver, const Body *body) {
    const Motion *motion = motion_of(solver->world, body);
    JoyVec3 from = motion_centre(motion);
    JoyVec3 to = vec3_add(from, shift_of(solver, body->motion));
    JoyVec3 reach = vec3_splat(motion->turn_radius + motion->radius);
    Aabb path = {vec3_sub(vec3_min(from, to), reach), vec3_add(vec3_max(from, to), reach)};
    return joy_find_fixed_bodies(solver->world, path) > 0;
}

JOY_NOINLINE void sweep_body(Solver *solver, const Motion *motion) {
    const Body *body = &solver->world->bodies.items[motion->slot];
    if (body->kind == BODY_DYNAMIC && body->has_solid &&
        (motion->traits & TRAIT_BULLET || passes_fixed_bodies(solver, body))) {
        Sweep sweep = begin_sweep(solver, body);
        if (motion->traits & TRAIT_BULLET) {
            sweep_against_moving(solver, &sweep);
        }
        sweep_against_fixed(solver, &sweep);
    }
}

// How far an SDF body's contacts have looked ahead. They follow tangents, and so not a quick turn.
static float foreseen_travel(const Solver *solver, const Body *body) {
    const Envelope *envelope = &solver->world->envelopes.items[body->motion];
    JoyVec3 solved;
    memcpy(&solved, &solver->bodies[body->motion].turn, sizeof solved);
    float turn = float_max(vec3_length(solved),
                           envelope->turning / motion_of(solver->world, body)->turn_radius);
    return turn < SDF_FORESEEN_TURN ? float_min(vec3_length(envelope->drift), foresight_of(body))
                                    : 0.0f;
}

// Bullets come last, when the others' paths are settled.
void joy_sweep_fast_bodies(Solver *solver) {
    const JoyWorld *world = solver->world;
    const uint32_t *order = world->motion_order.items;
    uint32_t traits = 0;
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        const Motion *motion = &world->motions.items[order[rank]];
        Wide shift = solver->bodies[order[rank]].shift;
        Wide squares = wide_mul(shift, shift);
        const Body *body = &world->bodies.items[motion->slot];
        float slow = FAST_SHARE * body->inner_radius;
        if (body->shape.type == SHAPE_SDF) {
            slow += foreseen_travel(solver, body);
        }
        traits |= motion->traits;
        if (wide_lane(squares, 0) + wide_lane(squares, 1) + wide_lane(squares, 2) > slow * slow &&
            !(motion->traits & TRAIT_BULLET)) {
            sweep_body(solver, motion);
        }
    }
    for (uint32_t rank = 0; traits & TRAIT_BULLET && rank < world->counters.awake_count; rank++) {
        if (world->motions.items[order[rank]].traits & TRAIT_BULLET) {
            sweep_body(solver, &world->motions.items[order[rank]]);
        }
    }
}

// Finding a character's obstacles, and foreseeing where this step takes them.
#include "core/sort.h"
#include "geometry/parts/walk.h"
#include "geometry/sdf/queries.h"
#include "joysim/math.h"
#include "physics/broad_phase.h"
#include "physics/character/character.h"
#include "physics/character/movement.h"
#include "physics/motion.h"

JoyQuat joy_turn_in_step(const JoyWorld *world, const Motion *motion) {
    float speed = vec3_length(motion->angular_velocity);
    if (speed == 0.0f) {
        return QUAT_IDENTITY;
    }
    double sine;
    double cosine;
    joy_sin_cos(0.5f * float_min(speed * world->settings.fixed_step, MAX_TURN_PER_STEP), &sine,
                &cosine);
    JoyVec3 axis = vec3_scale(motion->angular_velocity, (float)sine / speed);
    return (JoyQuat){axis.x, axis.y, axis.z, (float)cosine};
}

static JoyVec3 shift_with_turn(const JoyWorld *world, const Motion *motion, JoyQuat turn,
                               JoyVec3 arm) {
    JoyVec3 travel = vec3_sub(motion->target.position, motion->pose.position);
    if (!motion->has_target) {
        travel = vec3_scale(motion->velocity, world->settings.fixed_step);
        arm = vec3_sub(arm, motion_centre_offset(motion));
    }
    return vec3_add(travel, vec3_sub(quat_rotate(turn, arm), arm));
}

JoyVec3 joy_shift_in_step(const JoyWorld *world, const Motion *motion, JoyVec3 arm) {
    return shift_with_turn(world, motion, joy_turn_in_step(world, motion), arm);
}

// Tells what sort a body is, and moves its pose to the end of the step unless it is dynamic.
static Owner foresee(const Surroundings *around, const Body *body, JoyPose *pose) {
    const JoyWorld *world = around->world;
    const Motion *motion = motion_of(world, body);
    Owner owner = {slot_of(world, body), OBSTACLE_STILL};
    if (body->kind == BODY_FIXED) {
        return owner;
    }
    if (body->kind == BODY_DYNAMIC) {
        float ratio = motion->inverse_mass * around->body->mass;
        owner.sort = OBSTACLE_DYNAMIC | (ratio * LIGHT_SHARE > 1.0f ? OBSTACLE_LIGHT : 0U) |
                     (ratio < 1.0f ? OBSTACLE_HEAVY : 0U);
        return owner;
    }
    const Character *other = joy_find_character(world, body);
    if (other) {
        owner.sort = OBSTACLE_CHARACTER;
        const Body *ground = other > around->character ? body_at(world, other->ground) : NULL;
        if (motion->has_target) {
            owner.shift = vec3_sub(motion->target.position, motion->pose.position);
        } else if (other > around->character && !ground) {
            // Its turn is still to come, but it will at least drift, or be carried by its ground.
            owner.shift = vec3_scale(level_part(other->momentum), world->settings.fixed_step);
        } else if (ground && ground->motion != 0) {
            const Motion *carrier = motion_of(world, ground);
            owner.shift = joy_shift_in_step(
                world, carrier, vec3_sub(motion->pose.position, carrier->pose.position));
        }
        pose->position = vec3_add(pose->position, owner.shift);
    } else if (motion_is_moving(motion)) {
        JoyQuat turn = joy_turn_in_step(world, motion);
        JoyVec3 foot = {0.0f, -around->half_height, 0.0f};
        owner.sort = OBSTACLE_DRIVEN;
        owner.shift = shift_with_turn(world, motion, turn, vec3_sub(foot, pose->position));
        *pose = (JoyPose){vec3_add(pose->position, shift_with_turn(world, motion, turn, VEC3_ZERO)),
                          quat_mul(turn, pose->quaternion)};
    }
    return owner;
}

// A dynamic body may be stopped at any moment, and a character that had counted on its leaving
// would then crush it. So one that is not underfoot is trusted to recede only as fast as the
// character's own ground goes.
static void foresee_dynamic(const Surroundings *around, const Motion *motion, Obstacle *obstacle) {
    float step = around->world->settings.fixed_step;
    Meeting meeting = joy_meet_obstacle(around, obstacle, VEC3_ZERO);
    JoyVec3 arm = vec3_add(vec3_sub(around->origin, motion->pose.position), meeting.point);
    JoyVec3 normal = meeting.normal;
    JoyVec3 shift = vec3_scale(motion->velocity, step);
    bool is_light = obstacle->owner.sort & OBSTACLE_LIGHT;
    if (normal.y < (is_light ? UNDERFOOT_COSINE : around->character->slope_cosine)) {
        JoyVec3 velocity = motion_velocity_at(motion, vec3_sub(arm, motion_centre_offset(motion)));
        float approach = float_max(vec3_dot(normal, velocity),
                                   float_min(vec3_dot(normal, around->character->momentum), 0.0f));
        shift = vec3_add_scaled(shift, normal, approach * step - vec3_dot(normal, shift));
    } else if (!is_light) {
        shift = joy_shift_in_step(around->world, motion, arm);
    }
    if (vec3_length(shift) < TREMBLE_SPEED * step) {
        return;
    }
    obstacle->owner.shift = shift;
    obstacle->pose.position = vec3_add(obstacle->pose.position, shift);
    obstacle->bound.offset += vec3_dot(normal, shift);
}

static Obstacle *add_obstacle(Surroundings *around, Owner owner) {
    Characters *characters = &around->world->characters;
    if (!ARRAY_RESERVE(characters->obstacles, (around->count + 1ULL) * sizeof(Obstacle))) {
        around->is_out_of_memory = true;
        return NULL;
    }
    around->obstacles = (Obstacle *)characters->obstacles.items;
    around->sorts |= owner.sort;
    Obstacle *obstacle = &around->obstacles[around->count++];
    obstacle->owner = owner;
    return obstacle;
}

static void add_triangle(Surroundings *around, Owner owner, const JoyVec3 corners[3],
                         JoyVec3 terrain_up) {
    JoyVec3 normal;
    Obstacle *obstacle = triangle_normal(corners, &normal) ? add_obstacle(around, owner) : NULL;
    if (!obstacle) {
        return;
    }
    const JoyVec3 *c = corners;
    Wide3 from = {wide_make(c[0].x, c[1].x, c[2].x, c[0].x),
                  wide_make(c[0].y, c[1].y, c[2].y, c[0].y),
                  wide_make(c[0].z, c[1].z, c[2].z, c[0].z)};
    Wide3 to = {WIDE_SHUFFLE(from.x, from.x, 1, 2, 0, 1), WIDE_SHUFFLE(from.y, from.y, 1, 2, 0, 1),
                WIDE_SHUFFLE(from.z, from.z, 1, 2, 0, 1)};
    obstacle->is_triangle = true;
    obstacle->is_terrain = normal.y > 0.0f && vec3_dot(normal, terrain_up) > 0.0f;
    obstacle->corners = from;
    obstacle->edges = wide3_sub(to, from);
    obstacle->inward = wide3_cross(wide3_splat(normal), obstacle->edges);
    if (!obstacle->is_terrain && vec3_dot(normal, vec3_sub(owner.shift, c[0])) < 0.0f) {
        normal = vec3_negate(normal);
    }
    float extent = fabsf(normal.y) * around->half_height + around->reach;
    obstacle->bound = obstacle->face = (Bound){normal, vec3_dot(normal, c[0]) + extent};
}

static void add_solid(Surroundings *around, Owner owner, const Shape *shape, JoyPose pose) {
    Obstacle *obstacle = add_obstacle(around, owner);
    if (!obstacle) {
        return;
    }
    obstacle->is_triangle = obstacle->is_terrain = false;
    obstacle->shape = *shape;
    obstacle->pose = pose;
    obstacle->bound = (Bound){VEC3_ZERO, FLT_MAX};
    const Motion *motion = motion_of(around->world, &around->world->bodies.items[owner.slot]);
    if (owner.sort & OBSTACLE_DYNAMIC && motion_is_moving(motion)) {
        foresee_dynamic(around, motion, obstacle);
    }
}

typedef struct Skin {
    Surroundings *around;
    Owner owner;
    JoyPose pose;
} Skin;

static void add_square(void *context, const JoyVec3 corners[4]) {
    const Skin *skin = context;
    JoyVec3 c[4];
    for (int k = 0; k < 4; k++) {
        c[k] = pose_point(skin->pose, corners[k]);
    }
    add_triangle(skin->around, skin->owner, c, VEC3_ZERO);
    add_triangle(skin->around, skin->owner, (JoyVec3[]){c[2], c[3], c[0]}, VEC3_ZERO);
}

static void add_body(Surroundings *around, const Body *body) {
    Collider collider = collider_of(around->world, body);
    collider.pose.position = vec3_sub(collider.pose.position, around->origin);
    Owner owner = foresee(around, body, &collider.pose);
    owner.sort |= (body->flags | around->body->flags) & BODY_REPORTS ? OBSTACLE_REPORTED : 0U;
    if (!shape_has_parts(&collider.shape)) {
        add_solid(around, owner, &collider.shape, collider.pose);
        return;
    }
    // A moving body's parts must be found both for the start of the step and for its end.
    Aabb box = around->box;
    box = aabb_union(box, (Aabb){vec3_add(box.min, owner.shift), vec3_add(box.max, owner.shift)});
    Probe probe = probe_of_box(box, VEC3_ZERO);
    Collider region = {{.half_extents = probe.half_extents}, {probe.centre, QUAT_IDENTITY}};
    Frame axes = frame_of_quat(collider.pose.quaternion);
    JoyVec3 origin = frame_into(axes, vec3_negate(collider.pose.position));
    JoyVec3 terrain_up = collider.shape.type == SHAPE_HEIGHTFIELD ? axes.y : VEC3_ZERO;
    probe = joy_probe_for(&region, &collider, 0.0f);
    if (collider.shape.type == SHAPE_SDF) {
        joy_skin_sdf(&collider.shape, aabb_around(probe.centre, probe.half_extents),
                     0.5f * around->reach, add_square, &(Skin){around, owner, collider.pose});
        return;
    }
    PartWalk walk;
    joy_walk_begin(&walk, &collider.shape, &probe, 0.0f);
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        if (piece.is_triangle) {
            JoyVec3 *corners = piece.triangle.corners;
            for (int k = 0; k < 3; k++) {
                corners[k] = frame_from(axes, vec3_sub(corners[k], origin));
            }
            add_triangle(around, owner, corners, terrain_up);
        } else if (surfaces_count(around->body->surface,
                                  joy_part_surface(&collider, piece.triangle.part), PARTS_SOLID)) {
            add_solid(around, owner, &piece.shape, pose_of_piece(collider.pose, &piece));
        }
    }
}

// The slots are in world->found, in an order that comes from the shape of a tree.
static void add_found_bodies(Surroundings *around, uint32_t count) {
    JoyWorld *world = around->world;
    count = joy_drop_crowd(world, count, around->origin);
    joy_sort_indices(world->found.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const Body *body = &world->bodies.items[world->found.items[i]];
        if (body != around->body && may_collide(world, body, around->body)) {
            add_body(around, body);
        }
    }
}

void joy_gather_obstacles(Surroundings *around, Aabb centres) {
    JoyVec3 half = {around->reach, around->half_height + around->reach, around->reach};
    Aabb needed = {vec3_sub(centres.min, half), vec3_add(centres.max, half)};
    if (aabb_contains(around->box, needed)) {
        return;
    }
    // A second gathering takes more than it needs, to save a third.
    bool is_first = around->box.min.x > around->box.max.x;
    around->box =
        aabb_union(around->box, aabb_grow(needed, is_first ? 0.0f : 0.5f * around->reach));
    around->count = around->sorts = 0;

    JoyWorld *world = around->world;
    Aabb box = {vec3_add(around->box.min, around->origin),
                vec3_add(around->box.max, around->origin)};
    joy_tree_settle(&world->fixed_tree);
    add_found_bodies(around, joy_find_fixed_bodies(world, box));
    joy_tree_settle(&world->moving_tree);
    add_found_bodies(around, joy_find_moving_bodies(world, box));
}

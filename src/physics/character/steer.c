// A character's step: it is carried and shoved, then it walks, jumps or falls, and last it acts on
// the dynamic bodies that it met.
#include "geometry/parts/triangles.h"
#include "physics/character/character.h"
#include "physics/character/effects.h"
#include "physics/envelope.h"
#include "physics/kinematic.h"
#include "physics/motion.h"
#include "physics/sleep.h"

// Being moved

// Adds to a move what it takes to keep out of the way of moving bodies. That is along their normals
// only, so a door that slides past drags nothing. A dynamic body must outweigh the character.
static JoyVec3 give_way(Mover *mover, JoyVec3 move) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    for (uint32_t i = 0; i < around->count; i++) {
        Owner owner = around->obstacles[i].owner;

        CapsuleCast cast = {owner.shift, vec3_sub(move, owner.shift), 1.0f, INFINITY};
        if (!(owner.sort & (OBSTACLE_DRIVEN | OBSTACLE_HEAVY)) ||
            !joy_cast_at_obstacle(around, &around->obstacles[i], &cast)) {
            continue;
        }
        JoyVec3 normal = cast.hit.normal;
        float depth = -vec3_dot(normal, cast.move) * (1.0f - cast.fraction);
        bool is_sideways =
            fabsf(normal.y) < float_min(around->character->slope_cosine, UNDERFOOT_COSINE);
        if (is_sideways && owner.sort & OBSTACLE_HEAVY) {
            depth *= joy_push_body(mover, &cast.hit,
                                   vec3_scale(move, 1.0f / world->settings.fixed_step));
        }
        if (is_sideways && mover->is_grounded) {
            normal = vec3_scale(level_part(normal), 1.0f / (1.0f - normal.y * normal.y));
        }
        move = vec3_add_scaled(move, normal, depth);
    }
    return move;
}

// Whether it must leave an obstacle that it is this deep in. Dynamic bodies may lean on it, and the
// solver moves the light ones out.
static bool must_leave(const Mover *mover, const Meeting *meeting) {
    Owner owner = meeting->owner;
    if (!(owner.sort & OBSTACLE_DYNAMIC) || stands_on(mover, owner)) {
        return true;
    }
    float foreseen = fabsf(vec3_dot(owner.shift, meeting->normal));
    return !(owner.sort & OBSTACLE_LIGHT) && meeting->clearance + foreseen < -SKIN - CONTACT_MARGIN;
}

static bool find_deepest(Mover *mover, Meeting *deepest) {
    Surroundings *around = &mover->around;
    deepest->clearance = -1.5f * GRAZE;
    bool is_found = false;
    for (uint32_t i = 0; i < around->count; i++) {
        Meeting meeting;
        if (is_within(around, &around->obstacles[i], mover->at, deepest->clearance, &meeting) &&
            must_leave(mover, &meeting)) {
            *deepest = meeting;
            is_found = true;
        }
    }
    return is_found;
}

// Leaves what it overlaps by the shortest way, and never through still scenery. If the ways out
// only lead into each other, as between the tiles of a floor, it rises.
static void escape(Mover *mover) {
    Surroundings *around = &mover->around;
    JoyVec3 start = mover->at;
    Meeting deepest;
    for (int round = 0; find_deepest(mover, &deepest); round++) {
        if (round == MAX_ESCAPES) {
            if (deepest.owner.sort & OBSTACLE_STILL && deepest.clearance <= GRAZE - around->reach) {
                mover->at = start;
                mover->at.y += around->reach;
                mover->is_grounded = false;
            }
            return;
        }
        JoyVec3 way = vec3_scale(deepest.normal, -deepest.clearance);
        if (deepest.normal.y >= around->character->slope_cosine) {
            way = (JoyVec3){0.0f, -deepest.clearance / deepest.normal.y, 0.0f};
        }
        joy_slide(mover, way, OBSTACLE_STILL);
    }
}

static void be_moved(Mover *mover, Character *character) {
    Surroundings *around = &mover->around;
    float step = around->world->settings.fixed_step;
    JoyVec3 move = mover->is_grounded ? mover->footing.contact.owner.shift
                                      : vec3_scale(level_part(character->momentum), step);
    if (around->sorts & (OBSTACLE_DRIVEN | OBSTACLE_HEAVY)) {
        move = give_way(mover, move);
    }
    if (vec3_dot(move, move) > 0.0f) {
        JoyVec3 wall = level_part(joy_slide(mover, move, OBSTACLE_STILL).normal);
        character->momentum = clipped(character->momentum, vec3_unit_or(wall, VEC3_ZERO));
    }
    escape(mover);
    mover->footing.height =
        mover->footing.height + mover->at.y - mover->footing.contact.owner.shift.y;
}

// Moving itself

// `speed` is upward, against what has carried it in this step already. The parabola is exact, so a
// jump rises v^2 / 2g at any step length.
static void fly(Mover *mover, Character *character, float speed, float gravity) {
    float step = mover->around.world->settings.fixed_step;
    float rise = (speed + 0.5f * gravity * step) * step;
    mover->is_grounded = false;
    character->momentum.y += gravity * step;
    if (rise > 0.0f) {
        Meeting above = joy_slide(mover, (JoyVec3){0.0f, rise, 0.0f}, OBSTACLE_ANY);
        if (above.normal.y < -CEILING_COSINE) {
            character->momentum.y =
                above.owner.sort & OBSTACLE_DYNAMIC
                    ? joy_lift_body(mover, &above, character->momentum.y)
                    : float_min(character->momentum.y, above.owner.shift.y / step);
        }
    }
    joy_walk_character(mover, vec3_scale(character->walk, step));
    if (rise <= 0.0f) {
        joy_descend(mover, -rise);
    }
}

static void move_character(Mover *mover, Character *character, float gravity) {
    float step = mover->around.world->settings.fixed_step;
    bool was_grounded = character->flags & CHARACTER_GROUNDED;
    bool is_carried = joy_find_footing(mover);
    be_moved(mover, character);
    if (!is_carried && was_grounded) {
        // It may stand in a groove, which no one contact shows.
        JoyVec3 start = mover->at;
        joy_descend(mover, GROUND_REACH);
        mover->at = mover->is_grounded ? mover->at : start;
    }
    float speed = character->momentum.y;
    if (mover->is_grounded) {
        character->momentum = vec3_scale(mover->footing.contact.owner.shift, 1.0f / step);
        speed = character->jump;
        character->momentum.y += speed;
    }
    if (character->flags & CHARACTER_LAUNCHES) {
        speed += character->launch - character->momentum.y;
        character->momentum.y = character->launch;
    }
    if (mover->is_grounded && speed + gravity * step * 0.5f <= 0.0f) {
        joy_walk_character(mover, vec3_scale(character->walk, step));
    } else {
        fly(mover, character, speed, gravity);
    }
    if (mover->is_grounded) {
        character->momentum = vec3_scale(mover->footing.contact.owner.shift, 1.0f / step);
    }
    character->momentum = vec3_tame(character->momentum, MAX_SPEED);
}

// The whole step

JoyQuat joy_upright(JoyQuat turn) {
    if (turn.x == 0.0f && turn.z == 0.0f) {
        return turn;
    }
    JoyVec3 unit = vec3_unit_or((JoyVec3){turn.y, turn.w, 0.0f}, (JoyVec3){0.0f, 1.0f, 0.0f});
    return (JoyQuat){0.0f, unit.x, 0.0f, unit.y};
}

// All that the step is likely to need, unless it takes a stair or is shoved.
static void gather_for_step(Surroundings *around, float gravity) {
    const Character *character = around->character;
    float step = around->world->settings.fixed_step;
    JoyVec3 way = vec3_scale(vec3_add(character->walk, character->momentum), step);
    float walked = vec3_length(character->walk) * step;
    Aabb centres = aabb_grow((Aabb){vec3_min(way, VEC3_ZERO), vec3_max(way, VEC3_ZERO)},
                             2.0f * GROUND_REACH + fabsf(gravity) * step * step);
    centres.min.y -= character->step_height + 3.0f * walked;
    centres.max.y += character->step_height + walked;
    joy_gather_obstacles(around, centres);
}

static void act_on_bodies(Mover *mover, Character *character, float gravity, float old_speed) {
    const Meeting *ground = &mover->footing.contact;
    bool has_moved = vec3_dot(character->walk, character->walk) > 0.0f ||
                     !(character->flags & CHARACTER_GROUNDED) ||
                     character->ground.slot != ground->owner.slot;
    character->flags &= ~(uint32_t)CHARACTER_PUSHED;
    for (uint32_t i = 0; i < mover->wall_count; i++) {
        Owner owner = mover->walls[i].owner;
        if (owner.sort & OBSTACLE_DYNAMIC && !stands_on(mover, owner)) {
            joy_push_body(mover, &mover->walls[i], vec3_add(character->walk, character->momentum));
            character->flags |= CHARACTER_PUSHED;
        }
    }
    if (mover->is_grounded && ground->owner.sort & OBSTACLE_DYNAMIC) {
        float sinking =
            (old_speed - character->momentum.y) / mover->around.world->settings.fixed_step;
        joy_weigh_on_ground(mover, gravity, sinking, has_moved);
    }
}

static JoyQuat turned_by_ground(const JoyWorld *world, Owner ground, JoyQuat quaternion) {
    const Motion *motion = &world->motions.items[motion_index_of(world, ground)];
    float least = ground.sort & OBSTACLE_DYNAMIC ? TREMBLE_SPEED : 0.0f;
    if (ground.sort & (OBSTACLE_LIGHT | OBSTACLE_CHARACTER) ||
        fabsf(motion->angular_velocity.y) <= least) {
        return quaternion;
    }
    return quat_normalize(quat_mul(joy_upright(joy_turn_in_step(world, motion)), quaternion));
}

static JoyPose pose_after_step(const Mover *mover, Character *character, JoyPose pose) {
    const JoyWorld *world = mover->around.world;
    JoyVec3 way = vec3_add(mover->at, character->remainder);
    JoyVec3 position = vec3_tame(vec3_add(pose.position, way), MAX_COORDINATE);
    character->remainder =
        vec3_tame(level_part(vec3_sub(way, vec3_sub(position, pose.position))), MAX_CHARACTER_SIZE);
    if (mover->is_grounded) {
        pose.quaternion = turned_by_ground(world, mover->footing.contact.owner, pose.quaternion);
    }
    return (JoyPose){position, joy_upright(pose.quaternion)};
}

static void note_ground(const Mover *mover, Character *character) {
    character->flags &= CHARACTER_PUSHED;
    character->jump = character->launch = 0.0f;
    character->ground = (SlotReference){NO_INDEX, 0};
    character->ground_normal = (JoyVec3){0.0f, 1.0f, 0.0f};
    if (mover->is_grounded) {
        uint32_t slot = mover->footing.contact.owner.slot;
        character->flags |= CHARACTER_GROUNDED;
        character->ground =
            (SlotReference){slot, mover->around.world->bodies.items[slot].generation};
        character->ground_normal = mover->footing.normal;
    }
}

static JoyVec3 velocity_between(const JoyWorld *world, JoyPose from, JoyPose to) {
    JoyVec3 way = vec3_sub(to.position, from.position);
    return vec3_tame(vec3_scale(way, 1.0f / world->settings.fixed_step), MAX_SPEED);
}

// One that stays as it is gets no target, and so may fall asleep.
static void aim(JoyWorld *world, const Character *character, uint32_t index, JoyPose target) {
    Motion *motion = &world->motions.items[index];
    JoyPose pose = motion->pose;
    motion->velocity = velocity_between(world, pose, target);
    motion->angular_velocity = VEC3_ZERO;
    if (motion->has_target || !vec3_same(character->felt_velocity, VEC3_ZERO) ||
        !vec3_same(target.position, pose.position) || target.quaternion.y != pose.quaternion.y ||
        pose.quaternion.x != 0.0f || pose.quaternion.z != 0.0f) {
        joy_wake(world, index);
        joy_set_target(world, index, target);
        joy_refit_envelope(world, index);
    }
}

static bool steer(JoyWorld *world, Character *character, const Body *body) {
    const Motion *motion = motion_of(world, body);
    JoyPose pose = motion->has_target ? motion->target : motion->pose;
    Mover mover = {{world, body, character, motion->pose.position, body->shape.size.y,
                    body->shape.radius + SKIN, EMPTY_BOX}};
    if (vec3_same(pose.position, motion->pose.position)) {
        float gravity = tame(world->settings.gravity.y * body->gravity_scale, MAX_SPEED);
        JoyVec3 old_momentum = character->momentum;
        gather_for_step(&mover.around, gravity);
        move_character(&mover, character, gravity);
        if (mover.around.sorts & OBSTACLE_REPORTED) {
            joy_note_character_touches(&mover, vec3_add(character->walk, old_momentum));
        }
        character->felt_velocity = joy_felt_velocity(&mover);
        act_on_bodies(&mover, character, gravity, old_momentum.y);
    } else {
        // The game takes it somewhere itself.
        character->momentum = character->remainder = VEC3_ZERO;
        character->felt_velocity = velocity_between(world, motion->pose, pose);
    }
    note_ground(&mover, character);
    aim(world, character, body->motion, pose_after_step(&mover, character, pose));
    return !mover.around.is_out_of_memory;
}

bool joy_steer_characters(JoyWorld *world) {
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        Character *character = &world->characters.records.items[i];
        const Body *body = &world->bodies.items[character->slot];
        if (is_enabled(body) && !steer(world, character, body)) {
            return false;
        }
    }
    return true;
}

void joy_calm_characters(JoyWorld *world) {
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        Character *character = &world->characters.records.items[i];
        Motion *motion = motion_of(world, &world->bodies.items[character->slot]);
        if (motion->has_target) {
            motion->velocity = character->felt_velocity;
            motion->angular_velocity = VEC3_ZERO;
        }
        character->felt_velocity = VEC3_ZERO;
    }
}

// Landing on a target stops a body, but a game wants to read how fast its character goes.
void joy_finish_characters(JoyWorld *world) {
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        uint32_t index = world->bodies.items[world->characters.records.items[i].slot].motion;
        Motion *motion = &world->motions.items[index];
        if (is_awake(world, index)) {
            motion->velocity =
                velocity_between(world, world->previous_poses.items[index], motion->pose);
        }
    }
}

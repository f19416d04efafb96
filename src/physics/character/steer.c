// A character's step: it is carried and shoved, then it walks, jumps or falls, and last it acts on
// the dynamic bodies that it met.
#include "physics/character/character.h"
#include "physics/character/movement.h"
#include "physics/envelope.h"
#include "physics/kinematic.h"
#include "physics/motion.h"
#include "physics/sleep.h"
#include "physics/touches.h"

static uint32_t motion_index_of(const JoyWorld *world, Owner owner) {
    return world->bodies.items[owner.slot].motion;
}

// Dynamic bodies

// From a body's centre of mass to a point of the surroundings.
static JoyVec3 arm_to(const Surroundings *around, const Motion *motion, JoyVec3 point) {
    return vec3_add(vec3_sub(around->origin, motion_centre(motion)), point);
}

// The speed that a unit of impulse along `direction` gives to the point that it acts on.
static float response_of(const Motion *motion, JoyVec3 arm, JoyVec3 direction) {
    JoyVec3 lever = vec3_cross(arm, direction);
    return motion->inverse_mass *
               vec3_dot(direction, motion_unlocked(motion, LOCKS_POSITION_X, direction)) +
           vec3_dot(lever, motion_unlocked(motion, LOCKS_ROTATION_X, joy_spin_from(motion, lever)));
}

// Pushes a body level, away from the character, until it keeps up with `velocity` or the character's
// strength is spent. Returns the share of their closing speed that is left.
static float push(Mover *mover, const Meeting *contact, JoyVec3 velocity) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    uint32_t index = motion_index_of(world, contact->owner);
    Motion *motion = &world->motions.items[index];
    JoyVec3 direction = vec3_unit_or(vec3_negate(level_part(contact->normal)), VEC3_ZERO);
    // Hands go to the height of the centre of mass, if they can reach it.
    JoyVec3 arm = arm_to(around, motion, vec3_sub(contact->point, contact->owner.shift));
    float centre_y = arm_to(around, motion, mover->at).y;
    float half = around->half_height + around->reach;
    arm.y = float_clamp(0.0f, centre_y - half, centre_y + half);

    float closing = vec3_dot(direction, vec3_sub(velocity, motion_velocity_at(motion, arm)));
    float response = response_of(motion, arm, direction);
    if (!(closing > 0.0f && response > 0.0f)) {
        return 1.0f;
    }
    float most = around->body->mass * PUSH_ACCELERATION * world->settings.fixed_step;
    JoyVec3 impulse = vec3_scale(direction, float_min(closing / response, most));
    joy_wake(world, index);
    motion_add_impulse(motion, impulse, vec3_cross(arm, impulse));
    joy_refit_envelope(world, index);
    return float_max(1.0f - most * response / closing, 0.0f);
}

// N = m (g + a), where a is the ground's acceleration, so ground in free fall feels nothing. A body
// that has fallen asleep under the load stays asleep until the load moves.
static void weigh_on_ground(Mover *mover, float gravity, float sinking, bool has_moved) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    const Meeting *contact = &mover->footing.contact;
    uint32_t index = motion_index_of(world, contact->owner);
    if (!is_awake(world, index)) {
        if (!has_moved) {
            return;
        }
        joy_wake(world, index);
    }
    Motion *motion = &world->motions.items[index];
    JoyVec3 arm = arm_to(around, motion, vec3_sub(contact->point, contact->owner.shift));
    JoyVec3 down = {0.0f, -1.0f, 0.0f};
    float weight = around->body->mass * float_max(-gravity - float_max(sinking, 0.0f), 0.0f);
    float most = MAX_GROUND_ACCELERATION / float_max(response_of(motion, arm, down), 1e-30f);
    JoyVec3 force = vec3_scale(down, float_min(weight, most));
    motion_add_force(motion, force, vec3_cross(arm, force));
}

// The solver never sees a character touch anything, because of its skin. The impulse is the one that
// would stop the two closing, were the character a free mass.
static void report_touches(Mover *mover, JoyVec3 velocity) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    for (uint32_t i = 0; i < around->count; i++) {
        Obstacle *obstacle = &around->obstacles[i];
        const Body *body = &world->bodies.items[obstacle->owner.slot];
        Meeting meeting;
        if (!(obstacle->owner.sort & OBSTACLE_REPORTED) ||
            !is_within(around, obstacle, mover->at, RELEASE_DISTANCE, &meeting) ||
            (meeting.clearance > TOUCH_DISTANCE && !joy_are_touching(world, body, around->body))) {
            continue;
        }
        Touch *touch = joy_note_touch(world, JOY_EVENT_CONTACT_START, body, around->body);
        around->is_out_of_memory |= !touch;
        const Motion *motion = motion_of(world, body);
        JoyVec3 relative = vec3_sub(motion_velocity_at(motion, arm_to(around, motion, meeting.point)),
                                    velocity);
        float speed = tame(float_max(vec3_dot(meeting.normal, relative), 0.0f), MAX_SPEED);
        if (touch && !touch->has_started && speed >= touch->start.speed) {
            bool is_in_order = touch->start.a.slot == obstacle->owner.slot;
            touch->start.point = vec3_add(around->origin, meeting.point);
            touch->start.normal = is_in_order ? meeting.normal : vec3_negate(meeting.normal);
            touch->start.speed = speed;
            touch->start.strength = speed / (1.0f / around->body->mass + motion->inverse_mass);
        }
    }
}

// Being moved

// Adds to a move what it takes to keep out of the way of moving bodies. That is along their normals
// only, so a door that slides past drags nothing. A dynamic body must outweigh the character.
static JoyVec3 give_way(Mover *mover, JoyVec3 move) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    for (uint32_t i = 0; i < around->count; i++) {
        Owner owner = around->obstacles[i].owner;
        bool is_heavy = owner.sort & OBSTACLE_DYNAMIC &&
                        world->motions.items[motion_index_of(world, owner)].inverse_mass *
                                around->body->mass <
                            1.0f;
        CapsuleCast cast = {owner.shift, vec3_sub(move, owner.shift), 1.0f, INFINITY};
        if (!(owner.sort & OBSTACLE_DRIVEN || is_heavy) ||
            !joy_cast_at_obstacle(around, &around->obstacles[i], &cast)) {
            continue;
        }
        JoyVec3 normal = cast.hit.normal;
        float depth = -vec3_dot(normal, cast.move) * (1.0f - cast.fraction);
        bool is_sideways =
            fabsf(normal.y) < float_min(around->character->slope_cosine, UNDERFOOT_COSINE);
        if (is_sideways && is_heavy) {
            depth *= push(mover, &cast.hit, vec3_scale(move, 1.0f / world->settings.fixed_step));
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
    if (!(owner.sort & OBSTACLE_DYNAMIC) ||
        (mover->is_grounded && owner.slot == mover->footing.contact.owner.slot)) {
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

// Leaves what it overlaps by the shortest way, and never through still scenery. If the ways out only
// lead into each other, as between the tiles of a floor, it rises.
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
    if (around->sorts & (OBSTACLE_DRIVEN | OBSTACLE_DYNAMIC)) {
        move = give_way(mover, move);
    }
    if (vec3_dot(move, move) > 0.0f) {
        JoyVec3 wall = level_part(joy_slide(mover, move, OBSTACLE_STILL));
        character->momentum = clipped(character->momentum, vec3_unit_or(wall, VEC3_ZERO));
    }
    escape(mover);
    mover->footing.height = mover->footing.height + mover->at.y - mover->footing.contact.owner.shift.y;
}

// Moving itself

// `speed` is upward, against what has carried it in this step already. The parabola is exact, so a
// jump rises v^2 / 2g at any step length.
static void fly(Mover *mover, Character *character, float speed, float gravity) {
    float step = mover->around.world->settings.fixed_step;
    float rise = (speed + 0.5f * gravity * step) * step;
    mover->is_grounded = false;
    character->momentum.y += gravity * step;
    if (rise > 0.0f &&
        joy_slide(mover, (JoyVec3){0.0f, rise, 0.0f}, OBSTACLE_ANY).y < -CEILING_COSINE) {
        character->momentum.y = float_min(character->momentum.y, 0.0f);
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
        joy_descend(mover, GROUND_REACH);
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
        if (owner.sort & OBSTACLE_DYNAMIC && !(mover->is_grounded && owner.slot == ground->owner.slot)) {
            push(mover, &mover->walls[i], vec3_add(character->walk, character->momentum));
            character->flags |= CHARACTER_PUSHED;
        }
    }
    if (mover->is_grounded && ground->owner.sort & OBSTACLE_DYNAMIC) {
        float sinking = (old_speed - character->momentum.y) / mover->around.world->settings.fixed_step;
        weigh_on_ground(mover, gravity, sinking, has_moved);
    }
}

static JoyPose pose_after_step(const Mover *mover, Character *character, JoyPose pose) {
    const JoyWorld *world = mover->around.world;
    JoyVec3 way = vec3_add(mover->at, character->remainder);
    JoyVec3 position = vec3_tame(vec3_add(pose.position, way), MAX_COORDINATE);
    character->remainder = vec3_tame(level_part(vec3_sub(way, vec3_sub(position, pose.position))),
                                     MAX_CHARACTER_SIZE);
    Owner ground = mover->footing.contact.owner;
    if (mover->is_grounded && ground.sort & (OBSTACLE_DRIVEN | OBSTACLE_DYNAMIC) &&
        !(ground.sort & OBSTACLE_LIGHT)) {
        JoyQuat turn =
            joy_upright(joy_turn_in_step(world, &world->motions.items[motion_index_of(world, ground)]));
        pose.quaternion = turn.y == 0.0f ? pose.quaternion : quat_normalize(quat_mul(turn, pose.quaternion));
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
        character->ground = (SlotReference){slot, mover->around.world->bodies.items[slot].generation};
        character->ground_normal = mover->footing.normal;
    }
}

static bool is_same_position(JoyVec3 a, JoyVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// One that stays as it is gets no target, and so may fall asleep.
static void aim(JoyWorld *world, Character *character, uint32_t index, JoyPose target) {
    Motion *motion = &world->motions.items[index];
    JoyPose pose = motion->pose;
    character->velocity = vec3_tame(
        vec3_scale(vec3_sub(target.position, pose.position), 1.0f / world->settings.fixed_step),
        MAX_SPEED);
    motion->velocity = character->velocity;
    motion->angular_velocity = VEC3_ZERO;
    if (motion->has_target || !is_same_position(target.position, pose.position) ||
        target.quaternion.y != pose.quaternion.y || pose.quaternion.x != 0.0f ||
        pose.quaternion.z != 0.0f) {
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
    if (is_same_position(pose.position, motion->pose.position)) {
        float gravity = tame(world->settings.gravity.y * body->gravity_scale, MAX_SPEED);
        JoyVec3 old_momentum = character->momentum;
        gather_for_step(&mover.around, gravity);
        move_character(&mover, character, gravity);
        if (mover.around.sorts & OBSTACLE_REPORTED) {
            report_touches(&mover, vec3_add(character->walk, old_momentum));
        }
        act_on_bodies(&mover, character, gravity, old_momentum.y);
    } else {
        // The game takes it somewhere itself.
        character->momentum = character->remainder = VEC3_ZERO;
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

// Landing on a target stops a body, but a game wants to read how fast its character goes.
void joy_finish_characters(JoyWorld *world) {
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        const Character *character = &world->characters.records.items[i];
        const Body *body = &world->bodies.items[character->slot];
        if (is_awake(world, body->motion)) {
            motion_of(world, body)->velocity = character->velocity;
        }
    }
}

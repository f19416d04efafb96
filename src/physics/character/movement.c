#include "physics/character/movement.h"

#define UP ((JoyVec3){0.0f, 1.0f, 0.0f})

// A slide that goes into an earlier wall by more than this sine is in a corner.
static const float CORNER_SINE = 1e-3f;

static float bottom_of(const Surroundings *around, JoyVec3 at) {
    return at.y - around->half_height - around->reach;
}

static bool is_walkable(const Surroundings *around, JoyVec3 normal) {
    return normal.y >= around->character->slope_cosine;
}

// Footing

// Walkable ground at `distance` past a steep contact, no higher than `highest`, and no more than a
// step below the contact.
static bool find_top(Surroundings *around, const Meeting *contact, JoyVec3 across, float distance,
                     float highest, Footing *footing) {
    JoyVec3 from = vec3_add_scaled(contact->point, across, distance);
    from.y = highest + around->reach;
    float lowest = contact->point.y - around->character->step_height;
    RayHit hit;
    if (!joy_probe_down(around, from, from.y - lowest + STEP_SLACK, &hit) ||
        !is_walkable(around, hit.normal) || from.y - hit.distance > highest) {
        return false;
    }
    *footing = (Footing){*contact, hit.normal, from.y - hit.distance};
    return true;
}

static bool has_stair_below(Surroundings *around, const Meeting *contact, JoyVec3 across) {
    JoyVec3 from = vec3_add_scaled(contact->point, across, -EDGE_PROBE);
    from.y += EDGE_PROBE;
    RayHit hit;
    return joy_probe_down(around, from, around->character->step_height + EDGE_PROBE + STEP_SLACK,
                          &hit);
}

// A round foot meets the edge of a step with a steep normal, so a steep contact holds if it is the
// front of something no higher than a step. Walking off it, it holds only above a further stair:
// otherwise the character would roll round the edge of every cliff.
static bool can_stand(Surroundings *around, JoyVec3 at, const Meeting *contact, float highest,
                      Footing *footing) {
    const Character *character = around->character;
    JoyVec3 normal = contact->normal;
    if (is_walkable(around, normal)) {
        *footing = (Footing){*contact, normal, contact->point.y};
        return true;
    }
    // On the steepest ground the foot touches this far above its bottom.
    float toe = around->reach * (1.0f - character->slope_cosine);
    highest = float_min(highest, bottom_of(around, at) + toe + character->step_height);
    if (normal.y < MIN_PERCH_COSINE || contact->point.y > highest) {
        return false;
    }
    float sine = vec3_length(level_part(normal));
    JoyVec3 across = vec3_scale(level_part(normal), -1.0f / float_max(sine, FLT_MIN));
    if (vec3_dot(character->walk, across) < 0.0f && !has_stair_below(around, contact, across)) {
        return false;
    }
    // A slanted or rounded front must have ended by where it would pass the highest.
    float run = float_min((highest - contact->point.y) * normal.y / float_max(sine, FLT_MIN),
                          2.0f * around->reach);
    for (int halves = 0; halves <= 2; halves++) {
        if (find_top(around, contact, across, EDGE_PROBE + 0.5f * (float)halves * run, highest,
                     footing)) {
            return true;
        }
    }
    return false;
}

bool joy_find_footing(Mover *mover) {
    Surroundings *around = &mover->around;
    const Character *character = around->character;
    float rise = character->flags & CHARACTER_GROUNDED
                     ? -INFINITY
                     : character->momentum.y * around->world->settings.fixed_step;
    Meeting best = {.normal.y = 0.0f};
    for (uint32_t i = 0; i < around->count; i++) {
        Obstacle *obstacle = &around->obstacles[i];
        Meeting meeting;
        if (rise <= obstacle->owner.shift.y &&
            is_within(around, obstacle, obstacle->owner.shift, GROUND_REACH, &meeting) &&
            meeting.normal.y > best.normal.y) {
            best = meeting;
        }
    }
    mover->is_grounded = best.normal.y > 0.0f &&
                         can_stand(around, best.owner.shift, &best, INFINITY, &mover->footing);
    return mover->is_grounded;
}

// Sliding in space

// With `lands`, it stops at ground no higher than `highest`. A groove between steep faces is ground
// too, if it is not steep itself.
static Meeting slide(Mover *mover, JoyVec3 move, uint32_t sorts, bool lands, float highest) {
    Surroundings *around = &mover->around;
    Meeting last = {0};
    JoyVec3 normals[2] = {0};
    JoyVec3 way = move;
    for (int turn = 0; turn < MAX_SLIDES; turn++) {
        CapsuleCast cast;
        bool is_hit = joy_cast_capsule(around, mover->at, way, sorts, &cast);
        mover->at = vec3_add_scaled(mover->at, way, cast.fraction);
        if (!is_hit) {
            break;
        }
        last = cast.hit;
        JoyVec3 normal = last.normal;
        if (lands && can_stand(around, mover->at, &cast.hit, highest, &mover->footing)) {
            mover->is_grounded = true;
            break;
        }
        move = vec3_scale(move, 1.0f - cast.fraction);
        way = vec3_add_scaled(move, normal, -vec3_dot(move, normal));
        float slack = -CORNER_SINE * vec3_length(way);
        int other = vec3_dot(way, normals[0]) >= slack;
        if (vec3_dot(way, normals[other]) < slack) {
            JoyVec3 groove = vec3_unit_or(vec3_cross(normal, normals[other]), VEC3_ZERO);
            way = vec3_scale(groove, vec3_dot(move, groove));
            bool is_stuck = vec3_dot(way, normals[!other]) < slack;
            float cosine = around->character->slope_cosine;
            if (lands && (is_stuck || groove.y * groove.y <= 1.0f - cosine * cosine)) {
                mover->footing = (Footing){cast.hit, UP, bottom_of(around, mover->at)};
                mover->is_grounded = true;
                break;
            }
            if (is_stuck) {
                break;
            }
        }
        normals[1] = normals[0];
        normals[0] = normal;
    }
    return last;
}

Meeting joy_slide(Mover *mover, JoyVec3 move, uint32_t sorts) {
    return slide(mover, move, sorts, false, 0.0f);
}

static void descend(Mover *mover, float depth, float highest) {
    mover->is_grounded = false;
    slide(mover, (JoyVec3){0.0f, -depth, 0.0f}, OBSTACLE_ANY, true, highest);
}

void joy_descend(Mover *mover, float depth) { descend(mover, depth, INFINITY); }

// Walking

typedef struct Stride {
    JoyVec3 end;
    Meeting walls[2]; // the first and the last
    uint32_t wall_count;
    // When it met the first wall.
    JoyVec3 stop;
    float left; // share of the move
} Stride;

// A light thing at its feet is to be kicked, unless it stands on that already.
static bool is_floor(const Mover *mover, const Meeting *hit) {
    return is_walkable(&mover->around, hit->normal) &&
           (!(hit->owner.sort & OBSTACLE_LIGHT) || hit->normal.y > UNDERFOOT_COSINE ||
            stands_on(mover, hit->owner));
}

// A level move that rises and falls with walkable ground, at the same level speed. Anything steeper
// is an upright wall, so no slide along it gains height.
static void stride(Mover *mover, JoyVec3 from, JoyVec3 move, JoyVec3 floor, Stride *result) {
    Surroundings *around = &mover->around;
    result->wall_count = 0;
    JoyVec3 way = move;
    JoyVec3 last_wall = VEC3_ZERO;
    float left = 1.0f;
    for (int turn = 0; turn < MAX_SLIDES && vec3_dot(way, way) > 0.0f; turn++) {
        JoyVec3 path = vec3_scale(way, left);
        path.y = -vec3_dot(path, floor) / floor.y;
        CapsuleCast cast;
        bool is_hit = joy_cast_capsule(around, from, path, OBSTACLE_ANY, &cast);
        from = vec3_add_scaled(from, path, cast.fraction);
        if (!is_hit) {
            break;
        }
        left *= 1.0f - cast.fraction;
        JoyVec3 normal = cast.hit.normal;
        if (is_floor(mover, &cast.hit)) {
            floor = normal;
            last_wall = VEC3_ZERO;
            continue;
        }
        if (result->wall_count == 0) {
            result->stop = from;
            result->left = left;
        }
        result->walls[result->wall_count > 0] = cast.hit;
        result->wall_count += result->wall_count < 2;
        // The level normal of the line where it meets the floor.
        JoyVec3 wall = vec3_unit_or(level_part(vec3_add_scaled(normal, floor, -normal.y / floor.y)),
                                    VEC3_ZERO);
        way = vec3_add_scaled(move, wall, -vec3_dot(move, wall));
        if (vec3_dot(way, last_wall) < -CORNER_SINE * vec3_length(way)) {
            break;
        }
        last_wall = wall;
    }
    result->end = from;
}

// A light body is climbed only once pushing it has proved useless.
static bool may_climb(const Mover *mover, const Stride *blocked) {
    const Character *character = mover->around.character;
    const Meeting *wall = &blocked->walls[0];
    return character->step_height > 0.0f && wall->clearance > -SKIN &&
           (!(wall->owner.sort & OBSTACLE_LIGHT) || stands_on(mover, wall->owner) ||
            (character->flags & CHARACTER_PUSHED && blocked->left > 0.9f));
}

// Up, forward and down, from where a stride was stopped.
static bool step_up(Mover *mover, const Stride *blocked, JoyVec3 move, float highest) {
    Surroundings *around = &mover->around;
    CapsuleCast cast;
    JoyVec3 lift = {0.0f, float_max(highest - bottom_of(around, blocked->stop), 0.0f), 0.0f};
    joy_cast_capsule(around, blocked->stop, lift, OBSTACLE_ANY, &cast);
    lift.y *= cast.fraction;
    Stride above;
    stride(mover, vec3_add(blocked->stop, lift), move, UP, &above);
    JoyVec3 wall = vec3_unit_or(level_part(blocked->walls[0].normal), VEC3_ZERO);
    if (vec3_dot(vec3_sub(above.end, blocked->stop), wall) > -GRAZE) {
        return false;
    }
    JoyVec3 drop = {0.0f, -lift.y - around->character->step_height, 0.0f};
    if (!joy_cast_capsule(around, above.end, drop, OBSTACLE_ANY, &cast)) {
        return false;
    }
    JoyVec3 end = vec3_add_scaled(above.end, drop, cast.fraction);
    Footing footing;
    if (cast.hit.point.y > highest || !can_stand(around, end, &cast.hit, highest, &footing)) {
        return false;
    }
    mover->at = end;
    mover->footing = footing;
    return true;
}

static void note_walls(Mover *mover, const Stride *stride) {
    for (uint32_t i = 0; i < stride->wall_count; i++) {
        if (i == 0 || stride->walls[1].owner.slot != stride->walls[0].owner.slot) {
            mover->walls[mover->wall_count++] = stride->walls[i];
        }
    }
}

// The highest ground that is one step from its footing, for a stride that has come to `at`.
static float highest_step(const Mover *mover, JoyVec3 at) {
    return mover->footing.height + at.y - mover->at.y + mover->around.character->step_height +
           STEP_SLACK;
}

void joy_walk_character(Mover *mover, JoyVec3 move) {
    Surroundings *around = &mover->around;
    const Character *character = around->character;
    float whole_length = vec3_length(move);
    Stride plain;
    for (int stair = 0;; stair++) {
        JoyVec3 floor = mover->footing.contact.normal;
        stride(mover, mover->at, move,
               mover->is_grounded && is_walkable(around, floor) ? floor : UP, &plain);
        if (plain.wall_count == 0 || !mover->is_grounded || stair == MAX_STAIRS ||
            !may_climb(mover, &plain)) {
            break;
        }
        JoyVec3 rest = vec3_scale(move, plain.left);
        float longest = STEP_LENGTH_SHARE * around->reach;
        JoyVec3 forward = vec3_scale(rest, longest / float_max(vec3_length(rest), longest));
        if (!step_up(mover, &plain, forward, highest_step(mover, plain.stop))) {
            break;
        }
        move = vec3_sub(rest, forward);
    }
    note_walls(mover, &plain);
    float highest = highest_step(mover, plain.end);
    mover->at = plain.end;
    if (mover->is_grounded) {
        // Over a ridge the stride has gone up one side while the ground went down the other.
        float cosine = character->slope_cosine;
        float ridge = 2.0f * whole_length * sqrtf(1.0f - cosine * cosine) / cosine;
        descend(mover, float_max(character->step_height, ridge) + 2.0f * GROUND_REACH, highest);
        // Ground that takes a long slide to reach is fallen to, or the character would dart aside.
        float aside = vec3_length(level_part(vec3_sub(mover->at, plain.end)));
        mover->is_grounded &= aside <= 0.5f * whole_length + GROUND_REACH;
        mover->at = mover->is_grounded ? mover->at : plain.end;
    }
}

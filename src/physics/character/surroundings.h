// The convex pieces around a character, gathered once for its step, and its capsule's questions to
// them. Moving pieces lie where the step will leave them. Positions are measured from where the
// character starts the step, so that nothing is lost far from the origin.
#ifndef JOY_PHYSICS_CHARACTER_SURROUNDINGS_H
#define JOY_PHYSICS_CHARACTER_SURROUNDINGS_H

#include "core/wide_vector.h"
#include "physics/character/tuning.h"
#include "physics/world.h"

// What sort of body an obstacle belongs to. Each has one of the first four.
enum {
    OBSTACLE_STILL = 1, // fixed, or kinematic and at rest
    OBSTACLE_DRIVEN = 2,
    OBSTACLE_DYNAMIC = 4,
    OBSTACLE_CHARACTER = 8,
    OBSTACLE_ANY = 15,
    OBSTACLE_LIGHT = 16,    // dynamic, and far lighter than the character
    OBSTACLE_HEAVY = 32,    // dynamic, and heavier than the character
    OBSTACLE_REPORTED = 64, // it or the character reports contacts
};

typedef struct Owner {
    uint32_t slot;
    uint32_t sort;
    JoyVec3 shift; // how far it goes in this step, where the character is
} Owner;

// The capsule's clearance at p is at least normal . p - offset.
typedef struct Bound {
    JoyVec3 normal;
    float offset;
} Bound;

typedef struct Obstacle {
    Bound bound; // from the last measurement
    Owner owner;
    bool is_triangle;
    bool is_terrain; // a triangle that lifts what is below it
    union {
        struct {
            Wide3 corners, edges, inward; // a side in each lane, and the first again
            Bound face;                   // on the side that the character starts on
        };
        struct {
            Shape shape;
            JoyPose pose;
        };
    };
} Obstacle;

typedef struct Surroundings {
    JoyWorld *world;
    const Body *body;
    const Character *character;
    JoyVec3 origin;
    float half_height;
    float reach; // the radius and the skin
    Aabb box;    // all that touches it has been gathered
    Obstacle *obstacles;
    uint32_t count;
    uint32_t sorts; // of all the obstacles
    bool is_out_of_memory;
} Surroundings;

// The capsule against one obstacle.
typedef struct Meeting {
    JoyVec3 normal;  // toward the character
    float clearance; // beyond the skin; negative inside it
    JoyVec3 point;   // on the obstacle
    Owner owner;
} Meeting;

// Makes sure of the obstacles for a capsule whose centre stays in a box. Any call that does so
// may move and renumber them. If memory runs out there are none.
void joy_gather_obstacles(Surroundings *around, Aabb centres);

Meeting joy_meet_obstacle(const Surroundings *around, Obstacle *obstacle, JoyVec3 at);

// The same, unless the clearance is above `most`.
static inline bool is_within(const Surroundings *around, Obstacle *obstacle, JoyVec3 at, float most,
                             Meeting *meeting) {
    if (vec3_dot(obstacle->bound.normal, at) - obstacle->bound.offset > most) {
        return false;
    }
    *meeting = joy_meet_obstacle(around, obstacle, at);
    return meeting->clearance <= most;
}

// A move of the capsule. It is blocked only by what it would go deeper into.
typedef struct CapsuleCast {
    JoyVec3 from, move;
    float fraction; // that is free; start it at 1
    float depth_at; // where the hit was confirmed, as a fraction; start it above 1
    Meeting hit;
} CapsuleCast;

// True if the obstacle is hit before the cast's earlier ones.
bool joy_cast_at_obstacle(const Surroundings *around, Obstacle *obstacle, CapsuleCast *cast);

// Against every obstacle of these sorts; it gathers.
bool joy_cast_capsule(Surroundings *around, JoyVec3 from, JoyVec3 move, uint32_t sorts,
                      CapsuleCast *cast);

// The first surface under a point, within `depth`; it gathers.
bool joy_probe_down(Surroundings *around, JoyVec3 from, float depth, RayHit *hit);

// How far a point of a moving body, at `arm` from its position, goes in this step, and how the body
// turns.
JoyVec3 joy_shift_in_step(const JoyWorld *world, const Motion *motion, JoyVec3 arm);
JoyQuat joy_turn_in_step(const JoyWorld *world, const Motion *motion);

#endif

// The records that a world's state is made of. None has padding, since they are hashed as bytes.
// Where a comment says "row", the 16 bytes from there on are one SIMD load.
#ifndef JOY_PHYSICS_RECORDS_H
#define JOY_PHYSICS_RECORDS_H

#include "core/handle.h"
#include "geometry/parts.h"
#include "joysim/event.h"
#include "joysim/vehicle.h"

typedef enum BodyKind { BODY_FREE, BODY_FIXED, BODY_KINEMATIC, BODY_DYNAMIC } BodyKind;

// A Shape without its pointer. A shared shape has its scale in `size`; any other, its half extents.
typedef struct BodyShape {
    uint32_t type;
    JoyVec3 size;
    float radius;
} BodyShape;

// Saves hold these. The first six are also a motion's traits.
enum {
    LOCKS_POSITION_X = 1, // then y and z
    LOCKS_ROTATION_X = 8,
    LOCKS_ROTATION = 56,
    LOCKS = 63,
    BODY_REPORTS = 64,
    BODY_DISABLED = 128,
    BODY_BULLET = 256,
    BODY_HAS_CENTRE = 512,
};

// What a body is, by slot. A step seldom writes these, so checkpoints share them.
typedef struct Body {
    BodyShape shape;
    JoyPose pose; // of a fixed body
    uint32_t kind;
    uint32_t motion; // 0 unless the body moves
    Surface surface;
    uint32_t group;
    uint32_t flags;
    // These four follow from the rest. The first two take in a compound's parts.
    uint32_t any_category, any_mask;
    uint16_t has_solid, has_sensor;
    float inner_radius;
    float mass, density; // as given: at most one is not 0
    float linear_damping, angular_damping, gravity_scale;
    JoyVec3 centre; // of mass, if it was given
    uint32_t generation;
    uint32_t next_free;  // the next free slot, if this one is free
    uint32_t revision;   // counts the edits of this slot
    uint32_t joint_link; // the first of its joints; 0 for none
    uint32_t unused;
    uint64_t asset; // a shared shape's content hash, or 0
    double key;
    double serial; // counts up in order of creation
} Body;

enum {
    TRAIT_OFF_CENTRE = 64, // its box, centre of mass or principal axes are not at its pose
    TRAIT_BULLET = 128,
};

// How a dynamic or kinematic body moves. Motion 0 stands for every fixed body: it rests at the
// origin and has no inverse mass.
typedef struct Motion {
    JoyPose pose; // the position's row ends in the quaternion's x
    uint32_t slot;
    JoyVec3 velocity; // row; of the centre of mass
    float linear_damping_rate;
    JoyVec3 angular_velocity; // row
    float angular_damping_rate;
    JoyVec3 force; // row
    float gravity_scale;
    JoyVec3 torque;          // row
    uint32_t rank;           // its place in the world's motion order; NO_INDEX for motion 0
    JoyVec3 inverse_inertia; // row; about the principal axes
    float inverse_mass;
    JoyVec3 half_extents; // row; the shape lies within `radius` of this box
    float radius;
    JoyVec3 remainder; // row; movement too small for the position to take yet
    float still_seconds;
    JoyVec3 box_centre; // row; this and the next two are in the body's own space
    float turn_radius;  // how far the surface can advance for each radian about the centre of mass
    JoyVec3 centre;     // row; of mass
    uint32_t traits;
    JoyQuat principal_axes;
    JoyPose target; // where a kinematic body goes in the next step
    uint32_t has_target;
} Motion;

// What has happened to a moving body since its pairs were last looked at.
enum {
    ENVELOPE_MOVED = 1,    // it has a new fat box, or has woken: check its pairs and look for more
    ENVELOPE_EDITED = 2,   // it or a fixed body near it was changed: collide its pairs afresh
    ENVELOPE_REPLACED = 4, // it is gone, or is another body: drop its pairs
    ENVELOPE_SEARCHED = 8, // within a step: it has all its pairs
};

// The space that a moving body may take up during the next step, by motion index.
typedef struct Envelope {
    JoyVec3 position; // row; of the centre of mass
    float turned;     // how far the last step's rotation can have advanced the surface
    JoyVec3 drift;    // row; velocity times the step
    float turning;    // how far the next step's rotation is likely to
    Aabb fat_box;
    uint32_t flags;
    float turn_radius; // the motion's
} Envelope;

// Two bodies whose fat boxes overlap. B is dynamic. Each pair is either near or a manifold.
typedef struct Pair {
    uint32_t motion_a, motion_b;
    uint32_t slot_a, slot_b;
} Pair;

// A pair that does not touch, and a plane between the two that proves it: their gap is at least
// offset + normal . (position B - position A).
typedef struct NearPair {
    Pair pair;
    JoyVec3 normal;
    float offset;
} NearPair;

enum {
    MANIFOLD_REPORTS = 1,  // one of its bodies wants events
    MANIFOLD_LOPSIDED = 2, // one of its bodies is far heavier than the other
    MANIFOLD_BRACED = 4,   // one of them counted as heavier when its impulses were found
};

// A pair that touches or is about to. Its directions and arms stay frozen in world space until it
// is made anew. Point i lies at a[i] * cotangent - b[i] * tangent from the centre, where
// cotangent = normal x tangent. A pair of shapes with parts may have several, next to each other.
typedef struct Manifold {
    Pair pair;
    JoyVec3 normal; // row; from A toward B
    uint16_t point_count;
    uint16_t traits;
    JoyVec3 arm_a; // row; from each centre of mass to the manifold's centre on that body
    float friction;
    JoyVec3 arm_b; // row
    float restitution;
    // The poses that it was made in.
    JoyVec3 offset; // row; position B - position A
    float tolerance;
    JoyQuat quaternion_a, quaternion_b;
    JoyVec3 tangent; // row
    uint32_t next;   // while parked: one more than the index of the next in its list, or 0
    float a[MAX_PATCH_POINTS], b[MAX_PATCH_POINTS];
    float separations[MAX_PATCH_POINTS];
    // One substep's impulses, N s. The friction row is tangent, cotangent, twist and 0.
    float impulses[MAX_PATCH_POINTS];
    float friction_impulses[4];
} Manifold;

// Two bodies whose boxes overlap, of which at least one has a sensor. A has the lower slot.
typedef struct SensorPair {
    uint32_t slot_a, slot_b;
    uint32_t revision_a, revision_b; // when `senses` was found
    uint32_t senses;                 // PARTS_A_SENSES and PARTS_B_SENSES
} SensorPair;

// Stored form of a JoyEvent. For a joint's event, `a` and `key_a` are the joint's.
typedef struct Event {
    double tick;
    double key_a, key_b;
    SlotReference a, b;
    uint32_t type;
    JoyVec3 point, normal;
    float speed;
    float strength; // a contact's impulse, or a joint's force
    uint32_t unused;
} Event;

enum { TOUCH_SEEN = 1, TOUCH_CLOSING = 2 };

// A contact that is reported, or a body in a sensor. `start` is its start or enter event.
typedef struct Touch {
    Event start;
    uint32_t has_started; // false while an impact is still being taken up
    uint32_t signs;       // within a step: what has been seen of it
} Touch;

enum { WHEEL_STEERS = 1, WHEEL_DRIVES = 2, WHEEL_BRAKES = 4 };

typedef struct Wheel {
    JoyVec3 mount;
    float radius;
    uint32_t roles;
    float rest_length, stiffness, damping_compression, damping_relaxation;
    float max_travel, max_force, friction_slip, roll_influence;
    // As the last step left them.
    float length;          // of the spring
    float spin, spin_step; // radians, and radians a step
    float side_stretch;    // m by which the tyre has been pulled from where it gripped
    float forward_stretch;
    float slip;
    JoyVec3 point, normal;
    uint32_t ground_slot; // NO_INDEX in the air
    uint32_t ground_generation, ground_revision;
} Wheel;

// Vehicles are kept in order of creation, and their wheels follow each other in the same order.
typedef struct Vehicle {
    uint32_t slot;
    uint32_t first_wheel, wheel_count;
    JoyVehicleTuning tuning;
    float engine_force, steer_angle, brake_impulse; // the input, scaled by the tuning of its time
} Vehicle;

_Static_assert(sizeof(Body) == 176 && sizeof(Motion) == 224 && sizeof(Envelope) == 64 &&
                   sizeof(NearPair) == 32 && sizeof(Manifold) == 208,
               "a record's size is the sum of its fields");

#endif

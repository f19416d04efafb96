// Rigid bodies. With a stale or foreign handle a change gives JOY_UNKNOWN_HANDLE, and a query gives
// false or 0 and leaves its output alone. Vectors are in world space.
#ifndef JOYSIM_BODY_H
#define JOYSIM_BODY_H

#include "joysim/shape.h"
#include "joysim/world.h"

// A whole number below 2^53, held in a double so that it is the same value in JavaScript. 0 is no
// body. It means nothing to another world or a loaded copy: use a key there.
typedef struct JoyBody {
    double id;
} JoyBody;

// The same for a joint.
typedef struct JoyJoint {
    double id;
} JoyJoint;

enum { JOY_NO_KEY = -2 };

// Set `rotation` or `quaternion` and leave the other at its default: the body takes their product.
typedef struct JoyBodyOptions {
    JoyShapeType shape;   // default box
    JoyVec3 half_extents; // box; default 0.5 each
    float radius;         // sphere, capsule and cylinder; default 0.5
    float half_height;    // cylinder, or a capsule's straight part; default 0.5
    JoyShape *shared;     // with JOY_SHAPE_SHARED; the body takes a reference of its own
    JoyVec3 scale;        // of `shared`; default 1 each

    JoyVec3 position;
    JoyVec3 rotation;   // Euler radians, R = Rz Ry Rx
    JoyQuat quaternion; // any length but zero

    float mass;     // kg; with no mass and no density the body is fixed
    float density;  // kg/m^3, instead of a mass
    bool kinematic; // moves as it is told, and nothing pushes it
    // In the body's own space, instead of the shape's. The moments of inertia stay the shape's.
    bool has_center_of_mass;
    JoyVec3 center_of_mass;

    JoyVec3 velocity;         // of the centre of mass, m/s
    JoyVec3 angular_velocity; // rad/s
    float linear_damping;     // fraction of the velocity lost in a second; default 0.01
    float angular_damping;    // default 0.1
    float gravity_scale;      // default 1
    bool lock_position[3];    // a dynamic body cannot move along these world axes
    bool lock_rotation[3];    // or turn about these
    bool bullet;              // is swept against moving bodies, as every body is against fixed ones

    float friction;    // default 0.5; a pair uses the product
    float restitution; // 0 to 1; a pair uses the product

    // Two bodies meet if each one's category has a bit in the other's mask, unless they share a
    // group other than 0.
    uint32_t category; // default 1
    uint32_t mask;     // default all bits
    uint32_t group;

    bool sensor;   // detects and never pushes
    bool contacts; // reports its contacts; a sensor always does
    bool enabled;  // default true; a disabled body stands still, and nothing meets or finds it

    double key; // your own id, a whole number from 0 to 2^53 - 1; default JOY_NO_KEY
} JoyBodyOptions;

// Parts that are NULL stay as they are. Give at most one of `rotation` and `quaternion`.
typedef struct JoyPlacement {
    const JoyVec3 *position;
    const JoyVec3 *rotation;
    const JoyQuat *quaternion;
} JoyPlacement;

JoyBodyOptions joy_body_defaults(void);

JoyStatus joy_world_create_body(JoyWorld *world, const JoyBodyOptions *options, JoyBody *body);

// A fixed body on a grid of heights, whose corner of least X and Z is at `origin`. Its position is
// the middle of the grid. `options` gives the rest; its shape and position are not used.
JoyStatus joy_world_create_heightfield_body(JoyWorld *world, JoyVec3 origin,
                                            const JoyHeightGrid *grid,
                                            const JoyBodyOptions *options, JoyBody *body);

// Removes a body with its joints, and its wheels if it is a vehicle.
JoyStatus joy_world_remove_body(JoyWorld *world, JoyBody body);

// The options that would make this body as it is now. Its orientation is in `quaternion`, and
// `shared` lasts only as long as the body has that shape, unless it is retained.
bool joy_world_body_options(const JoyWorld *world, JoyBody body, JoyBodyOptions *options);

// Replaces all of a body's options: read them, change some and pass them here. A changed pose is a
// teleport. Queries see the change at once, and whatever rests on the body wakes.
JoyStatus joy_world_update_body(JoyWorld *world, JoyBody body, const JoyBodyOptions *options);

bool joy_world_contains_body(const JoyWorld *world, JoyBody body);
JoyBody joy_world_find_body(const JoyWorld *world, double key);
double joy_world_body_key(const JoyWorld *world, JoyBody body); // JOY_NO_KEY if it has none
uint32_t joy_world_body_count(const JoyWorld *world);
uint32_t joy_world_awake_body_count(const JoyWorld *world); // of the dynamic and kinematic ones

// Bodies that touch or are joined sleep and wake together. A push, a change or a touch from a body
// that is awake wakes them. Fixed and disabled bodies are never asleep, and ignore both calls.
bool joy_world_is_asleep(const JoyWorld *world, JoyBody body);
JoyStatus joy_world_wake_body(JoyWorld *world, JoyBody body);
JoyStatus joy_world_sleep_body(JoyWorld *world, JoyBody body);

// Writes joy_world_body_count handles, in slot order.
void joy_world_bodies(const JoyWorld *world, JoyBody *bodies);

// The body's place in the pose and key views, which it keeps for life; -1 if it is not live.
int32_t joy_world_slot_of(const JoyWorld *world, JoyBody body);

bool joy_world_body_position(const JoyWorld *world, JoyBody body, JoyVec3 *position);
bool joy_world_body_quaternion(const JoyWorld *world, JoyBody body, JoyQuat *quaternion);
bool joy_world_body_rotation(const JoyWorld *world, JoyBody body, JoyVec3 *rotation);
bool joy_world_body_velocity(const JoyWorld *world, JoyBody body, JoyVec3 *velocity);
bool joy_world_body_angular_velocity(const JoyWorld *world, JoyBody body, JoyVec3 *velocity);
float joy_world_body_mass(const JoyWorld *world, JoyBody body); // 0 unless it is dynamic

// In world space.
bool joy_world_body_center_of_mass(const JoyWorld *world, JoyBody body, JoyVec3 *center);

// The pose blended by joy_world_interpolation.
bool joy_world_interpolated_body_transform(const JoyWorld *world, JoyBody body, JoyPose *pose);

// Teleports: keeps the velocity, and presentation does not blend across it.
JoyStatus joy_world_set_body_transform(JoyWorld *world, JoyBody body, JoyPlacement placement);

// Takes a kinematic body to this placement during the next fixed step, and stops it there.
JoyStatus joy_world_move_kinematic(JoyWorld *world, JoyBody body, JoyPlacement target);

// Fixed bodies ignore these two.
JoyStatus joy_world_set_body_velocity(JoyWorld *world, JoyBody body, JoyVec3 velocity);
JoyStatus joy_world_set_body_angular_velocity(JoyWorld *world, JoyBody body, JoyVec3 velocity);

// Forces (N) and torques (N m) add up and last for the next fixed step; impulses (N s, N m s) act
// at once. A NULL `point` is the centre of mass. Only dynamic bodies respond.
JoyStatus joy_world_apply_force(JoyWorld *world, JoyBody body, JoyVec3 force, const JoyVec3 *point);
JoyStatus joy_world_apply_impulse(JoyWorld *world, JoyBody body, JoyVec3 impulse,
                                  const JoyVec3 *point);
JoyStatus joy_world_apply_torque(JoyWorld *world, JoyBody body, JoyVec3 torque);
JoyStatus joy_world_apply_angular_impulse(JoyWorld *world, JoyBody body, JoyVec3 impulse);

#endif

// Between the options that users give and the records that a world keeps.
#ifndef JOY_PHYSICS_BODY_OPTIONS_H
#define JOY_PHYSICS_BODY_OPTIONS_H

#include "physics/world.h"

// Options as a command holds them. A journal names their shared shape by its content hash.
typedef struct GivenBody {
    JoyBodyOptions options;
    uint64_t asset;
} GivenBody;

// The stored fields of the GivenBody in a record.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GIVEN_BODY_FIELDS(Record, given)                                                           \
    FIELD(Record, given.options.shape, FIELD_U32, "shape"),                                        \
        FIELD(Record, given.asset, FIELD_U32, "shape"),                                            \
        FIELD(Record, given.options.half_extents, FIELD_F32, "halfExtents"),                       \
        FIELD(Record, given.options.radius, FIELD_F32, "radius"),                                  \
        FIELD(Record, given.options.half_height, FIELD_F32, "halfHeight"),                         \
        FIELD(Record, given.options.scale, FIELD_F32, "scale"),                                    \
        FIELD(Record, given.options.position, FIELD_F32, "position"),                              \
        FIELD(Record, given.options.quaternion, FIELD_F32, "quaternion"),                          \
        FIELD(Record, given.options.rotation, FIELD_F32, "rotation"),                              \
        FIELD(Record, given.options.mass, FIELD_F32, "mass"),                                      \
        FIELD(Record, given.options.density, FIELD_F32, "density"),                                \
        FIELD(Record, given.options.kinematic, FIELD_BOOL, "kinematic"),                           \
        FIELD(Record, given.options.has_center_of_mass, FIELD_BOOL, "hasCenterOfMass"),            \
        FIELD(Record, given.options.center_of_mass, FIELD_F32, "centerOfMass"),                    \
        FIELD(Record, given.options.velocity, FIELD_F32, "velocity"),                              \
        FIELD(Record, given.options.angular_velocity, FIELD_F32, "angularVelocity"),               \
        FIELD(Record, given.options.linear_damping, FIELD_F32, "linearDamping"),                   \
        FIELD(Record, given.options.angular_damping, FIELD_F32, "angularDamping"),                 \
        FIELD(Record, given.options.gravity_scale, FIELD_F32, "gravityScale"),                     \
        FIELD(Record, given.options.lock_position, FIELD_BOOL, "lockPosition"),                    \
        FIELD(Record, given.options.lock_rotation, FIELD_BOOL, "lockRotation"),                    \
        FIELD(Record, given.options.bullet, FIELD_BOOL, "bullet"),                                 \
        FIELD(Record, given.options.friction, FIELD_F32, "friction"),                              \
        FIELD(Record, given.options.restitution, FIELD_F32, "restitution"),                        \
        FIELD(Record, given.options.category, FIELD_U32, "category"),                              \
        FIELD(Record, given.options.mask, FIELD_U32, "mask"),                                      \
        FIELD(Record, given.options.group, FIELD_U32, "group"),                                    \
        FIELD(Record, given.options.sensor, FIELD_BOOL, "sensor"),                                 \
        FIELD(Record, given.options.contacts, FIELD_BOOL, "contacts"),                             \
        FIELD(Record, given.options.enabled, FIELD_BOOL, "enabled"),                               \
        FIELD(Record, given.options.key, FIELD_F64, "key")
// NOLINTEND(bugprone-macro-parentheses)

// Values that the body does not use are never checked, so they go back to their defaults before
// they can reach a journal.
GivenBody joy_given_body(const JoyBodyOptions *options);

bool joy_check_body_options(JoyError *error, const JoyBodyOptions *options);

BodyKind joy_kind_of(const JoyBodyOptions *options);

// Sets the fields of a body that options decide, and those that follow from them.
void joy_describe_body(Body *body, const JoyBodyOptions *options);

JoyBodyOptions joy_options_of(const JoyWorld *world, const Body *body);

// Sets the fields of a motion that follow from its body: mass, damping, size and traits.
void joy_derive_motion(const JoyWorld *world, const Body *body);

// kg; 0 unless the body is dynamic.
float joy_mass_of(const JoyWorld *world, const Body *body);

// A key in a map, which has no room for 0. The key is a valid one.
static inline uint64_t map_key_of(double key) { return (uint64_t)(int64_t)key + 1; }

static inline bool is_key(double key) { return key >= 0.0 && key < 0x1p53 && key == floor(key); }

#endif

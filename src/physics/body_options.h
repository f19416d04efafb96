// Between the options that users give and the records that a world keeps.
#ifndef JOY_PHYSICS_BODY_OPTIONS_H
#define JOY_PHYSICS_BODY_OPTIONS_H

#include "physics/world.h"

// The stored fields of a JoyBodyOptions that lies at `options` in a record.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BODY_OPTION_FIELDS(Record, options)                                                        \
    FIELD(Record, options.shape, FIELD_U32, "shape"),                                              \
        FIELD(Record, options.half_extents, FIELD_F32, "halfExtents"),                             \
        FIELD(Record, options.radius, FIELD_F32, "radius"),                                        \
        FIELD(Record, options.half_height, FIELD_F32, "halfHeight"),                               \
        FIELD(Record, options.position, FIELD_F32, "position"),                                    \
        FIELD(Record, options.quaternion, FIELD_F32, "quaternion"),                                \
        FIELD(Record, options.rotation, FIELD_F32, "rotation"),                                    \
        FIELD(Record, options.mass, FIELD_F32, "mass"),                                            \
        FIELD(Record, options.density, FIELD_F32, "density"),                                      \
        FIELD(Record, options.kinematic, FIELD_BOOL, "kinematic"),                                 \
        FIELD(Record, options.velocity, FIELD_F32, "velocity"),                                    \
        FIELD(Record, options.angular_velocity, FIELD_F32, "angularVelocity"),                     \
        FIELD(Record, options.linear_damping, FIELD_F32, "linearDamping"),                         \
        FIELD(Record, options.angular_damping, FIELD_F32, "angularDamping"),                       \
        FIELD(Record, options.gravity_scale, FIELD_F32, "gravityScale"),                           \
        FIELD(Record, options.friction, FIELD_F32, "friction"),                                    \
        FIELD(Record, options.restitution, FIELD_F32, "restitution"),                              \
        FIELD(Record, options.category, FIELD_U32, "category"),                                    \
        FIELD(Record, options.mask, FIELD_U32, "mask"),                                            \
        FIELD(Record, options.group, FIELD_U32, "group"),                                          \
        FIELD(Record, options.key, FIELD_F64, "key")
// NOLINTEND(bugprone-macro-parentheses)

// Sizes that the shape does not use are never checked, so they go back to their defaults before
// they can reach a journal.
JoyBodyOptions joy_without_unused_sizes(const JoyBodyOptions *options);

bool joy_check_body_options(JoyError *error, const JoyBodyOptions *options);
bool joy_check_orientation(JoyError *error, JoyVec3 rotation, JoyQuat quaternion);

// The unit quaternion of a valid orientation. One that has unit length already keeps its bits.
JoyQuat joy_orientation(JoyVec3 rotation, JoyQuat quaternion);

BodyKind joy_kind_of(const JoyBodyOptions *options);

// Sets the fields of a body that options decide: all but its motion, generation and serial.
void joy_describe_body(Body *body, const JoyBodyOptions *options);

JoyBodyOptions joy_options_of(const JoyWorld *world, const Body *body);

// Sets the fields of a motion that follow from its body: mass, damping and size.
void joy_derive_motion(Motion *motion, const Body *body);

// kg; 0 unless the body is dynamic.
float joy_mass_of(const Body *body);

// A key in a map, which has no room for 0. The key is a valid one.
static inline uint64_t map_key_of(double key) { return (uint64_t)(int64_t)key + 1; }

static inline bool is_key(double key) { return key >= 0.0 && key < 0x1p53 && key == floor(key); }

#endif

// Shapes that are signed distance fields. They may be hollow or have holes, and still be dynamic.
// Each is a JoyShape, whose scale must be the same along every axis. docs/sdf.md is the manual.
#ifndef JOYSIM_SDF_H
#define JOYSIM_SDF_H

#include "joysim/shape.h"

enum {
    JOY_MIN_SDF_RESOLUTION = 8,
    JOY_DEFAULT_SDF_RESOLUTION = 48,
    JOY_MAX_SDF_RESOLUTION = 128,
    JOY_MAX_BAKED_TRIANGLES = 1 << 20,
};

// All are centred, with their axis along Y.
typedef enum JoySdfType {
    JOY_SDF_BOX,
    JOY_SDF_SPHERE,
    JOY_SDF_CAPSULE,
    JOY_SDF_CYLINDER,
    JOY_SDF_TORUS,
} JoySdfType;

typedef struct JoySdfPrimitive {
    JoySdfType shape;     // default box
    JoyVec3 half_extents; // box; default 0.5 each
    float radius;         // sphere, capsule and cylinder; default 0.5
    float half_height;    // cylinder, or a capsule's straight part; default 0.5
    float major_radius;   // torus; default 0.5. Above the minor one, and at most 1,000 times it
    float minor_radius;   // default 0.15
} JoySdfPrimitive;

typedef struct JoySdfMesh {
    const JoyVec3 *positions;
    uint32_t position_count;
    const uint32_t *indices; // NULL if every three positions are a triangle
    uint32_t index_count;
} JoySdfMesh;

// At scale 1.
typedef struct JoySdfFacts {
    JoyVec3 min, max;
    JoyVec3 center_of_mass;
    uint32_t seed_count;  // the points of its surface that look for contacts; 0 if it is convex
    uint32_t field_bytes; // of the grid; 0 for a primitive
    bool is_convex;
} JoySdfFacts;

JoySdfPrimitive joy_sdf_primitive_defaults(void);
JoyStatus joy_shape_create_sdf(const JoySdfPrimitive *primitive, JoyShape **shape, JoyError *error);

// `resolution` is the number of cells along the mesh's longest side.
JoyStatus joy_shape_bake_sdf(const JoySdfMesh *mesh, uint32_t resolution, JoyShape **shape,
                             JoyError *error);

// The same, a little at a time. The mesh is copied. Each advance gives the share that is done, and
// the last gives the shape, with 1; until then `shape` is set to NULL. After the last, or after a
// failure, the baker can only be destroyed.
typedef struct JoySdfBaker JoySdfBaker;
JoyStatus joy_sdf_baker_create(const JoySdfMesh *mesh, uint32_t resolution, JoySdfBaker **baker,
                               JoyError *error);
JoyStatus joy_sdf_baker_advance(JoySdfBaker *baker, float *progress, JoyShape **shape,
                                JoyError *error);
void joy_sdf_baker_destroy(JoySdfBaker *baker); // NULL is accepted

// False, and nothing is written, if the shape is of another kind. `facts` may be NULL.
bool joy_shape_sdf_facts(const JoyShape *shape, JoySdfFacts *facts);

// From a point of the shape's own space to its surface; negative inside.
JoyStatus joy_shape_sdf_distance(const JoyShape *shape, JoyVec3 point, float *distance,
                                 JoyError *error);

// Portable and versioned, so that a game can bake when it is built.
JoyStatus joy_shape_save_sdf(const JoyShape *shape, JoyBytes *saved, JoyError *error);
JoyStatus joy_shape_load_sdf(const uint8_t *saved, size_t size, JoyShape **shape, JoyError *error);

#endif

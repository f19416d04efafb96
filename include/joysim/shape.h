// Shapes that are built once and shared: hulls, compounds, meshes and heightfields. They never
// change. Bodies, compounds and checkpoints keep one alive after its maker has released it.
#ifndef JOYSIM_SHAPE_H
#define JOYSIM_SHAPE_H

#include "joysim/base.h"

typedef struct JoyShape JoyShape;

// More than these gives JOY_LIMIT_EXCEEDED.
enum {
    JOY_MAX_HULL_POINTS = 1 << 20,
    JOY_MAX_TRIANGLES = 1 << 22, // and three times as many positions
    JOY_MAX_PARTS = 1 << 16,
    JOY_MAX_HEIGHTS = 1 << 25,
};

typedef enum JoyShapeType {
    JOY_SHAPE_BOX,
    JOY_SHAPE_SPHERE,
    JOY_SHAPE_CAPSULE,  // along local Y
    JOY_SHAPE_PLANE,    // solid below local y = 0; fixed bodies only
    JOY_SHAPE_CYLINDER, // along local Y
    JOY_SHAPE_SHARED,   // a JoyShape
} JoyShapeType;

// One part of a compound: a box, sphere, capsule, cylinder or hull. Set `rotation` or `quaternion`
// and leave the other at its default.
typedef struct JoyPartOptions {
    JoyShapeType shape;   // default box
    JoyVec3 half_extents; // box; default 0.5 each
    float radius;         // sphere, capsule and cylinder; default 0.5
    float half_height;    // cylinder, or a capsule's straight part; default 0.5
    JoyShape *shared;     // with JOY_SHAPE_SHARED: a hull
    JoyVec3 scale;        // of `shared`; default 1 each

    JoyVec3 position;
    JoyVec3 rotation;
    JoyQuat quaternion;

    // Each value counts only if its flag is set; otherwise the part has the body's.
    bool has_friction, has_restitution, has_category, has_mask;
    float friction, restitution;
    uint32_t category, mask;
    bool sensor; // this part detects and never pushes; it has no mass
} JoyPartOptions;

// A grid of heights in the XZ plane, centred on its body's position.
typedef struct JoyHeightGrid {
    float spacing_x, spacing_z;
    uint32_t columns, rows; // along X and Z; at least 2 each
    const float *heights;   // index row * columns + column
    uint32_t height_count;
} JoyHeightGrid;

JoyPartOptions joy_part_defaults(void);

// The convex hull of 4 to 1,048,576 points. It keeps at most 256, those that stand out most. Points
// in one plane, or within 1e-5 of their length from it, are refused.
JoyStatus joy_shape_create_hull(const JoyVec3 *points, uint32_t count, JoyShape **shape,
                                JoyError *error);

// Triangles, solid from both sides, for fixed and kinematic bodies. With NULL `indices`, every
// three positions are a triangle.
JoyStatus joy_shape_create_mesh(const JoyVec3 *positions, uint32_t position_count,
                                const uint32_t *indices, uint32_t index_count, JoyShape **shape,
                                JoyError *error);

JoyStatus joy_shape_create_compound(const JoyPartOptions *parts, uint32_t count, JoyShape **shape,
                                    JoyError *error);

// For fixed and kinematic bodies.
JoyStatus joy_shape_create_heightfield(const JoyHeightGrid *grid, JoyShape **shape,
                                       JoyError *error);

// Each creation and each retain needs one release. NULL is accepted.
void joy_shape_retain(JoyShape *shape);
void joy_shape_release(JoyShape *shape);

// m^3 at scale 1; 0 for a mesh or a heightfield.
double joy_shape_enclosed_volume(const JoyShape *shape);

#endif

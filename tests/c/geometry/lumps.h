// A slow reference for shapes with parts. It lists every part in world space, knows only how far a
// point is from one, and finds all else by minimising that in doubles.
#ifndef JOY_TEST_GEOMETRY_LUMPS_H
#define JOY_TEST_GEOMETRY_LUMPS_H

#include "geometry/parts.h"
#include "geometry/reference.h"

// A primitive, a triangle (SHAPE_MESH) or a tetrahedron (SHAPE_HULL).
typedef struct Lump {
    uint32_t type;
    Exact centre, axes[3], half;
    double radius;
    Exact corners[4];
    double size; // it lies this near to its centre
} Lump;

enum { MAX_LUMPS = 100 };

// A collider, and its parts in the order of their numbers.
typedef struct Model {
    Collider collider;
    Lump lumps[MAX_LUMPS];
    uint32_t count;
} Model;

static const Surface PLAIN_SURFACE = {0.5f, 0.0f, 1, UINT32_MAX, false};

// The reach of a pair whose motion is not known.
#define WITHIN(distance) (&(Reach){distance, distance})

// Each of these makes a model at the origin. Shared shapes must be given to model_release.
void random_model(Model *model, uint32_t type, float size);
void random_mesh_model(Model *model, float size, bool is_soup);
void model_release(Model *model);

// Turns a model that is at the origin, then moves it.
void model_place(Model *model, JoyPose pose);
void model_shift(Model *model, Exact offset);

// A collider that takes over the reference to a shape.
Collider collider_of(JoyShape *shape, JoyVec3 scale);

// From its position to beyond its farthest point; 0 for a plane.
double model_size(const Model *model);

// A point within one of its parts.
Exact random_point_in(const Model *model);

// Negative inside. `way` is the unit vector along which it grows fastest.
double distance_to_lump(const Lump *lump, Exact point, Exact *way);
double distance_to_model(const Model *model, Exact point);

// The least distance_to_model(B) of any point of A, while B moves along `path`. B is solid.
double gap_between(const Model *a, const Model *b, Exact path);

// Brings B from afar along a unit vector, until it first touches A. False if it never does.
bool bring_into_touch(const Model *a, Model *b, Exact direction);

#endif

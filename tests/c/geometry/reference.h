// Slow geometry in doubles that shares no method with the library, and random cases to try it on.
#ifndef JOY_TEST_GEOMETRY_REFERENCE_H
#define JOY_TEST_GEOMETRY_REFERENCE_H

#include "geometry/shape.h"

typedef struct Exact {
    double x, y, z;
} Exact;

static inline Exact exact(JoyVec3 a) { return (Exact){a.x, a.y, a.z}; }
static inline JoyVec3 rounded(Exact a) { return (JoyVec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline Exact exact_scale(Exact a, double s) { return (Exact){a.x * s, a.y * s, a.z * s}; }
static inline double exact_dot(Exact a, Exact b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double exact_length(Exact a) { return sqrt(exact_dot(a, a)); }

// a + s b
static inline Exact exact_step(Exact a, Exact b, double s) {
    return (Exact){a.x + s * b.x, a.y + s * b.y, a.z + s * b.z};
}

static inline double exact_distance(Exact a, Exact b) { return exact_length(exact_step(a, b, -1)); }

static inline Exact exact_cross(Exact a, Exact b) {
    return (Exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Where a turn takes the three axes.
void exact_axes(JoyQuat turn, Exact axes[3]);

typedef struct Solid {
    Shape shape;
    JoyPose pose;
} Solid;

Shape box_shape(float x, float y, float z);
Shape sphere_shape(float radius);
Shape capsule_shape(float radius, float half_height);
Shape plane_shape(void);

// A turn by about `angle` radians if that is small, and by 2 atan(angle / 2) exactly.
JoyQuat small_turn(JoyVec3 axis, float angle);

// From the middle of the shape to beyond its farthest point; 0 for a plane.
double solid_size(const Solid *solid);

// Negative inside.
double distance_to_solid(const Solid *solid, Exact point);

// How far all of B lies beyond all of A along the unit vector. A plane is taken to face that way.
double gap_along(const Solid *a, const Solid *b, Exact direction);

typedef struct Parting {
    Exact direction;
    double distance; // the greatest gap along any direction: negative for the depth of an overlap
    double flat_gap; // the greatest along the normal of a face, or of two edges
} Parting;

Parting find_parting(const Solid *a, const Solid *b);

int random_below(int count);
float random_scale(float least, float most); // spread evenly over the orders of magnitude
JoyVec3 random_direction(void);
JoyQuat random_turn(void);
JoyQuat random_square_turn(void); // takes axes to axes, or to the diagonals of faces
Shape random_shape(uint32_t type, float least, float most);

#endif

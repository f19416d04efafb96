// The reference for any convex thing: its corners in doubles, and faces found by trying every
// three.
#ifndef JOY_TEST_GEOMETRY_FIGURE_H
#define JOY_TEST_GEOMETRY_FIGURE_H

#include "geometry/convex.h"
#include "geometry/reference.h"

enum { FIGURE_TRIANGLE = SHAPE_HULL + 1, MAX_FIGURE_CORNERS = 16, MAX_FIGURE_FACES = 48 };

typedef struct Figure {
    uint32_t type;
    Shape shape;
    JoyPose pose; // a triangle's only moves its corners
    double size;  // from its position to beyond its farthest point
    Exact axes[3];
    int corner_count, face_count;
    Exact corners[MAX_FIGURE_CORNERS]; // from its position; for a cylinder, the ends of its axis
    uint8_t faces[MAX_FIGURE_FACES][3];
    Exact normals[MAX_FIGURE_FACES];
} Figure;

Shape cylinder_shape(float radius, float half_height);

// The caller releases its asset.
Shape hull_shape(const JoyVec3 *points, uint32_t count);
void release_shape(const Shape *shape);

// Makes the hulls that figures use, or releases them.
void begin_figures(void);
void end_figures(void);

// At the origin, with each half extent between the two sizes.
Figure random_figure(uint32_t type, float least, float most, JoyQuat turn);

Convex convex_of_figure(const Figure *figure);

// Moves it as nearly as floats allow, and for a triangle moves only the corners.
void move_figure(Figure *figure, Exact step);

// How far all of B lies beyond all of A along the unit vector. A plane is taken to face that way.
double figure_gap(const Figure *a, const Figure *b, Exact direction);

// Negative inside.
double distance_to_figure(const Figure *figure, Exact point);

// Any of the points that are farthest along the unit vector.
Exact random_far_point(const Figure *figure, Exact direction);

// A point well inside.
Exact figure_middle(const Figure *figure);

// A unit vector square to a face, or to an edge of each, or neither.
Exact random_axis(const Figure *a, const Figure *b);

// The greatest gap along such axes. For flat shapes that overlap there is none greater.
double best_figure_gap(const Figure *a, const Figure *b);

#endif

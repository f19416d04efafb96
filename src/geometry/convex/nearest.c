// Distances and casts. A cast is Newton's method on the distance: B moves up to the plane that
// parts the two, which it must cross before they can meet, and then the plane is found anew.
#include "geometry/convex.h"
#include "geometry/convex/separation.h"

// Shapes touch if they are within these shares of their sizes and of their coordinates.
#define TOUCH_SIZE_SHARE 1e-6
#define TOUCH_COORDINATE_SHARE 2.5e-7

// A move at less than this sine to a surface that it touches runs along it.
#define ALONG_SINE 1e-5

// Flat shapes need three or four. Only a cast that is all but tangent to a curve needs over ten.
enum { MAX_CAST_STEPS = 40 };

typedef struct Couple {
    Core a, b; // A has only its frame, size and radius if it is a plane
    Precise position_b;
    Precise offset; // from A's position to B's
    double radii;
} Couple;

static Precise place(Core *core, const Convex *convex) {
    if (!convex->shape) {
        joy_place_triangle(core, convex->corners);
        return (Precise){0};
    }
    joy_place_core(core, convex->shape, &convex->pose.quaternion);
    return precise_of(convex->pose.position);
}

static Separation begin(Couple *couple, const Convex *a, const Convex *b) {
    couple->position_b = place(&couple->b, b);
    couple->offset = precise_sub(couple->position_b, place(&couple->a, a));
    couple->radii = (double)couple->a.radius + couple->b.radius;
    return (Separation){.normal = between_middles(&couple->a, &couple->b, couple->offset)};
}

// With B moved. Gives the gap between the surfaces.
static double separate(const Couple *couple, Precise move, double enough, Separation *separation) {
    Precise offset = precise_add_scaled(couple->offset, move, 1.0);
    if (couple->a.type == JOY_SHAPE_PLANE) {
        separation->normal = precise_of(couple->a.frame.y);
        separation->point_b = joy_core_support(&couple->b, vec3_negate(couple->a.frame.y));
        separation->gap = precise_dot(
            separation->normal, precise_add_scaled(offset, precise_of(separation->point_b), 1.0));
    } else {
        joy_separate(&couple->a, &couple->b, offset, enough + couple->radii, separation);
    }
    return separation->gap - couple->radii;
}

static JoyVec3 point_on_a(const Couple *couple, Precise move, const Separation *separation) {
    Precise on_b = precise_add_scaled(precise_add_scaled(couple->position_b, move, 1.0),
                                      precise_of(separation->point_b), 1.0);
    return vec3_of_precise(
        precise_add_scaled(on_b, separation->normal, couple->a.radius - separation->gap));
}

void joy_nearest(const Convex *a, const Convex *b, Nearest *nearest) {
    Couple couple;
    Separation separation = begin(&couple, a, b);
    double gap = separate(&couple, (Precise){0}, DBL_MAX, &separation);
    *nearest =
        (Nearest){gap > 0.0 ? (float)gap : 0.0f, point_on_a(&couple, (Precise){0}, &separation),
                  vec3_of_precise(separation.normal)};
}

CastResult joy_cast_convex(const Convex *a, const Convex *b, JoyVec3 direction, float limit,
                           Nearest *nearest) {
    Couple couple;
    Separation separation = begin(&couple, a, b);
    double size = (double)couple.a.size + couple.b.size;
    double noise =
        TOUCH_SIZE_SHARE * size + TOUCH_COORDINATE_SHARE * precise_length(couple.position_b);
    if (couple.a.type == JOY_SHAPE_PLANE) {
        noise += TOUCH_COORDINATE_SHARE * precise_length(couple.offset);
    }
    double arrived = 2.0 * separation_tolerance(&couple.a, &couple.b) + SEPARATION_ROUNDING * size;
    Precise way = precise_of(direction);
    Precise move = {0};
    double gap = separate(&couple, move, noise, &separation);
    if (gap < -noise) {
        return CAST_STARTS_INSIDE;
    }
    if (gap <= noise && precise_dot(separation.normal, way) >= -ALONG_SINE) {
        return CAST_MISSES;
    }

    double distance = 0.0;
    Precise normal = separation.normal;
    for (int step = 0; step < MAX_CAST_STEPS && gap > arrived; step++) {
        normal = separation.normal;
        double closing = -precise_dot(normal, way);
        if (!(closing > 0.0 && gap < closing * FLT_MAX)) {
            return CAST_MISSES;
        }
        distance += gap / closing;
        if (distance > limit * (1.0 + 0.5 * FLT_EPSILON)) {
            return CAST_MISSES;
        }
        move = precise_scale(way, distance);
        gap = separate(&couple, move, DBL_MAX, &separation);
        arrived += SEPARATION_ROUNDING * distance;
    }
    // Cores that touch at an edge have many normals, and the one that counts is the last that
    // parted them. Cores that are apart have one.
    if (separation.gap > noise && precise_dot(separation.normal, way) < 0.0) {
        normal = separation.normal;
    }
    *nearest = (Nearest){distance < limit ? (float)distance : limit,
                         point_on_a(&couple, move, &separation), vec3_of_precise(normal)};
    return CAST_HITS;
}

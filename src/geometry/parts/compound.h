// Shapes made of convex parts.
#ifndef JOY_GEOMETRY_PARTS_COMPOUND_H
#define JOY_GEOMETRY_PARTS_COMPOUND_H

#include "geometry/parts.h"
#include "geometry/parts/assembly.h"

// Which values of its surface a part sets itself. Saves hold these.
enum { OWN_FRICTION = 1, OWN_RESTITUTION = 2, OWN_CATEGORY = 4, OWN_MASK = 8 };

typedef struct CompoundPart {
    Shape shape; // holds a reference to its hull
    JoyPose pose;
    Surface surface; // 0 where the body's value counts
    uint32_t owned;
} CompoundPart;

typedef struct Compound {
    Assembly assembly;
    CompoundPart *parts;
    uint32_t count;
    uint32_t owned_by_all;
    SurfaceSummary summary; // of what the parts set themselves
    ShapeMeasures measures; // at scale 1
} Compound;

JOY_INLINE const Compound *compound_of(const Shape *shape) {
    return (const Compound *)shape->asset;
}

// Sets `measures` from the parts and the bounds.
void joy_weigh_compound(Compound *compound);

#endif

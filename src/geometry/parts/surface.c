// Friction, restitution and filters, part by part.
#include "geometry/parts/compound.h"

Surface joy_part_surface(const Collider *collider, uint32_t part) {
    Surface body = collider->surface;
    if (collider->shape.type != SHAPE_COMPOUND) {
        return body;
    }
    const CompoundPart *child = &compound_of(&collider->shape)->parts[part];
    Surface own = child->surface;
    return (Surface){(child->owned & OWN_FRICTION ? own : body).friction,
                     (child->owned & OWN_RESTITUTION ? own : body).restitution,
                     (child->owned & OWN_CATEGORY ? own : body).category,
                     (child->owned & OWN_MASK ? own : body).mask, body.is_sensor || own.is_sensor};
}

SurfaceSummary joy_summarize_surface(const Shape *shape, Surface surface) {
    if (shape->type != SHAPE_COMPOUND) {
        return (SurfaceSummary){surface.category, surface.mask, !surface.is_sensor,
                                surface.is_sensor};
    }
    const Compound *compound = compound_of(shape);
    SurfaceSummary own = compound->summary;
    return (SurfaceSummary){
        own.category | (compound->owned_by_all & OWN_CATEGORY ? 0 : surface.category),
        own.mask | (compound->owned_by_all & OWN_MASK ? 0 : surface.mask),
        own.has_solid && !surface.is_sensor, own.has_sensor || surface.is_sensor};
}

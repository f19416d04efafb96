// The edges of other shapes, which may reach in between an SDF shape's seeds.
#include "geometry/sdf/search.h"

// Two triangles whose unit wings add up to less than this lie flat: about 3 degrees.
static const float LEAST_BEND = 0.05f;

// An edge faces the directions that lead away from its owner within about 18 degrees.
static const float FACING_COSINE = 0.95f;

typedef struct Visit {
    const Collider *owner;
    EdgeCall *call;
    void *context;
} Visit;

static void visit_line(void *context, JoyVec3 from, JoyVec3 to) {
    const Visit *visit = context;
    visit->call(visit->context, &(Edge){from, to, 0.0f, visit->owner});
}

// A cylinder has its rims, and the longest capsule that fits in it.
void joy_visit_solid_edges(const Collider *solid, EdgeCall *call, void *context) {
    const Shape *shape = &solid->shape;
    if (shape->type == JOY_SHAPE_PLANE) {
        return;
    }
    float radius = shape->radius;
    float half = shape->half_extents.y;
    if (shape->type == JOY_SHAPE_CYLINDER) {
        radius = float_min(shape->half_extents.x, half);
        half -= radius;
    }
    if (radius > 0.0f) {
        call(context, &(Edge){pose_point(solid->pose, (JoyVec3){0.0f, -half, 0.0f}),
                              pose_point(solid->pose, (JoyVec3){0.0f, half, 0.0f}), radius, solid});
    }
    if (shape->type != JOY_SHAPE_SPHERE && shape->type != JOY_SHAPE_CAPSULE) {
        joy_outline_convex(shape, solid->pose, visit_line, &(Visit){solid, call, context});
    }
}

void joy_visit_triangle_edges(const Collider *surface, const Triangle *triangle, EdgeCall *call,
                              void *context) {
    const Shape *shape = &surface->shape;
    const JoyVec3 *c = triangle->corners;
    for (uint32_t side = 0; side < 3; side++) {
        if (!joy_side_is_first(shape, triangle, side)) {
            continue;
        }
        uint32_t next = (side + 1) % 3;
        Fan fan;
        (shape->type == SHAPE_MESH ? joy_mesh_wings : joy_heightfield_wings)(shape, triangle, side,
                                                                             next, &fan);
        JoyVec3 along = vec3_unit_or(vec3_sub(c[next], c[side]), VEC3_ZERO);
        JoyVec3 inward = wing_across(along, vec3_sub(c[3 - side - next], c[side]));
        if (fan.spoke_count == 2) {
            inward = vec3_add(inward, wing_across(along, fan.spokes[1]));
        }
        bool is_valley = shape->type == SHAPE_HEIGHTFIELD && fan.spoke_count > 0 && inward.y > 0.0f;
        if (vec3_length(inward) > LEAST_BEND && !is_valley) {
            call(context, &(Edge){pose_point(surface->pose, c[side]),
                                  pose_point(surface->pose, c[next]), 0.0f, surface});
        }
    }
}

bool joy_edge_faces(const Edge *edge, JoyVec3 point, JoyVec3 direction, float grain) {
    Collider owner = *edge->owner;
    owner.surface = (Surface){.category = 1};
    if (owner.shape.type == JOY_SHAPE_SPHERE || owner.shape.type == JOY_SHAPE_CAPSULE) {
        return true;
    }
    if (owner.shape.type == SHAPE_HEIGHTFIELD &&
        vec3_dot(direction, frame_of_quat(owner.pose.quaternion).y) < 0.0f) {
        return false;
    }
    PartHit nearer;
    return !joy_closest_point_parts(&owner, vec3_add_scaled(point, direction, edge->radius + grain),
                                    FACING_COSINE * grain, 1, true, &nearer);
}

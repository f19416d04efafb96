// Overlaps, shape casts, closest points and outlines for any shape. The work is done in the space
// of the shape that is searched, and measured from the thing that searches it.
#include "geometry/parts/triangle_contact.h"
#include "geometry/sdf/queries.h"

static Convex convex_of(const Piece *piece, JoyVec3 origin) {
    if (!piece->is_triangle) {
        return (Convex){&piece->shape,
                        {vec3_sub(piece->pose.position, origin), piece->pose.quaternion}};
    }
    const JoyVec3 *corners = piece->triangle.corners;
    return (Convex){.pose = {VEC3_ZERO, QUAT_IDENTITY},
                    .corners = {vec3_sub(corners[0], origin), vec3_sub(corners[1], origin),
                                vec3_sub(corners[2], origin)}};
}

static bool is_scenery(const Shape *shape) {
    return shape->type == JOY_SHAPE_PLANE || shape->type > SHAPE_COMPOUND;
}

// Whether some parts may count. For two shapes that are not compounds, they do.
static bool may_count(const Collider *a, const Collider *b, uint32_t which) {
    return a->shape.type == SHAPE_COMPOUND || b->shape.type == SHAPE_COMPOUND ||
           surfaces_count(a->surface, b->surface, which);
}

// One part of the guest, in the target's space.
typedef struct Overlap {
    const Collider *target;
    bool target_is_b;
    uint32_t which;
    Surface surface;
    Visitor visitor;
} Overlap;

static bool is_clear_of_piece(const Overlap *overlap, const Piece *piece) {
    Surface own = overlap->surface;
    Surface other = joy_part_surface(overlap->target, piece->triangle.part);
    if (!surfaces_count(overlap->target_is_b ? own : other, overlap->target_is_b ? other : own,
                        overlap->which)) {
        return true;
    }
    Convex found = convex_of(piece, overlap->visitor.position);
    Nearest nearest;
    joy_nearest(&found, &(Convex){overlap->visitor.shape, overlap->visitor.turn}, &nearest);
    return nearest.distance > 0.0f;
}

static bool is_clear_of_triangle(void *context, const Triangle *triangle, uint32_t near_sides) {
    (void)near_sides;
    return is_clear_of_piece(context, &(Piece){true, *triangle});
}

static bool is_clear_of_target(Overlap *overlap) {
    const Shape *shape = &overlap->target->shape;
    const Visitor *visitor = &overlap->visitor;
    if (shape->type > SHAPE_COMPOUND) {
        return joy_find_near_triangles(shape, visitor, &(Reach){0}, is_clear_of_triangle, overlap);
    }
    PartWalk walk;
    Probe probe = probe_of_box(visitor->box, visitor->position);
    joy_walk_begin(&walk, shape, &probe, 0.0f);
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        if (!is_clear_of_piece(overlap, &piece)) {
            return false;
        }
    }
    return true;
}

bool joy_overlap_parts(const Collider *a, const Collider *b, uint32_t which) {
    if (either_is_sdf(a, b)) {
        return joy_overlap_sdf(a, b, which);
    }
    if ((is_scenery(&a->shape) && is_scenery(&b->shape)) || !may_count(a, b, which)) {
        return false;
    }
    bool searches_b =
        is_scenery(&b->shape) || (shape_has_parts(&b->shape) && !is_scenery(&a->shape));
    const Collider *guest = searches_b ? a : b;
    Overlap overlap = {searches_b ? b : a, searches_b, which};
    JoyPose pose = pose_within(overlap.target->pose, guest->pose);
    PartWalk walk;
    Probe probe = joy_probe_for(overlap.target, guest, 0.0f);
    joy_walk_begin(&walk, &guest->shape, &probe, 0.0f);
    for (Piece own; joy_walk_next(&walk, 0.0f, &own);) {
        overlap.surface = joy_part_surface(guest, own.triangle.part);
        joy_place_visitor(&overlap.visitor, &own.shape, pose_of_piece(pose, &own));
        if (!is_clear_of_target(&overlap)) {
            return true;
        }
    }
    return false;
}

// Turns the best hit, whose point is in the target's space, into the caller's.
static bool report(const Collider *target, const PartHit *best, PartHit *hit) {
    if (best->part == NO_INDEX) {
        return false;
    }
    *hit = (PartHit){best->distance, pose_point(target->pose, best->point),
                     quat_rotate(target->pose.quaternion, best->normal), best->part};
    return true;
}

typedef struct Cast {
    const Collider *target;
    JoyVec3 direction;
    float limit;
    uint32_t which;
    bool inside_hits;
    PartHit best;
} Cast;

// Whether the visitor only slid from one part of a compound onto the edge of a flush one.
static bool is_graze(const Cast *cast, const Convex *part, const Visitor *visitor, float distance) {
    JoyPose pose = {vec3_add_scaled(part->pose.position, cast->direction, -distance),
                    part->pose.quaternion};
    Patch patch;
    joy_collide(part->shape, &pose, visitor->shape, &visitor->turn, SLIDING_SLOP, &patch);
    if (patch.count == 0) {
        return false;
    }
    JoyVec3 before = patch.normal;
    joy_smooth_graze(part->shape, &pose, visitor->shape, &visitor->turn.quaternion, cast->direction,
                     SLIDING_SLOP, &patch);
    return vec3_dot(before, cast->direction) < -ALONG_SINE &&
           (patch.count == 0 || vec3_dot(patch.normal, cast->direction) >= -ALONG_SINE);
}

static void cast_at_piece(Cast *cast, const Visitor *visitor, const Piece *piece) {
    const Shape *shape = &cast->target->shape;
    uint32_t part = piece->triangle.part;
    Convex target = convex_of(piece, visitor->position);
    Convex moving = {visitor->shape, visitor->turn};
    Nearest found;
    CastResult result = joy_cast_convex(&target, &moving, cast->direction, cast->limit, &found);
    if (result == CAST_MISSES || (result == CAST_STARTS_INSIDE && !cast->inside_hits)) {
        return;
    }
    if (result == CAST_STARTS_INSIDE) {
        joy_nearest(&target, &moving, &found);
        found = (Nearest){0.0f, found.point_a, vec3_negate(cast->direction)};
    }
    if (!hit_is_beaten(&cast->best, found.distance, part)) {
        return;
    }
    if (result == CAST_HITS && piece->is_triangle) {
        Visitor stopped = *visitor;
        stopped.position = vec3_add_scaled(visitor->position, cast->direction, found.distance);
        if (!joy_confirm_triangle_hit(shape, &piece->triangle, &stopped, cast->direction,
                                      &found.normal)) {
            return;
        }
    } else if (result == CAST_HITS && shape->type == SHAPE_COMPOUND &&
               is_graze(cast, &target, visitor, found.distance)) {
        return;
    }
    cast->best =
        (PartHit){found.distance, vec3_add(found.point_a, visitor->position), found.normal, part};
}

static void cast_visitor(Cast *cast, const Visitor *visitor, Surface surface) {
    Probe probe = probe_of_box(visitor->box, visitor->position);
    probe.kind = PROBE_SWEEP;
    probe.direction = cast->direction;
    PartWalk walk;
    joy_walk_begin(&walk, &cast->target->shape, &probe, cast->best.distance);
    for (Piece piece; joy_walk_next(&walk, cast->best.distance, &piece);) {
        if (surfaces_count(surface, joy_part_surface(cast->target, piece.triangle.part),
                           cast->which)) {
            cast_at_piece(cast, visitor, &piece);
        }
    }
}

bool joy_cast_parts(const Collider *moving, JoyVec3 direction, float limit, const Collider *target,
                    uint32_t which, bool inside_hits, PartHit *hit) {
    if (!may_count(moving, target, which)) {
        return false;
    }
    if (either_is_sdf(moving, target)) {
        return joy_cast_sdf(moving, direction, limit, target, which, inside_hits, hit);
    }
    Cast cast = {.target = target,
                 .direction = quat_unrotate(target->pose.quaternion, direction),
                 .limit = limit,
                 .which = which,
                 .inside_hits = inside_hits,
                 .best = {.distance = limit, .part = NO_INDEX}};
    JoyPose pose = pose_within(target->pose, moving->pose);
    PartWalk walk;
    joy_walk_begin(&walk, &moving->shape, &PROBE_EVERYTHING, 0.0f);
    for (Piece own; joy_walk_next(&walk, 0.0f, &own);) {
        Visitor visitor;
        joy_place_visitor(&visitor, &own.shape, pose_of_piece(pose, &own));
        cast_visitor(&cast, &visitor, joy_part_surface(moving, own.triangle.part));
    }
    return report(target, &cast.best, hit);
}

bool joy_closest_point_parts(const Collider *target, JoyVec3 point, float limit, uint32_t mask,
                             bool include_sensors, PartHit *hit) {
    if (target->shape.type != SHAPE_COMPOUND &&
        !surface_is_sought(target->surface, mask, include_sensors)) {
        return false;
    }
    if (target->shape.type == SHAPE_SDF) {
        return joy_closest_point_sdf(target, point, limit, hit);
    }
    static const Shape DOT = {.type = JOY_SHAPE_SPHERE, .scale = {1.0f, 1.0f, 1.0f}};
    const Convex dot = {&DOT, {VEC3_ZERO, QUAT_IDENTITY}};
    JoyVec3 local = quat_unrotate(target->pose.quaternion, vec3_sub(point, target->pose.position));
    PartHit best = {.distance = limit, .part = NO_INDEX};
    PartWalk walk;
    joy_walk_begin(&walk, &target->shape, &(Probe){.kind = PROBE_POINT, .centre = local}, limit);
    for (Piece piece; joy_walk_next(&walk, best.distance, &piece);) {
        uint32_t part = piece.triangle.part;
        if (surface_is_sought(joy_part_surface(target, part), mask, include_sensors)) {
            Convex found = convex_of(&piece, local);
            Nearest nearest;
            joy_nearest(&found, &dot, &nearest);
            if (hit_is_beaten(&best, nearest.distance, part)) {
                best = (PartHit){nearest.distance, vec3_add(nearest.point_a, local), nearest.normal,
                                 part};
            }
        }
    }
    if (!report(target, &best, hit)) {
        return false;
    }
    hit->point = best.distance == 0.0f ? point : hit->point;
    return true;
}

bool joy_side_is_first(const Shape *shape, const Triangle *triangle, uint32_t side) {
    if (shape->type == SHAPE_MESH) {
        return !is_sliver(shape, triangle->part) &&
               joy_mesh_side_is_first(shape, triangle->part, side);
    }
    const Heightfield *field = (const Heightfield *)shape->asset;
    uint32_t cell = triangle->part / 2;
    if (triangle->part % 2 == 0) {
        return side != 2 || cell < field->columns - 1;
    }
    return side == 1 || (side == 0 && cell % (field->columns - 1) == 0);
}

typedef struct Pen {
    JoyPose pose;
    void (*line)(void *context, JoyVec3 from, JoyVec3 to);
    void *context;
} Pen;

// Its neighbours draw the other two sides, or most of them do.
static void draw_square(void *context, const JoyVec3 corners[4]) {
    const Pen *pen = context;
    for (int i = 1; i < 4; i += 2) {
        pen->line(pen->context, pose_point(pen->pose, corners[0]),
                  pose_point(pen->pose, corners[i]));
    }
}

void joy_outline(const Collider *collider, void (*line)(void *context, JoyVec3 from, JoyVec3 to),
                 void *context) {
    if (collider->shape.type == SHAPE_SDF) {
        joy_skin_sdf(&collider->shape, assembly_bounds(&collider->shape), FLT_MAX, draw_square,
                     &(Pen){collider->pose, line, context});
        return;
    }
    PartWalk walk;
    joy_walk_begin(&walk, &collider->shape, &PROBE_EVERYTHING, 0.0f);
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        if (!piece.is_triangle) {
            joy_outline_convex(&piece.shape, pose_of_piece(collider->pose, &piece), line, context);
            continue;
        }
        const JoyVec3 *corners = piece.triangle.corners;
        for (uint32_t side = 0; side < 3; side++) {
            if (joy_side_is_first(&collider->shape, &piece.triangle, side)) {
                line(context, pose_point(collider->pose, corners[side]),
                     pose_point(collider->pose, corners[(side + 1) % 3]));
            }
        }
    }
}

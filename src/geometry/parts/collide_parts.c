// Contacts between any two shapes. They are found in A's space, about each part of B in turn.
#include "geometry/parts/patch_set.h"
#include "geometry/parts/triangle_contact.h"
#include "geometry/sdf/queries.h"

// Points of a joined patch are told apart at this share of the visitor's least width.
static const float TOLERANCE_SHARE = 5e-4f;

// A spare patch is used if the others are less than this share as deep.
static const float SPARE_SHARE = 0.5f;

// One part of B against all of A.
typedef struct Visit {
    const Collider *a;
    Visitor visitor;
    Surface surface;
    JoyVec3 offset; // from B's position to the part's, in A's space
    Reach reach;    // in A's space
    PatchCollector collector;
    float deepest; // the least separation that has been collected
    Patch spare;   // the deepest of the triangles'
    uint32_t spare_part;
} Visit;

JOY_INLINE void collect(Visit *visit, Patch *patch, uint32_t family, uint32_t part_a) {
    if (patch->count > 0) {
        for (uint32_t i = 0; i < patch->count; i++) {
            patch->points[i] = vec3_add(patch->points[i], visit->offset);
            visit->deepest = float_min(visit->deepest, patch->separations[i]);
        }
        joy_collect_patch(&visit->collector, patch, family, part_a);
    }
}

static void visit_solid(Visit *visit, const Piece *piece) {
    const Visitor *visitor = &visit->visitor;
    uint32_t part = piece->triangle.part;
    if (!surfaces_count(joy_part_surface(visit->a, part), visit->surface, PARTS_SOLID)) {
        return;
    }
    JoyPose pose = {vec3_sub(piece->pose.position, visitor->position), piece->pose.quaternion};
    Patch patch;
    joy_collide(&piece->shape, &pose, visitor->shape, &visitor->turn, visit->reach.most, &patch);
    if (patch.count > 0) {
        joy_smooth_graze(&piece->shape, &pose, visitor->shape, &visitor->turn.quaternion,
                         visit->reach.drift, visit->reach.most, &patch);
    }
    collect(visit, &patch, FAMILY_SOLID + part, part);
}

// The triangle, measured from the visitor, and its upward normal.
static bool localise(const Visitor *visitor, const Triangle *triangle, JoyVec3 corners[3],
                     JoyVec3 *up) {
    for (int k = 0; k < 3; k++) {
        corners[k] = vec3_sub(triangle->corners[k], visitor->position);
    }
    return triangle_normal(corners, up);
}

// A visitor whose middle is under a heightfield is pushed up by the faces above it, until its top
// is deeper than its own size. False if its middle is not under the heightfield.
static bool visit_from_below(Visit *visit) {
    const Visitor *visitor = &visit->visitor;
    Triangle above;
    JoyVec3 corners[3];
    JoyVec3 up;
    JoyVec3 middle = vec3_add(visitor->position, visitor->middle);
    if (!joy_heightfield_triangle_at(&visit->a->shape, middle, &above) ||
        middle.y >=
            float_max(float_max(above.corners[0].y, above.corners[1].y), above.corners[2].y) ||
        !localise(visitor, &above, corners, &up)) {
        return false;
    }
    float depth = vec3_dot(up, vec3_sub(corners[0], visitor->middle));
    if (depth <= 0.0f) {
        return false;
    }
    float size = vec3_length(vec3_sub(visitor->box.max, visitor->box.min));
    if (joy_visitor_height(visitor, vec3_negate(up), corners[0]) > size) {
        return true;
    }
    Patch lowest = {
        .normal = up, .count = 1, .points = {visitor_support(visitor, vec3_negate(up))}};
    lowest.separations[0] = vec3_dot(up, vec3_sub(lowest.points[0], corners[0]));

    Aabb box = visitor->box;
    box.max.y += 2.0f * size;
    PartWalk walk;
    Probe probe = probe_of_box(box, visitor->position);
    joy_walk_begin(&walk, &visit->a->shape, &probe, 0.0f);
    bool is_pushed = false;
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        if (localise(visitor, &piece.triangle, corners, &up)) {
            Patch patch;
            joy_collide_triangle_face(corners, up, visitor->shape, &visitor->turn,
                                      visit->reach.most, &patch);
            is_pushed = is_pushed || least_separation(&patch) < 0.0f;
            collect(visit, &patch, FAMILY_FIRM, piece.triangle.part);
        }
    }
    // Under a valley, it can be in the gap between the spaces that the faces cover.
    if (!is_pushed) {
        collect(visit, &lowest, FAMILY_FIRM, above.part);
    }
    return true;
}

static bool visit_triangle(void *context, const Triangle *triangle, uint32_t near_sides) {
    Visit *visit = context;
    TriangleContact contact;
    joy_touch_triangle(&visit->a->shape, triangle, near_sides, &visit->visitor, &visit->reach,
                       &contact);
    collect(visit, &contact.firm, FAMILY_FIRM, triangle->part);
    collect(visit, &contact.loose, FAMILY_LOOSE, triangle->part);
    if (contact.spare.count > 0 &&
        least_separation(&contact.spare) < least_separation(&visit->spare)) {
        visit->spare = contact.spare;
        visit->spare_part = triangle->part;
    }
    return true;
}

// The way out of the surface is no shorter than the way out of any one triangle. In a deep overlap,
// each may have left the contact to another.
static void visit_triangles(Visit *visit) {
    visit->deepest = FLT_MAX;
    visit->spare.count = 0;
    joy_find_near_triangles(&visit->a->shape, &visit->visitor, &visit->reach, visit_triangle,
                            visit);
    if (visit->spare.count > 0 && visit->deepest > SPARE_SHARE * least_separation(&visit->spare)) {
        collect(visit, &visit->spare, FAMILY_FIRM, visit->spare_part);
    }
}

static void visit_parts(Visit *visit) {
    const Shape *shape = &visit->a->shape;
    const Visitor *visitor = &visit->visitor;
    if (shape->type != SHAPE_COMPOUND &&
        !surfaces_count(visit->a->surface, visit->surface, PARTS_SOLID)) {
        return;
    }
    JoyVec3 widths = vec3_sub(visitor->box.max, visitor->box.min);
    visit->collector.tolerance =
        TOLERANCE_SHARE * float_min(float_min(widths.x, widths.y), widths.z);
    if (shape->type == SHAPE_HEIGHTFIELD && visit_from_below(visit)) {
        return;
    }
    if (shape->type > SHAPE_COMPOUND) {
        visit_triangles(visit);
        return;
    }
    PartWalk walk;
    Probe probe = probe_of_box(aabb_grow(visitor->box, visit->reach.most), visitor->position);
    joy_walk_begin(&walk, shape, &probe, 0.0f);
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        visit_solid(visit, &piece);
    }
}

static void visit_with_compound(Visit *visit, const Collider *b, JoyPose pose) {
    PartWalk walk;
    Probe probe = joy_probe_for(visit->a, b, visit->reach.most);
    joy_walk_begin(&walk, &b->shape, &probe, 0.0f);
    for (Piece piece; joy_walk_next(&walk, 0.0f, &piece);) {
        visit->collector.part_b = piece.triangle.part;
        visit->surface = joy_part_surface(b, piece.triangle.part);
        if (!visit->surface.is_sensor) {
            visit->offset = quat_rotate(pose.quaternion, piece.pose.position);
            joy_place_visitor(&visit->visitor, &piece.shape, pose_of_piece(pose, &piece));
            visit_parts(visit);
        }
    }
}

JOY_NOINLINE void collide_assemblies(const Collider *a, const Collider *b, Reach reach,
                                     PatchSet *set) {
    Frame axes = frame_of_quat(a->pose.quaternion);
    reach.drift = frame_into(axes, reach.drift);
    // It is large, and the rest is set before it is read.
    Visit visit;
    visit.a = a;
    visit.surface = b->surface;
    visit.offset = VEC3_ZERO;
    visit.reach = reach;
    visit.deepest = FLT_MAX;
    visit.collector.set = set;
    visit.collector.b = b;
    visit.collector.part_b = visit.collector.extra_count = 0;
    JoyPose pose = pose_within(a->pose, b->pose);
    if (b->shape.type == SHAPE_COMPOUND) {
        visit_with_compound(&visit, b, pose);
    } else {
        joy_place_visitor(&visit.visitor, &b->shape, pose);
        visit_parts(&visit);
    }
    joy_settle_patches(&visit.collector);
    for (uint32_t i = 0; i < set->count; i++) {
        Patch *patch = &set->patches[i];
        patch->normal = frame_from(axes, patch->normal);
        for (uint32_t k = 0; k < patch->count; k++) {
            patch->points[k] = frame_from(axes, patch->points[k]);
        }
    }
}

void joy_collide_parts(const Collider *a, const Collider *b, const Reach *reach, PatchSet *set) {
    set->count = 0;
    if (either_is_sdf(a, b)) {
        joy_collide_sdf(a, b, reach, set);
    } else if (shape_has_parts(&a->shape) || shape_has_parts(&b->shape)) {
        collide_assemblies(a, b, *reach, set);
    } else if (surfaces_count(a->surface, b->surface, PARTS_SOLID)) {
        joy_collide(&a->shape, &a->pose, &b->shape, &b->pose, reach->most, &set->patches[0]);
        set->count = set->patches[0].count > 0;
        set->parts_a[0] = set->parts_b[0] = 0;
    }
}

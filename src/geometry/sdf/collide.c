// Contacts and overlaps between an SDF shape and any other. Its seeds search the other's field, and
// the other's seeds or edges search its own.
#include "geometry/hull/hull.h"
#include "geometry/sdf/queries.h"
#include "geometry/sdf/search.h"
#include "geometry/sdf/trace.h"

// However coarse the other shape is, an SDF shape's contacts are told apart within this many of its
// own grains.
static const float MOST_GRAINS_A_DETAIL = 4.0f;

typedef struct Meeting {
    SdfSearch *search;
    Collider own, other; // `own` is an SDF shape
    Field field;         // its field
    bool own_is_b;
    uint32_t which;
} Meeting;

static void meet_edge(void *context, const Edge *edge) {
    const Meeting *meeting = context;
    joy_search_edge(meeting->search, edge, &meeting->field, !meeting->own_is_b);
}

static bool counts(const Meeting *meeting, Surface other) {
    Surface own = meeting->own.surface;
    return surfaces_count(meeting->own_is_b ? other : own, meeting->own_is_b ? own : other,
                          meeting->which);
}

// A point beyond a grid then reads as the grid's edge does, which is out of reach too.
static void limit_sight(const SdfSearch *search, Field *field, const Field *searcher) {
    float radius =
        searcher->kind == FIELD_CYLINDER ? searcher->shape.half_extents.x : searcher->shape.radius;
    field->grid.is_short_sighted = search->reach.most + radius + vec3_length(search->reach.drift) <
                                   (GRID_PADDING - 1) * field->grid.cell;
}

// A shape that is smaller than a grain still needs its several points to stand on.
static float detail_of(const Field *field) {
    return field->shape.type == SHAPE_SDF ? MOST_GRAINS_A_DETAIL * field->grain
           : field->kind == FIELD_HULL    ? hull_inner_radius(&field->shape)
                                          : shape_inner_radius(&field->shape);
}

// A torus's seeds are all of it, and any field but a grid is exact for them. But a solid that is
// smaller than a grain would stand on just one.
static void meet_solid(Meeting *meeting, const Collider *solid) {
    SdfSearch *search = meeting->search;
    Field field = joy_field_of(&solid->shape, solid->pose);
    search->grain = float_max(meeting->field.grain, field.grain);
    search->detail =
        float_min(search->grain, float_min(detail_of(&meeting->field), detail_of(&field)));
    limit_sight(search, &field, &meeting->field);
    limit_sight(search, &meeting->field, &field);
    search->tangle.is_found = false;
    joy_search_seeds(search, &meeting->field, &field, meeting->own_is_b);
    if (field.kind == FIELD_GRID ||
        (field.kind == FIELD_TORUS && meeting->field.kind == FIELD_GRID)) {
        joy_search_seeds(search, &field, &meeting->field, !meeting->own_is_b);
    } else if (field.kind != FIELD_TORUS &&
               (meeting->field.kind == FIELD_GRID || search->detail < search->grain)) {
        joy_visit_solid_edges(solid, meet_edge, meeting);
    }
    if (search->tangle.is_found) {
        joy_part_tangle(search, &meeting->field, &field, meeting->own_is_b);
    }
}

static void meet_triangle(Meeting *meeting, const Triangle *triangle) {
    SdfSearch *search = meeting->search;
    const Collider *other = &meeting->other;
    const Field *own = &meeting->field;
    JoyVec3 corners[3];
    for (int k = 0; k < 3; k++) {
        corners[k] = pose_point(other->pose, triangle->corners[k]);
    }
    if (!search->set) {
        JoyVec3 inside;
        search->overlaps = joy_triangle_enters(own, corners, 0.0f, &inside);
        return;
    }
    if (is_sliver(&other->shape, triangle->part)) {
        return;
    }
    Field ground;
    if (other->shape.type == SHAPE_MESH) {
        joy_search_sheet(search, own, corners, meeting->own_is_b);
    } else if (joy_field_of_triangle(corners, frame_of_quat(other->pose.quaternion).y, &ground)) {
        joy_search_seeds(search, own, &ground, meeting->own_is_b);
    }
    joy_visit_triangle_edges(other, triangle, meet_edge, meeting);
}

static void settle(const Meeting *meeting, uint32_t part) {
    if (meeting->search->count > 0) {
        joy_settle_finds(meeting->search, meeting->own_is_b ? part : 0,
                         meeting->own_is_b ? 0 : part);
    }
}

static void meet_parts(Meeting *meeting) {
    SdfSearch *search = meeting->search;
    Probe probe = joy_probe_for(&meeting->own, &meeting->other, search->reach.most);
    if (meeting->other.shape.type == SHAPE_HEIGHTFIELD && search->set) {
        // It still pushes what has sunk below it by its own height.
        probe.centre.y += probe.half_extents.y;
        probe.half_extents.y *= 2.0f;
    }
    PartWalk walk;
    joy_walk_begin(&walk, &meeting->other.shape, &probe, 0.0f);
    for (Piece piece; (search->set || !search->overlaps) && joy_walk_next(&walk, 0.0f, &piece);) {
        if (piece.is_triangle) {
            meet_triangle(meeting, &piece.triangle);
            continue;
        }
        Collider part = placed_part(&meeting->other, &piece);
        if (counts(meeting, part.surface)) {
            meet_solid(meeting, &part);
            settle(meeting, piece.triangle.part);
        }
    }
    if (search->tangle.is_found && meeting->other.shape.type == SHAPE_MESH) {
        joy_keep_helping_finds(search, search->tangle.place.normal, 0.0f, meeting->own_is_b);
    }
}

static void search_pair(SdfSearch *search, const Collider *a, const Collider *b, uint32_t which) {
    bool own_is_b = b->shape.type == SHAPE_SDF;
    Meeting meeting = {search, own_is_b ? *b : *a, own_is_b ? *a : *b, .own_is_b = own_is_b, which};
    meeting.own.pose.position = vec3_sub(meeting.own.pose.position, b->pose.position);
    meeting.other.pose.position = vec3_sub(meeting.other.pose.position, b->pose.position);
    meeting.field = joy_field_of(&meeting.own.shape, meeting.own.pose);
    search->overlaps = search->tangle.is_found = false;
    search->count = search->groups_opened = search->groups_sampled = 0;
    search->grain = search->detail = meeting.field.grain;
    uint32_t type = meeting.other.shape.type;
    if (type != SHAPE_COMPOUND && !counts(&meeting, meeting.other.surface)) {
        return;
    }
    if (type < SHAPE_COMPOUND || type == SHAPE_SDF) {
        meet_solid(&meeting, &meeting.other);
    } else {
        meet_parts(&meeting);
    }
    settle(&meeting, 0);
}

void joy_collide_sdf(const Collider *a, const Collider *b, const Reach *reach, PatchSet *set) {
    SdfSearch search; // it is large, and the rest is set before it is read
    search.reach = *reach;
    search.set = set;
    search_pair(&search, a, b, PARTS_SOLID);
    set->effort = (SdfEffort){search.groups_opened, 4 * search.groups_sampled};
}

bool joy_overlap_sdf(const Collider *a, const Collider *b, uint32_t which) {
    SdfSearch search;
    search.reach = (Reach){0};
    search.set = NULL;
    search_pair(&search, a, b, which);
    return search.overlaps;
}

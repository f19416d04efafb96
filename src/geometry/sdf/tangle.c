// Shapes that pierce each other, as when one is made inside another. A field pushes the seeds on
// each side of a wall's middle out through their own side, which would hold the two together for
// good. So they are parted along one direction instead, and pass through each other until they are
// free.
#include "geometry/sdf/search.h"
#include "geometry/sdf/trace.h"

// Normals within the first cosine are of one side of a wall, and those beyond the second of
// opposite sides.
static const float SAME_SIDE_COSINE = 0.9f;
static const float OTHER_SIDE_COSINE = -0.7f;

// Contacts are kept while they push within this cosine of the way out.
static const float HELPING_COSINE = 0.5f;

// The shapes part as if they overlapped by this share of a grain.
static const float PARTING_DEPTH = 0.5f;

// A sheet cuts through a part if it is this deep in it: a share of a torus's tube, or of a seed's
// depth less the grain that a grid rounds off. That is at least a share of a grain, which is more
// than a thin wall has grown by.
static const float CUT_TUBE_SHARE = 0.8f;
static const float CUT_DEPTH_SHARE = 0.7f;
static const float LEAST_CUT = 0.75f;

void joy_note_sunk_seed(Tangle *tangle, Find seed) {
    Find *same = NULL;
    for (Find *other = tangle->sunk; other < tangle->sunk + tangle->count; other++) {
        float cosine = vec3_dot(other->normal, seed.normal);
        same = cosine > SAME_SIDE_COSINE ? other : same;
        // Normals that face each other are those of a tight fit.
        if (cosine < OTHER_SIDE_COSINE &&
            vec3_dot(seed.normal, vec3_sub(seed.point, other->point)) > 0.0f) {
            tangle->is_found = true;
            tangle->place = seed;
        }
    }
    if (!same && tangle->count < MAX_SUNK_SEEDS) {
        tangle->sunk[tangle->count++] = seed;
    } else if (same && seed.separation < same->separation) {
        *same = seed;
    }
}

static JoyVec3 centre_of(const Field *sdf) {
    return out_of_field(sdf, vec3_scale(sdf_of(&sdf->shape)->measures.centre, sdf->shape.scale.x));
}

static bool is_much_larger(const Field *a, const Field *b) {
    return a->shape.type != SHAPE_SDF ||
           vec3_length(vec3_sub(a->bounds.max, a->bounds.min)) >
               4.0f * vec3_length(vec3_sub(b->bounds.max, b->bounds.min));
}

// Two SDF shapes of like size move their centres apart, which must free them in the end. Otherwise
// the smaller leaves the wall on the side where its centre is.
static JoyVec3 way_out(const Find *place, const Field *own, const Field *other) {
    bool own_is_small = is_much_larger(other, own);
    if (!own_is_small && !is_much_larger(own, other)) {
        return vec3_unit_or(vec3_sub(centre_of(own), centre_of(other)), place->normal);
    }
    JoyVec3 centre = centre_of(own_is_small ? own : other);
    bool is_ahead = vec3_dot(place->normal, vec3_sub(centre, place->point)) >= 0.0f;
    return is_ahead == own_is_small ? place->normal : vec3_negate(place->normal);
}

void joy_keep_helping_finds(SdfSearch *search, JoyVec3 way, float cosine, bool own_is_b) {
    JoyVec3 toward_b = own_is_b ? way : vec3_negate(way);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        search->finds[kept] = search->finds[i];
        kept += vec3_dot(search->finds[i].normal, toward_b) > cosine;
    }
    search->count = kept;
}

void joy_part_tangle(SdfSearch *search, const Field *own, const Field *other, bool own_is_b) {
    const Find *place = &search->tangle.place;
    JoyVec3 way = way_out(place, own, other);
    joy_keep_helping_finds(search, way, HELPING_COSINE, own_is_b);
    joy_add_find(search, own_is_b, place->point, way, -PARTING_DEPTH * search->grain);
}

// The sheet faces the shape's centre. Seeds may well belong below it, as those of a hook do. But if
// it cuts through the middle of their part, it becomes solid below, and draws them back.
void joy_search_sheet(SdfSearch *search, const Field *own, const JoyVec3 corners[3],
                      bool own_is_b) {
    JoyVec3 normal = VEC3_ZERO;
    triangle_normal(corners, &normal);
    int second = vec3_dot(normal, vec3_sub(centre_of(own), corners[0])) >= 0.0f ? 1 : 2;
    Field sheet;
    if (!joy_field_of_triangle((JoyVec3[]){corners[0], corners[second], corners[3 - second]},
                               VEC3_ZERO, &sheet)) {
        return;
    }
    sheet.greatest_depth = sdf_of(&own->shape)->tree.greatest_depth * own->shape.scale.x;
    Tangle *tangle = &search->tangle;
    tangle->thinnest_below = FLT_MAX;
    joy_search_seeds(search, own, &sheet, own_is_b);
    float depth = own->kind == FIELD_TORUS
                      ? CUT_TUBE_SHARE * own->shape.radius
                      : float_max(CUT_DEPTH_SHARE * (tangle->thinnest_below - own->grain),
                                  LEAST_CUT * own->grain);
    JoyVec3 inside;
    if (tangle->thinnest_below < FLT_MAX && joy_triangle_enters(own, corners, depth, &inside)) {
        tangle->is_found = true;
        tangle->place.normal = sheet.axes.y;
        sheet.kind = FIELD_GROUND;
        joy_search_seeds(search, own, &sheet, own_is_b);
    }
}

#include "geometry/convex/facet.h"

#include "geometry/capsule_side.h"

// A face that looks along the normal by less than this cosine is seen edge on, and gives its edge.
#define STEEP_COSINE 0.1f

// A hull's face must pass through the point of touch. One that misses it by this share of the
// hull's half width is as bad as one at a right angle to the normal.
#define MISS_SHARE 0.01f

#define HALF_ROOT_TWO 0.70710678f

typedef struct Sight {
    const Frame *view;
    JoyVec3 origin;
    JoyVec3 toward; // the way the facet should look
} Sight;

JOY_INLINE JoyVec3 see(const Sight *sight, JoyVec3 point) {
    return frame_into(*sight->view, vec3_sub(point, sight->origin));
}

JOY_INLINE void see_corners(const Sight *sight, Wide3 corners, uint32_t group, Facet *facet) {
    Wide3 arms = wide3_sub(corners, wide3_splat(sight->origin));
    Wide u = wide3_dot(arms, wide3_splat(sight->view->x));
    Wide v = wide3_dot(arms, wide3_splat(sight->view->y));
    facet->u[group] = u;
    facet->v[group] = v;
    WideQuad rows = wide_transpose(u, v, wide_negate(u), wide_negate(v));
    Wide least = wide_min(wide_min(rows.x, rows.y), wide_min(rows.z, rows.w));
    facet->limits = group == 0 ? least : wide_min(facet->limits, least);
}

JOY_INLINE void see_plane(const Sight *sight, JoyVec3 normal, JoyVec3 point, Facet *facet) {
    JoyVec3 seen = frame_into(*sight->view, normal);
    float inverse = 1.0f / seen.z;
    facet->kind = FACET_POLYGON;
    facet->height = vec3_dot(normal, vec3_sub(point, sight->origin)) * inverse;
    facet->slope_u = -seen.x * inverse;
    facet->slope_v = -seen.y * inverse;
    facet->winding = copysignf(1.0f, seen.z);
}

static void see_segment(const Sight *sight, JoyVec3 from, JoyVec3 to, Facet *facet) {
    facet->kind = FACET_SEGMENT;
    facet->ends[0] = see(sight, from);
    facet->ends[1] = see(sight, to);
}

// The edge from the foremost corner that is nearest to level.
JOY_NOINLINE void see_front_edge(const Sight *sight, const Core *core, const uint8_t *corners,
                                 uint32_t count, Facet *facet) {
    uint32_t front = 0;
    float greatest = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        float height = vec3_dot(point_in_groups(core->corners, corners[i]), sight->toward);
        front = height > greatest ? i : front;
        greatest = float_max(greatest, height);
    }
    JoyVec3 from = point_in_groups(core->corners, corners[front]);
    JoyVec3 next = point_in_groups(core->corners, corners[front + 1 < count ? front + 1 : 0]);
    JoyVec3 last = point_in_groups(core->corners, corners[(front > 0 ? front : count) - 1]);
    JoyVec3 lead = vec3_sub(vec3_unit_or(vec3_sub(next, from), VEC3_ZERO),
                            vec3_unit_or(vec3_sub(last, from), VEC3_ZERO));
    see_segment(sight, from, vec3_dot(lead, sight->toward) > 0.0f ? next : last, facet);
}

JOY_INLINE void see_triangle(const Sight *sight, const Core *core, Facet *facet) {
    if (fabsf(vec3_dot(core->frame.y, sight->toward)) < STEEP_COSINE) {
        see_front_edge(sight, core, (const uint8_t[]){0, 1, 2}, 3, facet);
        return;
    }
    see_plane(sight, core->frame.y, vec3_in_lane(core->corners[0], 0), facet);
    see_corners(sight, core->corners[0], 0, facet);
    facet->count = 3;
}

JOY_INLINE void see_box(const Sight *sight, const Core *core, Facet *facet) {
    JoyVec3 axes[3] = {core->frame.x, core->frame.y, core->frame.z};
    Wide slopes = lanes_of_vec3(frame_into(core->frame, sight->toward));
    Wide half = lanes_of_vec3(core->shape->half_extents);
    int face = greatest_axis(wide_abs(slopes));
    int u = next_axis(face);
    int v = next_axis(u);
    JoyVec3 centre =
        vec3_scale(axes[face], copysignf(wide_lane(half, face), wide_lane(slopes, face)));
    Wide3 corners =
        wide3_add_scaled(wide3_splat(centre), wide3_splat(vec3_scale(axes[u], wide_lane(half, u))),
                         wide_make(1.0f, -1.0f, -1.0f, 1.0f));
    corners = wide3_add_scaled(corners, wide3_splat(vec3_scale(axes[v], wide_lane(half, v))),
                               wide_make(1.0f, 1.0f, -1.0f, -1.0f));
    see_plane(sight, axes[face], centre, facet);
    see_corners(sight, corners, 0, facet);
    facet->count = 4;
}

// Of the faces through a point, the one that looks most nearly along a direction.
JOY_INLINE uint32_t choose_face(const Core *core, JoyVec3 toward, JoyVec3 touch) {
    const Hull *hull = hull_of(core->shape);
    JoyVec3 scale = core->shape->scale;
    bool is_uniform = scale_is_uniform(scale);
    JoyVec3 factors = normal_factors(scale);
    Wide3 way = wide3_splat(vec3_mul(frame_into(core->frame, toward), factors));
    Wide3 point = wide3_splat(vec3_of_lanes(wide_div(lanes_of_vec3(frame_into(core->frame, touch)),
                                                     wide_make(scale.x, scale.y, scale.z, 1.0f))));
    Wide allowance = wide_splat(2.0f * hull->flatness);
    Wide penalty = wide_splat(1.0f / (MISS_SHARE * wide_lane(hull->half_widths, 0)));
    Ranking ranking = ranking_start(wide_splat(-FLT_MAX));
    ranking.start = wide_splat(-4.0f);
    for (uint32_t i = 0; i < groups_of(hull->face_count); i++) {
        Wide3 normals = wide3_of(hull->planes[i]);
        Wide cosines = wide3_dot(normals, way);
        if (!is_uniform) {
            Wide lengths = wide3_length(wide3_mul(normals, wide3_splat(factors)));
            cosines = wide_div(cosines, wide_add(lengths, wide_splat(LEAST_SQUARE)));
        }
        Wide miss = wide_max(wide_sub(hull->planes[i].w, wide3_dot(normals, point)), allowance);
        ranking_add(&ranking, wide_sub_mul(cosines, miss, penalty));
    }
    uint32_t face = ranking_winner(&ranking);
    return face < hull->face_count ? face : 0;
}

JOY_INLINE void see_hull(const Sight *sight, const Core *core, JoyVec3 touch, Facet *facet) {
    const Hull *hull = hull_of(core->shape);
    uint32_t face = choose_face(core, sight->toward, touch);
    const uint8_t *corners = &hull->corners[hull->face_starts[face]];
    uint32_t count = (uint32_t)(hull->face_starts[face + 1] - hull->face_starts[face]);
    JoyVec3 normal = frame_from(core->frame, hull_normal(core->shape, face));
    if (vec3_dot(normal, sight->toward) < STEEP_COSINE) {
        see_front_edge(sight, core, corners, count, facet);
        return;
    }
    see_plane(sight, normal, point_in_groups(core->corners, corners[0]), facet);
    for (uint32_t i = 0; i < count; i += 4) {
        JoyVec3 a = point_in_groups(core->corners, corners[i]);
        JoyVec3 b = point_in_groups(core->corners, corners[i + 1 < count ? i + 1 : 0]);
        JoyVec3 c = point_in_groups(core->corners, corners[i + 2 < count ? i + 2 : 0]);
        JoyVec3 d = point_in_groups(core->corners, corners[i + 3 < count ? i + 3 : 0]);
        see_corners(sight,
                    (Wide3){wide_make(a.x, b.x, c.x, d.x), wide_make(a.y, b.y, c.y, d.y),
                            wide_make(a.z, b.z, c.z, d.z)},
                    i / 4, facet);
    }
    facet->count = count;
}

// Eight points of the rim. They start from the foremost, or keep to the body if the cap is level,
// so that a standing cylinder has the same supports at every step.
static void see_cap(const Sight *sight, const Core *core, JoyVec3 centre, Facet *facet) {
    float radius = core->shape->half_extents.x;
    JoyVec3 first = radial_toward(&core->frame, sight->toward);
    first = radius * vec3_dot(first, sight->toward) > core->tolerance ? first : core->frame.x;
    first = vec3_scale(first, radius);
    Wide3 spokes = wide3_add_scaled(
        wide3_scale(wide3_splat(first), wide_make(1.0f, HALF_ROOT_TWO, 0.0f, -HALF_ROOT_TWO)),
        wide3_splat(vec3_cross(core->frame.y, first)),
        wide_make(0.0f, HALF_ROOT_TWO, 1.0f, HALF_ROOT_TWO));
    see_plane(sight, core->frame.y, centre, facet);
    see_corners(sight, wide3_add(wide3_splat(centre), spokes), 0, facet);
    see_corners(sight, wide3_sub(wide3_splat(centre), spokes), 1, facet);
    JoyVec3 seen = see(sight, centre);
    facet->kind = FACET_DISC;
    facet->count = 8;
    facet->centre_u = seen.x;
    facet->centre_v = seen.y;
    facet->radius = radius;
    facet->limits =
        wide_sub(wide_make(seen.x, seen.y, -seen.x, -seen.y), wide_splat(1.001f * radius));
}

static void see_round(const Sight *sight, const Core *core, Facet *facet) {
    JoyVec3 axis = core->frame.y;
    JoyVec3 half = core->shape->half_extents;
    JoyVec3 end = vec3_scale(axis, copysignf(half.y, vec3_dot(axis, sight->toward)));
    bool is_lying = capsule_is_lying(axis, sight->toward);
    JoyVec3 outward = vec3_scale(sight->toward, core->radius);
    if (core->type == JOY_SHAPE_CYLINDER) {
        if (!is_lying) {
            see_cap(sight, core, end, facet);
            return;
        }
        outward = vec3_scale(radial_toward(&core->frame, sight->toward), half.x);
    }
    see_segment(sight, vec3_add(outward, end),
                vec3_add_scaled(outward, end, is_lying ? -1.0f : 1.0f), facet);
}

void joy_find_facet(const Core *core, const Frame *view, JoyVec3 origin, float side, JoyVec3 touch,
                    Facet *facet) {
    Sight sight = {view, origin, vec3_scale(view->z, side)};
    switch (core->type) {
    case SHAPE_HULL:
        see_hull(&sight, core, touch, facet);
        break;
    case JOY_SHAPE_BOX:
        see_box(&sight, core, facet);
        break;
    case CORE_TRIANGLE:
        see_triangle(&sight, core, facet);
        break;
    default:
        see_round(&sight, core, facet);
    }
}

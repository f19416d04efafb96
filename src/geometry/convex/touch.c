#include "geometry/convex/touch.h"

#include "geometry/capsule_side.h"
#include "geometry/clip.h"
#include "geometry/convex/facet.h"

// A facet is widened by this many tolerances, so that rounding cannot drop a shared corner.
#define SLACK 0.05f

// A point may be moved by this many tolerances, to where it steadies the shape.
#define HAIR 0.5f

// Points closer than this many tolerances are the same support.
#define SPACING 5.0f

// A round side rests on an edge as far as it runs beside it: while it strays by less than this
// share of its radius, and of the length that is gained.
#define STRAY_OF_RADIUS 0.25f
#define STRAY_OF_LENGTH 0.1f

// Four edges: where they start, and the steps to their ends.
typedef struct Edges {
    Wide u, v, step_u, step_v;
} Edges;

// Two facets in one view, whose origin is the approach's point.
typedef struct Scene {
    Frame view;
    Facet a, b;
} Scene;

JOY_INLINE Edges edges_of(const Facet *facet, uint32_t group) {
    uint32_t next = 4 * group + 4 < facet->count ? group + 1 : 0;
    Wide u = facet->u[group];
    Wide v = facet->v[group];
    return (Edges){u, v, wide_sub(WIDE_SHUFFLE(u, facet->u[next], 1, 2, 3, 4), u),
                   wide_sub(WIDE_SHUFFLE(v, facet->v[next], 1, 2, 3, 4), v)};
}

JOY_INLINE Wide corner_splat(const Wide *groups, uint32_t index) {
    float value;
    memcpy(&value, (const char *)groups + index * sizeof value, sizeof value);
    return wide_splat(value);
}

// One edge in every lane.
JOY_INLINE Edges edge_splat(const Facet *facet, uint32_t index) {
    uint32_t next = index + 1 < facet->count ? index + 1 : 0;
    Wide u = corner_splat(facet->u, index);
    Wide v = corner_splat(facet->v, index);
    return (Edges){u, v, wide_sub(corner_splat(facet->u, next), u),
                   wide_sub(corner_splat(facet->v, next), v)};
}

// How far points are within the sides of a polygon, times each side's length.
JOY_INLINE Wide depth_within(Edges sides, float winding, Wide u, Wide v) {
    return wide_mul(wide_sub_mul(wide_mul(sides.step_u, wide_sub(v, sides.v)), sides.step_v,
                                 wide_sub(u, sides.u)),
                    wide_splat(winding));
}

// Keeps the part of each line that is within a side. A parallel line divides by zero, as in
// clip_to_slab.
JOY_INLINE Spans clip_to_sides(Spans spans, Edges lines, Edges sides, float winding, float slack) {
    Wide depth = wide_add_mul(depth_within(sides, winding, lines.u, lines.v), wide_splat(slack),
                              wide_add(wide_abs(sides.step_u), wide_abs(sides.step_v)));
    Wide rate =
        wide_mul(wide_sub_mul(wide_mul(sides.step_u, lines.step_v), sides.step_v, lines.step_u),
                 wide_splat(winding));
    WideMask falling = wide_less(rate, wide_zero());
    Wide t = wide_div(depth, wide_abs(rate));
    return (Spans){wide_select(falling, spans.enter, wide_max(spans.enter, wide_negate(t))),
                   wide_select(falling, wide_min(spans.leave, t), spans.leave)};
}

// Lifts the lines into the disc's plane, where it is a circle.
static Spans clip_to_disc(const Edges *lines, const Facet *disc, float slack) {
    Wide slope_u = wide_splat(disc->slope_u);
    Wide slope_v = wide_splat(disc->slope_v);
    Wide3 start = {wide_sub(lines->u, wide_splat(disc->centre_u)),
                   wide_sub(lines->v, wide_splat(disc->centre_v)), wide_zero()};
    start.z = wide_add_mul(wide_mul(start.x, slope_u), start.y, slope_v);
    Wide3 step = {lines->step_u, lines->step_v,
                  wide_add_mul(wide_mul(lines->step_u, slope_u), lines->step_v, slope_v)};
    Wide squared = wide_add(wide3_dot(step, step), wide_splat(LEAST_SQUARE));
    Wide middle = wide_div(wide_negate(wide3_dot(start, step)), squared);
    Wide3 closest = wide3_add_scaled(start, step, middle);
    float radius = disc->radius + slack;
    Wide room = wide_sub(wide_splat(radius * radius), wide3_dot(closest, closest));
    Wide half = wide_select(wide_less(room, wide_zero()), wide_splat(-FLT_MAX),
                            wide_sqrt(wide_div(wide_abs(room), squared)));
    return (Spans){wide_max(wide_zero(), wide_sub(middle, half)),
                   wide_min(wide_splat(1.0f), wide_add(middle, half))};
}

// Slack and rounding carry a sharp corner a long way, but not past the limits.
JOY_INLINE WideMask within_limits(Wide limits, Wide u, Wide v) {
    WideMask in_u =
        mask_and(wide_less_equal(WIDE_SHUFFLE(limits, limits, 0, 0, 0, 0), u),
                 wide_less_equal(WIDE_SHUFFLE(limits, limits, 2, 2, 2, 2), wide_negate(u)));
    WideMask in_v =
        mask_and(wide_less_equal(WIDE_SHUFFLE(limits, limits, 1, 1, 1, 1), v),
                 wide_less_equal(WIDE_SHUFFLE(limits, limits, 3, 3, 3, 3), wide_negate(v)));
    return mask_and(in_u, in_v);
}

JOY_INLINE WideMask lanes_in_use(const Facet *facet, uint32_t group) {
    return wide_less(wide_make(0.0f, 1.0f, 2.0f, 3.0f),
                     wide_splat((float)(int)(facet->count - 4 * group)));
}

// What turns a place in the view into a spot.
typedef struct Gauge {
    Wide limits;
    Wide base, per_u, per_v, least;
} Gauge;

JOY_INLINE Spots gauge_spots(const Gauge *gauge, WideMask present, Wide u, Wide v) {
    Wide separation = wide_add_mul(wide_add_mul(gauge->base, u, gauge->per_u), v, gauge->per_v);
    present = mask_and(present, within_limits(gauge->limits, u, v));
    return (Spots){wide_select(present, u, wide_zero()), wide_select(present, v, wide_zero()),
                   wide_select(present, wide_max(gauge->least, separation), wide_splat(NO_SPOT))};
}

JOY_INLINE Spots spots_along(const Gauge *gauge, WideMask present, Edges lines, Wide t) {
    return gauge_spots(gauge, present, wide_add_mul(lines.u, lines.step_u, t),
                       wide_add_mul(lines.v, lines.step_v, t));
}

// Where the edges of one facet enter and leave the window, and the window's corners within it.
JOY_INLINE int find_spots(const Facet *edged, const Facet *window, const Gauge *gauge, float slack,
                          Spots *spots) {
    int count = 0;
    Wide one = wide_splat(1.0f);
    for (uint32_t group = 0; group < groups_of(edged->count); group++) {
        Edges lines = edges_of(edged, group);
        Spans spans = {wide_zero(), one};
        if (window->kind == FACET_DISC) {
            spans = clip_to_disc(&lines, window, slack);
        } else {
            for (uint32_t i = 0; i < window->count; i++) {
                spans = clip_to_sides(spans, lines, edge_splat(window, i), window->winding, slack);
            }
        }
        WideMask crosses =
            mask_and(wide_less_equal(spans.enter, spans.leave), lanes_in_use(edged, group));
        spots[count++] = spots_along(gauge, crosses, lines, spans.enter);
        WideMask is_cut = mask_and(crosses, wide_less(spans.leave, one));
        if (mask_bits(is_cut)) {
            spots[count++] = spots_along(gauge, is_cut, lines, spans.leave);
        }
    }
    for (uint32_t group = 0; group < groups_of(window->count); group++) {
        Wide u = window->u[group];
        Wide v = window->v[group];
        WideMask inside = mask_and(lanes_in_use(window, group), within_limits(gauge->limits, u, v));
        for (uint32_t i = 0; i < edged->count && mask_bits(inside); i++) {
            Wide depth = depth_within(edge_splat(edged, i), edged->winding, u, v);
            inside = mask_and(inside, wide_less_equal(wide_zero(), depth));
        }
        if (mask_bits(inside)) {
            spots[count++] = gauge_spots(gauge, inside, u, v);
        }
    }
    return count;
}

JOY_INLINE float slack_of(const Encounter *encounter) { return SLACK * encounter->tolerance; }

JOY_INLINE float overlap_areas(const Encounter *encounter, const Approach *approach,
                               const Scene *scene, Patch *patch) {
    const Facet *a = &scene->a;
    const Facet *b = &scene->b;
    float slack = slack_of(encounter);
    Gauge gauge = {wide_sub(wide_max(a->limits, b->limits), wide_splat(4.0f * slack)),
                   wide_splat(b->height - a->height), wide_splat(b->slope_u - a->slope_u),
                   wide_splat(b->slope_v - a->slope_v), wide_splat(approach->separation)};

    // A window can be round or endless. Otherwise short edges give the more precise crossings.
    bool a_is_window =
        !encounter->a || (a->kind != b->kind ? a->kind == FACET_DISC
                                             : encounter->b->size <= 4.0f * encounter->a->size);
    if (a->kind == FACET_DISC && b->kind == FACET_DISC) {
        a_is_window = a->radius >= b->radius;
    }
    Spots spots[3 * MAX_CORNER_GROUPS];
    int count = find_spots(a_is_window ? b : a, a_is_window ? a : b, &gauge, slack, spots);

    Wide normal = lanes_of_vec3(approach->normal);
    SpotBasis basis = {wide_add_mul(lanes_of_vec3(approach->point), normal, wide_splat(b->height)),
                       wide_add_mul(lanes_of_vec3(scene->view.x), normal, wide_splat(b->slope_u)),
                       wide_add_mul(lanes_of_vec3(scene->view.y), normal, wide_splat(b->slope_v)),
                       wide_zero()};
    return joy_reduce_spots(spots, count, &basis, encounter->reach, encounter->tolerance, patch);
}

// The ends of the part of a segment that lies over an area. False if there is none.
static bool find_stretch(const Facet *area, const JoyVec3 segment[2], float slack,
                         JoyVec3 ends[2]) {
    JoyVec3 step = vec3_sub(segment[1], segment[0]);
    Edges line = {wide_splat(segment[0].x), wide_splat(segment[0].y), wide_splat(step.x),
                  wide_splat(step.y)};
    Spans spans = {wide_zero(), wide_splat(1.0f)};
    if (area->kind == FACET_DISC) {
        spans = clip_to_disc(&line, area, slack);
    } else {
        for (uint32_t group = 0; group < groups_of(area->count); group++) {
            spans = clip_to_sides(spans, line, edges_of(area, group), area->winding, slack);
        }
    }
    Wide limits = wide_sub(area->limits, wide_splat(4.0f * slack));
    Wide from = wide_make(segment[0].x, segment[0].y, -segment[0].x, -segment[0].y);
    spans = clip_to_slab(spans, wide_make(step.x, step.y, -step.x, -step.y), wide_sub(limits, from),
                         wide_splat(FLT_MAX));
    float enter = greatest_of_four(spans.enter);
    float leave = least_of_four(spans.leave);
    if (!(enter <= leave)) {
        return false;
    }
    ends[0] = vec3_add_scaled(segment[0], step, enter);
    ends[1] = vec3_add_scaled(segment[0], step, leave);
    return true;
}

JOY_INLINE JoyVec3 leave_view(const Scene *scene, const Approach *approach, JoyVec3 seen) {
    return vec3_add(approach->point, frame_from(scene->view, seen));
}

static float overlap_segment(const Encounter *encounter, const Approach *approach,
                             const Scene *scene, Patch *patch) {
    bool is_on_b = scene->b.kind == FACET_SEGMENT;
    const Facet *area = is_on_b ? &scene->a : &scene->b;
    const Facet *segment = is_on_b ? &scene->b : &scene->a;
    JoyVec3 ends[2];
    if (area->kind == FACET_SEGMENT ||
        !find_stretch(area, segment->ends, slack_of(encounter), ends)) {
        return NO_SPOT;
    }
    float separations[2];
    for (int i = 0; i < 2; i++) {
        float height = facet_height(area, ends[i].x, ends[i].y);
        separations[i] =
            float_max(approach->separation, is_on_b ? ends[i].z - height : height - ends[i].z);
        ends[i].z = is_on_b ? ends[i].z : height;
    }
    int deeper = separations[1] < separations[0];
    JoyVec3 step = vec3_sub(ends[1], ends[0]);
    bool is_long = sqrtf(step.x * step.x + step.y * step.y) > SPACING * encounter->tolerance;
    for (int i = 0; i < 2; i++) {
        if (separations[i] <= encounter->reach && (is_long || i == deeper)) {
            patch_add(patch, leave_view(scene, approach, ends[i]), separations[i]);
        }
    }
    return separations[deeper];
}

JOY_INLINE void see_a(const Encounter *encounter, const Approach *approach, Scene *scene) {
    JoyVec3 normal = approach->normal;
    JoyVec3 across = vec3_perpendicular(normal);
    scene->view = (Frame){across, vec3_cross(normal, across), normal};
    if (encounter->a) {
        JoyVec3 origin = vec3_add(approach->point, encounter->offset);
        joy_find_facet(encounter->a, &scene->view, origin, 1.0f,
                       vec3_add_scaled(origin, normal, -approach->separation), &scene->a);
        return;
    }
    Facet *plane = &scene->a;
    plane->kind = FACET_PLANE;
    plane->count = 0;
    plane->height = -approach->separation;
    plane->slope_u = plane->slope_v = 0.0f;
    plane->limits = wide_splat(-FLT_MAX);
}

float joy_overlap_facets(const Encounter *encounter, const Approach *approach, Patch *patch) {
    Scene scene;
    see_a(encounter, approach, &scene);
    joy_find_facet(encounter->b, &scene.view, approach->point, -1.0f, approach->point, &scene.b);
    patch_start(patch, approach->normal, approach->separation);
    return scene.a.kind == FACET_SEGMENT || scene.b.kind == FACET_SEGMENT
               ? overlap_segment(encounter, approach, &scene, patch)
               : overlap_areas(encounter, approach, &scene, patch);
}

// The place on a polygon's outline that is nearest to a point.
static JoyVec3 nearest_on_outline(const Facet *polygon, JoyVec3 point) {
    JoyVec3 nearest = point;
    float least = FLT_MAX;
    for (uint32_t group = 0; group < groups_of(polygon->count); group++) {
        Edges edges = edges_of(polygon, group);
        Wide3 start = {wide_sub(edges.u, wide_splat(point.x)),
                       wide_sub(edges.v, wide_splat(point.y)), wide_zero()};
        Wide3 step = {edges.step_u, edges.step_v, wide_zero()};
        Wide t = wide_div(wide3_dot(start, step),
                          wide_add(wide3_dot(step, step), wide_splat(LEAST_SQUARE)));
        Wide3 way = wide3_sub_scaled(start, step, wide_clamp(t, wide_splat(-1.0f), wide_zero()));
        Wide squared = wide3_dot(way, way);
        if (least_of_four(squared) < least) {
            least = least_of_four(squared);
            int lane = __builtin_ctz(lanes_reaching(wide_negate(squared), -least) | 8U);
            nearest = vec3_add(point, vec3_in_lane(way, lane));
        }
    }
    return nearest;
}

// The places on a facet that lie under the two ends of a round side, or as near to them as it goes.
static bool find_props(const Facet *facet, const JoyVec3 side[2], float radius, JoyVec3 props[2]) {
    JoyVec3 along =
        vec3_unit_or((JoyVec3){side[1].x - side[0].x, side[1].y - side[0].y, 0.0f}, VEC3_ZERO);
    if (facet->kind == FACET_SEGMENT) {
        JoyVec3 step = vec3_sub(facet->ends[1], facet->ends[0]);
        for (int i = 0; i < 2; i++) {
            float t = vec3_dot(vec3_sub(side[i], facet->ends[0]), along) / vec3_dot(step, along);
            props[i] = vec3_add_scaled(facet->ends[0], step, float_min(1.0f, float_max(0.0f, t)));
        }
        return true;
    }
    bool is_over = find_stretch(facet, side, 0.0f, props);
    for (int i = 0; i < 2; i++) {
        float lost = is_over ? fabsf(vec3_dot(vec3_sub(side[i], props[i]), along)) : FLT_MAX;
        if (facet->kind == FACET_POLYGON && lost > STRAY_OF_LENGTH * radius) {
            JoyVec3 beside = nearest_on_outline(facet, side[i]);
            float stray = fabsf(vec3_cross(vec3_sub(beside, side[i]), along).z);
            float gained = lost - fabsf(vec3_dot(vec3_sub(side[i], beside), along));
            if (!is_over || stray < float_min(STRAY_OF_RADIUS * radius, STRAY_OF_LENGTH * gained)) {
                props[i] = beside;
            }
        } else if (!is_over) {
            return false;
        }
        props[i].z = facet_height(facet, props[i].x, props[i].y);
    }
    return true;
}

// B is a capsule or a cylinder that lies on its side.
static void touch_side(const Encounter *encounter, const Approach *approach, Patch *patch) {
    const Shape *shape = encounter->b->shape;
    RoundSide side = {encounter->b->frame.y, shape->radius + shape->half_extents.x,
                      shape->half_extents.y};
    Scene scene;
    see_a(encounter, approach, &scene);
    joy_find_facet(encounter->b, &scene.view, approach->point, -1.0f, approach->point, &scene.b);
    // The search leaves its point a hair to one side, which would nudge a cylinder into rolling.
    JoyVec3 front = leave_view(&scene, approach, scene.b.ends[0]);
    JoyVec3 miss = vec3_sub(front, approach->point);
    miss = vec3_add_scaled(miss, side.axis, -vec3_dot(miss, side.axis));
    bool is_hair = vec3_length(miss) < HAIR * encounter->tolerance;
    patch_add(patch, vec3_add(approach->point, is_hair ? miss : VEC3_ZERO), approach->separation);
    JoyVec3 props[2];
    if (find_props(&scene.a, scene.b.ends, side.radius, props)) {
        props[0] = leave_view(&scene, approach, props[0]);
        props[1] = leave_view(&scene, approach, props[1]);
        joy_prop_side(&side, props, encounter->reach, encounter->tolerance, patch);
    }
}

// It takes the place of the nearest point if that crowds it, or if there is no room.
static void add_deepest(const Approach *approach, float tolerance, Patch *patch) {
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        float distance =
            vec3_length(vec3_cross(vec3_sub(patch->points[i], approach->point), patch->normal));
        nearest = distance < least ? i : nearest;
        least = float_min(least, distance);
    }
    if (patch->count < MAX_PATCH_POINTS && least > SPACING * tolerance) {
        nearest = patch->count++;
    }
    patch->points[nearest] = approach->point;
    patch->separations[nearest] = approach->separation;
}

JOY_INLINE bool lies_on_side(const Core *core, JoyVec3 normal) {
    return (core->type == JOY_SHAPE_CAPSULE || core->type == JOY_SHAPE_CYLINDER) &&
           capsule_is_lying(core->frame.y, normal);
}

void joy_touch(const Encounter *encounter, const Approach *approach, Patch *patch) {
    patch_start(patch, approach->normal, approach->separation);
    if (approach->separation > encounter->reach) {
        return;
    }
    uint32_t type = encounter->b->type;
    if (encounter->a && lies_on_side(encounter->b, approach->normal)) {
        touch_side(encounter, approach, patch);
    } else if (type == JOY_SHAPE_SPHERE || type == JOY_SHAPE_CAPSULE) {
        patch_add(patch, approach->point, approach->separation);
    } else if (joy_overlap_facets(encounter, approach, patch) >
                   approach->separation + encounter->tolerance ||
               patch->count == 0) {
        add_deepest(approach, encounter->tolerance, patch);
    }
}

void joy_find_approach(const Encounter *encounter, Approach *approach) {
    const Core *b = encounter->b;
    Precise offset = precise_of(encounter->offset);
    Separation found = {.normal = between_middles(encounter->a, b, offset)};
    // What is out of reach must still be so as a float.
    double enough = encounter->reach * (1.0 + FLT_EPSILON) + FLT_MIN + b->radius;
    joy_separate(encounter->a, b, offset, enough, &found);
    approach->normal = vec3_of_precise(found.normal);
    approach->separation = (float)(found.gap - b->radius);
    approach->point = vec3_add_scaled(found.point_b, approach->normal, -b->radius);
}

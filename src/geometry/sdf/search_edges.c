// An edge in an SDF shape's field. Its contacts are where the distance along it is least: at an
// end, in a dip, or all along a level stretch.
#include "geometry/sdf/search.h"

// The edge is level where the field's normal is within this sine of square to it.
static const float LEVEL_SINE = 0.05f;

// Along a level stretch, one sample in this many is enough between the first and the last.
enum { LEVEL_STRIDE = 8, MAX_EDGE_SAMPLES = 512 };

// In the field's space, where it has been moved by `shift`.
typedef struct Tracing {
    SdfSearch *search;
    const Edge *edge;
    const Field *field;
    bool edge_is_b;
    JoyVec3 shift, origin, direction;
    float length;
    JoyVec3 drift; // of the edge
} Tracing;

typedef struct Spot {
    float along;
    Sample sample;
    float slope;
} Spot;

// Whether the step would take this point through its tangent plane, but not into the shape.
static bool only_grazes(const Tracing *tracing, JoyVec3 point, JoyVec3 normal, float gap) {
    float slop = graze_depth(tracing->search);
    float closing = -vec3_dot(normal, tracing->drift);
    float way = float_max(gap, 0.0f) + 2.0f * slop;
    if (STEPS_AHEAD * closing <= float_max(gap, 2.0f * slop) || tracing->edge->radius > 0.0f) {
        return false;
    }
    Wide shares = wide_blend(wide_splat(way / closing), wide_splat(float_max(way / closing, 1.0f)),
                             wide_make(0.0f, 0.3f, 0.6f, 1.0f));
    Wide3 path = wide3_add_scaled(wide3_splat(point), wide3_splat(tracing->drift), shares);
    return float_min(gap, least_of_four(joy_field_bound(tracing->field, &path))) > -slop;
}

static void offer(const Tracing *tracing, const Spot *spot) {
    SdfSearch *search = tracing->search;
    const Field *field = tracing->field;
    const Edge *edge = tracing->edge;
    float gap =
        spot->sample.distance - edge->radius - vec3_dot(spot->sample.normal, tracing->shift);
    JoyVec3 point =
        vec3_sub(vec3_add_scaled(tracing->origin, tracing->direction, spot->along), tracing->shift);
    if (!(gap <= search->reach.most) || (gap < 0.0f && !vec3_same(tracing->shift, VEC3_ZERO)) ||
        only_grazes(tracing, point, spot->sample.normal, gap)) {
        return;
    }
    point = out_of_field(field, point);
    JoyVec3 normal = frame_from(field->axes, spot->sample.normal);
    if (!search->set || joy_edge_faces(edge, point, vec3_negate(normal), field->grain)) {
        joy_add_find(search, tracing->edge_is_b, vec3_add_scaled(point, normal, -edge->radius),
                     normal, gap);
    }
}

// The bottom is about where the two tangents meet, and there the normal is square to the edge.
static void offer_dip(const Tracing *tracing, const Spot *before, const Spot *after) {
    float span = after->along - before->along;
    float way = (before->sample.distance - after->sample.distance + after->slope * span) /
                (after->slope - before->slope);
    Spot bottom = {before->along + float_clamp(way, 0.0f, span)};
    bottom.sample = joy_sample_at(
        tracing->field, vec3_add_scaled(tracing->origin, tracing->direction, bottom.along));
    JoyVec3 normal = bottom.sample.normal;
    bottom.sample.normal = vec3_unit_or(
        vec3_add_scaled(normal, tracing->direction, -vec3_dot(normal, tracing->direction)), normal);
    offer(tracing, &bottom);
}

static bool is_level(const Spot *spot) { return fabsf(spot->slope) < LEVEL_SINE; }

static void look_at(const Tracing *tracing, uint32_t index, const Spot *before, const Spot *spot) {
    bool is_least_end = (spot->along == 0.0f && spot->slope > 0.0f) ||
                        (spot->along == tracing->length && spot->slope < 0.0f);
    bool begins_level =
        is_level(spot) && (!before || !is_level(before) || index % LEVEL_STRIDE == 0 ||
                           spot->along == tracing->length);
    if (is_least_end || begins_level || !tracing->search->set) {
        offer(tracing, spot);
    }
    if (before && is_level(before) && !is_level(spot)) {
        offer(tracing, before);
    }
    if (before && before->slope < 0.0f && spot->slope > 0.0f) {
        offer_dip(tracing, before, spot);
    }
}

static void trace(const Tracing *tracing) {
    SdfSearch *search = tracing->search;
    const Field *field = tracing->field;
    float reach = search->reach.most + tracing->edge->radius;
    float from = 0.0f;
    float to = tracing->length;
    if (!joy_clip_to_box(aabb_grow(field->bounds, reach), tracing->origin, tracing->direction,
                         &from, &to)) {
        return;
    }
    uint32_t last =
        to > from ? 1 + (uint32_t)float_min((to - from) / field->grain, MAX_EDGE_SAMPLES) : 0;
    float step = last > 0 ? (to - from) / (float)last : 0.0f;
    Spot before;
    bool has_before = false;
    for (uint32_t first = 0; first <= last; first += 4) {
        Wide indices = wide_add(wide_splat((float)first), wide_make(0.0f, 1.0f, 2.0f, 3.0f));
        Wide alongs =
            wide_select(wide_less(indices, wide_splat((float)last)),
                        wide_add_mul(wide_splat(from), indices, wide_splat(step)), wide_splat(to));
        Wide3 points =
            wide3_add_scaled(wide3_splat(tracing->origin), wide3_splat(tracing->direction), alongs);
        search->groups_sampled++;
        if (least_of_four(joy_field_bound(field, &points)) > reach + step) {
            has_before = false;
            continue;
        }
        Samples samples = joy_sample_field(field, &points);
        for (int lane = 0; lane < 4 && first + (uint32_t)lane <= last; lane++) {
            Spot spot = {wide_lane(alongs, lane),
                         {wide_lane(samples.distance, lane), vec3_in_lane(samples.normal, lane)}};
            spot.slope = vec3_dot(spot.sample.normal, tracing->direction);
            look_at(tracing, first + (uint32_t)lane, has_before ? &before : NULL, &spot);
            before = spot;
            has_before = true;
        }
    }
}

// A ball sees only the nearest wall. So it looks again from where the step will take it.
void joy_search_edge(SdfSearch *search, const Edge *edge, const Field *field, bool edge_is_b) {
    JoyVec3 way = frame_into(field->axes, vec3_sub(edge->to, edge->from));
    Tracing tracing = {search,
                       edge,
                       field,
                       edge_is_b,
                       VEC3_ZERO,
                       into_field(field, edge->from),
                       vec3_unit_or(way, VEC3_ZERO),
                       vec3_length(way)};
    tracing.drift =
        vec3_scale(frame_into(field->axes, search->reach.drift), edge_is_b ? 1.0f : -1.0f);
    trace(&tracing);
    float travel = vec3_length(tracing.drift);
    if (edge->radius > 0.0f && travel > 0.25f * field->grain) {
        tracing.shift = vec3_scale(tracing.drift, float_min(travel, edge->radius) / travel);
        tracing.origin = vec3_add(tracing.origin, tracing.shift);
        trace(&tracing);
    }
}

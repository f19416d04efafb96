// Casts in which either shape is an SDF. As for contacts, its seeds are cast at the other shape,
// and the other's seeds or edges at its field. The common space has its origin at the moving shape.
#include "geometry/sdf/queries.h"
#include "geometry/sdf/search.h"
#include "geometry/sdf/trace.h"

// A seed on an edge may hit if its normal is within this cosine of the move.
static const float EDGE_FACING = -0.5f;

// The balls of a seed tree grow by this share of a grain, so that none is a mere point.
static const float BALL_SLACK = 0.1f;

enum { MAX_EDGE_CASTS = 1024 };

typedef struct Cast {
    JoyVec3 direction;
    uint32_t which;
    bool inside_hits;
    PartHit best; // its part is NO_INDEX until there is a hit
    // The side that is being cast, and what it is cast at.
    bool casts_moving;
    const Collider *obstacle;
    Field field; // the obstacle's, if that is an SDF
    uint32_t edge_part;
} Cast;

static JoyVec3 heading(const Cast *cast) {
    return cast->casts_moving ? cast->direction : vec3_negate(cast->direction);
}

// `hit` is on the obstacle.
static void offer(Cast *cast, PartHit hit, uint32_t own_part) {
    if (!cast->casts_moving) {
        hit = (PartHit){hit.distance, vec3_add_scaled(hit.point, cast->direction, hit.distance),
                        vec3_negate(hit.normal), own_part};
    }
    if (hit_is_beaten(&cast->best, hit.distance, hit.part)) {
        cast->best = hit;
    }
}

static bool hit_of_trace(const Trace *trace, const Ray *ray, float radius, bool inside_hits,
                         PartHit *hit) {
    JoyVec3 centre = vec3_add_scaled(ray->origin, ray->direction, trace->distance);
    *hit =
        (PartHit){trace->distance, vec3_add_scaled(centre, trace->normal, -radius), trace->normal};
    return trace->result == CAST_HITS || (trace->result == CAST_STARTS_INSIDE && inside_hits);
}

static bool cast_ball(const Cast *cast, Surface surface, JoyVec3 centre, float radius,
                      bool inside_hits, PartHit *hit) {
    Ray ray = {centre, heading(cast), cast->best.distance};
    if (cast->obstacle->shape.type == SHAPE_SDF) {
        Trace trace = joy_trace_ball(&cast->field, &ray, radius);
        return hit_of_trace(&trace, &ray, radius, inside_hits, hit);
    }
    Collider ball = {{JOY_SHAPE_SPHERE, .radius = radius, .scale = vec3_splat(1.0f)},
                     {centre, QUAT_IDENTITY},
                     surface};
    if (cast->casts_moving) {
        return joy_cast_parts(&ball, ray.direction, ray.limit, cast->obstacle, cast->which,
                              inside_hits, hit);
    }
    if (!joy_cast_parts(cast->obstacle, cast->direction, ray.limit, &ball, cast->which, inside_hits,
                        hit)) {
        return false;
    }
    *hit = (PartHit){hit->distance, vec3_add_scaled(hit->point, ray.direction, hit->distance),
                     vec3_negate(hit->normal)};
    return true;
}

// A point cannot tell which side of a triangle it touches. So a ray sets out from just behind the
// seed, and its hit is taken back to where the seed itself would have met that plane.
static bool cast_at_triangles(const Cast *cast, JoyVec3 seed, JoyVec3 normal, float grain,
                              PartHit *hit) {
    float inset = 2.0f * TOUCH_SHARE * grain;
    Ray ray = {vec3_add_scaled(seed, normal, -inset), heading(cast), cast->best.distance + grain};
    if (!joy_cast_ray_parts(cast->obstacle, &ray, UINT32_MAX, true, false, hit)) {
        return false;
    }
    float opposition = -vec3_dot(hit->normal, normal);
    float closing = float_max(-vec3_dot(hit->normal, ray.direction), ALONG_FIELD_SINE);
    hit->distance = float_max(hit->distance - inset * opposition / closing, 0.0f);
    return opposition > LEAST_OPPOSITION && hit->distance <= cast->best.distance;
}

// A seed that does not face the move cannot be the first to hit, but may start inside.
static bool cast_seed(const Cast *cast, const Collider *own, const SeedGroup *group, int lane,
                      JoyVec3 seed, PartHit *hit) {
    const Sdf *sdf = sdf_of(&own->shape);
    float scale = own->shape.scale.x;
    if (sdf->kind != SDF_BAKED) {
        return cast_ball(cast, own->surface, seed, sdf->tree.radius * scale, cast->inside_hits,
                         hit);
    }
    JoyVec3 normal = quat_rotate(own->pose.quaternion, vec3_in_lane(group->normals, lane));
    bool is_on_edge = wide_lane(group->sorts, lane) == SEED_ON_EDGE;
    bool leads = vec3_dot(normal, heading(cast)) > (is_on_edge ? EDGE_FACING : ALONG_FIELD_SINE);
    if (is_made_of_triangles(cast->obstacle->shape.type)) {
        return leads && cast_at_triangles(cast, seed, normal, sdf->grain * scale, hit);
    }
    return (leads || cast->inside_hits) &&
           cast_ball(cast, own->surface, seed, 0.0f, cast->inside_hits, hit) &&
           (leads || hit->distance == 0.0f);
}

// A ball is opened only if it hits before the best seed so far. The one that leads goes first.
static void cast_seeds(Cast *cast, const Collider *own) {
    const Sdf *sdf = sdf_of(&own->shape);
    const SeedTree *tree = &sdf->tree;
    float scale = own->shape.scale.x;
    JoyVec3 ahead = quat_unrotate(own->pose.quaternion, heading(cast));
    SeedWalk walk = {0};
    seed_walk_push(&walk, tree->top, 0);
    while (walk.count > 0 && (cast->best.part == NO_INDEX || cast->best.distance > 0.0f)) {
        uint32_t level = walk.groups[--walk.count] % MAX_SEED_LEVELS;
        uint32_t group = walk.groups[walk.count] / MAX_SEED_LEVELS;
        WideQuad balls = level > 0 ? tree->balls[tree->starts[level] + group]
                                   : wide_quad(tree->seeds[group].positions, wide_zero());
        uint32_t lanes = lanes_in_group(tree, level, group);
        Wide leads = wide3_dot(wide3_of(balls), wide3_splat(ahead));
        while (lanes != 0) {
            int lane = __builtin_ctz(lanes);
            for (int other = lane + 1; other < 4; other++) {
                bool trails =
                    lanes >> other & 1 && wide_lane(leads, other) < wide_lane(leads, lane);
                lane = trails ? other : lane;
            }
            lanes &= ~(1U << lane);
            JoyVec3 centre =
                pose_point(own->pose, vec3_scale(vec3_in_lane(wide3_of(balls), lane), scale));
            float radius =
                (wide_lane(balls.w, lane) + tree->radius + BALL_SLACK * sdf->grain) * scale;
            PartHit hit;
            if (level > 0 && cast_ball(cast, own->surface, centre, radius, true, &hit)) {
                seed_walk_push(&walk, level - 1, 4 * group + (uint32_t)lane);
            } else if (level == 0 &&
                       cast_seed(cast, own, &tree->seeds[group], lane, centre, &hit)) {
                offer(cast, hit, 0);
            }
        }
    }
}

// Points of the edge are cast a grain apart, or as far apart as the last one stayed clear.
static void cast_edge(void *context, const Edge *edge) {
    Cast *cast = context;
    const Field *field = &cast->field;
    JoyVec3 way = vec3_sub(edge->to, edge->from);
    JoyVec3 direction = vec3_unit_or(way, VEC3_ZERO);
    Aabb box = aabb_grow(field->bounds, edge->radius);
    JoyVec3 back = vec3_scale(frame_into(field->axes, heading(cast)), -cast->best.distance);
    box = aabb_union(box, (Aabb){vec3_add(box.min, back), vec3_add(box.max, back)});
    float along = 0.0f;
    float end = vec3_length(way);
    if (!joy_clip_to_box(box, into_field(field, edge->from), frame_into(field->axes, direction),
                         &along, &end)) {
        return;
    }
    float least_step = float_max(field->grain, (end - along) / MAX_EDGE_CASTS);
    for (int i = 0; i <= MAX_EDGE_CASTS; i++) {
        Ray ray = {vec3_add_scaled(edge->from, direction, along), heading(cast),
                   cast->best.distance};
        Trace trace = joy_trace_ball(field, &ray, edge->radius);
        PartHit hit;
        if (hit_of_trace(&trace, &ray, edge->radius, cast->inside_hits, &hit) &&
            (trace.result != CAST_HITS ||
             joy_edge_faces(edge, ray.origin, vec3_negate(trace.normal), field->grain))) {
            offer(cast, hit, cast->edge_part);
        }
        if (along >= end) {
            break;
        }
        along = float_min(along + float_max(trace.clearance, least_step), end);
    }
}

// No seed tells of a triangle that cuts through the shape from the start.
static void cast_triangle(Cast *cast, const Collider *own, const Triangle *triangle) {
    JoyVec3 corners[3];
    for (int k = 0; k < 3; k++) {
        corners[k] = pose_point(own->pose, triangle->corners[k]);
    }
    PartHit hit = {.normal = vec3_negate(heading(cast))};
    if (cast->inside_hits &&
        joy_triangle_enters(&cast->field, corners, TOUCH_SHARE * cast->field.grain, &hit.point)) {
        offer(cast, hit, triangle->part);
    } else {
        joy_visit_triangle_edges(own, triangle, cast_edge, cast);
    }
}

static void cast_edges(Cast *cast, const Collider *own) {
    Probe probe = joy_probe_for(cast->obstacle, own, 0.0f);
    probe.kind = PROBE_SWEEP;
    probe.direction = quat_unrotate(own->pose.quaternion, vec3_negate(heading(cast)));
    PartWalk walk;
    joy_walk_begin(&walk, &own->shape, &probe, cast->best.distance);
    for (Piece piece; joy_walk_next(&walk, cast->best.distance, &piece);) {
        Surface surface = joy_part_surface(own, piece.triangle.part);
        Surface other = cast->obstacle->surface;
        cast->edge_part = piece.triangle.part;
        if (!surfaces_count(cast->casts_moving ? surface : other,
                            cast->casts_moving ? other : surface, cast->which)) {
            continue;
        }
        if (piece.is_triangle) {
            cast_triangle(cast, own, &piece.triangle);
        } else {
            Collider part = placed_part(own, &piece);
            joy_visit_solid_edges(&part, cast_edge, cast);
        }
    }
}

// A sphere's centre finds all that an SDF's seeds would.
static void cast_side(Cast *cast, const Collider *own, const Collider *obstacle, bool is_moving) {
    cast->casts_moving = is_moving;
    cast->obstacle = obstacle;
    if (obstacle->shape.type == SHAPE_SDF) {
        cast->field = joy_field_of(&obstacle->shape, obstacle->pose);
    }
    if (own->shape.type != SHAPE_SDF) {
        cast_edges(cast, own);
    } else if (obstacle->shape.type != JOY_SHAPE_SPHERE) {
        cast_seeds(cast, own);
    }
}

bool joy_cast_sdf(const Collider *moving, JoyVec3 direction, float limit, const Collider *target,
                  uint32_t which, bool inside_hits, PartHit *hit) {
    Cast cast = {direction, which, inside_hits, {.distance = limit, .part = NO_INDEX}};
    Collider near_moving = *moving;
    Collider near_target = *target;
    near_moving.pose.position = VEC3_ZERO;
    near_target.pose.position = vec3_sub(target->pose.position, moving->pose.position);
    cast_side(&cast, &near_moving, &near_target, true);
    cast_side(&cast, &near_target, &near_moving, false);
    if (cast.best.part == NO_INDEX) {
        return false;
    }
    *hit = cast.best;
    hit->point = vec3_add(hit->point, moving->pose.position);
    return true;
}

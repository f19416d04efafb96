// An upright capsule against its obstacles. Everything rests on one measurement, the clearance.
#include "geometry/convex.h"
#include "geometry/lanes.h"
#include "physics/character/surroundings.h"

// A move that nears an obstacle at less than this sine runs along it.
static const float PARALLEL_SINE = 1e-4f;

// Each round of a cast at least halves what is left, even at a tangent.
enum { MAX_CAST_ROUNDS = 24 };

JOY_INLINE float clearance_above(Bound bound, JoyVec3 at) {
    return vec3_dot(bound.normal, at) - bound.offset;
}

// Whether a point is straight in front of the triangle, or behind it.
JOY_INLINE bool faces_triangle(const Obstacle *triangle, JoyVec3 point) {
    Wide sides = wide3_dot(triangle->inward, wide3_sub(wide3_splat(point), triangle->corners));
    return mask_bits(wide_less(sides, wide_zero())) == 0;
}

// The core is the segment from -h to h on the y axis. For each side: its nearest point as seen from
// above, the core's nearest to that, and the side's nearest to that in turn.
JOY_INLINE void meet_sides(const Surroundings *around, const Obstacle *triangle, JoyVec3 at,
                           Meeting *meeting) {
    Wide3 from = wide3_sub(triangle->corners, wide3_splat(at));
    Wide3 edge = triangle->edges;
    Wide one = wide_splat(1.0f);
    Wide top = wide_splat(around->half_height);
    Wide level_square =
        wide_add_mul(wide_add_mul(wide_splat(1e-30f), edge.x, edge.x), edge.z, edge.z);
    Wide toward = wide_negate(wide_add_mul(wide_mul(from.x, edge.x), from.z, edge.z));
    Wide share = wide_clamp(wide_div(toward, level_square), wide_zero(), one);
    Wide height = wide_clamp(wide_add_mul(from.y, edge.y, share), wide_negate(top), top);
    share = wide_clamp(wide_div(wide_add_mul(toward, wide_sub(height, from.y), edge.y),
                                wide_add_mul(level_square, edge.y, edge.y)),
                       wide_zero(), one);
    Wide3 point = wide3_add_scaled(from, edge, share);
    Wide3 way = {point.x, wide_sub(point.y, wide_clamp(point.y, wide_negate(top), top)), point.z};
    float lanes[5][4];
    wide_store(lanes[0], wide3_dot(way, way));
    wide_store(lanes[1], way.x);
    wide_store(lanes[2], way.y);
    wide_store(lanes[3], way.z);
    wide_store(lanes[4], point.y);
    int side = lanes[0][1] < lanes[0][0];
    side = lanes[0][2] < lanes[0][side] ? 2 : side;
    float distance = sqrtf(lanes[0][side]);
    if (distance > GRAZE) {
        meeting->normal =
            vec3_scale((JoyVec3){lanes[1][side], lanes[2][side], lanes[3][side]}, -1.0f / distance);
    }
    meeting->clearance = distance - around->reach;
    meeting->point = vec3_add(at, (JoyVec3){lanes[1][side], lanes[4][side], lanes[3][side]});
}

static void meet_triangle(const Surroundings *around, const Obstacle *triangle, JoyVec3 at,
                          Meeting *meeting) {
    JoyVec3 normal = triangle->face.normal;
    float core_extent = fabsf(normal.y) * around->half_height;
    float height = clearance_above(triangle->face, at) + around->reach + core_extent;
    if (height < 0.0f && !triangle->is_terrain) {
        normal = vec3_negate(normal);
        height = -height;
    }
    // The end of the core that is nearer to the plane, or the point where the core crosses it.
    float distance = height - core_extent;
    JoyVec3 nearest = at;
    nearest.y -= distance < 0.0f ? height / normal.y
                                 : (normal.y > 0.0f ? around->half_height : -around->half_height);
    meeting->normal = normal;
    if (faces_triangle(triangle, nearest)) {
        meeting->clearance = distance - around->reach;
        meeting->point = vec3_add_scaled(nearest, normal, -float_max(distance, 0.0f));
    } else {
        meet_sides(around, triangle, at, meeting);
    }
}

// The narrow phase is exact for a capsule on the simplest shapes. For the others it is asked only
// about a core that is inside.
static void meet_solid(const Surroundings *around, const Obstacle *solid, JoyVec3 at,
                       Meeting *meeting) {
    Shape capsule = {JOY_SHAPE_CAPSULE, {0.0f, around->half_height, 0.0f}, 0.0f, vec3_splat(1.0f)};
    JoyPose pose = {at, QUAT_IDENTITY};
    if (solid->shape.type > JOY_SHAPE_PLANE) {
        Nearest nearest;
        joy_nearest(&(Convex){&solid->shape, solid->pose}, &(Convex){&capsule, pose}, &nearest);
        if (nearest.distance > GRAZE) {
            meeting->normal = nearest.normal;
            meeting->clearance = nearest.distance - around->reach;
            meeting->point = nearest.point_a;
            return;
        }
    }
    capsule.radius = around->reach;
    Patch patch;
    joy_collide(&solid->shape, &solid->pose, &capsule, &pose, FLT_MAX, &patch);
    meeting->normal = patch.normal;
    meeting->clearance = patch.gap;
    meeting->point = at;
    for (uint32_t i = 0; i < patch.count; i++) {
        if (i == 0 || patch.separations[i] < meeting->clearance) {
            meeting->clearance = patch.separations[i];
            meeting->point =
                vec3_add_scaled(vec3_add(at, patch.points[i]), patch.normal, -patch.separations[i]);
        }
    }
}

Meeting joy_meet_obstacle(const Surroundings *around, Obstacle *obstacle, JoyVec3 at) {
    Meeting meeting;
    meeting.owner = obstacle->owner;
    if (obstacle->is_triangle) {
        meet_triangle(around, obstacle, at, &meeting);
    } else {
        meet_solid(around, obstacle, at, &meeting);
    }
    obstacle->bound = (Bound){meeting.normal, vec3_dot(meeting.normal, at) - meeting.clearance};
    return meeting;
}

// The fraction of the move that a bound shows to be less than 3 grazes deep; infinity if it shows
// that the whole move hits nothing.
JOY_INLINE float clear_fraction(Bound bound, const CapsuleCast *cast) {
    float start = clearance_above(bound, cast->from);
    float closing = -vec3_dot(bound.normal, cast->move);
    if (float_min(start, start - closing) >= -GRAZE) {
        return INFINITY;
    }
    return start > -GRAZE ? (start + 3.0f * GRAZE) / closing : 0.0f;
}

// The clearance is convex along the move, so Newton's method comes up to a depth and never passes
// it. A hit is confirmed at 2 grazes, and then backed off to the skin.
bool joy_cast_at_obstacle(const Surroundings *around, Obstacle *obstacle, CapsuleCast *cast) {
    float at = clear_fraction(obstacle->bound, cast);
    if (obstacle->is_triangle) {
        at = float_max(at, clear_fraction(obstacle->face, cast));
    }
    for (int round = 1; at < INFINITY; round++) {
        at = float_min(at, 1.0f);
        if (at >= cast->depth_at) {
            break;
        }
        Meeting meeting =
            joy_meet_obstacle(around, obstacle, vec3_add_scaled(cast->from, cast->move, at));
        float closing = -vec3_dot(meeting.normal, cast->move);
        if (meeting.clearance - closing * (1.0f - at) >= -GRAZE ||
            closing <= PARALLEL_SINE * vec3_length(cast->move)) {
            break;
        }
        if (meeting.clearance <= -2.0f * GRAZE || at == 1.0f || round == MAX_CAST_ROUNDS) {
            cast->depth_at = at;
            cast->fraction = float_clamp(at + meeting.clearance / closing, 0.0f, at);
            cast->hit = meeting;
            return true;
        }
        at += (meeting.clearance + 3.0f * GRAZE) / closing;
    }
    return false;
}

bool joy_cast_capsule(Surroundings *around, JoyVec3 from, JoyVec3 move, uint32_t sorts,
                      CapsuleCast *cast) {
    JoyVec3 to = vec3_add(from, move);
    joy_gather_obstacles(around, (Aabb){vec3_min(from, to), vec3_max(from, to)});
    cast->from = from;
    cast->move = move;
    cast->fraction = 1.0f;
    cast->depth_at = INFINITY;
    for (uint32_t i = 0; i < around->count; i++) {
        if (around->obstacles[i].owner.sort & sorts) {
            joy_cast_at_obstacle(around, &around->obstacles[i], cast);
        }
    }
    return cast->depth_at < INFINITY;
}

static bool probe_triangle(const Surroundings *around, const Obstacle *triangle, const Ray *ray,
                           RayHit *hit) {
    JoyVec3 normal = triangle->face.normal;
    if (normal.y == 0.0f) {
        return false;
    }
    float extent = fabsf(normal.y) * around->half_height + around->reach;
    *hit = (RayHit){(clearance_above(triangle->face, ray->origin) + extent) / normal.y,
                    normal.y > 0.0f ? normal : vec3_negate(normal)};
    if (!(hit->distance >= 0.0f && hit->distance <= ray->limit)) {
        return false;
    }
    // Each side gives way by a graze, so that the probe cannot slip between two triangles.
    JoyVec3 point = vec3_add_scaled(ray->origin, ray->direction, hit->distance);
    Wide sides = wide3_dot(triangle->inward, wide3_sub(wide3_splat(point), triangle->corners));
    Wide slack = wide_mul(wide3_length(triangle->edges), wide_splat(-GRAZE));
    return mask_bits(wide_less(sides, slack)) == 0;
}

bool joy_probe_down(Surroundings *around, JoyVec3 from, float depth, RayHit *hit) {
    // The centres of capsules whose boxes just hold the two ends.
    JoyVec3 half = {around->reach, around->half_height + around->reach, around->reach};
    JoyVec3 to = {from.x, from.y - depth, from.z};
    joy_gather_obstacles(around, (Aabb){vec3_add(to, half), vec3_sub(from, half)});
    Ray ray = {from, {0.0f, -1.0f, 0.0f}, depth};
    hit->distance = INFINITY;
    for (uint32_t i = 0; i < around->count; i++) {
        const Obstacle *obstacle = &around->obstacles[i];
        RayHit found;
        if ((obstacle->is_triangle
                 ? probe_triangle(around, obstacle, &ray, &found)
                 : joy_cast_ray(&obstacle->shape, &obstacle->pose, &ray, &found)) &&
            found.distance < hit->distance) {
            *hit = found;
        }
    }
    return hit->distance > 0.0f && hit->distance < INFINITY;
}

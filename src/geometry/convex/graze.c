// A shape that slides from one solid onto a flush one meets that one's side or rim, because it has
// sunk a little, or because contacts look ahead. All that shows of this is that the shape lies
// beyond a face of the solid, or nearly so, while the patch has another normal.
#include "geometry/convex.h"
#include "geometry/convex/core.h"
#include "geometry/patch.h"

// How far a resting shape may have sunk: this many metres, and at most these shares of its own half
// width and of the solid's.
#define MOST_SINK 0.003f
#define SINK_SHARE 0.02f
#define SOLID_SINK_SHARE 0.5f

// Normals nearer than this cosine to a face's are the face's: 14 mm/s across it at 10 m/s.
#define FACE_COSINE 0.999999f

// A contact within this cosine of a face (26 degrees) may be what holds the shape up.
#define BEARING_COSINE 0.9f

// Travel that comes down at less than this slope is taken to be along the face, since a neighbour
// may be about to stop the fall. Travel toward a rim counts from this sine on.
#define ALONG_SLOPE 0.5f
#define CLOSING_SINE 1e-3f

// Within this share of the sink a shape touches a rim. With no travel known, it has then gone over
// the rim once it is as much lower than the face would hold it. For a ball that is 2 degrees.
#define TOUCH_SHARE 0.1f

// More faces than this meet only at the tip of a cone, where nothing slides.
enum { MAX_NEAR_FACES = 8 };

// The faces of A near the patch, but for one that has its normal. Offsets are from A's position.
typedef struct NearFaces {
    uint32_t count;
    bool is_on_face;
    JoyVec3 normals[MAX_NEAR_FACES]; // in A's space
    float offsets[MAX_NEAR_FACES];
} NearFaces;

JOY_INLINE void add_face(NearFaces *faces, JoyVec3 normal, float offset, JoyVec3 patch_normal) {
    if (vec3_dot(normal, patch_normal) >= FACE_COSINE) {
        faces->is_on_face = true;
    } else if (faces->count < MAX_NEAR_FACES) {
        faces->normals[faces->count] = normal;
        faces->offsets[faces->count++] = offset;
    }
}

static void find_hull_faces(const Shape *a, JoyVec3 point, JoyVec3 normal, NearFaces *faces) {
    const Hull *hull = hull_of(a);
    Wide3 factors = wide3_splat(normal_factors(a->scale));
    Wide least_scale = wide_splat(least_component(a->scale));
    for (uint32_t group = 0; group < groups_of(hull->face_count); group++) {
        Wide3 normals = wide3_mul(wide3_of(hull->planes[group]), factors);
        Wide lengths = wide3_length(normals);
        Wide offsets = wide_mul(hull->planes[group].w, least_scale);
        Wide depths = wide_sub(offsets, wide3_dot(normals, wide3_splat(point)));
        uint32_t near = mask_bits(wide_less(depths, wide_mul(lengths, wide_splat(MOST_SINK))));
        for (; near; near &= near - 1) {
            int lane = __builtin_ctz(near);
            uint32_t face = 4 * group + (uint32_t)lane;
            if (face < hull->face_count && wide_lane(lengths, lane) > 0.0f) {
                add_face(faces, hull_normal(a, face),
                         wide_lane(offsets, lane) / wide_lane(lengths, lane), normal);
            }
        }
    }
}

// The point and the patch's normal are in A's space.
JOY_INLINE void find_faces(const Shape *a, JoyVec3 point, JoyVec3 normal, NearFaces *faces) {
    faces->count = 0;
    faces->is_on_face = false;
    if (a->type == SHAPE_HULL) {
        find_hull_faces(a, point, normal, faces);
        return;
    }
    Wide half = lanes_of_vec3(a->half_extents);
    Wide at = lanes_of_vec3(point);
    uint32_t near = lanes_reaching(wide_sub(wide_abs(at), half), -MOST_SINK);
    for (near &= a->type == JOY_SHAPE_BOX ? 7U : 2U; near; near &= near - 1) {
        int axis = __builtin_ctz(near);
        add_face(faces, vec3_of_lanes(lanes_unit_axis(axis, at)), wide_lane(half, axis), normal);
    }
}

typedef struct Graze {
    const Shape *b;
    Frame frame_b;
    JoyVec3 direction;
    const Patch *patch;
    uint32_t deepest; // of the patch's points
    float sink;
} Graze;

// How a point of contact moves over B's surface when the normal turns to a face's.
static JoyVec3 roll_to(const Graze *graze, JoyVec3 face) {
    JoyVec3 normal = graze->patch->normal;
    if (graze->b->type == JOY_SHAPE_CYLINDER &&
        fabsf(vec3_dot(graze->frame_b.y, face)) < BEARING_COSINE) {
        return vec3_scale(
            vec3_sub(radial_toward(&graze->frame_b, normal), radial_toward(&graze->frame_b, face)),
            graze->b->half_extents.x);
    }
    return vec3_scale(vec3_sub(normal, face), graze->b->radius);
}

// Whether B, which is `height` over a face, is going to pass over its rim rather than hit it.
static bool slides_over(const Graze *graze, JoyVec3 face, float height) {
    JoyVec3 normal = graze->patch->normal;
    float separation = graze->patch->separations[graze->deepest];
    float cosine = vec3_dot(normal, face);
    float travel = vec3_length(graze->direction);
    if (travel == 0.0f) {
        float touch = TOUCH_SHARE * graze->sink;
        return height <= graze->sink &&
               (cosine < BEARING_COSINE || separation > touch || height >= separation - touch);
    }
    JoyVec3 outward = vec3_unit_or(vec3_add_scaled(normal, face, -cosine), VEC3_ZERO);
    float closing = -vec3_dot(graze->direction, outward);
    float descent = -vec3_dot(graze->direction, face);
    bool closes = closing > CLOSING_SINE * travel;
    if (height <= graze->sink && descent <= MOST_SINK) {
        return closes || cosine < BEARING_COSINE;
    }
    float to_rim = vec3_dot(vec3_add_scaled(roll_to(graze, face), normal, separation), outward);
    return closes && (descent <= ALONG_SLOPE * closing ||
                      descent * to_rim <= (height + graze->sink) * closing);
}

// Points that are level with the face keep their distance, so that it holds up nothing beside it.
static void turn_to_face(const Graze *graze, JoyVec3 face, float height, float reach,
                         Patch *patch) {
    Patch old = *patch;
    JoyVec3 roll = roll_to(graze, face);
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < old.count; i++) {
        lowest = float_min(lowest, vec3_dot(old.points[i], face));
    }
    patch_start(patch, face, height);
    for (uint32_t i = 0; i < old.count; i++) {
        float separation = height + (vec3_dot(old.points[i], face) - lowest);
        if (height <= graze->sink) {
            separation = float_max(separation, old.separations[i]);
        }
        if (separation <= reach) {
            patch_add(patch, vec3_add(old.points[i], roll), separation);
        }
    }
}

JOY_NOINLINE void smooth(const Graze *graze, const JoyPose *pose_a, const NearFaces *faces,
                         float reach, Patch *patch) {
    JoyVec3 best = VEC3_ZERO;
    float best_height = FLT_MAX;
    bool is_at_corner = false;
    for (uint32_t i = 0; i < faces->count; i++) {
        JoyVec3 face = quat_rotate(pose_a->quaternion, faces->normals[i]);
        JoyVec3 down = vec3_negate(frame_into(graze->frame_b, face));
        float height = -vec3_dot(down, joy_support_point(graze->b, down)) -
                       (faces->offsets[i] + vec3_dot(face, pose_a->position));
        if (height < -graze->sink ||
            (faces->is_on_face && vec3_dot(face, patch->normal) >= BEARING_COSINE) ||
            !slides_over(graze, face, height)) {
            continue;
        }
        is_at_corner |= best_height < FLT_MAX && vec3_dot(face, best) < BEARING_COSINE;
        if (fabsf(height) < fabsf(best_height)) {
            best = face;
            best_height = height;
        }
    }
    if (best_height == FLT_MAX) {
        return;
    }
    bool bears = !is_at_corner && vec3_dot(best, patch->normal) >= BEARING_COSINE &&
                 patch->separations[graze->deepest] <= TOUCH_SHARE * graze->sink;
    if (best_height <= graze->sink && !bears) {
        patch_start(patch, best, best_height);
    } else {
        turn_to_face(graze, best, best_height, reach, patch);
    }
}

void joy_smooth_graze(const Shape *a, const JoyPose *pose_a, const Shape *b, const JoyQuat *turn_b,
                      JoyVec3 direction, float reach, Patch *patch) {
    bool has_faces =
        a->type == JOY_SHAPE_BOX || a->type == JOY_SHAPE_CYLINDER || a->type == SHAPE_HULL;
    if (!has_faces || patch->count == 0 || b->type == JOY_SHAPE_PLANE) {
        return;
    }
    Frame frame = frame_of_quat(pose_a->quaternion);
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < patch->count; i++) {
        deepest = patch->separations[i] < patch->separations[deepest] ? i : deepest;
    }
    JoyVec3 on_a =
        vec3_add_scaled(patch->points[deepest], patch->normal, -patch->separations[deepest]);
    NearFaces faces;
    find_faces(a, frame_into(frame, vec3_sub(on_a, pose_a->position)),
               frame_into(frame, patch->normal), &faces);
    if (faces.count > 0) {
        float sink = float_min(SINK_SHARE * convex_inner_radius(b),
                               SOLID_SINK_SHARE * convex_inner_radius(a));
        Graze graze = {b,       frame_of_quat(*turn_b),    direction, patch,
                       deepest, float_min(MOST_SINK, sink)};
        smooth(&graze, pose_a, &faces, reach, patch);
    }
}

// Puts a pair in the order that its routine expects.
#include "geometry/pair.h"

enum { SHAPE_TYPE_COUNT = SHAPE_HULL + 1 };

typedef void Collider(const Pair *pair, Patch *patch);

// By the types of A and B. Where there is none, the pair is taken the other way round.
static Collider *const COLLIDERS[SHAPE_TYPE_COUNT][SHAPE_TYPE_COUNT] = {
    [JOY_SHAPE_SPHERE][JOY_SHAPE_SPHERE] = joy_collide_spheres,
    [JOY_SHAPE_CAPSULE][JOY_SHAPE_SPHERE] = joy_collide_capsule_sphere,
    [JOY_SHAPE_CAPSULE][JOY_SHAPE_CAPSULE] = joy_collide_capsules,
    [JOY_SHAPE_BOX][JOY_SHAPE_SPHERE] = joy_collide_box_sphere,
    [JOY_SHAPE_BOX][JOY_SHAPE_CAPSULE] = joy_collide_box_capsule,
    [JOY_SHAPE_BOX][JOY_SHAPE_BOX] = joy_collide_boxes,
    [JOY_SHAPE_PLANE][JOY_SHAPE_SPHERE] = joy_collide_plane_sphere,
    [JOY_SHAPE_PLANE][JOY_SHAPE_CAPSULE] = joy_collide_plane_capsule,
    [JOY_SHAPE_PLANE][JOY_SHAPE_BOX] = joy_collide_plane_box,
    [JOY_SHAPE_PLANE][JOY_SHAPE_CYLINDER] = joy_collide_plane_convex,
    [JOY_SHAPE_PLANE][SHAPE_HULL] = joy_collide_plane_convex,
    [JOY_SHAPE_CYLINDER][JOY_SHAPE_SPHERE] = joy_collide_cylinder_sphere,
    [JOY_SHAPE_CYLINDER][JOY_SHAPE_CAPSULE] = joy_collide_convex,
    [JOY_SHAPE_CYLINDER][JOY_SHAPE_CYLINDER] = joy_collide_convex,
    [JOY_SHAPE_BOX][JOY_SHAPE_CYLINDER] = joy_collide_convex,
    [JOY_SHAPE_BOX][SHAPE_HULL] = joy_collide_convex,
    [SHAPE_HULL][JOY_SHAPE_SPHERE] = joy_collide_convex,
    [SHAPE_HULL][JOY_SHAPE_CAPSULE] = joy_collide_convex,
    [SHAPE_HULL][JOY_SHAPE_CYLINDER] = joy_collide_convex,
    [SHAPE_HULL][SHAPE_HULL] = joy_collide_convex,
};

JOY_INLINE Pair make_pair(const Shape *a, const JoyPose *pose_a, const Shape *b,
                          const JoyPose *pose_b, float reach) {
    JoyVec3 offset = vec3_sub(pose_b->position, pose_a->position);
    return (Pair){a, b, &pose_a->quaternion, &pose_b->quaternion, offset, reach};
}

void joy_collide(const Shape *a, const JoyPose *pose_a, const Shape *b, const JoyPose *pose_b,
                 float reach, Patch *patch) {
    Collider *collider = COLLIDERS[a->type][b->type];
    if (collider) {
        Pair pair = make_pair(a, pose_a, b, pose_b, reach);
        collider(&pair, patch);
    } else {
        Pair pair = make_pair(b, pose_b, a, pose_a, reach);
        COLLIDERS[b->type][a->type](&pair, patch);
        patch_flip(patch, pair.offset);
    }
}

// Questions about what is where. They see every change at once, wake nothing, and never alter what
// the world does next. Disabled bodies are never found. `options` may be NULL. Of two bodies that
// are equally far, the one made first comes first.
#ifndef JOYSIM_QUERY_H
#define JOYSIM_QUERY_H

#include "joysim/body.h"

typedef struct JoyQueryOptions {
    uint32_t mask;         // only bodies and parts whose category has a bit in it; default all bits
    const JoyBody *ignore; // bodies to pass through; stale handles do no harm
    uint32_t ignore_count;
    bool include_sensors;
} JoyQueryOptions;

// A placed box, sphere, capsule, cylinder, hull or compound. The fields are as a body's.
typedef struct JoyQueryShape {
    JoyShapeType shape;
    JoyVec3 half_extents;
    float radius;
    float half_height;
    JoyShape *shared;
    JoyVec3 scale;

    JoyVec3 position;
    JoyVec3 rotation;
    JoyQuat quaternion;
} JoyQueryShape;

typedef struct JoyHit {
    JoyBody body;
    double key;     // JOY_NO_KEY if the body has none
    JoyVec3 point;  // on the body
    JoyVec3 normal; // the body's
    float distance; // m
    float fraction; // of the way along the segment
    uint32_t part;  // a compound's part or a triangle; otherwise 0
} JoyHit;

typedef struct JoyRay {
    JoyVec3 from, to;
} JoyRay;

// One entry for each ray. A miss writes fraction -1, a zero normal and body 0.
typedef struct JoyRayResults {
    float *fractions;
    JoyVec3 *normals; // may be NULL
    JoyBody *bodies;  // may be NULL
} JoyRayResults;

// These two lists last until the next call on their world.
typedef struct JoyHitList {
    const JoyHit *hits;
    uint32_t count;
} JoyHitList;

typedef struct JoyBodyList {
    const JoyBody *bodies;
    uint32_t count;
} JoyBodyList;

JoyQueryOptions joy_query_defaults(void);
JoyQueryShape joy_query_shape_defaults(void);

// The nearest hit on the segment. A body or part that `from` lies in or on is skipped. A segment
// that is empty or not finite hits nothing.
bool joy_world_raycast(JoyWorld *world, JoyVec3 from, JoyVec3 to, const JoyQueryOptions *options,
                       JoyHit *hit);

// The nearest hit of every body on the segment, nearest first.
JoyStatus joy_world_raycast_all(JoyWorld *world, JoyVec3 from, JoyVec3 to,
                                const JoyQueryOptions *options, JoyHitList *list);

void joy_world_raycast_batch(JoyWorld *world, const JoyRay *rays, uint32_t count,
                             const JoyQueryOptions *options, const JoyRayResults *results);

// What the shape meets first as its position moves to `to`; `hit->body` is 0 for nothing. A body
// that it overlaps at the start is hit at distance 0, with a normal against the move. One that it
// only touches there is hit if the move closes on it.
JoyStatus joy_world_shape_cast(JoyWorld *world, const JoyQueryShape *shape, JoyVec3 to,
                               const JoyQueryOptions *options, JoyHit *hit);

// The bodies that the shape touches or overlaps, in order of creation.
JoyStatus joy_world_overlap(JoyWorld *world, const JoyQueryShape *shape,
                            const JoyQueryOptions *options, JoyBodyList *list);

// The nearest point of any body within `max_distance`, which may be infinite; `hit->body` is 0 for
// none. A point inside a solid is its own nearest, at distance 0. `fraction` is 0.
JoyStatus joy_world_closest_point(JoyWorld *world, JoyVec3 point, float max_distance,
                                  const JoyQueryOptions *options, JoyHit *hit);

#endif

// Rays. They see every change at once, and never alter what the world does next.
#ifndef JOYSIM_QUERY_H
#define JOYSIM_QUERY_H

#include "joysim/body.h"

typedef struct JoyQueryOptions {
    uint32_t mask;         // only bodies whose category has a bit in it; default all bits
    const JoyBody *ignore; // bodies to pass through; stale handles do no harm
    uint32_t ignore_count;
} JoyQueryOptions;

typedef struct JoyHit {
    JoyBody body;
    double key; // JOY_NO_KEY if the body has none
    JoyVec3 point;
    JoyVec3 normal;
    float distance; // m
    float fraction; // of the way along the segment
    uint32_t part;  // 0 for a shape with one part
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

JoyQueryOptions joy_query_defaults(void);

// The nearest hit on the segment; the body made first wins a tie. A body that `from` lies in or on
// is skipped. A segment that is empty or not finite hits nothing. `options` may be NULL.
bool joy_world_raycast(JoyWorld *world, JoyVec3 from, JoyVec3 to, const JoyQueryOptions *options,
                       JoyHit *hit);

void joy_world_raycast_batch(JoyWorld *world, const JoyRay *rays, uint32_t count,
                             const JoyQueryOptions *options, const JoyRayResults *results);

#endif

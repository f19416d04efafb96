// What the queries share: finding candidates in the trees, filtering them and reporting hits.
#ifndef JOY_PHYSICS_QUERIES_SEARCH_H
#define JOY_PHYSICS_QUERIES_SEARCH_H

#include "joysim/query.h"
#include "physics/world.h"

// Past this a segment's end is as good as infinitely far, and its start must be nearer.
static const float MAX_RAY_LENGTH = 1e18f;

// The body that ranks first so far. A hit never ranks before the start of its body's box, even by
// rounding. So skipping far boxes cannot change the winner, whatever order a tree gives them in.
typedef struct Winner {
    const Body *body;
    PartHit hit;
    float rank; // how far it is, and so how far the search must go
} Winner;

typedef struct Search Search;

// A box that moves along a ray, or with `is_still`, one that looks around itself as far as
// `winner.rank`.
struct Search {
    JoyWorld *world;
    JoyQueryOptions options;
    Ray ray;
    JoyVec3 half_extents;
    bool is_still;
    Winner winner;
    // Called for each body that is sought and may be within `winner.rank`. `entry` is the distance
    // to its box.
    void (*visit)(Search *search, const Body *body, float entry);
};

void joy_search_world(Search *search);

// Checks a query's shape, and sets the search's box to one around it.
bool joy_place_query_shape(Search *search, const JoyQueryShape *shape, Collider *collider);

// The pairs of parts that count between such a collider and a body.
static inline uint32_t parts_sought(const JoyQueryOptions *options) {
    return PARTS_SOLID | PARTS_IGNORE_TARGET_MASK |
           (options->include_sensors ? PARTS_B_SENSES : 0U);
}

static inline JoyQueryOptions options_or_defaults(const JoyQueryOptions *options) {
    return options ? *options : (JoyQueryOptions){.mask = UINT32_MAX};
}

// Whether some part of the body may be.
JOY_INLINE bool is_sought(const JoyQueryOptions *options, const Body *body) {
    return body->any_category & options->mask && (body->has_solid || options->include_sensors);
}

JOY_INLINE bool is_ignored(const JoyWorld *world, const JoyQueryOptions *options,
                           const Body *body) {
    for (uint32_t i = 0; i < options->ignore_count; i++) {
        if (body_of(world, options->ignore[i]) == body) {
            return true;
        }
    }
    return false;
}

JOY_INLINE bool outranks(const Winner *winner, const Body *body, float rank) {
    return rank < winner->rank ||
           (rank == winner->rank && (!winner->body || body->serial < winner->body->serial));
}

// In f64, so that a segment whose square overflows f32 still has a direction. False if it is
// empty or not finite.
JOY_INLINE bool ray_along(JoyRay segment, Ray *ray, double *whole_length) {
    double x = (double)segment.to.x - segment.from.x;
    double y = (double)segment.to.y - segment.from.y;
    double z = (double)segment.to.z - segment.from.z;
    double length = sqrt(x * x + y * y + z * z);
    JoyVec3 start = vec3_abs(segment.from);
    if (!(length > 0.0 && length < INFINITY && start.x + start.y + start.z < MAX_RAY_LENGTH)) {
        return false;
    }
    *ray = (Ray){segment.from,
                 {(float)(x / length), (float)(y / length), (float)(z / length)},
                 length < MAX_RAY_LENGTH ? (float)length : MAX_RAY_LENGTH};
    *whole_length = length;
    return true;
}

JOY_INLINE float fraction_of(float distance, double length) {
    return float_min((float)(distance / length), 1.0f);
}

// `length` is the whole segment's. With no body it gives a miss.
JoyHit joy_report_hit(const JoyWorld *world, const Body *body, const PartHit *hit, double length);

#endif

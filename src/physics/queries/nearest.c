// The queries that give one body: shape casts and closest points.
#include "physics/queries/search.h"

static void offer(Search *search, const Body *body, const PartHit *hit, float entry) {
    float rank = float_max(hit->distance, entry);
    if (outranks(&search->winner, body, rank)) {
        search->winner = (Winner){body, *hit, rank};
    }
}

// A little past the winner, so that rounding cannot hide a tie from the body that comes later.
static float limit_of(const Search *search) {
    return float_min(search->ray.limit, 1.001f * search->winner.rank + 0.001f);
}

typedef struct ShapeCast {
    Search search;
    Collider moving;
} ShapeCast;

static void cast_at_body(Search *search, const Body *body, float entry) {
    Collider target = collider_of(search->world, body);
    PartHit hit;
    if (joy_cast_parts(&((ShapeCast *)search)->moving, search->ray.direction, limit_of(search),
                       &target, parts_sought(&search->options), true, &hit)) {
        offer(search, body, &hit, entry);
    }
}

JoyStatus joy_world_shape_cast(JoyWorld *world, const JoyQueryShape *shape, JoyVec3 to,
                               const JoyQueryOptions *options, JoyHit *hit) {
    ShapeCast cast = {{world, options_or_defaults(options), .visit = cast_at_body}};
    Search *search = &cast.search;
    if (!joy_place_query_shape(search, shape, &cast.moving) ||
        !joy_check_vector(&world->error, "to", to, MAX_COORDINATE)) {
        return JOY_INVALID_ARGUMENT;
    }
    // A shape that stays where it is still finds what it overlaps.
    Ray path = {.direction = {0.0f, -1.0f, 0.0f}};
    double length = 1.0;
    ray_along((JoyRay){shape->position, to}, &path, &length);
    search->ray.direction = path.direction;
    search->ray.limit = search->winner.rank = path.limit;
    joy_search_world(search);
    *hit = joy_report_hit(world, search->winner.body, &search->winner.hit, length);
    return JOY_OK;
}

static void measure_to_body(Search *search, const Body *body, float entry) {
    Collider target = collider_of(search->world, body);
    PartHit hit;
    if (joy_closest_point_parts(&target, search->ray.origin, limit_of(search), search->options.mask,
                                search->options.include_sensors, &hit)) {
        offer(search, body, &hit, entry);
    }
}

JoyStatus joy_world_closest_point(JoyWorld *world, JoyVec3 point, float max_distance,
                                  const JoyQueryOptions *options, JoyHit *hit) {
    float limit = float_min(max_distance, MAX_RAY_LENGTH);
    if (!joy_check_vector(&world->error, "point", point, MAX_COORDINATE) ||
        !joy_check_range(&world->error, "maxDistance", limit, 0.0f, FLT_MAX)) {
        return JOY_INVALID_ARGUMENT;
    }
    Search search = {world,
                     options_or_defaults(options),
                     {.origin = point, .limit = limit},
                     .is_still = true,
                     .winner.rank = limit,
                     .visit = measure_to_body};
    joy_search_world(&search);
    *hit = joy_report_hit(world, search.winner.body, &search.winner.hit, INFINITY);
    return JOY_OK;
}

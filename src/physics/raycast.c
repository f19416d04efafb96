#include "physics/raycast.h"

#include "geometry/tree_ray.h"
#include "physics/broad_phase.h"

// Past this a segment's end is as good as infinitely far, and its start must be nearer.
static const float MAX_RAY_LENGTH = 1e18f;

typedef struct Search {
    const JoyWorld *world;
    const Ray *ray;
    RayFilter filter;
    const Body *body; // the best so far
    RayHit hit;
    float rank; // how far the best is, and so how far the search must go
} Search;

static bool is_ignored(const Search *search, const Body *body) {
    const JoyQueryOptions *options = search->filter.options;
    for (uint32_t i = 0; i < options->ignore_count; i++) {
        if (body_of(search->world, options->ignore[i]) == body) {
            return true;
        }
    }
    return false;
}

// A hit never ranks before the start of its body's box, even by rounding. So skipping far boxes
// cannot change the winner, whatever order the tree gives them in.
JOY_INLINE void try_body(Search *search, uint32_t slot, float box_entry) {
    const Body *body = &search->world->bodies.items[slot];
    const Body *chassis = search->filter.chassis;
    if (chassis ? body == chassis || !may_meet(body, chassis)
                : !(body->category & search->filter.options->mask)) {
        return;
    }
    RayHit hit;
    if (!joy_cast_ray(&body->shape, pose_of(search->world, body), search->ray, &hit)) {
        return;
    }
    float rank = float_max(hit.distance, box_entry);
    bool is_better = !search->body || rank < search->rank ||
                     (rank == search->rank && body->serial < search->body->serial);
    if (is_better && (chassis || (hit.distance > 0.0f && !is_ignored(search, body)))) {
        search->body = body;
        search->hit = hit;
        search->rank = rank;
    }
}

// `motions` turns the moving tree's ids into slots.
JOY_NOINLINE void search_tree(Search *search, const Tree *tree, const Motion *motions) {
    TreeRayStop stack[TREE_STACK_SIZE];
    TreeRayWalk walk = tree_ray_begin(tree, search->ray, stack);
    for (TreeRayStop leaf; tree_ray_next(&walk, stack, search->rank, &leaf);) {
        try_body(search, motions ? motions[leaf.child].slot : leaf.child, leaf.entry);
    }
}

const Body *joy_cast_into_world(JoyWorld *world, const Ray *ray, RayFilter filter, RayHit *hit) {
    Search search = {.world = world, .ray = ray, .filter = filter, .rank = ray->limit};
    for (uint32_t i = 0; i < world->planes.count; i++) {
        try_body(&search, world->planes.items[i], 0.0f);
    }
    if (world->fixed_tree.counts.leaves > 0) {
        joy_tree_settle(&world->fixed_tree);
        search_tree(&search, &world->fixed_tree, NULL);
    }
    if (world->moving_tree.counts.leaves > 0) {
        joy_tree_settle(&world->moving_tree);
        search_tree(&search, &world->moving_tree, world->motions.items);
    }
    *hit = search.hit;
    return search.body;
}

JoyQueryOptions joy_query_defaults(void) { return (JoyQueryOptions){.mask = UINT32_MAX}; }

// In f64, so that a segment whose square overflows f32 still has a direction. False if it is
// empty or not finite.
static bool ray_along(JoyRay segment, Ray *ray, double *whole_length) {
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

typedef struct SegmentHit {
    const Body *body;
    Ray ray;
    RayHit hit;
    float fraction;
} SegmentHit;

static bool cast_segment(JoyWorld *world, JoyRay segment, const JoyQueryOptions *options,
                         SegmentHit *result) {
    JoyQueryOptions defaults = joy_query_defaults();
    double length;
    if (!ray_along(segment, &result->ray, &length)) {
        return false;
    }
    RayFilter filter = {.options = options ? options : &defaults};
    result->body = joy_cast_into_world(world, &result->ray, filter, &result->hit);
    result->fraction = float_min((float)(result->hit.distance / length), 1.0f);
    return result->body;
}

bool joy_world_raycast(JoyWorld *world, JoyVec3 from, JoyVec3 to, const JoyQueryOptions *options,
                       JoyHit *hit) {
    SegmentHit found;
    if (!cast_segment(world, (JoyRay){from, to}, options, &found)) {
        return false;
    }
    *hit = (JoyHit){.body = handle_of(world, slot_of(world, found.body)),
                    .key = found.body->key,
                    .point = vec3_add_scaled(from, found.ray.direction, found.hit.distance),
                    .normal = found.hit.normal,
                    .distance = found.hit.distance,
                    .fraction = found.fraction};
    return true;
}

void joy_world_raycast_batch(JoyWorld *world, const JoyRay *rays, uint32_t count,
                             const JoyQueryOptions *options, const JoyRayResults *results) {
    for (uint32_t i = 0; i < count; i++) {
        SegmentHit found;
        bool is_hit = cast_segment(world, rays[i], options, &found);
        results->fractions[i] = is_hit ? found.fraction : -1.0f;
        if (results->normals) {
            results->normals[i] = is_hit ? found.hit.normal : VEC3_ZERO;
        }
        if (results->bodies) {
            results->bodies[i] =
                is_hit ? handle_of(world, slot_of(world, found.body)) : (JoyBody){0};
        }
    }
}

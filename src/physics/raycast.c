#include "physics/raycast.h"

#include "geometry/tree_ray.h"
#include "physics/backend/names.h"
#include "physics/queries/search.h"

typedef struct RaySearch {
    const JoyWorld *world;
    JoyQueryOptions options;
    const Body *chassis;
    bool only_named;
    Ray ray;
    Winner winner; // without its hit's point
} RaySearch;

static bool carries_wheels(const Body *body, const Body *chassis) {
    return body != chassis && body->any_mask & chassis->surface.category &&
           (body->group == 0 || body->group != chassis->group);
}

JOY_NOINLINE bool cast_at_shared(const RaySearch *search, const Body *body, PartHit *hit) {
    Collider target = collider_of(search->world, body);
    Ray ray = search->ray;
    if (search->chassis && target.shape.type == SHAPE_COMPOUND) {
        // A cast of a point, since that minds each part's mask as well.
        Collider dot = {
            {.type = JOY_SHAPE_SPHERE, .scale = vec3_splat(1.0f)},
            {ray.origin, QUAT_IDENTITY},
            {.category = search->chassis->surface.category, .mask = search->options.mask}};
        return joy_cast_parts(&dot, ray.direction, ray.limit, &target, PARTS_SOLID, true, hit);
    }
    // The limit only prunes a search among parts, and changes no distance.
    ray.limit = shape_has_parts(&target.shape) ? search->winner.rank : ray.limit;
    return joy_cast_ray_parts(&target, &ray, search->options.mask, search->options.include_sensors,
                              search->chassis, hit);
}

JOY_INLINE void try_body(RaySearch *search, uint32_t slot, float box_entry) {
    const Body *body = &search->world->bodies.items[slot];
    const Body *chassis = search->chassis;
    if (!is_sought(&search->options, body) || (chassis && !carries_wheels(body, chassis))) {
        return;
    }
    PartHit hit;
    if (body->asset) {
        if (!cast_at_shared(search, body, &hit)) {
            return;
        }
    } else {
        Shape shape = shape_of(search->world, body);
        RayHit found;
        if (!joy_cast_ray(&shape, pose_of(search->world, body), &search->ray, &found)) {
            return;
        }
        hit = (PartHit){.distance = found.distance, .normal = found.normal};
    }
    float rank = float_max(hit.distance, box_entry);
    if (outranks(&search->winner, body, rank) &&
        (chassis || (hit.distance > 0.0f && !is_ignored(search->world, &search->options, body))) &&
        (!search->only_named || is_resident_shape(search->world, slot))) {
        search->winner = (Winner){body, hit, rank};
    }
}

// `motions` turns the moving tree's ids into slots. False for a wheel in a crowd of those. Every
// box that holds the origin is entered at 0, whatever has been hit, so their count is a sure one.
JOY_NOINLINE bool search_tree(RaySearch *search, const Tree *tree, const Motion *motions) {
    TreeRayStop stack[TREE_STACK_SIZE];
    TreeRayWalk walk = tree_ray_begin(tree, &search->ray, stack);
    uint32_t room = motions && search->chassis ? MAX_BODIES_AT_A_POINT : UINT32_MAX;
    for (TreeRayStop leaf; tree_ray_next(&walk, stack, search->winner.rank, &leaf);) {
        if (leaf.entry == 0.0f && room-- == 0) {
            return false;
        }
        try_body(search, motions ? motions[leaf.child].slot : leaf.child, leaf.entry);
    }
    return true;
}

JOY_INLINE void begin_search(RaySearch *search, JoyWorld *world, const JoyQueryOptions *options) {
    if (world->fixed_tree.pending.count + world->moving_tree.pending.count > 0) {
        joy_tree_settle(&world->fixed_tree);
        joy_tree_settle(&world->moving_tree);
    }
    search->world = world;
    search->options = options_or_defaults(options);
    search->chassis = NULL;
    search->only_named = false;
}

static const Body *follow_ray(RaySearch *search) {
    const JoyWorld *world = search->world;
    search->winner.body = NULL;
    search->winner.rank = search->ray.limit;
    for (uint32_t i = 0; i < world->planes.count; i++) {
        try_body(search, world->planes.items[i], 0.0f);
    }
    if (world->fixed_tree.counts.leaves > 0) {
        search_tree(search, &world->fixed_tree, NULL);
    }
    if (world->moving_tree.counts.leaves > 0) {
        Winner fixed = search->winner;
        if (!search_tree(search, &world->moving_tree, world->motions.items)) {
            search->winner = fixed;
        }
    }
    return search->winner.body;
}

const Body *joy_cast_into_world(JoyWorld *world, const Ray *ray, RayFilter filter, RayHit *hit) {
    RaySearch search;
    begin_search(&search, world, filter.options);
    search.ray = *ray;
    search.only_named = filter.only_named;
    if (filter.chassis) {
        search.chassis = filter.chassis;
        search.options.mask = filter.chassis->surface.mask;
    }
    const Body *body = follow_ray(&search);
    *hit = body ? (RayHit){search.winner.hit.distance, search.winner.hit.normal} : (RayHit){0};
    return body;
}

bool joy_world_raycast(JoyWorld *world, JoyVec3 from, JoyVec3 to, const JoyQueryOptions *options,
                       JoyHit *hit) {
    RaySearch search;
    begin_search(&search, world, options);
    double length;
    if (!ray_along((JoyRay){from, to}, &search.ray, &length) || !follow_ray(&search)) {
        return false;
    }
    PartHit *found = &search.winner.hit;
    found->point = vec3_add_scaled(from, search.ray.direction, found->distance);
    *hit = joy_report_hit(world, search.winner.body, found, length);
    return true;
}

void joy_world_raycast_batch(JoyWorld *world, const JoyRay *rays, uint32_t count,
                             const JoyQueryOptions *options, const JoyRayResults *results) {
    RaySearch search;
    begin_search(&search, world, options);
    const PartHit *hit = &search.winner.hit;
    for (uint32_t i = 0; i < count; i++) {
        double length;
        const Body *body = ray_along(rays[i], &search.ray, &length) ? follow_ray(&search) : NULL;
        results->fractions[i] = body ? fraction_of(hit->distance, length) : -1.0f;
        if (results->normals) {
            results->normals[i] = body ? hit->normal : VEC3_ZERO;
        }
        if (results->bodies) {
            results->bodies[i] = body ? handle_of(world, slot_of(world, body)) : (JoyBody){0};
        }
    }
}

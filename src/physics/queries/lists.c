// The queries that give many bodies: every hit of a ray, and overlaps.
#include "physics/queries/search.h"

typedef struct Listing {
    Search search;
    Collider shape; // of an overlap
    double length;  // of a ray
    // Bytes at the start of the world's answer that hold the ignore list, as they do when a caller
    // hands back the last answer.
    uint32_t kept;
    uint32_t count;
    bool is_out_of_memory;
} Listing;

// Until the list is sorted, a hit's `key` holds its body's serial.
static void add_hit(Listing *listing, const Body *body, const PartHit *hit) {
    JoyWorld *world = listing->search.world;
    uint64_t start = listing->kept + (uint64_t)listing->count * sizeof(JoyHit);
    if (!ARRAY_RESERVE(world->answer, start + sizeof(JoyHit))) {
        listing->is_out_of_memory = true;
        return;
    }
    if (listing->kept > 0) {
        listing->search.options.ignore = (const JoyBody *)world->answer.items;
    }
    JoyHit *added = (JoyHit *)(world->answer.items + start);
    *added = joy_report_hit(world, body, hit, listing->length);
    added->key = body->serial;
    listing->count++;
}

static bool comes_before(const JoyHit *a, const JoyHit *b) {
    return a->distance < b->distance || (a->distance == b->distance && a->key < b->key);
}

static void sift_hit(JoyHit *heap, uint32_t count, uint32_t at, JoyHit hit) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&hit, &heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = hit;
}

static void sort_hits(JoyHit *hits, uint32_t count) {
    for (uint32_t at = count / 2; at-- > 0;) {
        sift_hit(hits, count, at, hits[at]);
    }
    while (count > 1) {
        JoyHit last = hits[--count];
        hits[count] = hits[0];
        sift_hit(hits, count, 0, last);
    }
}

static JoyStatus make_list(Listing *listing, JoyHitList *list) {
    JoyWorld *world = listing->search.world;
    JoyQueryOptions *options = &listing->search.options;
    if (options->ignore_count > 0 &&
        (uintptr_t)options->ignore - (uintptr_t)world->answer.items < world->answer.capacity) {
        listing->kept = options->ignore_count * (uint32_t)sizeof(JoyBody);
        options->ignore = memmove(world->answer.items, options->ignore, listing->kept);
    }
    joy_search_world(&listing->search);
    if (listing->is_out_of_memory) {
        return joy_fail_out_of_memory(&world->error);
    }
    JoyHit *hits = listing->count > 0 ? (JoyHit *)(world->answer.items + listing->kept) : NULL;
    sort_hits(hits, listing->count);
    for (uint32_t i = 0; i < listing->count; i++) {
        hits[i].key = body_of(world, hits[i].body)->key;
    }
    *list = (JoyHitList){hits, listing->count};
    return JOY_OK;
}

static void list_if_hit(Search *search, const Body *body, float entry) {
    (void)entry;
    Collider target = collider_of(search->world, body);
    PartHit hit;
    if (joy_cast_ray_parts(&target, &search->ray, search->options.mask,
                           search->options.include_sensors, false, &hit)) {
        add_hit((Listing *)search, body, &hit);
    }
}

JoyStatus joy_world_raycast_all(JoyWorld *world, JoyVec3 from, JoyVec3 to,
                                const JoyQueryOptions *options, JoyHitList *list) {
    Listing listing = {{world, options_or_defaults(options), .visit = list_if_hit}};
    *list = (JoyHitList){0};
    if (!ray_along((JoyRay){from, to}, &listing.search.ray, &listing.length)) {
        return JOY_OK;
    }
    listing.search.winner.rank = listing.search.ray.limit;
    return make_list(&listing, list);
}

static void list_if_overlapped(Search *search, const Body *body, float entry) {
    (void)entry;
    Listing *listing = (Listing *)search;
    Collider target = collider_of(search->world, body);
    if (joy_overlap_parts(&listing->shape, &target, parts_sought(&search->options))) {
        add_hit(listing, body, &(PartHit){0});
    }
}

JoyStatus joy_world_overlap(JoyWorld *world, const JoyQueryShape *shape,
                            const JoyQueryOptions *options, JoyBodyList *list) {
    Listing listing = {
        {world, options_or_defaults(options), .is_still = true, .visit = list_if_overlapped},
        .length = 1.0};
    JoyHitList found = {0};
    JoyStatus status = joy_place_query_shape(&listing.search, shape, &listing.shape)
                           ? make_list(&listing, &found)
                           : JOY_INVALID_ARGUMENT;
    // A handle is smaller than a hit, so none is overwritten before it has been read.
    for (size_t i = 0; i < found.count; i++) {
        memmove(world->answer.items + i * sizeof(JoyBody), &found.hits[i].body, sizeof(JoyBody));
    }
    *list = (JoyBodyList){(const JoyBody *)world->answer.items, found.count};
    return status;
}

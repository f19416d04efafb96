// Which chunks can support which.
#include <string.h>

#include "destruction/plan.h"

// Chunks that are piled into one place would take quadratic time. In a solid grid each has 26
// neighbours.
enum { NEIGHBOURS_PER_CHUNK = 128, SPARE_NEIGHBOURS = 1 << 22 };

static int exponent_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> 52);
}

// Dekker's product: what rounding takes from value^2.
static double error_of_square(double value) {
    double spread = value * 134217729.0;
    double high = (value - spread) + spread;
    double low = value - high;
    return ((high * high - value * value) + (2 * high) * low) + low * low;
}

// The hypotenuse with Joy's roundings, which are not those of joy_hypot: a chunk at the very end
// of a cantilever stands or falls by the last bit.
static double link_cost(double x, double z) {
    double a = fabs(x) > fabs(z) ? fabs(x) : fabs(z);
    double b = fabs(x) > fabs(z) ? fabs(z) : fabs(x);
    if (b == 0.0 || exponent_of(a) - exponent_of(b) > 64) {
        return a + b;
    }
    double scale = a >= 0x1p511 ? 0x1p-700 : b < 0x1p-450 ? 0x1p700 : 1.0;
    a *= scale;
    b *= scale;
    return sqrt(((error_of_square(b) + error_of_square(a)) + b * b) + a * a) * (1.0 / scale);
}

static bool rests_on(const ChunkBox *upper, const ChunkBox *lower, double tolerance) {
    return fabs((upper->center[1] - upper->size[1] / 2) -
                (lower->center[1] + lower->size[1] / 2)) <= tolerance;
}

static ChunkLink link_between(const ChunkBox *own, const ChunkBox *other, double tolerance) {
    bool overlap[3];
    bool touch[3];
    for (int axis = 0; axis < 3; axis++) {
        double apart = fabs(other->center[axis] - own->center[axis]);
        double reach = (own->size[axis] + other->size[axis]) / 2;
        overlap[axis] = apart < reach - tolerance;
        touch[axis] = fabs(apart - reach) <= tolerance;
    }
    bool is_beside = overlap[1] && ((touch[0] && overlap[2]) || (touch[2] && overlap[0]));
    bool is_in_line = overlap[0] && overlap[2];
    return (ChunkLink){.gives = is_beside || (is_in_line && rests_on(other, own, tolerance)),
                       .takes = is_beside || (is_in_line && rests_on(own, other, tolerance))};
}

static bool is_within(const ChunkBox *box, const ChunkBounds *bounds) {
    bool meets = true;
    for (int axis = 0; axis < 3; axis++) {
        ChunkBounds own;
        set_reach(&own, axis, box->center[axis], box->size[axis] / 2);
        meets &=
            (own.lower[axis] <= bounds->upper[axis]) & (bounds->lower[axis] <= own.upper[axis]);
    }
    return meets;
}

// Adds to `neighbours` the chunks that touch or overlap this one. False if memory ran out.
static bool link_chunk(ChunkPlan *plan, uint32_t chunk, uint64_t *neighbours) {
    const ChunkBox *box = &plan->boxes[chunk];
    double tolerance = plan->support.contact_tolerance;
    ChunkBounds near;
    for (int axis = 0; axis < 3; axis++) {
        set_reach(&near, axis, box->center[axis], box->size[axis] / 2 + tolerance);
    }
    plan->traits[chunk].first_link = plan->links.count;
    ChunkSearch search = chunk_search(&plan->tree, near);
    for (uint32_t other; next_chunk(&search, &other);) {
        const ChunkBox *found = &plan->boxes[other];
        if (other == chunk || !is_within(found, &near)) {
            continue;
        }
        ++*neighbours;
        ChunkLink link = link_between(box, found, tolerance);
        if (link.gives || link.takes) {
            if (!ARRAY_RESERVE_EXTRA(plan->links, 1)) {
                return false;
            }
            link.other = other;
            link.cost =
                link_cost(found->center[0] - box->center[0], found->center[2] - box->center[2]);
            ARRAY_PUSH(plan->links) = link;
        }
    }
    plan->traits[chunk].link_count = plan->links.count - plan->traits[chunk].first_link;
    return true;
}

// In the tree's order, so that each search finds its nodes in the cache.
JoyStatus joy_link_chunks(ChunkPlan *plan, JoyError *error) {
    uint64_t neighbours = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        if (!link_chunk(plan, plan->tree.order[i], &neighbours)) {
            return joy_fail_out_of_memory(error);
        }
        if (neighbours > (uint64_t)NEIGHBOURS_PER_CHUNK * i + SPARE_NEIGHBOURS) {
            joy_fail(error, JOY_LIMIT_EXCEEDED, "center",
                     "is in a crowd: chunks may touch or overlap %d others on average",
                     NEIGHBOURS_PER_CHUNK);
            joy_error_inside(error, "chunks[%u]", plan->tree.order[i]);
            return error->status;
        }
    }
    return JOY_OK;
}

#include "geometry/parts/patch_set.h"

#include "geometry/parts/triangle_contact.h"
#include "geometry/patch.h"

// Patches are joined if their normals are within this cosine, about 2 degrees, and if they lie on
// one plane of A within this many metres and tolerances. A lower step's points would crowd out those
// that bear the load.
static const float JOIN_COSINE = 0.9995f;
static const float JOIN_STEP = 0.004f;

static uint32_t deepest_point(const Patch *patch) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < patch->count; i++) {
        deepest = patch->separations[i] < patch->separations[deepest] ? i : deepest;
    }
    return deepest;
}

static JoyVec3 deepest_on_a(const Patch *patch) {
    uint32_t i = deepest_point(patch);
    return vec3_add_scaled(patch->points[i], patch->normal, -patch->separations[i]);
}

static bool can_join(const Patch *a, const Patch *b, float tolerance) {
    return vec3_dot(a->normal, b->normal) >= JOIN_COSINE &&
           fabsf(vec3_dot(a->normal, vec3_sub(deepest_on_a(a), deepest_on_a(b)))) <=
               JOIN_STEP + tolerance;
}

static Spots spots_of(const Patch *patch, JoyVec3 u, JoyVec3 v) {
    float lanes[3][4] = {{0}, {0}, {NO_SPOT, NO_SPOT, NO_SPOT, NO_SPOT}};
    for (uint32_t i = 0; i < patch->count; i++) {
        lanes[0][i] = vec3_dot(patch->points[i], u);
        lanes[1][i] = vec3_dot(patch->points[i], v);
        lanes[2][i] = patch->separations[i];
    }
    return (Spots){wide_load(lanes[0]), wide_load(lanes[1]), wide_load(lanes[2])};
}

// Keeps the best four points of both, and the normal of `first`.
static Patch join(const Patch *first, const Patch *second, float tolerance) {
    JoyVec3 u = vec3_perpendicular(first->normal);
    JoyVec3 v = vec3_cross(first->normal, u);
    Spots groups[2] = {spots_of(first, u, v), spots_of(second, u, v)};
    SpotBasis flat = {wide_zero(), wide_make(1, 0, 0, 0), wide_make(0, 1, 0, 0), wide_zero()};
    Patch joined = *first;
    joy_reduce_spots(groups, 2, &flat, FLT_MAX, tolerance, &joined);
    // The reduction gave (u, v, 0). Each is traded for the point that it came from.
    for (uint32_t i = 0; i < joined.count; i++) {
        JoyVec3 spot = joined.points[i];
        for (uint32_t j = 0; j < first->count + second->count; j++) {
            const Patch *from = j < first->count ? first : second;
            uint32_t k = j < first->count ? j : j - first->count;
            if (from->separations[k] == joined.separations[i] &&
                vec3_dot(from->points[k], u) == spot.x && vec3_dot(from->points[k], v) == spot.y) {
                joined.points[i] = from->points[k];
                break;
            }
        }
    }
    return joined;
}

static uint32_t shallowest_patch(const PatchSet *set) {
    uint32_t shallowest = 0;
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < set->count; i++) {
        float separation = least_separation(&set->patches[i]);
        shallowest = separation > most ? i : shallowest;
        most = float_max(most, separation);
    }
    return shallowest;
}

void joy_collect_patch(PatchCollector *collector, const Patch *patch, PatchFamily family,
                       uint32_t part_a, uint32_t part_b) {
    if (patch->count == 0) {
        return;
    }
    PatchSet *set = collector->set;
    for (uint32_t i = 0; family != FAMILY_NONE && i < set->count; i++) {
        Patch *old = &set->patches[i];
        if (collector->families[i] == family && set->parts_b[i] == part_b &&
            can_join(old, patch, collector->tolerance)) {
            bool leads = least_separation(patch) < least_separation(old);
            *old = join(leads ? patch : old, leads ? old : patch, collector->tolerance);
            set->parts_a[i] = part_a < set->parts_a[i] ? part_a : set->parts_a[i];
            return;
        }
    }
    uint32_t place = set->count;
    if (place < MAX_PATCHES) {
        set->count++;
    } else {
        place = shallowest_patch(set);
        if (least_separation(patch) >= least_separation(&set->patches[place])) {
            return;
        }
    }
    set->patches[place] = *patch;
    set->parts_a[place] = part_a;
    set->parts_b[place] = part_b;
    collector->families[place] = (uint8_t)family;
}

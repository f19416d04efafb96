#include "geometry/parts/patch_set.h"

#include "geometry/parts/triangle_contact.h"
#include "geometry/patch.h"

// Patches are joined if their normals are within this cosine, about 2 degrees, and if they lie on
// one plane of A within this many metres and tolerances. A lower step's points would crowd out
// those that bear the load.
static const float JOIN_COSINE = 0.9995f;
static const float JOIN_STEP = 0.004f;

// Points closer than this many tolerances are the same support.
static const float SPACING = 5.0f;

// A point this many tolerances higher than the deepest has half of its leverage.
static const float LEVEL_TOLERANCES = 4.0f;

static JoyVec3 deepest_on_a(const Patch *patch) {
    uint32_t i = deepest_point(patch);
    return vec3_add_scaled(patch->points[i], patch->normal, -patch->separations[i]);
}

// Parts of B must also be about as deep as each other.
static bool can_join(const PatchCollector *collector, uint32_t place, const Patch *patch) {
    const Patch *old = &collector->set->patches[place];
    float step = JOIN_STEP + collector->tolerance;
    if (vec3_dot(old->normal, patch->normal) < JOIN_COSINE ||
        fabsf(vec3_dot(old->normal, vec3_sub(deepest_on_a(old), deepest_on_a(patch)))) > step) {
        return false;
    }
    uint32_t old_part = collector->set->parts_b[place];
    if (old_part == collector->part_b) {
        return true;
    }
    Surface first = joy_part_surface(collector->b, old_part);
    Surface second = joy_part_surface(collector->b, collector->part_b);
    return first.friction == second.friction && first.restitution == second.restitution &&
           fabsf(least_separation(old) - least_separation(patch)) <= step;
}

uint32_t joy_list_points(const Patch *patch, ExtraPoint *points) {
    for (uint32_t k = 0; k < patch->count; k++) {
        points[k] = (ExtraPoint){patch->points[k], patch->separations[k]};
    }
    return patch->count;
}

void joy_choose_points(const ExtraPoint *points, uint32_t count, float tolerance, float swing,
                       Patch *patch) {
    // As the shape tips about the deepest point, the next to touch is the one with most leverage
    // for its height. So each counts as that much nearer, lest high points crowd out those that
    // bear.
    const ExtraPoint *deepest = points;
    for (uint32_t i = 1; i < count; i++) {
        deepest = points[i].separation < deepest->separation ? &points[i] : deepest;
    }
    float level = LEVEL_TOLERANCES * tolerance + swing + FLT_MIN;
    JoyVec3 u = vec3_perpendicular(patch->normal);
    JoyVec3 v = vec3_cross(patch->normal, u);
    uint32_t group_count = (count + 3) / 4;
    float lanes[MAX_CHOICE / 4][3][4];
    for (uint32_t i = 0; i < 4 * group_count; i++) {
        const ExtraPoint *spot = i < count ? &points[i] : deepest;
        JoyVec3 arm = vec3_scale(vec3_sub(spot->point, deepest->point),
                                 level / (level + (spot->separation - deepest->separation)));
        lanes[i / 4][0][i % 4] = vec3_dot(arm, u);
        lanes[i / 4][1][i % 4] = vec3_dot(arm, v);
        lanes[i / 4][2][i % 4] = i < count ? spot->separation : NO_SPOT;
    }
    Spots groups[MAX_CHOICE / 4];
    memcpy(groups, lanes, group_count * sizeof *groups);
    SpotBasis flat = {wide_zero(), wide_make(1, 0, 0, 0), wide_make(0, 1, 0, 0), wide_zero()};
    joy_reduce_spots(groups, (int)group_count, &flat, FLT_MAX, tolerance, patch);
    // The reduction gave (u, v, 0). Each is traded for the point that it came from.
    for (uint32_t k = 0; k < patch->count; k++) {
        uint32_t i = 0;
        while (i + 1 < count && !(lanes[i / 4][0][i % 4] == patch->points[k].x &&
                                  lanes[i / 4][1][i % 4] == patch->points[k].y &&
                                  points[i].separation == patch->separations[k])) {
            i++;
        }
        patch->points[k] = points[i].point;
    }
}

static void settle_patch(PatchCollector *collector, uint32_t place) {
    Patch *patch = &collector->set->patches[place];
    ExtraPoint points[MAX_CHOICE];
    uint32_t count = joy_list_points(patch, points);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < collector->extra_count; i++) {
        ExtraPoint extra = collector->extras[i];
        *(extra.place == place ? &points[count++] : &collector->extras[kept++]) = extra;
    }
    collector->extra_count = kept;
    joy_choose_points(points, count, collector->tolerance, 0.0f, patch);
}

void joy_settle_patches(PatchCollector *collector) {
    while (collector->extra_count > 0) {
        settle_patch(collector, collector->extras[0].place);
    }
}

static void add_point(PatchCollector *collector, uint32_t place, JoyVec3 point, float separation) {
    Patch *patch = &collector->set->patches[place];
    float spacing = SPACING * collector->tolerance;
    for (uint32_t k = 0; k < patch->count; k++) {
        JoyVec3 between = vec3_sub(point, patch->points[k]);
        if (vec3_dot(between, between) <= spacing * spacing) {
            patch->separations[k] = float_min(patch->separations[k], separation);
            return;
        }
    }
    if (collector->extra_count == MAX_EXTRA_POINTS) {
        joy_settle_patches(collector);
    }
    if (patch->count < MAX_PATCH_POINTS) {
        patch_add(patch, point, separation);
    } else {
        collector->extras[collector->extra_count++] = (ExtraPoint){point, separation, place};
    }
}

// The deeper of the two gives the normal.
static void join(PatchCollector *collector, uint32_t place, const Patch *patch) {
    Patch *old = &collector->set->patches[place];
    Patch other = *patch;
    if (least_separation(patch) < least_separation(old)) {
        other = *old;
        *old = *patch;
    }
    for (uint32_t i = 0; i < other.count; i++) {
        add_point(collector, place, other.points[i], other.separations[i]);
    }
}

uint32_t joy_place_for_patch(PatchSet *set, const Patch *patch) {
    if (set->count < MAX_PATCHES) {
        return set->count++;
    }
    uint32_t shallowest = 0;
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < set->count; i++) {
        float separation = least_separation(&set->patches[i]);
        shallowest = separation > most ? i : shallowest;
        most = float_max(most, separation);
    }
    return least_separation(patch) < most ? shallowest : NO_INDEX;
}

void joy_collect_patch(PatchCollector *collector, const Patch *patch, uint32_t family,
                       uint32_t part_a) {
    PatchSet *set = collector->set;
    for (uint32_t i = 0; i < set->count; i++) {
        if (collector->families[i] == family && can_join(collector, i, patch)) {
            join(collector, i, patch);
            return;
        }
    }
    if (set->count == MAX_PATCHES) {
        joy_settle_patches(collector);
    }
    uint32_t place = joy_place_for_patch(set, patch);
    if (place == NO_INDEX) {
        return;
    }
    set->patches[place] = *patch;
    set->parts_a[place] = part_a;
    set->parts_b[place] = collector->part_b;
    collector->families[place] = family;
}

// From many points, each with its own normal, to a few patches.
#include "geometry/parts/patch_set.h"
#include "geometry/patch.h"
#include "geometry/sdf/search.h"

// A patch takes the finds whose normals are within about 5 degrees of its deepest's.
static const float PATCH_COSINE = 0.996f;

// A find cannot touch before a kept one does if their normals are within 60 degrees, and it is no
// further from that one than the detail and this many times as far as it is higher.
static const float SHADOW_COSINE = 0.5f;
static const float SHADOW_SLOPE = 3.0f;

// Depths within this share of the detail are level with each other.
static const float TOLERANCE_SHARE = 0.02f;

enum { MAX_PATCHES_A_PART = 12 };

static const Find *deepest_of(const SdfSearch *search) {
    const Find *deepest = search->finds;
    for (uint32_t i = 1; i < search->count; i++) {
        deepest = search->finds[i].separation < deepest->separation ? &search->finds[i] : deepest;
    }
    return deepest;
}

// An impact at one point swings the far ones in up to twice as fast. Those that it can bring into
// touch within the step count as level with the deepest.
static float swing_toward(const SdfSearch *search, JoyVec3 normal) {
    return 2.0f * float_max(-vec3_dot(search->reach.drift, normal) - search->detail, 0.0f);
}

static bool is_in_shadow(const Find *find, const Patch *patch, uint32_t point, float detail,
                         float swing) {
    JoyVec3 between = vec3_sub(find->point, patch->points[point]);
    float height = find->separation - patch->separations[point];
    float reach = detail + SHADOW_SLOPE * (height - float_clamp(height, 0.0f, swing));
    return reach > 0.0f && vec3_dot(between, between) < reach * reach;
}

// Makes a patch around the deepest find, and takes out all that it stands for.
static void take_patch(SdfSearch *search, Patch *patch) {
    Find deepest = *deepest_of(search);
    float tolerance = TOLERANCE_SHARE * search->detail;
    float swing = swing_toward(search, deepest.normal);
    *patch = (Patch){deepest.normal, 1, {deepest.point}, {deepest.separation}};
    ExtraPoint points[MAX_CHOICE];
    uint32_t count = joy_list_points(patch, points);
    uint32_t left = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        const Find *find = &search->finds[i];
        float cosine = vec3_dot(find->normal, deepest.normal);
        if (cosine > SHADOW_COSINE && is_in_shadow(find, patch, 0, 0.25f * search->detail, swing)) {
            continue;
        }
        if (cosine > PATCH_COSINE) {
            points[count++] = (ExtraPoint){find->point, find->separation};
        } else {
            search->finds[left++] = *find;
        }
        if (count == MAX_CHOICE) {
            Patch best = *patch;
            joy_choose_points(points, count, tolerance, swing, &best);
            count = joy_list_points(&best, points);
        }
    }
    if (count > 1) {
        joy_choose_points(points, count, tolerance, swing, patch);
    }
    // The choice goes by area, but a line of points may be a curve that rolls on its deepest.
    if (patch->count < 3 && least_separation(patch) > deepest.separation) {
        patch_add(patch, deepest.point, deepest.separation);
    }
    search->count = 0;
    for (uint32_t i = 0; i < left; i++) {
        const Find *find = &search->finds[i];
        bool is_alike = vec3_dot(find->normal, patch->normal) > SHADOW_COSINE;
        bool is_hidden = false;
        for (uint32_t k = 0; is_alike && !is_hidden && k < patch->count; k++) {
            is_hidden = is_in_shadow(find, patch, k, search->detail, swing);
        }
        search->finds[search->count] = *find;
        search->count += !is_hidden;
    }
}

// Empties the finds.
static uint32_t take_patches(SdfSearch *search, Patch *patches) {
    uint32_t count = 0;
    while (search->count > 0 && count < MAX_PATCHES_A_PART) {
        take_patch(search, &patches[count++]);
    }
    search->count = 0;
    return count;
}

JOY_NOINLINE void thin_out(SdfSearch *search) {
    Patch patches[MAX_PATCHES_A_PART];
    uint32_t count = take_patches(search, patches);
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        for (uint32_t k = 0; k < patch->count; k++) {
            search->finds[search->count++] =
                (Find){patch->points[k], patch->separations[k], patch->normal};
        }
    }
}

void joy_add_find(SdfSearch *search, bool searcher_is_b, JoyVec3 point, JoyVec3 normal,
                  float separation) {
    search->overlaps = search->overlaps || separation <= 0.0f;
    if (!search->set) {
        return;
    }
    if (search->count == MAX_FINDS) {
        thin_out(search);
    }
    search->finds[search->count++] =
        searcher_is_b
            ? (Find){point, separation, normal}
            : (Find){vec3_add_scaled(point, normal, -separation), separation, vec3_negate(normal)};
}

void joy_settle_finds(SdfSearch *search, uint32_t part_a, uint32_t part_b) {
    Patch patches[MAX_PATCHES_A_PART];
    uint32_t count = take_patches(search, patches);
    PatchSet *set = search->set;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = joy_place_for_patch(set, &patches[i]);
        if (place != NO_INDEX) {
            set->patches[place] = patches[i];
            set->parts_a[place] = part_a;
            set->parts_b[place] = part_b;
        }
    }
}

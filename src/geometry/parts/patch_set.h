// Collecting patches: joining those of one flat surface, and keeping the deepest.
#ifndef JOY_GEOMETRY_PARTS_PATCH_SET_H
#define JOY_GEOMETRY_PARTS_PATCH_SET_H

#include "geometry/parts.h"

// Patches are joined only within a family. Each solid part of A has its own, from FAMILY_SOLID on.
enum { FAMILY_FIRM, FAMILY_LOOSE, FAMILY_SOLID };

// Points that do not fit in their patch wait, so that its four are chosen from as many as can be.
enum { MAX_EXTRA_POINTS = 60, MAX_CHOICE = MAX_PATCH_POINTS + MAX_EXTRA_POINTS };

typedef struct ExtraPoint {
    JoyVec3 point;
    float separation;
    uint32_t place; // its patch's
} ExtraPoint;

typedef struct PatchCollector {
    PatchSet *set;
    const Collider *b;
    uint32_t part_b; // the one in hand
    float tolerance; // as joy_collide's, for that part
    uint32_t families[MAX_PATCHES];
    uint32_t extra_count;
    ExtraPoint extras[MAX_EXTRA_POINTS];
} PatchCollector;

// Writes the patch's points, and gives their count.
uint32_t joy_list_points(const Patch *patch, ExtraPoint *points);

// Gives a patch that has its normal the best four of up to MAX_CHOICE points. Those up to about
// `swing` above the deepest are as good as level with it.
void joy_choose_points(const ExtraPoint *points, uint32_t count, float tolerance, float swing,
                       Patch *patch);

// A new place in the set, or else that of its shallowest patch, unless this one is no deeper: then
// NO_INDEX.
uint32_t joy_place_for_patch(PatchSet *set, const Patch *patch);

// The patch has at least one point.
void joy_collect_patch(PatchCollector *collector, const Patch *patch, uint32_t family,
                       uint32_t part_a);

// Gives each patch the best four of its points. Call it at the end.
void joy_settle_patches(PatchCollector *collector);

#endif

// Collecting patches: joining those of one flat surface, and keeping the deepest.
#ifndef JOY_GEOMETRY_PARTS_PATCH_SET_H
#define JOY_GEOMETRY_PARTS_PATCH_SET_H

#include "geometry/parts.h"

// Patches are joined only within a family, and only if they are on the same part of B.
typedef enum PatchFamily { FAMILY_NONE, FAMILY_FIRM, FAMILY_LOOSE } PatchFamily;

typedef struct PatchCollector {
    PatchSet *set;
    float tolerance; // as joy_collide's, for the part of B in hand
    uint8_t families[MAX_PATCHES];
} PatchCollector;

// A patch without points is passed over.
void joy_collect_patch(PatchCollector *collector, const Patch *patch, PatchFamily family,
                       uint32_t part_a, uint32_t part_b);

#endif

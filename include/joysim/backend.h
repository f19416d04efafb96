// Fixed boxes that have names, and that come and go in numbered batches: for a game that keeps its
// own breakable or streamed scenery. They are ordinary bodies in every other way.
#ifndef JOYSIM_BACKEND_H
#define JOYSIM_BACKEND_H

#include "joysim/body.h"

enum { JOY_MAX_SHAPE_ID_BYTES = 120, JOY_MAX_MUTATIONS = 1048576 };

typedef struct JoyAddedShape {
    const char *id; // UTF-8, not empty
    JoyVec3 center;
    JoyVec3 half_extents;
} JoyAddedShape;

typedef struct JoyMutationBatch {
    double sequence; // a whole number below 2^53, and not below that of the last batch
    const char *const *removed_shape_ids;
    uint32_t removed_count;
    const JoyAddedShape *added_shapes;
    uint32_t added_count;
} JoyMutationBatch;

typedef struct JoyShapeHit {
    const char *shape_id; // lent until the world next changes
    float distance;
    JoyVec3 point;
} JoyShapeHit;

// Removes, and then adds: all of it, or nothing. Unknown ids among the removed are passed over.
JoyStatus joy_world_apply_mutations(JoyWorld *world, const JoyMutationBatch *batch);

// What a batch must be whatever the world: a valid sequence and no empty id among the removed.
JoyStatus joy_check_removal_batch(const JoyMutationBatch *batch, JoyError *error);

// In the order of their adding. The list and its strings last until the world's next call.
JoyStatus joy_world_resident_shape_ids(JoyWorld *world, const char *const **ids, uint32_t *count);

// No body, or NULL, unless the shape is resident. The string is lent until the world next changes.
JoyBody joy_world_body_of_shape(const JoyWorld *world, const char *id);
const char *joy_world_shape_of_body(const JoyWorld *world, JoyBody body);

// A raycast that meets resident shapes alone. The direction may have any length but 0.
bool joy_world_query(JoyWorld *world, JoyVec3 origin, JoyVec3 direction, float maximum_distance,
                     JoyShapeHit *hit);

#endif

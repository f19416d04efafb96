// What a world keeps for the named shapes of joysim/backend.h.
#ifndef JOY_PHYSICS_BACKEND_RECORDS_H
#define JOY_PHYSICS_BACKEND_RECORDS_H

#include "core/map.h"
#include "core/state_table.h"
#include "joysim/backend.h"

// Padded with zeros. An id that is too long has none in the last four bytes.
typedef struct ShapeId {
    char text[JOY_MAX_SHAPE_ID_BYTES + 4];
} ShapeId;

// It names the body of this generation in its slot, which the user may have removed since.
typedef struct ShapeName {
    uint32_t generation;
    ShapeId id; // empty for no name
} ShapeName;

typedef struct Mutation {
    uint32_t is_addition;
    JoyVec3 center, half_extents;
    ShapeId id;
} Mutation;

typedef struct Backend {
    // State. Both are empty until the first batch.
    JOY_PAGED_ARRAY(ShapeName) names; // by slot
    JOY_ARRAY(double) sequence;       // the last one

    JoyMap slots_by_id; // derived
    JoyMap in_batch;    // scratch: for each id, whether the batch leaves it added
} Backend;

extern const JoyLayout JOY_SHAPE_NAME_LAYOUT, JOY_SEQUENCE_LAYOUT;
extern const struct CommandType JOY_APPLY_MUTATIONS;

// Keep `slots_by_id` in step with one record of `names`.
JoyRecordHook joy_enter_shape_name, joy_leave_shape_name;

// Rows of the world's state table. It ends with a comma.
// clang-format off
#define BACKEND_STATE_ENTRIES                                                                      \
    {KIND_STATE, STATE_PAGED(JoyWorld, backend.names), "NAME", &JOY_SHAPE_NAME_LAYOUT,             \
     joy_leave_shape_name, joy_enter_shape_name},                                                  \
    {KIND_STATE, STATE_ARRAY(JoyWorld, backend.sequence), "SEQN", &JOY_SEQUENCE_LAYOUT},           \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, backend.slots_by_id.keys)},                               \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, backend.slots_by_id.values)},                             \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, backend.in_batch.keys)},                                  \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, backend.in_batch.values)},
// clang-format on

#endif

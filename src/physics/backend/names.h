// The names of resident shapes.
#ifndef JOY_PHYSICS_BACKEND_NAMES_H
#define JOY_PHYSICS_BACKEND_NAMES_H

#include "physics/world.h"

// NULL counts as empty.
ShapeId joy_shape_id(const char *text);

// In `slots_by_id`. It is never 0.
uint64_t joy_shape_id_key(const ShapeId *id);

// Like the checks of core/error.h.
bool joy_check_shape_id(JoyError *error, const char *path, const ShapeId *id);
bool joy_check_sequence(JoyError *error, double sequence);

// The slot of the resident shape with this id, or NO_INDEX.
uint32_t joy_find_shape(const JoyWorld *world, const ShapeId *id);

// For a new body, whose id no resident shape has. There is room in `names` and `slots_by_id`.
void joy_name_shape(JoyWorld *world, uint32_t slot, const ShapeId *id);
void joy_unname_shape(JoyWorld *world, uint32_t slot);

// Checks the names of a loaded world, and indexes them.
JoyStatus joy_load_shape_names(JoyWorld *world, JoyError *error);

static inline bool is_resident_shape(const JoyWorld *world, uint32_t slot) {
    if (slot >= world->backend.names.count) {
        return false;
    }
    const ShapeName *name = &world->backend.names.items[slot];
    return name->id.text[0] != '\0' && body_at(world, (SlotReference){slot, name->generation});
}

#endif

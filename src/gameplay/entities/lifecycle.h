// Spawning and removing entities, and attaching their components.
#ifndef JOY_GAMEPLAY_ENTITIES_LIFECYCLE_H
#define JOY_GAMEPLAY_ENTITIES_LIFECYCLE_H

#include "gameplay/entities/world.h"

typedef struct Leaver {
    uint32_t slot;
    const struct Leaver *outer;
} Leaver;

// The world is open. An error's path starts inside the entity.
JoyStatus joy_spawn_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition,
                           bool with_joints, JoyEntity *entity);

// The entity is listed. It always goes; a failure means that physics kept its body.
JoyStatus joy_remove_entity(JoyEntityWorld *world, uint32_t slot);

// Removes an entity whose set-up has failed, unless it has gone, and leaves the error as it is.
void joy_take_back_entity(JoyEntityWorld *world, JoyEntity entity);

// All of them, in order, while `is_clearing` keeps new ones out.
JoyStatus joy_remove_entities(JoyEntityWorld *world);

#endif

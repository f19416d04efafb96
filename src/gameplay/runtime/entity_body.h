// From an entity's `physics` and `vehicle` components to a body.
#ifndef JOY_GAMEPLAY_RUNTIME_ENTITY_BODY_H
#define JOY_GAMEPLAY_RUNTIME_ENTITY_BODY_H

#include "gameplay/documents/entity.h"
#include "joysim/body.h"

// `body` is 0 if there is no `physics` component. An error's path starts inside the entity.
bool joy_create_entity_body(JoyWorld *world, const cJSON *components, const JoyTransform *transform,
                            JoyBody *body, JoyError *error);

#endif

// From an entity's authored components to what they stand for. `components` may be NULL. An error's
// path starts inside the entity, as in "components.collider.radius".
#ifndef JOY_GAMEPLAY_COMPONENTS_COMPONENTS_H
#define JOY_GAMEPLAY_COMPONENTS_COMPONENTS_H

#include "gameplay/documents/entity.h"
#include "joysim/body.h"
#include "joysim/environment.h"

// Reads `physics`, `collider`, `vehicle` and `character`. `body` is 0 if there is none of them.
bool joy_create_entity_body(JoyWorld *world, const cJSON *components, const JoyTransform *transform,
                            JoyBody *body, JoyError *error);

typedef struct JoyBodyFinder {
    JoyBody (*find)(void *context, const char *entity_id); // 0 if it has no live body
    void *context;
} JoyBodyFinder;

// Reads `joint`, if there is one. `body` is the entity's own, or 0. Every joint holds that body and
// so goes with it: nothing need keep their handles. After a failure, remove the body.
bool joy_create_entity_joints(JoyWorld *world, const cJSON *components,
                              const JoyTransform *transform, JoyBody body, JoyBodyFinder others,
                              JoyError *error);

// `record` is the `destructible` component. It attaches a structure under this key.
bool joy_create_entity_structure(JoyWorld *world, const cJSON *record,
                                 const JoyTransform *transform, double key, JoyError *error);

// `record` is the `environment` component. The options are the defaults with its fields over them,
// and are in range.
bool joy_read_environment_component(const cJSON *record, JoyEnvironmentOptions *options,
                                    JoyError *error);

#endif

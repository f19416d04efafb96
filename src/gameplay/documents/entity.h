// One entity of a document, as authored.
#ifndef JOY_GAMEPLAY_DOCUMENTS_ENTITY_H
#define JOY_GAMEPLAY_DOCUMENTS_ENTITY_H

#include "core/json/writer.h"
#include "gameplay/documents/review.h"
#include "joysim/entity.h"

// A valid entity with its defaults filled in. It is a view of `json`, and of nothing outside it.
typedef struct JoyEntityDefinition {
    const cJSON *json;
    const char *id;
    const char *name;
    const char *type;
    const char *template_path; // NULL unless it is an instance of an object
    const cJSON *overrides;    // each of these three is NULL if it was left out
    const cJSON *tags;
    const cJSON *components;
    JoyTransform transform;
} JoyEntityDefinition;

// Validates a JSON object. An error's path starts inside the entity; `id` is then NULL only if the
// id is at fault.
bool joy_entity_read(const cJSON *json, JoyEntityDefinition *entity, JoyError *error);

// The same checks, for a review. If that goes on past a fault, the entity's `id` is NULL and only
// its `json` is to be trusted.
bool joy_entity_review(const cJSON *json, JoyEntityDefinition *entity, JoyReview *review);

// For an id that is an argument: sets JOY_INVALID_ARGUMENT at `path` unless an entity could have
// it.
bool joy_check_entity_id(JoyError *error, const char *path, const char *id);

void joy_entity_write(JoyJsonWriter *writer, const char *key, const JoyEntityDefinition *entity);

#endif

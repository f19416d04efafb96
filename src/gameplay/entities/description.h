// An entity's editable state: its names, tags, authored records and transform.
#ifndef JOY_GAMEPLAY_ENTITIES_DESCRIPTION_H
#define JOY_GAMEPLAY_ENTITIES_DESCRIPTION_H

#include "gameplay/entities/world.h"

static inline EntityPlace place_of(const JoyTransform *transform) {
    JoyVec3 turn = transform->rotation;
    return (EntityPlace){transform->position, {turn.x, turn.y, turn.z}, false, transform->scale};
}

JoyTransform joy_transform_at(const JoyEntityWorld *world, uint32_t slot);

// NULL if memory ran out.
Blob *joy_describe_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition,
                          uint32_t spawn_serial);

const char *joy_described_text(const Blob *description, JoyEntityText which);

// Appends a description as the JSON of a definition, without a transform.
void joy_write_description(const Blob *description, JoyBuffer *buffer);

// Reads one entity's JSON. Delete `json` whatever the result.
JoyStatus joy_parse_definition(const void *text, size_t size, cJSON **json,
                               JoyEntityDefinition *definition, JoyError *error);

// The entity's authored records as they are now. Delete them afterwards.
JoyStatus joy_parse_records(JoyEntityWorld *world, uint32_t slot, cJSON **records);

// Appends a value on one line, or `absent` if it is NULL, and then a zero.
void joy_put_json(JoyBuffer *buffer, const cJSON *value, const char *absent);

#endif

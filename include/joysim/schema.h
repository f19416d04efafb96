// Component schemas: what an editor needs to show, check and create the records of an entity.
// Schemas and records come and go as UTF-8 JSON. docs/schemas.md gives their form.
#ifndef JOYSIM_SCHEMA_H
#define JOYSIM_SCHEMA_H

#include "joysim/base.h"

typedef struct JoyCatalog JoyCatalog;

// What a new catalog holds.
typedef enum JoySchemaSet {
    JOY_SCHEMAS_NONE,
    JOY_SCHEMAS_BUILT_IN, // physics and vehicle, as in Joy
    JOY_SCHEMAS_ALL,      // then collider, joint, character, environment, render and light
} JoySchemaSet;

// A longer list in a schema gives JOY_LIMIT_EXCEEDED.
enum { JOY_MAX_SCHEMA_LIST = 1024 };

typedef struct JoyComponentIssue {
    const char *component; // its type
    const char *field;     // such as "wheels.1.radius"; NULL for the whole component
    const char *message;
} JoyComponentIssue;

// The caller owns these, and gives them back with joy_component_issues_free.
typedef struct JoyComponentIssues {
    JoyComponentIssue *items;
    uint32_t count;
} JoyComponentIssues;

JoyStatus joy_catalog_create(JoySchemaSet schemas, JoyCatalog **catalog, JoyError *error);
void joy_catalog_destroy(JoyCatalog *catalog); // NULL is accepted

// A fault in the schema gives JOY_INVALID_ARGUMENT with its path, and a type or preset id that the
// catalog has already gives JOY_CONFLICT.
JoyStatus joy_catalog_register(JoyCatalog *catalog, const char *schema, size_t size,
                               JoyError *error);

bool joy_catalog_has(const JoyCatalog *catalog, const char *type);

// An array of the schemas, in the order of their registration.
JoyStatus joy_catalog_list(const JoyCatalog *catalog, JoyBytes *json, JoyError *error);

// These two give the JSON `null` if there is none. In a path, an index follows the name of a list.
JoyStatus joy_catalog_get(const JoyCatalog *catalog, const char *type, JoyBytes *json,
                          JoyError *error);
JoyStatus joy_catalog_field(const JoyCatalog *catalog, const char *type, const char *const *path,
                            uint32_t path_count, JoyBytes *json, JoyError *error);

// Gives {"type", "data"}, or JOY_INVALID_ARGUMENT for an unknown preset.
JoyStatus joy_catalog_create_component(const JoyCatalog *catalog, const char *preset_id,
                                       JoyBytes *json, JoyError *error);

// Finding issues is no failure. A type without a schema has none. Of an entity, only `components`
// is read.
JoyStatus joy_catalog_validate(const JoyCatalog *catalog, const char *type, const char *data,
                               size_t size, JoyComponentIssues *issues, JoyError *error);
JoyStatus joy_catalog_validate_entity(const JoyCatalog *catalog, const char *entity, size_t size,
                                      JoyComponentIssues *issues, JoyError *error);

// Frees the issues and empties the struct. Safe to repeat.
void joy_component_issues_free(JoyComponentIssues *issues);

// Whether a record meets the `when` of a field, as joy_catalog_field gave it.
JoyStatus joy_is_component_field_active(const char *field, size_t field_size, const char *record,
                                        size_t record_size, bool *active, JoyError *error);

// A JSON Schema (draft 2020-12) for level files whose components follow this catalog.
JoyStatus joy_catalog_level_schema(const JoyCatalog *catalog, JoyBytes *json, JoyError *error);

#endif

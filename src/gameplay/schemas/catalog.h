// The inside of a catalog.
#ifndef JOY_GAMEPLAY_SCHEMAS_CATALOG_H
#define JOY_GAMEPLAY_SCHEMAS_CATALOG_H

#include "core/json/name_index.h"
#include "gameplay/schemas/schema_form.h"
#include "joysim/schema.h"

// Its argument as a string, so that JSON needs no escapes.
#define JSON_TEXT(...) #__VA_ARGS__

typedef struct CatalogEntry {
    const char *name;
    cJSON *schema;
    const cJSON *data; // of a preset
} CatalogEntry;

// Entries in order of arrival, and their numbers by name.
typedef struct CatalogTable {
    JOY_ARRAY(CatalogEntry) entries;
    JoyNameIndex names;
} CatalogTable;

struct JoyCatalog {
    CatalogTable types; // owns the schemas
    CatalogTable presets;
};

// NULL if there is none.
const cJSON *joy_catalog_find(const JoyCatalog *catalog, const char *type);

// Registers the schemas that come with joysim.
JoyStatus joy_catalog_add_own(JoyCatalog *catalog, JoySchemaSet schemas, JoyError *error);

#endif

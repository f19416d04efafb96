// A game's tuning numbers: declared once as fields, then overridden from code or from a file.
// Nothing is clamped or snapped. Each call checks the fields too, and reports the first fault.
#ifndef JOYSIM_CONFIG_H
#define JOYSIM_CONFIG_H

#include "joysim/base.h"

// When a change takes hold. It is for the game and its tools to act on.
typedef enum JoyConfigApplyMode {
    JOY_APPLY_LIVE,
    JOY_APPLY_NEXT_SPAWN,
    JOY_APPLY_RESTART,
} JoyConfigApplyMode;

// Texts are UTF-8, and all but the key may be NULL. Every number must be finite.
typedef struct JoyConfigField {
    const char *key; // not empty, and unlike any other field's
    const char *label;
    const char *group;
    const char *description;
    const char *units;
    double default_value;
    double min, max; // inclusive
    double step;     // above 0; exactly 1 allows only whole values, and no other step is enforced
    JoyConfigApplyMode apply_mode;
} JoyConfigField;

typedef struct JoyConfigOverride {
    const char *key;
    double value;
} JoyConfigOverride;

// Writes one value for each field: its last override, or else its default.
JoyStatus joy_config_values(const JoyConfigField *fields, uint32_t field_count,
                            const JoyConfigOverride *overrides, uint32_t override_count,
                            double *values, JoyError *error);

// The same, from the JSON text {"version": 1, "values": {...}}, which may also have "$schema".
JoyStatus joy_config_document_values(const JoyConfigField *fields, uint32_t field_count,
                                     const char *text, size_t size, double *values,
                                     JoyError *error);

// The text of a JSON Schema (draft 2020-12) for such a document.
JoyStatus joy_config_schema(const JoyConfigField *fields, uint32_t field_count, JoyBytes *schema,
                            JoyError *error);

#endif

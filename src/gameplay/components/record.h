// What the readers of components share. Each function is true if all went well. They check types
// and scale; ranges are the world's to check.
#ifndef JOY_GAMEPLAY_COMPONENTS_RECORD_H
#define JOY_GAMEPLAY_COMPONENTS_RECORD_H

#include "core/json/fields.h"

typedef enum RecordKind {
    RECORD_FLOAT,
    RECORD_DOUBLE,
    RECORD_FLAG,
    RECORD_TEXT, // a pointer into the record
    RECORD_VECTOR,
    RECORD_DOUBLES, // a vector in f64
    RECORD_AXES,    // three flags
    RECORD_COUNT,   // uint32_t
    RECORD_BITS,    // the same, but a negative number stands for its 32 bits
} RecordKind;

// Where in a struct of options a field goes. A table of them ends with a key of NULL.
typedef struct RecordField {
    const char *key;
    uint8_t kind;
    uint8_t offset;
    uint8_t given_offset; // of a bool that is set if the field is given; 0 if there is none
} RecordField;

// In a component, null stands for a field that was left out. `record` may be NULL.
const cJSON *joy_record_field(const cJSON *record, const char *key);

// These two leave the default in place for a field that was left out.
bool joy_record_read(const cJSON *record, const char *key, RecordKind kind, void *target,
                     JoyError *error);
bool joy_record_read_all(const cJSON *record, const RecordField *fields, void *options,
                         JoyError *error);

// The place of a required field's value among `count` names.
bool joy_record_read_choice(const cJSON *record, const char *key, const char *const *names,
                            uint32_t count, uint32_t *choice, JoyError *error);

// A required array.
bool joy_record_read_list(const cJSON *record, const char *key, const cJSON **list,
                          JoyError *error);

bool joy_record_check_positive(const char *path, JoyVec3 value, JoyError *error);

// The entity's scale must be the same along X and Z, and with `along_y` along Y too.
bool joy_record_check_even_scale(JoyVec3 scale, bool along_y, const char *owner, JoyError *error);

// These move the error into a field, or into an element of a list, and are false.
bool joy_record_fail_inside(const char *parent, JoyError *error);
bool joy_record_fail_in_element(const char *list, uint32_t index, JoyError *error);

// Fails unless an element of a list is an object.
bool joy_record_expect_element(const char *list, uint32_t index, const cJSON *element,
                               JoyError *error);

// Is false. What the world calls a bad argument came from a document.
bool joy_record_fail_as_document(JoyError *error);

#endif

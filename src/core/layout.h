// A struct described field by field, so that it is stored the same way whatever its padding, its
// order in memory or the platform.
#ifndef JOY_CORE_LAYOUT_H
#define JOY_CORE_LAYOUT_H

#include "core/buffer.h"

typedef enum JoyFieldType { FIELD_BOOL, FIELD_U32, FIELD_F32, FIELD_F64 } JoyFieldType;

typedef struct JoyField {
    const char *name;
    uint16_t offset;
    uint8_t size; // of the whole field, which may be several values of its type
    uint8_t type;
} JoyField;

// The order of the fields is the stored format.
typedef struct JoyLayout {
    const JoyField *fields;
    uint32_t field_count;
    uint32_t record_size; // in memory
} JoyLayout;

#define FIELD(Record, member, type, name)                                                          \
    { name, offsetof(Record, member), sizeof(((Record *)0)->member), type }

#define LAYOUT(Record, ...)                                                                        \
    {                                                                                              \
        (const JoyField[]){__VA_ARGS__},                                                           \
            sizeof((const JoyField[]){__VA_ARGS__}) / sizeof(JoyField), sizeof(Record)             \
    }

uint32_t joy_layout_stored_size(const JoyLayout *layout);

void joy_layout_write(const JoyLayout *layout, const void *record, JoyBuffer *buffer);

// Reads joy_layout_stored_size bytes into the listed fields. Returns the first field that holds
// neither a finite number nor a boolean, or NULL.
const JoyField *joy_layout_read(const JoyLayout *layout, const uint8_t *stored, void *record);

// The first field whose bits differ, or NULL.
const JoyField *joy_layout_compare(const JoyLayout *layout, const void *a, const void *b);

// Appends a field's value as text: `1.5` or `(0, 1, 0)`.
void joy_field_print(const JoyField *field, const void *record, JoyBuffer *text);

#endif

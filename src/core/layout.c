#include "core/layout.h"

#include <math.h>
#include <string.h>

#include "core/number_text.h"

static const uint8_t VALUE_SIZES[] = {
    [FIELD_BOOL] = 1, [FIELD_U32] = 4, [FIELD_F32] = 4, [FIELD_F64] = 8};

static double value_at(const JoyField *field, const uint8_t *bytes) {
    union {
        uint32_t u32;
        float f32;
        double f64;
    } value;
    switch (field->type) {
    case FIELD_BOOL:
        return *bytes <= 1 ? (double)*bytes : (double)NAN;
    case FIELD_F64:
        memcpy(&value, bytes, sizeof value.f64);
        return value.f64;
    default:
        memcpy(&value, bytes, sizeof value.u32);
        return field->type == FIELD_U32 ? (double)value.u32 : (double)value.f32;
    }
}

uint32_t joy_layout_stored_size(const JoyLayout *layout) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        size += layout->fields[i].size;
    }
    return size;
}

void joy_layout_write(const JoyLayout *layout, const void *record, JoyBuffer *buffer) {
    // Fields that follow each other in memory go in one piece.
    for (uint32_t i = 0; i < layout->field_count;) {
        uint32_t start = layout->fields[i].offset;
        uint32_t end = start;
        for (; i < layout->field_count && layout->fields[i].offset == end; i++) {
            end += layout->fields[i].size;
        }
        joy_buffer_append(buffer, (const uint8_t *)record + start, end - start);
    }
}

const JoyField *joy_layout_read(const JoyLayout *layout, const uint8_t *stored, void *record) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const JoyField *field = &layout->fields[i];
        for (uint32_t at = 0; at < field->size; at += VALUE_SIZES[field->type]) {
            if (!isfinite(value_at(field, stored + at))) {
                return field;
            }
        }
        memcpy((uint8_t *)record + field->offset, stored, field->size);
        stored += field->size;
    }
    return NULL;
}

const JoyField *joy_layout_compare(const JoyLayout *layout, const void *a, const void *b) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const JoyField *field = &layout->fields[i];
        if (memcmp((const uint8_t *)a + field->offset, (const uint8_t *)b + field->offset,
                   field->size) != 0) {
            return field;
        }
    }
    return NULL;
}

void joy_field_print(const JoyField *field, const void *record, JoyBuffer *text) {
    uint32_t step = VALUE_SIZES[field->type];
    const char *before = field->size > step ? "(" : "";
    for (uint32_t at = 0; at < field->size; at += step, before = ", ") {
        double value = value_at(field, (const uint8_t *)record + field->offset + at);
        JoyNumberText number =
            field->type == FIELD_F32 ? joy_float_text((float)value) : joy_double_text(value);
        const char *truth = value != 0.0 ? "true" : "false";
        // -0 prints as 0, and would hide the very difference that is being shown.
        joy_buffer_print(text, "%s%s%s", before, value == 0.0 && signbit(value) ? "-" : "",
                         field->type == FIELD_BOOL ? truth : number.text);
    }
    joy_buffer_print(text, "%s", field->size > step ? ")" : "");
}

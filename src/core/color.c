#include "joysim/color.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/json/fields.h"
#include "core/number_text.h"
#include "joysim/math.h"

JoyColor joy_color_from_rgba8(JoyRgba8 bytes) {
    return (JoyColor){(float)bytes.red / 255.0f, (float)bytes.green / 255.0f,
                      (float)bytes.blue / 255.0f, (float)bytes.alpha / 255.0f};
}

static JoyColor unpack(uint32_t rgba) {
    return joy_color_from_rgba8((JoyRgba8){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16),
                                           (uint8_t)(rgba >> 8), (uint8_t)rgba});
}

JoyColor joy_color_from_rgb_hex(uint32_t rgb) { return unpack(rgb << 8 | 0xffU); }

bool joy_color_from_hex(const char *text, JoyColor *color) {
    if (*text++ != '#') {
        return false;
    }
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != '\0' || (length != 3 && length != 6 && length != 8)) {
        return false;
    }
    uint32_t bits = 0;
    for (; *text; text++) {
        uint32_t digit = (uint32_t)(*text <= '9' ? *text - '0' : (*text | 0x20) - 'a' + 10);
        bits = length == 3 ? bits << 8 | digit * 0x11 : bits << 4 | digit;
    }
    *color = length == 8 ? unpack(bits) : joy_color_from_rgb_hex(bits);
    return true;
}

static uint8_t to_byte(float channel) {
    float scaled = channel > 0.0f ? (channel < 1.0f ? channel : 1.0f) * 255.0f : 0.0f;
    return (uint8_t)((double)scaled + 0.5);
}

JoyRgba8 joy_color_to_rgba8(JoyColor color) {
    return (JoyRgba8){to_byte(color.red), to_byte(color.green), to_byte(color.blue),
                      to_byte(color.alpha)};
}

static float decode(float channel) {
    double size = fabs((double)channel);
    double light = size <= 0.04045 ? size / 12.92 : joy_powf((size + 0.055) / 1.055, 2.4);
    return (float)copysign(light, channel);
}

static float encode(float channel) {
    double size = fabs((double)channel);
    double code = size <= 0.0031308 ? 12.92 * size : 1.055 * joy_powf(size, 1 / 2.4) - 0.055;
    return (float)copysign(code, channel);
}

JoyLinearColor joy_color_to_linear(JoyColor color) {
    return (JoyLinearColor){decode(color.red), decode(color.green), decode(color.blue),
                            color.alpha};
}

JoyColor joy_linear_color_to_srgb(JoyLinearColor color) {
    return (JoyColor){encode(color.red), encode(color.green), encode(color.blue), color.alpha};
}

JoyLinearColor joy_linear_color_scaled(JoyLinearColor color, float factor) {
    return (JoyLinearColor){color.red * factor, color.green * factor, color.blue * factor,
                            color.alpha};
}

JoyLinearColor joy_color_reinterpret_as_linear(JoyColor color) {
    return (JoyLinearColor){color.red, color.green, color.blue, color.alpha};
}

JoyColor joy_linear_color_reinterpret_as_srgb(JoyLinearColor color) {
    return (JoyColor){color.red, color.green, color.blue, color.alpha};
}

static JoyNumberText channel_text(float channel) {
    return isfinite(channel) ? joy_float_text(channel) : (JoyNumberText){"null"};
}

void joy_color_to_json(JoyColor color, char *text) {
    snprintf(text, JOY_COLOR_JSON_BYTES, "[%.20s,%.20s,%.20s,%.20s]", channel_text(color.red).text,
             channel_text(color.green).text, channel_text(color.blue).text,
             channel_text(color.alpha).text);
}

static bool read_color(JoyError *error, const cJSON *list, JoyColor *color) {
    int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (!joy_json_expect(error, "color", list, count == 3 || count == 4,
                         "an array of three or four numbers")) {
        return false;
    }
    float channels[] = JOY_BLACK;
    const cJSON *item = list->child;
    for (int i = 0; i < count; i++, item = item->next) {
        channels[i] = (float)item->valuedouble;
        if (!joy_json_expect(error, "color", item, cJSON_IsNumber(item) && isfinite(channels[i]),
                             "made of numbers that fit a 32-bit float")) {
            return false;
        }
    }
    *color = (JoyColor){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

JoyStatus joy_color_from_json(const char *text, size_t size, JoyColor *color, JoyError *error) {
    cJSON *root = NULL;
    bool is_read =
        joy_json_parse(text, size, &root, error) == JOY_OK && read_color(error, root, color);
    cJSON_Delete(root);
    return is_read ? JOY_OK : error->status;
}

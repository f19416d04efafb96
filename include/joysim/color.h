// Colours. Alpha is straight, not premultiplied, and no channel is clamped until it becomes a byte.
#ifndef JOYSIM_COLOR_H
#define JOYSIM_COLOR_H

#include "joysim/base.h"

// Encoded as sRGB, as in CSS and in image files.
typedef struct JoyColor {
    float red, green, blue, alpha;
} JoyColor;

// In proportion to light, so it may be added and scaled, and may exceed 1.
typedef struct JoyLinearColor {
    float red, green, blue, alpha;
} JoyLinearColor;

typedef struct JoyRgba8 {
    uint8_t red, green, blue, alpha;
} JoyRgba8;

enum { JOY_COLOR_JSON_BYTES = 96 };

// Initialisers for either kind: JoyColor paper = JOY_WHITE;
// clang-format off
#define JOY_WHITE {1.0f, 1.0f, 1.0f, 1.0f}
#define JOY_BLACK {0.0f, 0.0f, 0.0f, 1.0f}
#define JOY_TRANSPARENT {0.0f, 0.0f, 0.0f, 0.0f}
// clang-format on

// Reads #RGB, #RRGGBB or #RRGGBBAA in either case. False for any other text.
bool joy_color_from_hex(const char *text, JoyColor *color);

// Opaque, from the low 24 bits: 0xRRGGBB.
JoyColor joy_color_from_rgb_hex(uint32_t rgb);

JoyColor joy_color_from_rgba8(JoyRgba8 bytes);

// Clamps to [0, 1] and rounds halves up. NaN gives 0.
JoyRgba8 joy_color_to_rgba8(JoyColor color);

// Both keep a channel's sign, continue above 1 and leave alpha alone.
JoyLinearColor joy_color_to_linear(JoyColor color);
JoyColor joy_linear_color_to_srgb(JoyLinearColor color);

// Multiplies all but alpha.
JoyLinearColor joy_linear_color_scaled(JoyLinearColor color, float factor);

// The same four numbers as the other kind, with no conversion.
JoyLinearColor joy_color_reinterpret_as_linear(JoyColor color);
JoyColor joy_linear_color_reinterpret_as_srgb(JoyLinearColor color);

// [r,g,b,a] in the shortest decimals that read back the same. A non-finite channel is null.
// `text` has room for JOY_COLOR_JSON_BYTES.
void joy_color_to_json(JoyColor color, char *text);

// Reads an array of three or four numbers. With three, alpha is 1.
JoyStatus joy_color_from_json(const char *text, size_t size, JoyColor *color, JoyError *error);

#endif

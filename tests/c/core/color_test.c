#include "test.h"

static void check_json(JoyColor color, const char *expected) {
    char text[JOY_COLOR_JSON_BYTES];
    joy_color_to_json(color, text);
    CHECK_TEXT(text, expected);
}

TEST(a_color_is_read_from_three_forms_of_hex) {
    JoyColor color = JOY_TRANSPARENT;
    const char *bad[] = {"", "#", "369", "#3690", "#36g", "#369 ", "#3366990", "#336699000"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        CHECK(!joy_color_from_hex(bad[i], &color));
    }
    check_json(color, "[0,0,0,0]");
    CHECK(joy_color_from_hex("#3cF", &color));
    check_json(color, "[0.2,0.8,1,1]");
    CHECK(joy_color_from_hex("#336699", &color));
    check_json(color, "[0.2,0.4,0.6,1]");
    CHECK(joy_color_from_hex("#336699Cc", &color));
    check_json(color, "[0.2,0.4,0.6,0.8]");
}

TEST(a_color_converts_with_its_sign_and_is_clamped_only_as_bytes) {
    JoyColor color = {0.5f, -0.5f, 2.0f, NAN};
    JoyLinearColor linear = joy_color_to_linear(color);
    CHECK(linear.red == (float)0.21404114048223255 && linear.green == -linear.red);
    CHECK_NEAR(linear.blue, pow(2.055 / 1.055, 2.4), 3e-7);
    check_json(joy_linear_color_to_srgb(linear), "[0.5,-0.5,2,null]");
    JoyLinearColor doubled = joy_linear_color_scaled(joy_color_reinterpret_as_linear(color), 2);
    check_json(joy_linear_color_reinterpret_as_srgb(doubled), "[1,-1,4,null]");
    JoyRgba8 bytes = joy_color_to_rgba8(color);
    CHECK(bytes.red == 128 && bytes.green == 0 && bytes.blue == 255 && bytes.alpha == 0);
}

TEST(a_color_is_read_from_three_or_four_numbers) {
    JoyColor color = JOY_WHITE;
    JoyError error;
    const char *bad[] = {"[1,1]", "[1,1,1,1,1]", "[0,0,null]", "[0,0,1e39]", "{}", "[0,0,0"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        CHECK(joy_color_from_json(bad[i], strlen(bad[i]), &color, &error) == JOY_INVALID_DOCUMENT);
    }
    check_json(color, "[1,1,1,1]");
    const char *longest = "[-1234567800000000,0.66,-0.000012345678,0]";
    CHECK(joy_color_from_json(longest, strlen(longest), &color, &error) == JOY_OK);
    CHECK(color.red == -1234567800000000.0f && color.green == 0.66f && color.alpha == 0.0f);
    CHECK(joy_color_from_json("[0.66,0,3]", 10, &color, &error) == JOY_OK);
    check_json(color, "[0.66,0,3,1]");
}

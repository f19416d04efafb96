#include "core/error.h"
#include "test.h"

TEST(checks_take_their_bounds_and_name_the_rule_and_the_value) {
    JoyError error;
    CHECK(joy_check_range(&error, "a", 0, 0, 1) && joy_check_range(&error, "a", 1, 0, 1));
    CHECK(joy_check_count(&error, "a", 1, 1, 1) && joy_check_positive(&error, "a", 1e-45f, 1));
    CHECK(!joy_check_range(&error, "mass", -150, 0, 1));
    CHECK(error.status == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(error.path, "mass");
    CHECK_TEXT(error.message, "mass must be at least 0, got -150");
    CHECK(!joy_check_range(&error, "restitution", 1.1f, 0, 1));
    CHECK_TEXT(error.message, "restitution must be at most 1, got 1.1");
    CHECK(!joy_check_positive(&error, "radius", 0, 1));
    CHECK_TEXT(error.message, "radius must be greater than 0, got 0");
    CHECK(!joy_check_count(&error, "steps", UINT32_MAX, 1, 120));
    CHECK_TEXT(error.message, "steps must be at most 120, got 4294967295");
    CHECK(!joy_check_vector(&error, "velocity", (JoyVec3){0, 0, NAN}, 1));
    CHECK_TEXT(error.message, "velocity must be a finite number, got NaN");
    CHECK(!joy_check_positive(&error, "a", NAN, 1));
    CHECK(!joy_check_range(&error, "a", INFINITY, 0, INFINITY));
}

TEST(an_error_can_be_moved_inside_a_parent_prefixed_and_quoted) {
    JoyError error;
    CHECK(joy_fail(&error, JOY_CONFLICT, "radius", "is %d", 3) == JOY_CONFLICT);
    joy_error_inside(&error, "[%d]", 2);
    joy_error_inside(&error, "wheels");
    joy_error_prefix(&error, "%s: ", "100%");
    CHECK_TEXT(error.path, "wheels[2].radius");
    CHECK_TEXT(error.message, "100%: wheels[2].radius is 3");
    joy_fail(&error, JOY_INVALID_SAVE, "", "(%s)", error.message);
    joy_error_inside(&error, "nothing");
    CHECK_TEXT(error.path, "");
    CHECK_TEXT(error.message, "(100%: wheels[2].radius is 3)");
}

static void check_whole_euros(const char *text, size_t capacity) {
    size_t bytes = 0;
    for (const char *at = text; *at; at++) {
        bytes += (unsigned char)*at >= 0x80U;
    }
    CHECK(strlen(text) < capacity && strlen(text) > capacity - 16 && bytes % 3 == 0);
}

TEST(text_that_is_too_long_is_cut_between_characters) {
    for (size_t lead = 0; lead < 3; lead++) {
        char text[1000] = "aa";
        for (size_t at = lead; at < 990; at += 3) {
            memcpy(text + at, "\xe2\x82\xac", 4);
        }
        JoyError errors[4];
        joy_fail(&errors[0], JOY_CONFLICT, text, "is long");
        joy_fail(&errors[1], JOY_CONFLICT, "", "%s", text);
        joy_fail(&errors[2], JOY_CONFLICT, "a", "%s", text);
        joy_error_inside(&errors[2], "%s", text);
        joy_fail(&errors[3], JOY_CONFLICT, "a", "is short");
        joy_error_prefix(&errors[3], "%s", text);
        for (int i = 0; i < 4; i++) {
            check_whole_euros(errors[i].message, sizeof errors[i].message);
        }
        check_whole_euros(errors[0].path, sizeof errors[0].path);
        check_whole_euros(errors[2].path, sizeof errors[2].path);
    }
}

#include "core/layout.h"
#include "test.h"

typedef struct Sample {
    bool flag;
    double precise;
    JoyVec3 vector;
    uint32_t count;
    uint32_t unlisted;
} Sample;

static const JoyLayout SAMPLE_LAYOUT = LAYOUT(
    Sample, FIELD(Sample, vector, FIELD_F32, "vector"), FIELD(Sample, count, FIELD_U32, "count"),
    FIELD(Sample, flag, FIELD_BOOL, "flag"), FIELD(Sample, precise, FIELD_F64, "precise"));

static const Sample SAMPLE = {true, 0.5, {1.0f, -2.0f, 0.1f}, UINT32_MAX, 7};

static const uint8_t STORED[] = {0,    0,    0x80, 0x3f, 0,    0,    0,    0xc0, 0xcd,
                                 0xcc, 0xcc, 0x3d, 0xff, 0xff, 0xff, 0xff, 1,    0,
                                 0,    0,    0,    0,    0,    0xe0, 0x3f};

TEST(listed_fields_are_stored_in_their_order_with_no_padding) {
    JoyBuffer buffer = {0};
    joy_layout_write(&SAMPLE_LAYOUT, &SAMPLE, &buffer);
    CHECK(joy_layout_stored_size(&SAMPLE_LAYOUT) == sizeof STORED);
    CHECK(buffer.bytes.count == sizeof STORED);
    CHECK(memcmp(buffer.bytes.items, STORED, sizeof STORED) == 0);
    joy_buffer_free(&buffer);
}

TEST(reading_fills_the_listed_fields_and_no_others) {
    Sample read = {.unlisted = 9};
    CHECK(!joy_layout_read(&SAMPLE_LAYOUT, STORED, &read));
    CHECK(read.flag && read.precise == 0.5 && read.vector.z == 0.1f && read.count == UINT32_MAX);
    CHECK(read.unlisted == 9);
}

static const char *field_refused(size_t at, const char *bytes) {
    uint8_t stored[sizeof STORED];
    memcpy(stored, STORED, sizeof stored);
    for (; *bytes; bytes++) {
        stored[at++] = (uint8_t)*bytes;
    }
    Sample read;
    const JoyField *field = joy_layout_read(&SAMPLE_LAYOUT, stored, &read);
    return field ? field->name : "none";
}

TEST(reading_names_a_field_that_is_not_finite_or_no_boolean) {
    CHECK_TEXT(field_refused(3, "\x7f"), "vector");
    CHECK_TEXT(field_refused(11, "\xff"), "vector");
    CHECK_TEXT(field_refused(16, "\2"), "flag");
    CHECK_TEXT(field_refused(23, "\xf0\x7f"), "precise");
}

TEST(comparing_goes_by_the_bits_of_listed_fields) {
    Sample a = SAMPLE;
    Sample b = SAMPLE;
    b.unlisted++;
    CHECK(!joy_layout_compare(&SAMPLE_LAYOUT, &a, &b));
    a.precise = 0.0;
    b.precise = -0.0;
    CHECK(joy_layout_compare(&SAMPLE_LAYOUT, &a, &b) == &SAMPLE_LAYOUT.fields[3]);
    b.count = 0;
    CHECK(joy_layout_compare(&SAMPLE_LAYOUT, &a, &b) == &SAMPLE_LAYOUT.fields[1]);
}

TEST(fields_print_as_they_would_be_typed) {
    static const char *const TEXTS[] = {"(1, -2, 0.1)", "4294967295", "true", "0.5"};
    for (int i = 0; i < 4; i++) {
        JoyBuffer text = {0};
        joy_field_print(&SAMPLE_LAYOUT.fields[i], &SAMPLE, &text);
        CHECK_TEXT((const char *)text.bytes.items, TEXTS[i]);
        joy_buffer_free(&text);
    }
}

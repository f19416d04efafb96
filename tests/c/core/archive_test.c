#include "core/archive.h"
#include "core/hash.h"
#include "test.h"

static const JoyArchiveKind NOTES = {"NOTE", "notebook"};

static JoyBytes two_sections(void) {
    JoyBuffer buffer = {0};
    joy_archive_begin(&buffer, &NOTES);
    uint32_t start = joy_section_begin(&buffer, "TEXT");
    joy_buffer_append(&buffer, "abc", 3);
    joy_section_end(&buffer, start);
    joy_section_end(&buffer, joy_section_begin(&buffer, "N\1\377E"));
    JoyBytes bytes = {0};
    JoyError error;
    joy_archive_finish(&buffer, &bytes, &error);
    return bytes;
}

static void check_refused(size_t at, uint8_t value, const char *message) {
    JoyBytes bytes = two_sections();
    bytes.data[at] = value;
    uint32_t checksum = joy_checksum(bytes.data, bytes.size - 4);
    memcpy(bytes.data + bytes.size - 4, &checksum, 4);
    JoyArchive archive;
    JoyError error;
    CHECK(joy_archive_open(bytes.data, bytes.size, &NOTES, &archive, &error) == JOY_INVALID_SAVE);
    CHECK_TEXT(error.message, message);
    joy_bytes_free(&bytes);
}

TEST(the_checksum_gives_the_check_value_of_crc_32) {
    CHECK(joy_checksum((const uint8_t *)"123456789", 9) == 0xcbf43926U);
    CHECK(joy_checksum((const uint8_t *)"", 0) == 0);
}

TEST(an_archive_has_the_documented_bytes) {
    JoyBytes bytes = two_sections();
    uint32_t versions[] = {JOY_FORMAT_VERSION, JOY_SIMULATION_VERSION};
    CHECK(bytes.size == 20 + 11 + 8 + 4 && memcmp(bytes.data, "JOYS", 4) == 0);
    CHECK(memcmp(bytes.data + 4, &versions[0], 4) == 0 && memcmp(bytes.data + 8, "NOTE", 4) == 0);
    CHECK(memcmp(bytes.data + 12, &versions[1], 4) == 0);
    CHECK(memcmp(bytes.data + 16, "\53\0\0\0TEXT\3\0\0\0abc", 15) == 0);
    joy_bytes_free(&bytes);
}

TEST(sections_come_back_in_order_with_printable_tags) {
    JoyBytes bytes = two_sections();
    JoyArchive archive;
    JoySection section;
    JoyError error;
    CHECK(joy_archive_open(bytes.data, bytes.size, &NOTES, &archive, &error) == JOY_OK);
    CHECK(joy_archive_next(&archive, &section) && joy_section_is(&section, "TEXT"));
    CHECK(section.size == 3 && memcmp(section.data, "abc", 3) == 0);
    CHECK(joy_archive_next(&archive, &section) && section.size == 0);
    CHECK_TEXT(section.tag, "N??E");
    CHECK(!joy_archive_next(&archive, &section));
    joy_bytes_free(&bytes);
}

TEST(a_forged_frame_is_refused_with_what_is_wrong) {
    check_refused(4, 0, "the contents are damaged: there is no format 0");
    check_refused(8, 'V', "not a notebook, but another kind of joysim file");
    check_refused(16, 42, "the notebook is too long: it has 43 bytes instead of 42");
    check_refused(24, 4, "the contents are damaged: a section overruns the end");
    check_refused(27, 0xff, "the contents are damaged: a section overruns the end");
}

TEST(writing_an_archive_survives_the_failure_of_each_allocation) {
    JoyBytes bytes = {0};
    int32_t successes = 0;
    for (; !bytes.data; successes++) {
        joy_fail_allocations_after(successes);
        bytes = two_sections();
    }
    CHECK(successes > 1 && bytes.size == 43);
    joy_bytes_free(&bytes);
}

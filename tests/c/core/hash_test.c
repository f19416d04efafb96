#include "core/hash.h"
#include "test.h"

static void flip(uint8_t *bytes, size_t bit) { bytes[bit / 8] ^= (uint8_t)(1U << bit % 8); }

TEST(every_flipped_bit_changes_the_hash_and_the_checksum) {
    const size_t sizes[] = {1, 3, 16, 127, 128, 129, 400};
    uint8_t bytes[400] = {0};
    for (size_t i = 0; i < 2 * sizeof sizes / sizeof *sizes; i++) {
        size_t size = sizes[i / 2];
        for (size_t at = 0; at < size; at++) {
            bytes[at] = i % 2 ? (uint8_t)test_random(0, 255) : 0;
        }
        uint64_t hash = joy_hash_bytes(bytes, size);
        uint32_t checksum = joy_checksum(bytes, size);
        for (size_t bit = 0; bit < 8 * size; bit++) {
            flip(bytes, bit);
            CHECK(joy_hash_bytes(bytes, size) != hash);
            CHECK(size > 16 || joy_checksum(bytes, size) != checksum);
            flip(bytes, bit);
        }
    }
}

// Two floats that both change sign are an everyday difference between states.
TEST(no_two_flipped_sign_bits_cancel_in_the_hash) {
    enum { WORDS = 160 };
    uint8_t bytes[4 * WORDS] = {0};
    uint64_t hash = joy_hash_bytes(bytes, sizeof bytes);
    for (size_t first = 0; first < WORDS; first++) {
        flip(bytes, 32 * first + 31);
        for (size_t second = 0; second < first; second++) {
            flip(bytes, 32 * second + 31);
            CHECK(joy_hash_bytes(bytes, sizeof bytes) != hash);
            flip(bytes, 32 * second + 31);
        }
        flip(bytes, 32 * first + 31);
    }
}

TEST(the_hash_depends_on_length_and_order_but_not_on_the_address) {
    uint8_t bytes[300] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        CHECK(joy_hash_bytes(bytes, size) != joy_hash_bytes(bytes, size - 1));
    }
    bytes[0] = 1;
    uint64_t hash = joy_hash_bytes(bytes, 256);
    for (size_t at = 1; at < 256; at++) {
        bytes[at - 1] = 0;
        bytes[at] = 1;
        CHECK(joy_hash_bytes(bytes, 256) != hash);
        CHECK(at > 40 || joy_hash_bytes(bytes + at, 256) == hash);
    }
    CHECK(hash_combine(hash_combine(0, 1), 2) != hash_combine(hash_combine(0, 2), 1));
}

TEST(the_checksum_is_crc_32) {
    CHECK(joy_checksum((const uint8_t *)"123456789", 9) == 0xcbf43926U);
    uint8_t bytes[40];
    uint32_t remainder = UINT32_MAX;
    for (size_t size = 0; size < sizeof bytes; size++) {
        bytes[size] = (uint8_t)test_random(0, 255);
        CHECK(joy_checksum(bytes, size) == ~remainder);
        remainder ^= bytes[size];
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder & 1U ? remainder >> 1 ^ 0xedb88320U : remainder >> 1;
        }
    }
}

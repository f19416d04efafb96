#include "core/hash.h"

#include <string.h>

// Integer vectors give the same bits with or without SIMD, so there is no scalar twin.
typedef uint32_t Words __attribute__((vector_size(16)));

// Eight independent accumulators keep the multiplier busy.
enum { ACCUMULATORS = 8, STRIPE_BYTES = ACCUMULATORS * sizeof(Words) };

// Each stage can be undone, so a change to one word always changes its lane. The multiplication
// carries differences up, and the shift and the shuffle carry them down and across.
static inline Words absorb(Words state, const uint8_t *data) {
    Words words;
    memcpy(&words, data, sizeof words);
    state += words;
    state ^= state >> 15;
    state *= 0x9e3779b1U;
    return state + __builtin_shufflevector(state >> 11, (Words){0}, 1, 2, 3, 4);
}

static inline __attribute__((always_inline)) void absorb_stripe(Words *state, const uint8_t *data) {
#pragma GCC unroll 8
    for (size_t i = 0; i < ACCUMULATORS; i++) {
        state[i] = absorb(state[i], data + i * sizeof(Words));
    }
}

uint64_t joy_hash_bytes(const void *data, size_t size) {
    Words state[ACCUMULATORS];
    for (size_t i = 0; i < ACCUMULATORS; i++) {
        state[i] = (Words){0x243f6a88U, 0x85a308d3U, 0x13198a2eU, 0x03707344U};
    }
    const uint8_t *bytes = data;
    size_t done = 0;
    for (; size - done >= STRIPE_BYTES; done += STRIPE_BYTES) {
        absorb_stripe(state, bytes + done);
    }
    if (done < size) {
        uint8_t tail[STRIPE_BYTES] = {0};
        memcpy(tail, bytes + done, size - done);
        absorb_stripe(state, tail);
    }

    uint64_t hash = size;
#pragma GCC unroll 8
    for (size_t i = 0; i < ACCUMULATORS; i++) {
        hash = hash_combine(hash, (uint64_t)state[i][0] << 32 | state[i][1]);
        hash = hash_combine(hash, (uint64_t)state[i][2] << 32 | state[i][3]);
    }
    return hash;
}

uint32_t joy_checksum(const uint8_t *data, size_t size) {
    // remainders[k][b] is what byte b contributes when k more bytes follow it.
    uint32_t remainders[4][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 32; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1U) * 0xedb88320U;
            remainders[bit / 8][byte] = remainder;
        }
    }
    uint32_t sum = UINT32_MAX;
    for (; size >= 4; size -= 4, data += 4) {
        uint32_t word;
        memcpy(&word, data, sizeof word);
        word ^= sum;
        sum = remainders[3][word & 255U] ^ remainders[2][word >> 8 & 255U] ^
              remainders[1][word >> 16 & 255U] ^ remainders[0][word >> 24];
    }
    for (; size > 0; size--, data++) {
        sum = sum >> 8 ^ remainders[0][(sum ^ *data) & 255U];
    }
    return ~sum;
}

// A quick 64-bit hash of state. It finds accidents, and is no defence against someone who tries.
#ifndef JOY_CORE_HASH_H
#define JOY_CORE_HASH_H

#include "joysim/base.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "state is hashed and stored as it lies");

uint64_t joy_hash_bytes(const void *data, size_t size);

// Folds a value into a hash. For a given hash, different values give different results.
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 29) + 0x632be59bd9b4e019U;
}

// CRC-32 as in zlib and PNG, for stored bytes.
uint32_t joy_checksum(const uint8_t *data, size_t size);

#endif

#include <runback/game.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t rbk_bytes_hash(rbk_bytes bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

uint64_t rbk_state_hash(const int32_t *state, int32_t count, uint64_t before) {
    return XXH3_64bits_withSeed(state, (size_t)count * sizeof *state, before);
}

#else

uint64_t rbk_state_hash(const int32_t *state, int32_t count, uint64_t before) {
    XXH3_state_t hasher;
    XXH3_INITSTATE(&hasher);
    XXH3_64bits_reset_withSeed(&hasher, before);
    uint8_t little_endian[1024];
    for (int32_t i = 0; i < count;) {
        size_t size = 0;
        for (; i < count && size < sizeof little_endian; i++)
            for (int shift = 0; shift < 32; shift += 8)
                little_endian[size++] = (uint8_t)((uint32_t)state[i] >> shift);
        XXH3_64bits_update(&hasher, little_endian, size);
    }
    return XXH3_64bits_digest(&hasher);
}

#endif

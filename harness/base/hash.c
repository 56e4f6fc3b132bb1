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
    for (int32_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)state[i];
        uint8_t little_endian[] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)};
        XXH3_64bits_update(&hasher, little_endian, sizeof little_endian);
    }
    return XXH3_64bits_digest(&hasher);
}

#endif

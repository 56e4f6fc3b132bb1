/* How often each action has followed each situation. It holds only what has occurred. */
#pragma once

#include <runback/memory.h>

enum { MIX_ONCE = 256 }; /* counts are in fractions, so that they can fade */

typedef struct mix_tally {
    int32_t action, count;
} mix_tally;

typedef struct mix_tallies {
    const mix_tally *items;
    int32_t count;
} mix_tallies;

/* Start from zeroes. Check both buffers for failure after adding. */
typedef struct mix_counts {
    rbk_buffer slots, tallies;
    int32_t situations;
} mix_counts;

/* A situation is known by a well-mixed hash. The tallies last until the counts next change. */
mix_tallies mix_counts_find(const mix_counts *counts, uint64_t situation);
/* The situation's counts first lose one part in `fade`, unless that is 0. */
void mix_counts_add(mix_counts *counts, uint64_t situation, int32_t action, int32_t fade);
void mix_counts_free(mix_counts *counts);

#include "predictors/mix/counts.h"

#include <runback/fixed.h>

#include <string.h>

enum { FIRST_SLOTS = 64, MAX_COUNT = 1 << 22 };

/* Its tallies lie side by side, in a block whose size is a power of two. A slot without any is free. */
typedef struct slot {
    uint64_t situation;
    int32_t first, count;
} slot;

static slot *slot_for(const rbk_buffer *slots, uint64_t situation) {
    uint64_t mask = slots->size / sizeof(slot) - 1;
    for (uint64_t at = situation;; at++) {
        slot *found = &RBK_ITEMS(*slots, slot)[at & mask];
        if (found->count == 0 || found->situation == situation)
            return found;
    }
}

mix_tallies mix_counts_find(const mix_counts *counts, uint64_t situation) {
    if (counts->situations == 0)
        return (mix_tallies){0};
    const slot *found = slot_for(&counts->slots, situation);
    return (mix_tallies){RBK_ITEMS(counts->tallies, mix_tally) + found->first, found->count};
}

static bool make_room(mix_counts *counts) {
    int32_t count = RBK_LENGTH(counts->slots, slot);
    if (2 * counts->situations < count)
        return true;
    rbk_buffer larger = {0};
    if (!rbk_buffer_grow(&larger, (size_t)rbk_max(2 * count, FIRST_SLOTS) * sizeof(slot))) {
        counts->slots.failed = true;
        return false;
    }
    memset(larger.data, 0, larger.size);
    for (int32_t i = 0; i < count; i++) {
        const slot *old = &RBK_ITEMS(counts->slots, slot)[i];
        if (old->count > 0)
            *slot_for(&larger, old->situation) = *old;
    }
    rbk_buffer_free(&counts->slots);
    counts->slots = larger;
    return true;
}

static bool add_tally(mix_counts *counts, slot *owner, int32_t action) {
    if ((owner->count & (owner->count - 1)) == 0) {
        int32_t end = RBK_LENGTH(counts->tallies, mix_tally);
        size_t size = (size_t)rbk_max(2 * owner->count, 1) * sizeof(mix_tally);
        mix_tally *block = rbk_buffer_grow(&counts->tallies, size);
        if (!block)
            return false;
        memset(block, 0, size); /* snapshots copy the spare ones too */
        memcpy(block, RBK_ITEMS(counts->tallies, mix_tally) + owner->first, (size_t)owner->count * sizeof *block);
        owner->first = end;
    }
    counts->situations += owner->count == 0;
    RBK_ITEMS(counts->tallies, mix_tally)[owner->first + owner->count++].action = action;
    return true;
}

void mix_counts_add(mix_counts *counts, uint64_t situation, int32_t action, int32_t fade) {
    if (counts->slots.failed || !make_room(counts))
        return;
    slot *found = slot_for(&counts->slots, situation);
    found->situation = situation;
    int32_t at = 0;
    while (at < found->count && RBK_ITEMS(counts->tallies, mix_tally)[found->first + at].action != action)
        at++;
    if (at == found->count && !add_tally(counts, found, action))
        return;
    mix_tally *tallies = RBK_ITEMS(counts->tallies, mix_tally) + found->first;
    int32_t kept = fade > 0 ? RBK_ONE - RBK_ONE / fade : RBK_ONE;
    if (tallies[at].count >= MAX_COUNT)
        kept = RBK_ONE / 2;
    for (int32_t i = 0; kept < RBK_ONE && i < found->count; i++)
        tallies[i].count = rbk_scale(tallies[i].count, kept, RBK_ONE);
    tallies[at].count += MIX_ONCE;
}

void mix_counts_free(mix_counts *counts) {
    rbk_buffer_free(&counts->slots);
    rbk_buffer_free(&counts->tallies);
    counts->situations = 0;
}

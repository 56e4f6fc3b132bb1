/* Exact integers in a JSON string. One function both writes a thing and reads it back, so the two can't drift. */
#pragma once

#include "run/move_counts.h"
#include "run/summary.h"

/* To write, start from zeroes and free `text`. To read, set `unread`. */
typedef struct shard_sums {
    rbk_buffer text;
    const char *unread;
    bool failed;     /* a number was missing or out of range, and was read as the least allowed */
    int32_t version; /* of the shard being read; 0 means the newest, as when writing */
} shard_sums;

/* Such sums hold no damage balance. */
bool sums_is_version_1(const shard_sums *sums);

void sums_bits(shard_sums *sums, uint64_t *value);
/* Small enough that sums over all shards can't overflow. */
void sums_sum(shard_sums *sums, int64_t *value);
void sums_number(shard_sums *sums, int32_t *value, int32_t low, int32_t high);

/* These add what they read to what is there. */
void sums_count(shard_sums *sums, int64_t *count);
void sums_tally(shard_sums *sums, tally *sum);
/* Only the counts by action. */
void sums_moves(shard_sums *sums, move_counts *counts, int32_t action_count);
/* Gauges' names are left to the caller. */
void sums_summary(shard_sums *sums, summary *row);

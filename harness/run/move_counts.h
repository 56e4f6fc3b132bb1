/* One side's actions, summed by move, by context and by match, over any number of sessions. */
#pragma once

#include "run/action_log.h"

enum { COUNTED_MATCHES = 8 }; /* later matches of a session are summed with the last of these */

/* `thrown` also counts the actions that never had a result. */
typedef struct move_count {
    int64_t thrown;
    int64_t landed, blocked, missed, interrupted; /* the last includes clashes */
    int64_t punished;                             /* of those blocked or missed */
    int64_t damage;                               /* that they dealt */
    int64_t punish_damage;                        /* taken when they were punished */
} move_count;

/* Start from zeroes. Each list is of move_count, and ends with the last that was thrown. */
typedef struct move_counts {
    rbk_buffer by_action, by_context, by_match;
    bool misses_punishes; /* as some of the logs did */
} move_counts;

void move_count_note(move_count *count, const action_outcome *outcome);
void move_count_add(move_count *count, const move_count *more);
/* An item of one of the lists; zeroes beyond its end. */
move_count move_count_at(const rbk_buffer *list, int32_t index);
move_count move_counts_total(const move_counts *counts);

void move_counts_add_log(move_counts *counts, const action_log *log);
void move_counts_merge(move_counts *counts, const move_counts *more);
/* Fails if memory ran out. */
rbk_status move_counts_check(const move_counts *counts, rbk_error *error);
void move_counts_free(move_counts *counts);

#include "tools/gate/reason_sums.h"

#include "run/move_counts.h"

#include <string.h>

table_shape table_shape_of(int32_t actions, int32_t contexts, int32_t matches) {
    return (table_shape){{[BY_ACTION] = actions <= REASON_MOST_ROWS ? actions : 0,
                          [BY_CONTEXT] = contexts <= REASON_MOST_ROWS ? contexts : 0,
                          [BY_MATCH] = matches}};
}

int32_t table_row(table_shape shape, move_owner owner, breakdown by, int32_t row) {
    for (breakdown other = 0; other < BREAKDOWNS; other++)
        row += shape.rows[other] * ((int32_t)owner + (other < by));
    return TABLE_FRAMES + 1 + row * MOVE_SUMS;
}

int32_t table_length(table_shape shape) {
    return table_row(shape, MOVE_OWNERS, 0, 0);
}

bool table_is_possible(table_shape shape, const int64_t *table) {
    bool is_possible = table[TABLE_FRAMES] > 0;
    for (const int64_t *row = table + table_row(shape, 0, 0, 0); row < table + table_length(shape); row += MOVE_SUMS) {
        for (move_sum count = 0; count < SUM_DAMAGE; count++)
            is_possible &= row[count] >= 0;
        is_possible &= row[SUM_LANDED] + row[SUM_BLOCKED] + row[SUM_MISSED] + row[SUM_INTERRUPTED] <= row[SUM_THROWN];
    }
    return is_possible;
}

int32_t looks_within(int32_t seeds) {
    int32_t looks = 0;
    while (looks < REASON_LOOKS && look_seeds(looks) <= seeds)
        looks++;
    return looks;
}

reason_sums reason_sums_make(const rbk_game_info *info, int32_t matches, int32_t opponents, rbk_arena *arena) {
    table_shape shape = table_shape_of(info->actions.count, info->contexts.count, matches);
    size_t size = (size_t)table_length(shape) * sizeof(int64_t);
    return (reason_sums){info->actions,
                         info->contexts,
                         shape,
                         opponents,
                         rbk_arena_array(arena, REASON_MOST_SEEDS, size),
                         rbk_arena_array(arena, (size_t)opponents * GATE_AIS * REASON_LOOKS, size),
                         .looks = 0};
}

int64_t *reason_sums_seed(const reason_sums *sums, int32_t seed) {
    return sums->seeds + (ptrdiff_t)seed * table_length(sums->shape);
}

int64_t *reason_sums_total(const reason_sums *sums, int32_t opponent, int32_t ai, int32_t look) {
    return sums->totals +
           (((ptrdiff_t)look * sums->opponent_count + opponent) * GATE_AIS + ai) * table_length(sums->shape);
}

void reason_sums_extend(reason_sums *sums, int32_t ais, int32_t seeds) {
    size_t size = (size_t)table_length(sums->shape) * sizeof(int64_t);
    int32_t last = sums->looks - 1;
    for (; sums->totals && sums->looks < looks_within(seeds); sums->looks++)
        for (int32_t i = 0; last >= 0 && i < sums->opponent_count * ais; i++)
            memcpy(reason_sums_total(sums, i / ais, i % ais, sums->looks),
                   reason_sums_total(sums, i / ais, i % ais, last), size);
}

static void add_count(int64_t row[MOVE_SUMS], const move_count *count) {
    row[SUM_THROWN] += count->thrown;
    row[SUM_LANDED] += count->landed;
    row[SUM_BLOCKED] += count->blocked;
    row[SUM_MISSED] += count->missed;
    row[SUM_INTERRUPTED] += count->interrupted;
    row[SUM_PUNISHED] += count->punished;
    row[SUM_DAMAGE] += count->damage;
    row[SUM_PUNISH_DAMAGE] += count->punish_damage;
}

static void add_log(table_shape shape, int64_t *table, move_owner owner, const action_log *log) {
    EACH_OUTCOME(outcome, log) {
        const int32_t rows[BREAKDOWNS] = {outcome->action, outcome->context, outcome->match};
        move_count one = {0};
        move_count_note(&one, outcome);
        for (breakdown by = 0; by < BREAKDOWNS; by++)
            if (rows[by] >= 0 && rows[by] < shape.rows[by])
                add_count(table + table_row(shape, owner, by, rows[by]), &one);
    }
}

static void add_sessions(table_shape shape, int64_t *table, const seed_scores scores) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        table[TABLE_FRAMES] += scores[side].cards[side].frames;
        add_log(shape, table, MOVES_OWN, &scores[side].cards[side].actions);
        add_log(shape, table, MOVES_OPPONENT, &scores[side].cards[!side].actions);
    }
}

void reason_sums_add(const reason_sums *sums, int32_t opponent, int32_t ai, int64_t seed, const seed_scores scores) {
    if (!sums->seeds || seed >= REASON_MOST_SEEDS)
        return;
    if (ai == CANDIDATE)
        add_sessions(sums->shape, reason_sums_seed(sums, (int32_t)seed), scores);
    for (int32_t look = looks_within((int32_t)seed); look < sums->looks; look++)
        add_sessions(sums->shape, reason_sums_total(sums, opponent, ai, look), scores);
}

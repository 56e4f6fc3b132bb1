#include "run/move_counts.h"

#include <string.h>

void move_count_note(move_count *count, const action_outcome *outcome) {
    count->thrown++;
    count->landed += outcome->result == RBK_RESULT_HIT;
    count->blocked += outcome->result == RBK_RESULT_BLOCKED;
    count->missed += outcome->result == RBK_RESULT_MISSED;
    count->interrupted += outcome->result == RBK_RESULT_INTERRUPTED || outcome->result == RBK_RESULT_CLASHED;
    count->punished += outcome->punished_frame > 0;
    count->damage += outcome->damage;
    count->punish_damage += outcome->punish_damage;
}

void move_count_add(move_count *count, const move_count *more) {
    count->thrown += more->thrown;
    count->landed += more->landed;
    count->blocked += more->blocked;
    count->missed += more->missed;
    count->interrupted += more->interrupted;
    count->punished += more->punished;
    count->damage += more->damage;
    count->punish_damage += more->punish_damage;
}

move_count move_count_at(const rbk_buffer *list, int32_t index) {
    return index < RBK_LENGTH(*list, move_count) ? RBK_ITEMS(*list, move_count)[index] : (move_count){0};
}

move_count move_counts_total(const move_counts *counts) {
    move_count total = {0};
    for (int32_t i = 0; i < RBK_LENGTH(counts->by_match, move_count); i++)
        move_count_add(&total, RBK_ITEMS(counts->by_match, move_count) + i);
    return total;
}

static void add_at(rbk_buffer *list, int32_t index, const move_count *more) {
    int32_t lacking = index + 1 - RBK_LENGTH(*list, move_count);
    if (lacking > 0) {
        size_t size = (size_t)lacking * sizeof(move_count);
        void *added = rbk_buffer_grow(list, size);
        if (!added)
            return;
        memset(added, 0, size);
    }
    move_count_add(RBK_ITEMS(*list, move_count) + index, more);
}

void move_counts_add_log(move_counts *counts, const action_log *log) {
    counts->misses_punishes |= log->misses_punishes;
    EACH_OUTCOME(outcome, log) {
        move_count one = {0};
        move_count_note(&one, outcome);
        add_at(&counts->by_action, outcome->action, &one);
        add_at(&counts->by_context, outcome->context, &one);
        add_at(&counts->by_match, outcome->match < COUNTED_MATCHES ? outcome->match : COUNTED_MATCHES - 1, &one);
    }
}

static void merge_list(rbk_buffer *list, const rbk_buffer *more) {
    list->failed |= more->failed;
    for (int32_t i = RBK_LENGTH(*more, move_count) - 1; i >= 0; i--)
        add_at(list, i, RBK_ITEMS(*more, move_count) + i);
}

void move_counts_merge(move_counts *counts, const move_counts *more) {
    counts->misses_punishes |= more->misses_punishes;
    merge_list(&counts->by_action, &more->by_action);
    merge_list(&counts->by_context, &more->by_context);
    merge_list(&counts->by_match, &more->by_match);
}

rbk_status move_counts_check(const move_counts *counts, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(&counts->by_action, error));
    RBK_TRY(rbk_buffer_check(&counts->by_context, error));
    return rbk_buffer_check(&counts->by_match, error);
}

void move_counts_free(move_counts *counts) {
    rbk_buffer_free(&counts->by_action);
    rbk_buffer_free(&counts->by_context);
    rbk_buffer_free(&counts->by_match);
}

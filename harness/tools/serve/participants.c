#include "tools/serve/participants.h"

#include <stdio.h>
#include <string.h>

participant *participant_find(const rbk_buffer *all, const char *id) {
    for (int32_t i = 0; i < RBK_LENGTH(*all, participant); i++)
        if (strcmp(RBK_ITEMS(*all, participant)[i].id, id) == 0)
            return &RBK_ITEMS(*all, participant)[i];
    return NULL;
}

participant *participant_add(rbk_buffer *all, const char *id, int32_t first_ai) {
    participant *added = rbk_buffer_grow(all, sizeof *added);
    if (added) {
        *added = (participant){.first_ai = first_ai};
        snprintf(added->id, sizeof added->id, "%s", id);
    }
    return added;
}

void participant_note_session(participant *who, const session_facts *facts) {
    if (facts->first_ai != RBK_NOBODY)
        who->first_ai = facts->first_ai;
    who->is_order_played |= facts->part == FIRST_SESSION || facts->part == SECOND_SESSION;
    who->met_both |= facts->part == SECOND_SESSION && facts->matches > 0;
    who->has_answered |= facts->answers > 0;
}

void participant_note_time(participant *who, int64_t heard) {
    if (heard > who->last_heard)
        who->last_heard = heard;
}

bool participant_is_playing(const participant *who, int64_t now) {
    return !who->has_answered && now - who->last_heard < IDLE_SECONDS;
}

order_count participants_count(const rbk_buffer *all, int32_t first_ai, int64_t now) {
    order_count count = {0};
    for (int32_t i = 0; i < RBK_LENGTH(*all, participant); i++) {
        const participant *who = &RBK_ITEMS(*all, participant)[i];
        if (who->first_ai != first_ai)
            continue;
        count.joined++;
        count.played += who->is_order_played;
        count.met_both += who->met_both;
        count.answered += who->has_answered;
        count.playing += !who->met_both && participant_is_playing(who, now);
    }
    return count;
}

/* The AIs are compared over those who met both, so it is they who must be even, with those who may yet. */
int32_t participants_next_order(const rbk_buffer *all, int64_t now) {
    order_count first = participants_count(all, 0, now), second = participants_count(all, 1, now);
    int32_t lead = (first.met_both + first.playing) - (second.met_both + second.playing);
    if (lead == 0)
        lead = first.played - second.played;
    if (lead == 0)
        lead = first.joined - second.joined;
    return lead > 0;
}

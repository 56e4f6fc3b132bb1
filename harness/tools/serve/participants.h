/* Who has joined, how far each has got, and which AI the next should meet first. */
#pragma once

#include "tools/serve/rate_limit.h"
#include "tools/serve/upload.h"

/* Somebody who has sent nothing for this long is taken to have left. */
enum { IDLE_SECONDS = 15 * 60 };

typedef struct participant {
    char id[MAX_ID_DIGITS + 1];
    int32_t first_ai;
    bool is_order_played; /* a stored session shows the order, so it can't change */
    bool met_both, has_answered;
    int32_t sessions;
    int64_t last_heard; /* in calendar seconds */
    rate_limit requests;
} participant;

/* The participants who meet one AI first. */
typedef struct order_count {
    int32_t joined, played, met_both, answered;
    int32_t playing; /* they haven't met both yet, and haven't left */
} order_count;

/* `all` is a buffer of participants. Pointers last until the next is added. */
participant *participant_find(const rbk_buffer *all, const char *id);
/* NULL if memory has run out. */
participant *participant_add(rbk_buffer *all, const char *id, int32_t first_ai);
void participant_note_session(participant *who, const session_facts *facts);
void participant_note_time(participant *who, int64_t heard);
bool participant_is_playing(const participant *who, int64_t now);

order_count participants_count(const rbk_buffer *all, int32_t first_ai, int64_t now);
int32_t participants_next_order(const rbk_buffer *all, int64_t now);

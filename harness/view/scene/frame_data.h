/* The duel's frame data, as a training mode gives it. Nothing here draws. */
#pragma once

#include "games/duel/duel.h"

typedef enum move_phase {
    PHASE_FREE,
    PHASE_STARTUP,
    PHASE_ACTIVE,
    PHASE_RECOVERY,
    PHASE_AIRBORNE,
    PHASE_BLOCK_STUN,
    PHASE_HIT_STUN,
    PHASE_DOWN,
    PHASE_COUNT
} move_phase;

/* What a fighter is doing. */
typedef struct move_status {
    const char *name;
    move_phase phase;
    int32_t frame;                /* of the phase, from 1 */
    int32_t lengths[PHASE_COUNT]; /* of the move's phases; 0 for one that it lacks, or that has no set length */
} move_status;

const char *move_phase_name(move_phase phase);
move_status move_status_of(const rbk_duellist *duellist, const rbk_fighter *fighter);

/* By how many frames the side can act before the other. False if the round is over, so that neither will. */
bool frame_advantage(const rbk_duel_rules *rules, const rbk_duel_state *state, int32_t side, int32_t *frames);

/* The recorded turns, and a walk through them that shows each choice as its player faced it. */
#pragma once

#include "ghost/turns/turns.h"

/* One recording. */
typedef struct turn_session {
    int32_t player, side;
    bool is_symmetric; /* both sides have the same payoffs */
    turn_payoffs payoffs;
    int32_t first_turn, turn_count;
} turn_session;

typedef struct turn_history {
    turn_session *sessions; /* by player */
    int32_t session_count;
    rbk_buffer turns;
    int32_t action_count;
    /* Room for a walk: one for each action. */
    turn_traces *by_action;
    turn_features *features;
    rbk_arena arena;
} turn_history;

/* It leaves out the matches that are held out. Free the history whatever this returns. */
rbk_status turn_history_read(turn_history *history, const ghost_model *model, const ghost_training *training,
                             rbk_error *error);
void turn_history_free(turn_history *history);

enum { TURN_CHANCE_ONE = 1 << 14 };

/* The offered actions, in their order, and what some weights make of them. */
typedef struct turn_choice {
    int32_t count, chosen;
    const turn_features *features;
    int16_t chances[GHOST_MAX_ACTIONS];
    int32_t surprise; /* at the chosen one, in 65,536ths of a bit */
} turn_choice;

typedef void turn_visit(void *user, const turn_choice *choice);

void turn_history_walk(const turn_history *history, const turn_session *session, const turn_weights *weights,
                       const int32_t *biases, turn_visit *visit, void *user);

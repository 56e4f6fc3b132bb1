/* Ghosts for games in real time. On each frame trees decide whether to start an action, and if not, button by button,
 * what to hold. Players are fitted in groups, and the player is one of the features: so a tree parts two players only
 * where their play shows that they differ. */
#pragma once

#include "ghost/realtime/situation.h"

enum { MAX_GROUP = 16, MAX_DECISIONS = 2 * FEATURE_VALUES + 1 };

/* Whether to hold one button, on the way to an input; or, with no button, the input itself. */
typedef struct decision {
    int32_t button;   /* or RBK_NOBODY */
    forest change[2]; /* whether it is pressed, if it was up; and let go, if it was held */
    int32_t next[2];  /* the later decisions that follow if it is up, and if it is held */
    rbk_input input;
} decision;

typedef struct player_group {
    known_inputs inputs;
    forest to_act;
    forest action_ratios; /* the product of its trees corrects the chances that a player's habits give */
    decision *decisions;
    int32_t decision_count;
} player_group;

typedef struct realtime_player {
    int32_t group, label;
    usual_habits usual;
} realtime_player;

typedef struct realtime_model {
    player_group *groups;
    int32_t group_count, feature_count;
    realtime_player *players;
    int32_t summarised_actions; /* how many its arena holds for later fits */
} realtime_model;

/* An action's weight after one more tree. */
static inline int32_t apply_ratio(int32_t weight, int32_t ratio) {
    int64_t product = (int64_t)weight * ratio / RBK_ONE;
    return (int32_t)(product < 1 ? 1 : product > 16 * RBK_ONE ? 16 * RBK_ONE : product);
}

/* habits_fit.c: `own` holds one player's recordings. */
rbk_status usual_habits_fit(ghost_model *model, const ghost_training *own, usual_habits *usual, rbk_error *error);

/* fit.c and saving.c */
rbk_status realtime_fit(ghost_model *model, const ghost_training *training, rbk_error *error);
void realtime_pack(const ghost_model *model, rbk_buffer *out);
void realtime_unpack(ghost_model *model, rbk_unpacked *in, const rbk_value *value);

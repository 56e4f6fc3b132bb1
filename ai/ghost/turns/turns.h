/* The method for games of turns: one learner for all the players, and a little of each one's own. */
#pragma once

#include "ghost/method.h"
#include "ghost/turns/choice.h"

enum { TURN_GAIN_ONE = 1 << 8, TURN_MOST_GAIN = 4 * TURN_GAIN_ONE };

typedef struct turn_player {
    int32_t gain;               /* how strongly they follow what has paid: it multiplies those weights */
    int32_t *biases[RBK_SIDES]; /* for each action; from TURN_LEAST_BIAS to 0 */
} turn_player;

typedef struct turn_model {
    turn_weights weights;
    turn_player *players;
} turn_model;

/* model.c */
turn_model *turn_model_new(ghost_model *model);
turn_weights turn_weights_with_gain(const turn_weights *weights, int32_t gain);
void turn_pack(const ghost_model *model, rbk_buffer *out);
void turn_unpack(ghost_model *model, rbk_unpacked *in, const rbk_value *value);

/* fit.c */
rbk_status turn_fit(ghost_model *model, const ghost_training *training, rbk_error *error);

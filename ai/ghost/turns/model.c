/* A fitted model, and its part of a `.ghost` file. */
#include "ghost/turns/turns.h"

#include <runback/fixed.h>

turn_model *turn_model_new(ghost_model *model) {
    turn_model *fitted = model->fitted = RBK_NEW(&model->arena, turn_model, 1);
    if (!fitted)
        return NULL;
    fitted->players = RBK_NEW(&model->arena, turn_player, model->player_count);
    return fitted->players ? fitted : NULL;
}

turn_weights turn_weights_with_gain(const turn_weights *weights, int32_t gain) {
    turn_weights scaled = *weights;
    for (int32_t i = 0; i < TURN_FEATURES; i++) {
        if (!turn_feature_follows_payoffs(i))
            continue;
        int32_t weight = weights->values[i] * gain / TURN_GAIN_ONE;
        scaled.values[i] = (int16_t)rbk_clamp(weight, -TURN_MOST_WEIGHT, TURN_MOST_WEIGHT);
    }
    return scaled;
}

void turn_pack(const ghost_model *model, rbk_buffer *out) {
    const turn_model *fitted = model->fitted;
    rbk_pack_map(out, 2);
    rbk_pack_array(rbk_pack_key(out, "weights"), TURN_FEATURES);
    for (int32_t i = 0; i < TURN_FEATURES; i++)
        rbk_pack_int(out, fitted->weights.values[i]);

    rbk_pack_array(rbk_pack_key(out, "styles"), model->player_count);
    for (const turn_player *player = fitted->players; player < fitted->players + model->player_count; player++) {
        rbk_pack_array(out, 1 + RBK_SIDES);
        rbk_pack_int(out, player->gain);
        for (int32_t side = 0; side < RBK_SIDES; side++)
            rbk_pack_ints(out, player->biases[side], model->action_names.count);
    }
}

static void unpack_numbers(rbk_unpacked *in, const rbk_value *array, int32_t low, int32_t high, int32_t *numbers,
                           int32_t count) {
    rbk_get_count(in, array, count, count);
    for (int32_t i = 0; numbers && i < count; i++)
        numbers[i] = rbk_get_int(in, rbk_get_item(array, i), low, high);
}

static void unpack_player(ghost_model *model, rbk_unpacked *in, const rbk_value *style, turn_player *player) {
    int32_t actions = model->action_names.count;
    rbk_get_count(in, style, 1 + RBK_SIDES, 1 + RBK_SIDES);
    player->gain = rbk_get_int(in, rbk_get_item(style, 0), 0, TURN_MOST_GAIN);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        player->biases[side] = RBK_NEW(&model->arena, int32_t, actions);
        unpack_numbers(in, rbk_get_item(style, 1 + side), TURN_LEAST_BIAS, 0, player->biases[side], actions);
    }
}

void turn_unpack(ghost_model *model, rbk_unpacked *in, const rbk_value *value) {
    turn_model *fitted = turn_model_new(model);
    if (!fitted)
        return;
    int32_t weights[TURN_FEATURES];
    unpack_numbers(in, rbk_get(in, value, "weights"), -TURN_MOST_WEIGHT, TURN_MOST_WEIGHT, weights, TURN_FEATURES);
    for (int32_t i = 0; i < TURN_FEATURES; i++)
        fitted->weights.values[i] = (int16_t)weights[i];

    const rbk_value *styles = rbk_get(in, value, "styles");
    rbk_get_count(in, styles, model->player_count, model->player_count);
    for (int32_t i = 0; i < model->player_count && !in->fault; i++)
        unpack_player(model, in, rbk_get_item(styles, i), &fitted->players[i]);
}

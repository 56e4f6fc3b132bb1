/* Plays by a fitted model, and goes on learning about the opponent as it does. */
#include "ghost/realtime/realtime.h"

#include <string.h>

typedef struct realtime_state {
    experience learned;
    situation seats[];
} realtime_state;

static realtime_state *state_of(ghost_session *session) {
    return (realtime_state *)(void *)session->state;
}

static const realtime_model *fitted(const ghost_session *session) {
    return session->model->fitted;
}

static const realtime_player *player_of(const ghost_session *session) {
    return &fitted(session)->players[session->player];
}

static const player_group *group_of(const ghost_session *session) {
    return &fitted(session)->groups[player_of(session)->group];
}

static const frame_data *frame_data_of(const ghost_session *session) {
    return (const frame_data *)session->prepared + session->side;
}

static rbk_status prepare(const ghost_translation *today, rbk_arena *arena, const void **prepared, rbk_error *error) {
    frame_data *sides = RBK_NEW(arena, frame_data, RBK_SIDES);
    if (!sides)
        return rbk_fail_memory(error);
    *prepared = sides;
    RBK_TRY(frame_data_make(today, 0, arena, &sides[0], error));
    return frame_data_make(today, 1, arena, &sides[1], error);
}

static size_t state_size(const ghost_model *model, int32_t seats) {
    (void)model;
    return sizeof(realtime_state) + (size_t)seats * sizeof(situation);
}

static void observe(ghost_session *session, const ghost_view *view) {
    realtime_state *state = state_of(session);
    const realtime_player *player = player_of(session);
    player_knowledge knowledge = {*frame_data_of(session), &group_of(session)->inputs, &player->usual, player->label};
    situation_observe(&state->seats[view->seat], &state->learned, &knowledge, view);
}

static void notice(ghost_session *session, const rbk_notice *told) {
    realtime_state *state = state_of(session);
    situation_notice(&state->seats[told->seat], &state->learned, frame_data_of(session), told);
}

static int32_t choose_action(ghost_session *session, situation *now) {
    const experience *learned = &state_of(session)->learned;
    const forest *ratios = &group_of(session)->action_ratios;
    int32_t weights[GHOST_MAX_ACTIONS], actions = session->model->action_names.count;
    int16_t *features = now->features + fitted(session)->feature_count;
    habits_predict(&player_of(session)->usual, &learned->own_habits, now->own_actions, actions, RBK_NOBODY, weights);
    for (int32_t action = 0; action < actions; action++) {
        situation_weigh_action(now, learned, frame_data_of(session), action, weights[action], features);
        weights[action] = features[ACTION_USUAL];
        for (int32_t tree = 0; tree < ratios->tree_count; tree++)
            weights[action] =
                apply_ratio(weights[action], tree_value(ratios->nodes, ratios->roots[tree], now->features));
    }
    return rbk_random_pick(&session->random, weights, actions);
}

static ghost_move act(ghost_session *session, int32_t seat) {
    situation *now = &state_of(session)->seats[seat];
    const player_group *group = group_of(session);
    if (forest_draw(&group->to_act, now->features, &session->random))
        return (ghost_move){.action = choose_action(session, now)};

    const decision *step = group->decisions;
    while (step->button != RBK_NOBODY) {
        bool was_held = (uint32_t)now->held >> step->button & 1;
        /* As a branch that is seldom taken, it lets the CPU start on the next button's trees early. */
        int32_t next = step->next[was_held];
        if (__builtin_expect(forest_draw(&step->change[was_held], now->features, &session->random), false))
            next = step->next[!was_held];
        step = &group->decisions[next];
    }
    return (ghost_move){RBK_NOBODY, step->input};
}

static void think_of_action(const ghost_model *model, const char *topic, int32_t label, rbk_thoughts *thoughts) {
    if (label > 0 && model->action_names.count < FEATURE_VALUES) /* with more, a label is not one action's */
        rbk_think(thoughts, topic, "%s", model->action_names.items[label - 1]);
}

static void explain(const ghost_session *session, int32_t seat, rbk_thoughts *thoughts) {
    const situation *now = &((const realtime_state *)(const void *)session->state)->seats[seat];
    think_of_action(session->model, "Expects", now->features[FEATURE_EXPECTED], thoughts);
    think_of_action(session->model, "Most hurt by", now->features[FEATURE_MOST_HURTFUL], thoughts);
    think_of_action(session->model, "Usually next", now->features[FEATURE_USUAL_NEXT], thoughts);
}

const ghost_method ghost_realtime_method = {
    .name = "trees",
    .fit = realtime_fit,
    .unpack = realtime_unpack,
    .pack = realtime_pack,
    .prepare = prepare,
    .state_size = state_size,
    .observe = observe,
    .notice = notice,
    .act = act,
    .explain = explain,
};

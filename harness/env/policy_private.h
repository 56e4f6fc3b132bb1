#pragma once

#include <runback/policy.h>

/* What a seat has been told of its own latest action, or of its opponent's. */
typedef struct rbk_known_action {
    int32_t frame;            /* on which it started */
    int32_t category, action; /* RBK_NOBODY until they are told */
    int32_t result;           /* RBK_RESULT_NONE while it is under way */
} rbk_known_action;

typedef struct rbk_policy_seat {
    rbk_known_action own, opponent;
    int32_t viewed_frame, decided_frame;
    rbk_input held;
    int32_t mirrored; /* 1 if the opponent was to the left when it last decided */
} rbk_policy_seat;

typedef struct rbk_policy_match {
    int32_t start; /* the frame on which the match before ended */
    int32_t rounds_won, rounds_lost;
} rbk_policy_match;

/* What any number of policies for one game share. */
typedef struct rbk_policy_layout {
    const rbk_game *game;
    int32_t frame_skip;
    rbk_spaces spaces;
    const rbk_input *inputs; /* the table's first actions; the game's own follow, which differ by seat */
    int32_t input_count;
    int32_t direction_field; /* where `opponent_on_right` is observed, in a game with controls; or RBK_NOBODY */
} rbk_policy_layout;

struct rbk_policy {
    const rbk_policy_layout *layout;
    int32_t side, first_seat, seat_count;
    rbk_policy_match match;
    rbk_policy_seat *seats;
};

rbk_status rbk_policy_layout_make(const rbk_game *game, int32_t frame_skip, rbk_arena *arena, rbk_policy_layout *layout,
                                  rbk_error *error);
rbk_status rbk_policy_start(rbk_policy *policy, const rbk_policy_layout *layout, int32_t side, rbk_arena *arena,
                            rbk_error *error);

bool rbk_policy_decides_on(const rbk_policy *policy, int32_t frame);
/* rbk_policy_observe, whether or not a decision is due. */
void rbk_policy_view(rbk_policy *policy, const rbk_view *view, float *features);
rbk_input rbk_policy_input_on(const rbk_policy *policy, int32_t seat, int32_t frame);

/* action_table.c */
rbk_status rbk_action_table_make(rbk_policy_layout *layout, rbk_arena *arena, rbk_error *error);
rbk_input rbk_action_table_input(const rbk_policy_layout *layout, int32_t seat, int32_t action, bool mirrored);

/* features.c */
rbk_status rbk_features_describe(rbk_policy_layout *layout, rbk_arena *arena, rbk_error *error);
void rbk_features_write(const rbk_policy *policy, const rbk_view *view, float *features);

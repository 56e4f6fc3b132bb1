/* Matches a game's fields, buttons and actions to a model's, by name. */
#pragma once

#include "ghost/mirror.h"
#include "ghost/model.h"

typedef struct ghost_view {
    int32_t frame;
    int32_t seat; /* counted from the side's first */
    int32_t fields[GHOST_MAX_FIELDS];
    rbk_input last_input;
    bool mirrored; /* left and right have changed places */
} ghost_view;

/* Wherever there is no match, RBK_NOBODY. */
typedef struct ghost_translation {
    const ghost_model *model;
    const rbk_game *game;
    int32_t game_fields[GHOST_MAX_FIELDS], game_buttons[RBK_MAX_BUTTONS]; /* for each of the model's */
    int32_t mirror_fields[GHOST_MAX_FIELDS];                              /* likewise */
    int32_t *game_actions;
    int32_t model_buttons[RBK_MAX_BUTTONS]; /* for each of the game's */
    int32_t *model_actions, *model_categories;
    bool same_buttons;
    mirror mirror;
} ghost_translation;

rbk_status ghost_translation_make(const ghost_model *model, const rbk_game *game, rbk_arena *arena,
                                  ghost_translation *made, rbk_error *error);

rbk_input ghost_input_from_game(const ghost_translation *self, rbk_input input);
rbk_input ghost_input_to_game(const ghost_translation *self, rbk_input input);

/* The game's input that makes one of the model's actions. For an action that the seat lacks, the recorded buttons. */
rbk_input ghost_action_input(const ghost_translation *self, int32_t seat, int32_t action);

/* One of the game's inputs, with left and right swapped if `mirrored`. */
rbk_input ghost_input_mirror(const ghost_translation *self, rbk_input input, bool mirrored);

/* A field of the model's that the game lacks is 0. */
void ghost_view_from_game(const ghost_translation *self, const rbk_view *seen, ghost_view *view);

/* An action or a category that the model lacks becomes RBK_NOBODY. The seat is counted from the side's first. */
rbk_notice ghost_notice_from_game(const ghost_translation *self, const rbk_notice *notice);

int32_t ghost_find_field(rbk_fields fields, const char *name);
/* Fails if a field has become a float or has ceased to be one, since its bits then mean something else. */
rbk_status ghost_check_kinds(rbk_fields then, rbk_fields today, rbk_error *error);
/* Moves each held button to the place that `places` gives it. */
rbk_input ghost_move_buttons(rbk_input input, const int32_t *places, int32_t count);

/* What a seat perceives in a game with controls, worked out from the names of the state's fields. */
#pragma once

#include <runback/controls.h>

/* Where one of a fighter's fields is in the state, for each seat: RBK_NOBODY unless both have it. */
typedef struct fighter_field {
    int32_t at[RBK_SIDES];
} fighter_field;

typedef struct observed_field {
    fighter_field source;
    bool is_opponents;
} observed_field;

typedef struct derived_observation {
    rbk_fields state;
    rbk_fields fields; /* the copied ones, and then those worked out from `x`, if the game has it */
    observed_field *copied;
    int32_t copied_count;
    fighter_field x;
    rbk_controls ranges; /* the game's, with `range_ends` filled in */
} derived_observation;

fighter_field rbk_fighter_field(rbk_fields state, const char *name);

static inline bool fighter_field_exists(fighter_field field) {
    return field.at[0] != RBK_NOBODY;
}

/* The field's value as it is observed, or 0 if the game lacks it. */
int32_t rbk_fighter_value(rbk_fields fields, fighter_field field, const int32_t *state, int32_t seat);

rbk_status rbk_derived_observation_make(const rbk_game_info *info, rbk_arena *arena, derived_observation *made,
                                        rbk_error *error);
void rbk_derived_observe(const derived_observation *self, const int32_t *now, const int32_t *past, int32_t seat,
                         int32_t *observation);

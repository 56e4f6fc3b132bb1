/* What the parts of the profile's reader share. */
#pragma once

#include "retro/profile.h"

typedef struct rbk_profile_reader {
    rbk_profile *profile;
    rbk_arena *arena;
    bool about_fighter; /* in the formula being read, `x` and `other.x` have a meaning */
} rbk_profile_reader;

/* Fails if a list that holds `count` has no room for more. `what` is a plural. */
rbk_status rbk_profile_check_room(int32_t count, int32_t limit, const char *what, rbk_error *error);
/* Changes a name that was copied into the arena. */
void rbk_profile_lower_case(const char *copy);

void rbk_profile_add_own_fields(rbk_profile_reader *self);
/* The `field` and `fighter` lines. */
rbk_status rbk_profile_read_field(rbk_profile_reader *self, const rbk_line *line, rbk_error *error);
rbk_status rbk_profile_read_setting(rbk_profile_reader *self, const rbk_line *line, rbk_error *error);
/* Pad 1's slot, or RBK_NOBODY. */
int32_t rbk_profile_fighter_slot(const rbk_profile *profile, const char *name);

/* The names defined so far. */
rbk_formula_scope rbk_profile_scope(rbk_profile_reader *self, bool about_fighter);
/* Reads the rest of the line, from `first`. */
rbk_status rbk_profile_read_formula(rbk_profile_reader *self, const rbk_line *line, int32_t first, bool about_fighter,
                                    const rbk_formula **formula, rbk_error *error);

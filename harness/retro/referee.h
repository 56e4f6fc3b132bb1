/* Reads a profile's fields from RAM, and tells from them what happened on a frame. It needs no console, and it goes by
 * pads, not by sides. */
#pragma once

#include "retro/profile.h"

typedef struct rbk_referee {
    const rbk_profile *profile;
    rbk_bytes ram, rom;
    int32_t values[2 * RBK_PROFILE_FIELDS]; /* by slot: now, and from RBK_SLOT_BEFORE a frame earlier */
} rbk_referee;

/* Fails if a field lies outside the RAM. Nothing else may be called then. */
rbk_status rbk_referee_check_addresses(const rbk_referee *self, rbk_error *error);
/* Reads the fields of a new frame. */
void rbk_referee_read(rbk_referee *self);
/* Adds that frame's events, and keeps Runback's own fields up to date. */
void rbk_referee_judge(rbk_referee *self, rbk_events *events);

/* The pad with more lives, else with more health or less damage; or RBK_NOBODY. */
int32_t rbk_referee_leader(const rbk_profile *profile, const int32_t *values);
/* A formula's value on this frame, for the fighter on a pad. */
int32_t rbk_referee_value(const rbk_referee *self, const rbk_formula *formula, int32_t pad);

/* A `.retro` file: all that Runback knows about an emulated game. See docs/reference/profiles.md. */
#pragma once

#include "retro/steps.h"

#include <runback/controls.h>

/* No profile may take one of these names. */
#define RBK_BUILT_IN_GAMES "duel brawl"

enum {
    RBK_PROFILE_FIELDS = 256,
    RBK_PROFILE_ATTACKS = 256,
    RBK_PROFILE_STEPS = 256,
    RBK_PROFILE_OPTIONS = 64,
    RBK_PROFILE_SETTINGS = 16,
    RBK_PROFILE_EDGES = 64,
    RBK_PAD_BUTTON_COUNT = 16
};

/* A field's place in the state is its slot. A fighter's field has two, pad 1's first. Runback's own come first. */
enum {
    RBK_SLOT_MATCH,       /* from 0 */
    RBK_SLOT_MATCH_FRAME, /* from 0 */
    RBK_SLOT_MATCH_OVER,
    RBK_SLOT_ROUND_OVER,
    RBK_SLOT_CPU,
    RBK_SLOT_CHECKSUM,
    RBK_SLOT_ATTACK,                                   /* the one under way, from 1; or 0 */
    RBK_SLOT_ATTACK_OPEN = RBK_SLOT_ATTACK + RBK_PADS, /* it has no result yet */
    RBK_SLOT_ATTACK_RANGE = RBK_SLOT_ATTACK_OPEN + RBK_PADS,
    RBK_OWN_SLOTS = RBK_SLOT_ATTACK_RANGE + RBK_PADS,
    RBK_SLOT_BEFORE = RBK_PROFILE_FIELDS /* added to a slot, for its value a frame earlier */
};

/* Where a field's value comes from: a formula, or bytes of RAM, or neither if Runback sets it. */
typedef struct rbk_field_source {
    int32_t line;
    bool of_fighter;
    int32_t pad;
    const rbk_formula *formula;
    int32_t address, bytes;
    bool big_endian, is_signed, bcd;
} rbk_field_source;

typedef struct rbk_profile_setting {
    int32_t slot;
    rbk_names words; /* without `any` */
    const int32_t *values;
} rbk_profile_setting;

typedef struct rbk_profile_edges {
    int32_t left, right;
    const rbk_formula *condition; /* or NULL for always */
} rbk_profile_edges;

typedef struct rbk_profile_attack {
    int32_t line;
    const rbk_formula *condition;
} rbk_profile_attack;

/* Each is NULL if the profile lacks it. */
typedef struct rbk_profile_conditions {
    const rbk_formula *fighting, *restarted, *hit, *blocked, *clashed;
    const rbk_formula *round_over, *round_won, *match_over, *match_won, *timeout;
} rbk_profile_conditions;

typedef struct rbk_profile_cpu {
    rbk_cpu levels;
    int32_t pad;
    const rbk_formula *press; /* or NULL */
    rbk_input bits[RBK_MAX_BUTTONS];
    int32_t bit_count;
} rbk_profile_cpu;

typedef struct rbk_profile {
    const char *file_name, *name, *core, *rom_sha1;
    rbk_option options[RBK_PROFILE_OPTIONS];
    int32_t option_count;
    int32_t rate, limit;

    const char *buttons[RBK_PAD_BUTTON_COUNT];
    rbk_pad button_pads[RBK_PAD_BUTTON_COUNT];
    int32_t button_count;

    rbk_field fields[RBK_PROFILE_FIELDS];
    rbk_field_source sources[RBK_PROFILE_FIELDS];
    int32_t field_count;
    int32_t x, busy, health, damage, lives, airborne; /* pad 1's slots, or RBK_NOBODY */

    rbk_profile_setting settings[RBK_PROFILE_SETTINGS];
    rbk_option defaults[RBK_PROFILE_SETTINGS];
    int32_t setting_count;
    rbk_step steps[RBK_PROFILE_STEPS];
    int32_t step_count;
    rbk_step between_rounds; /* the `continue` line; without one, its condition is NULL */

    rbk_profile_attack attacks[RBK_PROFILE_ATTACKS];
    rbk_move moves[RBK_PROFILE_ATTACKS];
    const char *attack_names[RBK_PROFILE_ATTACKS], *categories[RBK_PROFILE_ATTACKS];
    int32_t attack_categories[RBK_PROFILE_ATTACKS];
    int32_t attack_count, category_count;

    rbk_controls controls; /* without the edges, which depend on the settings */
    rbk_profile_edges edges[RBK_PROFILE_EDGES];
    int32_t edge_count;
    rbk_profile_conditions when;
    rbk_profile_cpu cpu;
} rbk_profile;

/* It lives in the arena. */
rbk_status rbk_profile_load(rbk_file file, rbk_arena *arena, const rbk_profile **profile, rbk_error *error);

/* Predicts a player's next action by mixing many simple predictors, each weighted by how well it has done.
 * docs/internals/mixer.md describes it. */
#pragma once

#include "memory_file.h"
#include "predictors/mix/counts.h"
#include "predictors/mix/views.h"

enum {
    MIX_EXPERTS = 2 * MIX_MAX_VIEWS + 1, /* each view of this player, each view of the prior, and the longest match */
    MIX_RECENT = 16,
    MIX_OWN_MOVES = 4,
    MIX_GAPS = 12,
    MIX_MAX_ORDER = 5,
    MIX_CERTAIN = 1 << 24
};

/* The same for every session. */
typedef struct mix_design {
    const rbk_game_info *info;
    const mix_release *release;
    int32_t order;
    int32_t slowness; /* a weight moves by one part in this many for each bit of error */
    mix_counts prior;
    uint32_t gaps_seen;           /* in the prior: a bit for each class */
    int32_t weights[MIX_EXPERTS]; /* to start from, in RBK_ONEs */
} mix_design;

/* What one seat has seen lately, latest first. Plain numbers; start from zeroes. */
typedef struct mix_history {
    int32_t actions[MIX_RECENT], length;
    int32_t frame, context; /* of the opponent's latest action */
    int32_t step;           /* its place in the model's log, from 1; or 0 */
    int32_t own_actions[MIX_OWN_MOVES], own_frames[MIX_OWN_MOVES], own_length;
} mix_history;

/* One action of the opponent's, and what was known before it. Any of the three names may be RBK_NOBODY. */
typedef struct mix_step {
    int32_t context, own, action;
    int32_t gap;  /* the class of the time since their last, below MIX_GAPS */
    int32_t back; /* how many steps ago that was logged, or 0 */
} mix_step;

/* Start from zeroes, then call mix_forget. */
typedef struct mix_model {
    int32_t weights[MIX_EXPERTS];
    uint32_t gaps_seen; /* a bit for each class */
    mix_counts counts;
    rbk_buffer log;     /* of mix_step */
    rbk_buffer scratch; /* a chance for each action */
} mix_model;

/* mix.c */
void mix_design_start(mix_design *design, const mix_release *release, const rbk_game_info *info, int32_t order);
void mix_forget(mix_model *model, const mix_design *design);
void mix_free(mix_model *model);
/* Whether memory has run out in any call so far. */
rbk_status mix_check(const mix_model *model, rbk_error *error);

/* For an action that starts on this frame. The chances add up to about MIX_CERTAIN, and none is 0. */
void mix_predict(const mix_model *model, const mix_design *design, const mix_history *history, int32_t frame,
                 int32_t context, uint32_t *chances);
void mix_note_own(mix_history *history, const rbk_event *event);
/* Adds the opponent's action to the history, and learns from it unless `model` is NULL. */
void mix_note(mix_model *model, const mix_design *design, mix_history *history, const rbk_event *event);
/* Learns from a step of an earlier log. */
void mix_learn_logged(mix_model *model, const mix_design *design, mix_step step);
/* Makes the player whom the model has learned a part of the prior, and leaves the model ready for the next. */
void mix_add_to_prior(mix_model *model, mix_design *design);

/* prior.c. Free `design->prior` whatever it returns. */
rbk_status mix_read_prior(mix_design *design, const char *path, rbk_error *error);

/* saving.c */
void mix_pack(const mix_model *model, rbk_buffer *out);
void mix_unpack(mix_model *model, const mix_design *design, memory_file *file, const rbk_value *saved);
void mix_snapshot(const mix_model *model, rbk_buffer *out);
rbk_status mix_restore(mix_model *model, rbk_bytes bytes, rbk_error *error);

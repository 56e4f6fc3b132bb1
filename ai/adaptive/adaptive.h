/* The inside of `adaptive` and `random`. They are one AI: `random` makes every choice evenly and learns nothing. */
#pragma once

#include "adaptive/tactics.h"
#include "adaptive/translation.h"
#include "predictors/mix/mix.h"
#include "predictors/ngram.h"

#include <runback/agent.h>
#include <runback/fixed.h>

enum {
    ADAPTIVE_LOG_LENGTH = 3,
    ADAPTIVE_REGULAR =
        RBK_DUEL_MAX_ACTIONS, /* the row of points for regular tactics; the others are by predicted attack */
    ADAPTIVE_TRY = 256,       /* one try, in an attack record */
    ADAPTIVE_MAX_RECORD = 1 << 24
};

/* The parts that learn, in the order of the option `freeze`. */
typedef enum adaptive_part {
    ADAPTIVE_NO_PART,
    ADAPTIVE_NGRAMS,
    ADAPTIVE_ATTACKS,
    ADAPTIVE_REGULAR_TACTICS,
    ADAPTIVE_COUNTER_TACTICS
} adaptive_part;

/* Options and tactics: the same for every session. */
typedef struct adaptive_design {
    const rbk_game_info *info;
    const rbk_duel_facts *facts;    /* NULL where it only predicts */
    const translation *translation; /* NULL unless it plays by the game's controls */
    rbk_buffer lack;                /* why it only predicts */
    uint32_t air_attacks;           /* a bit for each */
    int32_t threat_margin;          /* an attack from farther than its reach and this is no threat */
    bool even;                      /* every choice is uniform */
    bool release_1;                 /* it guards and reinforces by counts, not by damage */
    bool learns, predicts, mixes, forgets_each_match, weighs_damage;
    int32_t frozen; /* an adaptive_part */
    int32_t order;
    mix_design mix;
    tactic_book book;
    rbk_arena arena;
} adaptive_design;

static inline bool adaptive_learns(const adaptive_design *design, adaptive_part part) {
    return design->learns && design->frozen != (int32_t)part;
}

static inline bool adaptive_is_air_attack(const adaptive_design *design, int32_t action) {
    return design->air_attacks >> action & 1;
}

/* How one of its own attacks has done at one range. Both fade with each try. */
typedef struct attack_record {
    int32_t tries, gain;
} attack_record;

/* What it has learned, but for the predictor. */
typedef struct adaptive_tables {
    attack_record attacks[RBK_DUEL_RANGES][RBK_DUEL_MAX_ACTIONS];
    int32_t points[ADAPTIVE_REGULAR + 1][MAX_TACTICS];
} adaptive_tables;

typedef struct adaptive_choice {
    int32_t row, tactic; /* `tactic` is RBK_NOBODY for none */
} adaptive_choice;

/* The attack that is coming, as far as it can tell. */
typedef struct adaptive_threat {
    int32_t active;
    int32_t attack, height; /* its best guesses */
    int32_t percents[RBK_DUEL_MAX_ACTIONS];
} adaptive_threat;

/* One fighter's situation and plan. Nothing but 32-bit numbers, so a snapshot is a copy. */
typedef struct adaptive_seat {
    rbk_duel_observation seen;
    int32_t frame, driving;
    int32_t context;       /* that which the opponent's next attack should have */
    ngram_history history; /* the opponent's attacks */
    mix_history recent;    /* the same and more, with predictor=mix */
    adaptive_threat threat;
    int32_t opening_ends; /* the frame on which the opponent recovers from an attack that failed */
    adaptive_choice plan;
    int32_t step, step_time, step_begun;
    int32_t guard; /* the height of a block that no threat prompted */
    int32_t plan_logged;
    adaptive_choice log[ADAPTIVE_LOG_LENGTH]; /* latest first */
    int32_t attack_range;                     /* of its own latest attack */
    int32_t last_actions[2], last_results[2]; /* its own, then the opponent's */
    reflexes body;                            /* in a game with controls */
} adaptive_seat;

typedef struct adaptive {
    const adaptive_design *design;
    const rbk_duel_attack *own_attacks, *their_attacks;
    int32_t first_seat, seat_count;
    ngram_model ngrams;
    mix_model mix;
    rbk_random random;
    adaptive_tables learned;
    adaptive_seat seats[];
} adaptive;

/* prediction.c: what the opponent will do */
void adaptive_predict(const adaptive *self, const adaptive_seat *seat, int32_t frame, int32_t context,
                      uint32_t *chances);
/* Guesses among the opponent's attacks of a category; or among those on the ground, if it is RBK_NOBODY. */
adaptive_threat adaptive_guess(adaptive *self, const adaptive_seat *seat, int32_t frame, int32_t context,
                               int32_t category);

/* learning.c: what has worked */
void adaptive_forget(adaptive *self);
int32_t adaptive_choose_tactic(adaptive *self, int32_t row);
/* Picks among the attacks whose bit is set. */
int32_t adaptive_choose_attack(adaptive *self, int32_t range, uint32_t allowed);
void adaptive_learn_result(adaptive *self, adaptive_seat *seat, bool own, const rbk_event *event);

/* steps.c: following a tactic */
void adaptive_start_tactic(adaptive *self, adaptive_seat *seat, int32_t row);
/* In a game with controls it gives a wish. */
rbk_input adaptive_act(adaptive *self, adaptive_seat *seat);

/* saving.c and explain.c */
rbk_status adaptive_save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error);
rbk_status adaptive_load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error);
const char *adaptive_range_name(const adaptive_design *design, int32_t range);
rbk_status adaptive_explain(const void *agent, int32_t seat, rbk_thoughts *thoughts, rbk_error *error);

/* The inside of `yomi`. */
#pragma once

#include "adaptive/adaptive.h"
#include "yomi/guesser.h"
#include "yomi/target.h"

#include <runback/agent.h>
#include <runback/duel.h>
#include <runback/fixed.h>

/* What it can do when nothing is coming. The guesser picks an attack's height. */
typedef enum approach { WAIT, LIGHT_PUNCH, LIGHT_KICK, HEAVY_PUNCH, HEAVY_KICK, APPROACH_COUNT } approach;

/* What happened just before, which says who will be free to act first. */
typedef enum advantage { LEVEL, HIT_THEM, STOPPED_THEM, WAS_HIT, WAS_STOPPED, ADVANTAGE_COUNT } advantage;

enum { SPACINGS = 2, DAMAGE_UNIT = 64 };

/* The same for every session. */
typedef struct yomi_design {
    const rbk_game *game;
    const rbk_game *forward_model;  /* what it looks ahead in: the game, or one encounter of a crowd */
    const rbk_duel_facts *facts;    /* NULL unless it fights in real time */
    const translation *translation; /* its predictor's, if it fights by the game's controls */
    bool takes_turns;               /* a game in which every frame is one choice */
    bool has_tactics;               /* with nothing to react to, the predictor plays */
    payoff_matrix matrices[RBK_SIDES];
    rbk_agent_config predictor_config;
    void *predictor;
    int32_t release; /* the one that it plays as */
    int32_t learns, second_guesses;
    int32_t budget; /* steps for one look ahead */
    int32_t target; /* percent, or NO_TARGET */
    rbk_arena arena;
} yomi_design;

typedef struct approach_record {
    int32_t tries, gain; /* in DAMAGE_UNITs; both fade */
} approach_record;

/* The opponent's movement over the last frame that was seen. */
typedef struct flight {
    int32_t x, z, rise, gravity;
    int32_t recovery; /* frames for which they will be helpless on landing; 0 unless their air attack has failed */
} flight;

/* One fighter's situation and plan. */
typedef struct yomi_seat {
    rbk_duel_observation seen;
    int32_t frame, context;
    int32_t full_health, opponent_full_health; /* the most that it has seen */

    int32_t threatened, threat_started, answered;
    int32_t chances[RBK_DUEL_MAX_ACTIONS]; /* of each attack being the threat, in thousandths */
    rbk_input answer;
    int32_t countering; /* its attack is an answer */
    int32_t misjudged;  /* threats still to be answered without attacking, since a counter hit thin air */
    int32_t opening_ends;
    flight flight;

    int32_t advantage, advantage_at;
    int32_t approach, approach_advantage, approach_spacing, approach_at; /* `approach` is RBK_NOBODY for none */
    int32_t under_way, gained, waits;
    int32_t crowding; /* how far inside its reach it walks before attacking */
    int32_t intent;   /* the attack that it means to throw, or RBK_NOBODY */
    int32_t guessed;  /* the guesser's choice that awaits its outcome, or RBK_NOBODY */
    int32_t easing;   /* it is taking a weaker option */
    guess_turns turns, guard_turns;
} yomi_seat;

typedef struct yomi {
    const yomi_design *design;
    void *predictor; /* an `adaptive` that predicts, and follows any tactics */
    int32_t side, first_seat, seat_count;
    int32_t *states, *observation; /* room for look-ahead */
    const int32_t *observed;       /* the game's own observation, until `act` returns */
    rbk_input *inputs;
    uint32_t *weights;
    rbk_buffer *buttons; /* room for `explain` to name them all */
    rbk_arena arena;

    /* From here on, plain numbers. */
    rbk_random random;
    target_state target;
    guesser guesser, guard_guesser; /* for its own moves, and for the height of the opponent's attacks */
    approach_record approaches[ADVANTAGE_COUNT][SPACINGS][APPROACH_COUNT];
    yomi_seat seats[];
} yomi;

/* The predictor's seat, which has the reflexes in a game with controls. */
static inline adaptive_seat *yomi_predictor_seat(const yomi *self, const yomi_seat *seat) {
    return &((adaptive *)self->predictor)->seats[seat - self->seats];
}

/* yomi.c */
/* Leaves the predictor's weights in `self->weights`. */
rbk_status yomi_predict(const yomi *self, const rbk_query *query, rbk_error *error);
/* Whether to take a weaker option now, to hold the target. `lead` is in percent of a round. */
bool yomi_eases(yomi *self, int32_t lead);

/* lookahead.c */
/* The game's input for one of the duel's, as that side would hold it now. */
rbk_input yomi_input(const yomi *self, const yomi_seat *seat, int32_t side, rbk_input wish);
/* The hardest attack that reaches this far and lands within these frames, or RBK_NOBODY. */
int32_t yomi_punisher(const yomi *self, int32_t distance, int32_t frames);
rbk_input yomi_likelier_guard(const yomi *self, const yomi_seat *seat);
/* The input that does best against the threat; or worst, if it is easing. */
rbk_input yomi_answer(yomi *self, const yomi_seat *seat);

/* landing.c */
/* Call it before the new observation replaces the old. */
void yomi_watch_flight(yomi_seat *seat, const rbk_duel_observation *now);
/* Whether the opponent is falling helplessly; if so, sets the input that punishes it. */
bool yomi_meet_landing(const yomi *self, yomi_seat *seat, rbk_input *input);

/* duel_policy.c */
rbk_status yomi_notice_duel(yomi *self, yomi_seat *seat, const rbk_notice *told, rbk_error *error);
/* Whether there is a threat to answer or an opening to punish; if so, sets the input. */
bool yomi_react(yomi *self, yomi_seat *seat, rbk_input *input);
/* What it does otherwise. */
rbk_input yomi_approach(yomi *self, yomi_seat *seat);

/* saving.c */
rbk_status yomi_save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error);
rbk_status yomi_load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error);

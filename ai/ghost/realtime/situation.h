/* What a player could see, remember and have learned on one frame, as features for trees. Fitting and play share it. */
#pragma once

#include "ghost/method.h"
#include "ghost/realtime/forest.h"
#include "ghost/realtime/frame_data.h"
#include "ghost/realtime/habits.h"

/* Ages are in frames. Each observed field follows these, and then how much each of the numbers has lately changed. */
typedef enum feature {
    FEATURE_PLAYER,
    FEATURE_HELD,        /* the input on the frame before */
    FEATURE_HELD_BEFORE, /* the one that it replaced */
    FEATURE_THREAT,      /* the category of the opponent's action, until its result */
    FEATURE_THEIR_ACTION,
    FEATURE_THEIR_RESULT,
    FEATURE_THEIR_LIKE_ACTION, /* their latest of the threat's category */
    FEATURE_EXPECTED,          /* the likeliest that the threat can be, by what they have done in this session */
    FEATURE_MOST_HURTFUL,      /* of those that it can be, the one that has lately done most damage */
    FEATURE_OWN_ACTION,
    FEATURE_OWN_RESULT,
    FEATURE_USUAL_NEXT, /* the action that this player mostly takes next */
    FEATURE_NEWS,       /* the latest result of either side, and whose it was */
    FEATURE_FIRST_NUMBER,
    FEATURE_HELD_AGE = FEATURE_FIRST_NUMBER,
    FEATURE_THREAT_AGE,
    FEATURE_THEIR_ACTION_AGE,
    FEATURE_THEIR_RESULT_AGE,
    FEATURE_THEIR_CONTEXT,
    FEATURE_OWN_ACTION_AGE,
    FEATURE_OWN_RESULT_AGE,
    FEATURE_NEWS_AGE,
    FEATURE_HURT_AGE,
    FEATURE_STRING,   /* its own actions in quick succession */
    FEATURE_FAILURES, /* its own actions in a row that were blocked or missed */
    /* These come from the game's frame data. */
    FEATURE_OPENING,        /* frames until the opponent recovers */
    FEATURE_TIME_TO_SPARE,  /* how many more those are than its quickest action in reach needs */
    FEATURE_RECOVERY,       /* frames until it recovers itself */
    FEATURE_USUAL_REACH,    /* how far its usual next action would reach beyond the opponent */
    FEATURE_THREAT_REACH,   /* how far the threat could reach beyond it */
    FEATURE_EXPECTED_GUARD, /* the chance that the threat needs more than the plainest guard */
    FEATURE_LATEST_GUARD,   /* whether their latest of its category did */
    FEATURE_HURTFUL_GUARD,  /* the share of the damage lately taken that did */
    FEATURE_FIRST_FIELD
} feature;

/* A row that weighs one action has these after the situation's. */
typedef enum action_feature {
    ACTION_LABEL,
    ACTION_USUAL, /* its chance by the player's habits; it is the weight that the trees correct, too */
    ACTION_REPEATS,
    ACTION_LANDS, /* how often it has hit in this session */
    ACTION_PAYS,  /* the damage that it has dealt, less what was taken just after it */
    ACTION_REACH, /* how far beyond the opponent; the least of all for a ground move in the air, or the reverse */
    ACTION_TIME_TO_SPARE,
    ACTION_DAMAGE,
    ACTION_GUARD_CHANGE, /* it needs another guard than its latest did */
    ACTION_IS_HARDEST,   /* of those that would land before the opponent recovers */
    ACTION_IS_QUICKEST,  /* of those that reach */
    ACTION_FEATURES
} action_feature;

enum {
    CHANGE_FRAMES = 8,
    MAX_KNOWN_INPUTS = FEATURE_VALUES - 2, /* any other input has one label, and starting an action has one */
    MAX_CHANGES = 4,                       /* the first numbers, which are the weightiest */
    MAX_SITUATION_FEATURES = FEATURE_FIRST_FIELD + GHOST_MAX_FIELDS + MAX_CHANGES
};

_Static_assert(MAX_SITUATION_FEATURES + ACTION_FEATURES <= MAX_FEATURES, "a row fits a tree");

/* The inputs that have a label. */
typedef struct known_inputs {
    rbk_input items[MAX_KNOWN_INPUTS];
    int32_t count;
} known_inputs;

/* How one of its own actions has done. All three fade with each try. */
typedef struct action_record {
    int32_t tries, hits, balance;
} action_record;

/* What a side has learned in this session. Actions are filed by their label. */
typedef struct experience {
    habits own_habits, their_habits;
    action_record records[FEATURE_VALUES];
    int32_t hurt_by[FEATURE_VALUES];
} experience;

/* One seat's. Start from zeroes: an action, a category or a result is kept plus one, and frame 0 is long ago. */
typedef struct situation {
    int16_t features[MAX_FEATURES];
    int32_t frame;
    rbk_input held;
    int32_t held_frame, their_action_frame, their_result_frame, own_action_frame, own_result_frame, hurt_frame;
    int32_t distance, threat_reach, their_recovery_frame, own_recovery_frame;
    habit_context own_actions; /* latest first */
    habit_context their_actions;
    int32_t usual_reach;
    bool airborne;
    int16_t their_like_actions[FEATURE_VALUES];
    int32_t past_fields[CHANGE_FRAMES][GHOST_MAX_FIELDS];
} situation;

int32_t situation_feature_count(const ghost_model *model);
/* A bit for each feature that is a label, in a row that may weigh an action. */
uint64_t situation_labels(const ghost_model *model);

int16_t action_label(int32_t action);

/* What doesn't change during a session. */
typedef struct player_knowledge {
    frame_data frames;
    const known_inputs *inputs;
    const usual_habits *usual;
    int32_t label; /* the player's, in their group */
} player_knowledge;

void situation_observe(situation *now, const experience *learned, const player_knowledge *player,
                       const ghost_view *view);
void situation_notice(situation *now, experience *learned, const frame_data *known, const rbk_notice *notice);

/* Sets an action's features. `usual` is its chance by the player's habits. */
void situation_weigh_action(const situation *now, const experience *learned, const frame_data *known, int32_t action,
                            int32_t usual, int16_t *features);

/* What really happened in recordings: each AI's results against the recorded players, and what they said of it. */
#pragma once

#include "run/move_table.h"
#include "run/summary.h"

enum { PLAYTEST_QUESTIONS = 3 };

extern const char *const playtest_questions[PLAYTEST_QUESTIONS];

typedef enum playtest_answer { UNANSWERED = -1, THIS_AI, OTHER_AI, NEITHER_AI, PLAYTEST_ANSWERS } playtest_answer;

typedef struct playtest_config {
    rbk_names paths;
    int32_t side;      /* as for rbk_header_player_side */
    rbk_options where; /* all must hold; a key is `player`, a tag or a setting */
    const char *by;    /* the key whose values make the groups, or NULL */
} playtest_config;

typedef struct playtest_player {
    const char *name;
    unit sessions; /* the AI's cards */
} playtest_player;

/* One AI in one group. */
typedef struct playtest_score {
    const char *group, *ai;
    playtest_player *players; /* sorted by name */
    int32_t player_count;
    summary pooled; /* each player is a unit */
    move_table moves, player_moves;
    int32_t answers[PLAYTEST_QUESTIONS][PLAYTEST_ANSWERS]; /* how many players gave each */
    int32_t went_first, went_second;                       /* its sessions in blind playtests */
} playtest_score;

/* The first minus the second, over the players who met both. */
typedef struct playtest_difference {
    const playtest_score *first, *second;
    estimate win_rate, balance, accuracy;
    int64_t win_rate_players, accuracy_players; /* the balance is over the same players as the win rate */
} playtest_difference;

typedef struct playtest_result {
    const playtest_config *config;
    struct playtest_session *sessions; /* sorted by group, AI, player and path */
    playtest_score *scores;
    int32_t session_count, score_count;
    rbk_buffer differences;     /* of playtest_difference */
    int32_t warm_ups, filtered; /* recordings that were left out */
    int64_t frames;
    rbk_names warnings; /* of unreadable and incomplete files */
    rbk_names skipped;  /* what the search passed over */
    rbk_arena arena;
} playtest_result;

/* It fails if no recording is left; the warnings may then say why. The result borrows the config. Free it whatever
 * this returns. */
rbk_status playtest_run(const playtest_config *config, playtest_result *result, rbk_error *error);
void playtest_result_free(playtest_result *result);

/* json.c */
void playtest_put_json(const playtest_result *result, json_t *json);

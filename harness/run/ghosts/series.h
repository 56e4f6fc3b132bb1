/* Plays AIs against ghosts on all cores, and keeps every match's result. */
#pragma once

#include "reports/stats/ghost_forecast.h"
#include "run/corpus.h"
#include "run/ghosts/attack_mix.h"
#include "run/tournament.h"

/* Sessions of one AI against one ghost. */
typedef struct ghost_series {
    const rbk_game *game;
    const rbk_agent_spec *ai, *ghost;
    /* Unless this is NULL or its spec names a memory, the AI starts from what this recording's AI did. */
    const corpus_entry *memory_of;
    int32_t side; /* the ghost's; or RBK_NOBODY, to play each seed from both sides */
    uint64_t first_seed;
    int32_t seeds, matches; /* the latter in a session */
    attack_mix *attacks;    /* unless NULL, the ghost's attacks are added to it */
    match_result *results;  /* set by playing */
    int32_t finished_seeds; /* likewise; after a failure, those that came before it */
} ghost_series;

/* Of the rules it reads only `jobs` and the progress. Agents stay open from one series to the next where they can, so
 * keep those with the same AI together. The results last as long as the arena. */
rbk_status ghost_series_play(const tournament_rules *rules, ghost_series *series, int32_t count, rbk_arena *arena,
                             rbk_error *error);

ghost_sample ghost_series_sample(const ghost_series *played, int32_t player);

/* Adds a frame's events to the match under way, as seen from one side. If they end it, it returns true: the caller then
 * takes the result, and starts again from zeroes. */
bool match_result_add(match_result *match, const rbk_game_info *info, const rbk_frame *frame, int32_t side);

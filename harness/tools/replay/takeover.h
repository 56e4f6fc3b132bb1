/* Takeover: an AI shadows a recording, and before each of the player's actions takes over for one exchange. */
#pragma once

#include "adapters/agent_spec.h"
#include "reports/stats/tally.h"
#include "run/corpus.h"

typedef struct takeover_score {
    int64_t advantage; /* the game's score gained, over all exchanges */
    int32_t exchanges;
    int32_t worst_frame; /* where the exchange that went worst starts */
    uint64_t digest;     /* of every input that the AI chose */
} takeover_score;

typedef struct takeover_exchange {
    int32_t frame, gained; /* its first; of the game's score */
    uint64_t digest;       /* of the AI's inputs in it */
} takeover_exchange;

typedef struct takeover_player {
    const char *name;
    int64_t advantage, exchanges; /* over all their recordings */
} takeover_player;

typedef struct takeover_result {
    takeover_player *players;
    int32_t player_count;
    tally advantage; /* over exchanges; each player is a unit */
} takeover_result;

/* What a game or an agent lacks for takeover, as the end of a sentence; or NULL. */
const char *takeover_lack(const rbk_game *game, const rbk_agent *agent);

/* A score for each of the seeds. `player` is the recorded player's side. */
rbk_status takeover_recording(const rbk_agent_spec *ai, const loaded_recording *recording, int32_t player,
                              uint64_t first_seed, int32_t seeds, takeover_score *scores, rbk_error *error);
/* Adds a takeover_exchange for each. */
rbk_status takeover_list(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, rbk_buffer *exchanges,
                         rbk_error *error);
/* Writes a new recording: the old one, with the AI's thoughts, until the exchange that starts on this frame, and then
 * the AI's play in that exchange. */
rbk_status takeover_record(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, int32_t frame,
                           const char *path, rbk_error *error);
/* The result lasts as long as the arena. */
rbk_status takeover_run(const rbk_agent_spec *ai, corpus recordings, uint64_t seed, rbk_arena *arena,
                        takeover_result *result, rbk_error *error);

/* Takeover: an AI shadows a recording, and before each of the player's actions takes over for one exchange. */
#ifndef RUNBACK_TOOLS_REPLAY_TAKEOVER_H
#define RUNBACK_TOOLS_REPLAY_TAKEOVER_H

#include "adapters/agent_spec.h"
#include "run/corpus.h"

typedef struct takeover_score {
    int64_t advantage; /* the game's score gained, over all exchanges */
    int32_t exchanges;
    int32_t worst_frame; /* where the exchange that went worst starts */
    uint64_t digest;     /* of every input that the AI chose */
} takeover_score;

/* What a game or an agent lacks for takeover, as the end of a sentence; or NULL. */
const char *takeover_lack(const rbk_game *game, const rbk_agent *agent);

rbk_status takeover_recording(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, takeover_score *score,
                              rbk_error *error);

#endif

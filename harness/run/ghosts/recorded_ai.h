/* The AI that a recorded player faced: what it is called, and how to run it again. */
#pragma once

#include "adapters/agent_spec.h"

#include <runback/recording.h>

typedef struct recorded_ai {
    const char *label;           /* the `ai` tag; else AGENT@RELEASE, without the options `salt` and `release` */
    const char *agent, *release; /* as recorded; each may be NULL */
    bool is_tagged;
    const rbk_agent_spec *spec; /* or NULL if it can't be run */
    bool has_memory;            /* the recording holds what it started from, and that suits `spec` */
} recorded_ai;

/* Names the AI on this side. It lasts as long as the arena, which notes if memory runs out. */
recorded_ai recorded_ai_of(const rbk_header *header, int32_t side, rbk_arena *arena);

/* Sets each AI's `spec`: from the last of the `given` LABEL=AGENT that names it, else from the recording if it is safe
 * to run and opens in the game. AIs that are run alike share a spec. A label that names none is an error. */
rbk_status recorded_ais_resolve(recorded_ai *ais, int32_t count, rbk_names given, const rbk_catalog *catalog,
                                const rbk_game *game, rbk_arena *arena, rbk_error *error);

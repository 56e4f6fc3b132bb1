/* A recording opened together with its game. */
#pragma once

#include "run/scorecard.h"

#include <runback/recording.h>

typedef struct loaded_recording {
    const char *path;
    rbk_reader *reader;
    const rbk_header *header;
    rbk_game *game; /* with the recording's own data; an outline if it isn't `playable` */
    bool playable;
    rbk_error unplayable; /* why not */
} loaded_recording;

/* `offered` is the game given with --game, or NULL.
 * Start from zeroes, or from the last recording, whose game may then serve again. Unload it whatever this returns.
 * A lean recording's states are simulated if `simulate`. */
rbk_status recording_load(loaded_recording *recording, const char *path, const rbk_game_api *offered, bool simulate,
                          rbk_error *error);
/* The same, with states, for one that is read several times from its start. */
rbk_status recording_load_to_reread(loaded_recording *recording, const char *path, const rbk_game_api *offered,
                                    rbk_error *error);
void recording_unload(loaded_recording *recording);

/* Fails, saying why, unless the recording's game can be run; or unless its states can be had. */
rbk_status recording_need_game(const loaded_recording *recording, rbk_error *error);
rbk_status recording_need_states(const loaded_recording *recording, rbk_error *error);

static inline bool follows_gap(const rbk_stored_frame *stored) {
    return stored->resumes && stored->frame.number > 1;
}

/* For what must know every frame from the start: the next one, or NULL at the end or at a gap. */
static inline const rbk_stored_frame *recording_next_unbroken(const loaded_recording *recording) {
    const rbk_stored_frame *stored = rbk_reader_next(recording->reader);
    return stored && !follows_gap(stored) ? stored : NULL;
}

static inline bool has_cpu_side(const rbk_header *header) {
    rbk_instance_start start = rbk_header_start(header);
    return start.cpu_levels[0] > 0 || start.cpu_levels[1] > 0;
}

/* Reads to the end, scoring what happened. `score` starts from zeroes and is the caller's to free. */
rbk_status recording_score(const loaded_recording *recording, scorer *score, rbk_error *error);

/* What a new recording says of a side whose inputs are given: it must not ask for the game's own AI again. */
rbk_side side_with_given_inputs(rbk_side side);

/* Who played a side: the agent, or "person". */
const char *side_agent(const rbk_side *side);

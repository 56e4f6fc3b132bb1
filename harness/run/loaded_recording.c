#include "run/loaded_recording.h"

#include "recording/reader.h"
#include "session/cpu_agent.h"

#include <string.h>

rbk_status recording_load(loaded_recording *recording, const char *path, const rbk_game_api *offered, bool simulate,
                          rbk_error *error) {
    recording->path = path;
    rbk_reader_close(recording->reader);
    recording->reader = NULL;
    RBK_TRY(rbk_reader_open(path, &recording->reader, error));
    const rbk_header *header = recording->header = rbk_reader_header(recording->reader);
    recording->playable = rbk_header_reopen_game(header, offered, &recording->game, &recording->unplayable) == RBK_OK;
    if (!recording->playable)
        return rbk_game_outline(header->game, &header->info, &recording->game, error);
    if (simulate)
        rbk_reader_simulate(recording->reader, recording->game);
    return RBK_OK;
}

rbk_status recording_load_to_reread(loaded_recording *recording, const char *path, const rbk_game_api *offered,
                                    rbk_error *error) {
    enum { MOST_KEPT_BYTES = 16 << 20 }; /* about a quarter of an hour of the duel */
    RBK_TRY(recording_load(recording, path, offered, true, error));
    rbk_reader_keep_chunks(recording->reader, MOST_KEPT_BYTES);
    return RBK_OK;
}

void recording_unload(loaded_recording *recording) {
    rbk_game_close(recording->game);
    rbk_reader_close(recording->reader);
    recording->game = NULL;
    recording->reader = NULL;
}

rbk_status recording_need_game(const loaded_recording *recording, rbk_error *error) {
    if (recording->playable)
        return RBK_OK;
    return rbk_fail(error, recording->unplayable.status, "%s: it can't be played again: %s", recording->path,
                    recording->unplayable.message);
}

rbk_status recording_need_states(const loaded_recording *recording, rbk_error *error) {
    return recording->header->lean ? recording_need_game(recording, error) : RBK_OK;
}

rbk_status recording_score(const loaded_recording *recording, scorer *score, rbk_error *error) {
    scorer_begin(score, recording->game);
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader));)
        scorer_add(score, &stored->frame);
    return scorer_check(score, error);
}

rbk_side side_with_given_inputs(rbk_side side) {
    if (rbk_cpu_spec_level(side.agent) > 0)
        side.agent = "cpu's recorded inputs";
    return side;
}

const char *side_agent(const rbk_side *side) {
    return side->agent ? side->agent : "person";
}

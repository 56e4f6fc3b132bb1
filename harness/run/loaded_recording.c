#include "run/loaded_recording.h"

#include <stdio.h>
#include <string.h>

rbk_status recording_load(loaded_recording *recording, const char *path, const rbk_game_api *offered, bool simulate,
                          rbk_error *error) {
    recording->path = path;
    RBK_TRY(rbk_reader_open(path, &recording->reader, error));
    const rbk_header *header = recording->header = rbk_reader_header(recording->reader);
    recording->playable = rbk_header_open_game(header, offered, &recording->game, &recording->unplayable) == RBK_OK;
    if (!recording->playable)
        return rbk_game_outline(header->game, &header->info, &recording->game, error);
    if (simulate)
        rbk_reader_simulate(recording->reader, recording->game);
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

static bool starts_with_one_of(const char *text, const char *ends, const char *choices) {
    char word[RBK_MAX_NAME_BYTES];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(text, ends), text);
    return rbk_choices_find(choices, word) >= 0;
}

bool agent_is_built_in(const char *spec) {
    return starts_with_one_of(spec, ":", "adaptive random yomi frequent repeat match idle persona script ghost");
}

bool agent_is_harmless(const char *spec) {
    if (!agent_is_built_in(spec) || starts_with_one_of(spec, ":", "script ghost") || strpbrk(spec, "./"))
        return false;
    const char *item = spec + strcspn(spec, ":");
    if (starts_with_one_of(spec, ":", "persona")) /* with no dot or slash, its path is a fixture's name */
        item += strcspn(item, ",");
    for (; *item && item[1]; item += strcspn(item, ",")) {
        item += 1 + strspn(item + 1, " ");
        if (!starts_with_one_of(item, "=,", "salt learn predictor forget weigh order budget second_guess target"))
            return false;
    }
    return true;
}

const char *side_agent(const rbk_side *side) {
    return side->agent ? side->agent : "person";
}
